#pragma once

#include <stddef.h>

#include "puzzle/labels.h"
#include "puzzle/puzzle.h"

enum {
    MOVE_NO_SUCH_PEG = 255,  /* a peg that has not even a letter */
    MOVE_NO_SUCH_DISK = 255, /* a claim below disk 1 or too large to hold */
};

/* A move as it was given, which need not make sense. */
struct move {
    uint8_t from;
    uint8_t to;
    uint8_t disk; /* the disk that it claims to carry, or 0 */
    bool several; /* it claims to carry more than one */
};

/* In the order in which they are reported when several apply. */
enum fault {
    FAULT_NONE,
    FAULT_ONE_DISK,
    FAULT_NO_SUCH_PEG,
    FAULT_SAME_PEG,
    FAULT_NOT_ALLOWED,
    FAULT_EMPTY_PEG,
    FAULT_NOT_ON_TOP,
    FAULT_LARGER_ON_SMALLER,
};

/* The three rules. Inline, because the referee asks for every move of a transcript. */
static inline enum fault rules_check(const struct puzzle *puzzle, const struct board *board,
                                     struct move move)
{
    if (move.several)
        return FAULT_ONE_DISK;
    if (move.from >= puzzle->pegs || move.to >= puzzle->pegs)
        return FAULT_NO_SUCH_PEG;
    if (!puzzle_allows(puzzle, move.from, move.to))
        return move.from == move.to ? FAULT_SAME_PEG : FAULT_NOT_ALLOWED;
    uint64_t source = board->pegs[move.from];
    if (!source)
        return FAULT_EMPTY_PEG;
    if (move.disk && move.disk != board_top(board, move.from))
        return FAULT_NOT_ON_TOP;
    if (board->pegs[move.to] & ((source & -source) - 1))
        return FAULT_LARGER_ON_SMALLER;
    return FAULT_NONE;
}

/* Plays moves up to the first illegal one, and returns how many were legal. */
static inline size_t rules_play(const struct puzzle *puzzle, struct board *board,
                                const struct move *moves, size_t count)
{
    size_t played = 0;
    for (; played < count && !rules_check(puzzle, board, moves[played]); played++)
        board_shift(board, moves[played].from, moves[played].to);
    return played;
}

const char *rules_reason(enum fault fault);
int rules_number(enum fault fault);

/* Such as "Move 4 puts disk 3 on disk 1, which is smaller." With 0 for its number: "That move". */
void rules_explain(const struct puzzle *puzzle, const struct board *board, struct move move,
                   uint64_t number, const struct labels *labels, char *message, size_t size);

/* A move in one byte, as it is stored and sent. Claims are dropped. */
static inline uint8_t move_pack(struct move move)
{
    return (uint8_t)(move.from << 4 | move.to);
}

static inline struct move move_unpack(uint8_t packed)
{
    return (struct move){.from = packed >> 4, .to = packed & 0xF};
}
