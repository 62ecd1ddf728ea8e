#include <stdio.h>

int main(void)
{
    int n;
    scanf("%d", &n);
    const char *pegs = n % 2 ? "ABC" : "ACB";
    for (long step = 1; step < 1L << n; step++)
        printf("%c -> %c\n", pegs[(step & (step - 1)) % 3], pegs[((step | (step - 1)) + 1) % 3]);
    return 0;
}
