#include <stdio.h>

void hanoi(int n, char from, char via, char to)
{
    if (n == 0)
        return;
    hanoi(n - 1, from, to, via);
    printf("Move disk %d from %c to %c\n", n, from, to);
    hanoi(n - 1, to, from, via);
}

int main(void)
{
    int n;
    printf("Number of disks: ");
    scanf("%d", &n);
    hanoi(n, 'A', 'B', 'C');
    return 0;
}
