#include "puzzle/board.h"

#include <string.h>

struct board board_tower(int disks, int peg)
{
    struct board board = {0};
    board.pegs[peg] = board_disk_mask(disks);
    return board;
}

bool board_equal(const struct board *a, const struct board *b)
{
    return memcmp(a->pegs, b->pegs, sizeof a->pegs) == 0;
}

int board_peg_of(const struct board *board, int disk)
{
    for (int peg = 0; peg < MAX_PEGS; peg++)
        if (board->pegs[peg] & board_disk_bit(disk))
            return peg;
    return -1;
}

int board_tower_peg(const struct board *board)
{
    int found = -1;
    for (int peg = 0; peg < MAX_PEGS; peg++) {
        if (board->pegs[peg] && found >= 0)
            return -1;
        if (board->pegs[peg])
            found = peg;
    }
    return found;
}

int board_height(const struct board *board, int peg)
{
    return __builtin_popcountll(board->pegs[peg]);
}

void board_gather(struct board *board, int disks, int peg)
{
    for (int other = 0; other < MAX_PEGS; other++)
        board->pegs[other] &= ~board_disk_mask(disks);
    board->pegs[peg] |= board_disk_mask(disks);
}

struct board board_smallest(const struct board *board, int disks)
{
    struct board part = *board;
    for (int peg = 0; peg < MAX_PEGS; peg++)
        part.pegs[peg] &= board_disk_mask(disks);
    return part;
}

char *board_format(const struct board *board, char text[POSITION_SIZE])
{
    memset(text, 0, POSITION_SIZE);
    for (int peg = 0; peg < MAX_PEGS; peg++)
        for (uint64_t rest = board->pegs[peg]; rest; rest &= rest - 1)
            text[__builtin_ctzll(rest)] = (char)('A' + peg);
    return text;
}

bool board_parse(struct board *board, const char *text)
{
    *board = (struct board){0};
    for (int i = 0; text[i]; i++) {
        if (i == MAX_DISKS || text[i] < 'A' || text[i] >= 'A' + MAX_PEGS)
            return false;
        board->pegs[text[i] - 'A'] |= board_disk_bit(i + 1);
    }
    return text[0] != '\0';
}
