#include <stdio.h>

void towers(int n, int from, int to, int spare)
{
    if (n > 0) {
        towers(n - 1, from, spare, to);
        printf("disk %d: peg %d to peg %d\n", n, from, to);
        towers(n - 1, spare, to, from);
    }
}

int main(void)
{
    int n;
    scanf("%d", &n);
    towers(n, 1, 2, 3);
    return 0;
}
