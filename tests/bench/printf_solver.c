/* The baseline: the textbook solver. Usage: printf-solver DISKS pairs|sentences */
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void solve(int disks, int from, int to, int spare, bool sentences)
{
    if (disks == 0)
        return;
    solve(disks - 1, from, spare, to, sentences);
    if (sentences)
        printf("Move disk %d from %c to %c\n", disks, 'A' + from, 'A' + to);
    else
        printf("%d %d\n", 1 + from, 1 + to);
    solve(disks - 1, spare, to, from, sentences);
}

int main(int argc, char **argv)
{
    if (argc != 3)
        return 2;
    solve((int)strtol(argv[1], NULL, 10), 0, 2, 1, strcmp(argv[2], "sentences") == 0);
    return 0;
}
