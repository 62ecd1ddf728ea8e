/* The baseline: a checker as online judges write them. Usage: scanf-checker DISKS < PAIRS */
#include <stdio.h>
#include <stdlib.h>

int main(int argc, char **argv)
{
    int disks = argc == 2 ? (int)strtol(argv[1], NULL, 10) : 0, from, to;
    int stacks[4][64] = {{0}}, heights[4] = {0};
    if (disks < 1 || disks > 62)
        return 2;
    for (int disk = disks; disk >= 1; disk--)
        stacks[1][heights[1]++] = disk;

    long long moves = 0;
    for (; scanf("%d %d", &from, &to) == 2; moves++) {
        if (from < 1 || from > 3 || to < 1 || to > 3 || from == to || heights[from] == 0)
            return 12;
        int disk = stacks[from][--heights[from]];
        if (heights[to] > 0 && stacks[to][heights[to] - 1] < disk)
            return 12;
        stacks[to][heights[to]++] = disk;
    }
    if (heights[3] != disks)
        return 11;
    return moves == (1LL << disks) - 1 ? 0 : 10;
}
