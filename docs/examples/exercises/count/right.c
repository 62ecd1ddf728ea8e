#include <stdio.h>

int main(void)
{
    int disks;
    long long moves = 0;
    scanf("%d", &disks);
    for (int i = 0; i < disks; i++)
        moves = 2 * moves + 1;
    printf("The tower takes %lld moves.\n", moves);
    return 0;
}
