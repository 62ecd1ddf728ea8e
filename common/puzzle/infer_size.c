/*
 * Only the first wasted move depends on the size while the moves are still coming. With three
 * pegs it is tracked for every size that is still possible. With more, a size needs its own
 * search, but shortest routes are short, so the opening is kept and played again at the end.
 */
#include "puzzle/infer_size.h"

#include <stdlib.h>

#include "base/memory.h"

enum { OPENING_MOVES = UINT16_MAX + 1 }; /* longer than any distance that a search can hold */

struct infer_size {
    struct referee tallest;
    int largest_moved;
    uint64_t first_wasted[MAX_DISKS + 1];
    struct search_list *searches; /* the caller's, or else our own */
    struct search_list own_searches;
    struct move opening[OPENING_MOVES];
};

struct infer_size *infer_size_new(const struct puzzle *puzzle, struct search_list *searches)
{
    struct infer_size *inference = memory_new(1, sizeof *inference);
    struct puzzle tallest = puzzle_resized(puzzle, MAX_DISKS);
    referee_init(&inference->tallest, &tallest, NULL);
    inference->largest_moved = 1;
    inference->searches = searches ? searches : &inference->own_searches;
    return inference;
}

void infer_size_free(struct infer_size *inference)
{
    if (inference)
        search_list_deinit(&inference->own_searches);
    free(inference);
}

static void shrink(const struct referee *tallest, int disks, const struct search *search,
                   struct referee *referee)
{
    struct puzzle puzzle = puzzle_resized(&tallest->puzzle, disks);
    referee_init(referee, &puzzle, search);
    referee->board = board_smallest(&tallest->board, disks);
    referee->moves = tallest->moves;
}

static void track_waste(struct infer_size *inference, const struct referee *before,
                        const struct move *moves, size_t count)
{
    for (int disks = inference->largest_moved; disks <= MAX_DISKS; disks++) {
        if (inference->first_wasted[disks])
            continue;
        struct referee referee;
        shrink(&inference->tallest, disks, NULL, &referee);
        if (referee.moves + distance_to_goal(&referee.puzzle, NULL, &referee.board).moves ==
            referee.optimum.moves)
            continue;
        shrink(before, disks, NULL, &referee);
        referee_play(&referee, moves, count);
        inference->first_wasted[disks] = referee.first_wasted;
    }
}

size_t infer_size_play(struct infer_size *inference, const struct move *moves, size_t count)
{
    struct referee before = inference->tallest;
    size_t played = referee_play(&inference->tallest, moves, count);

    struct board board = before.board;
    for (size_t i = 0; i < played; i++) {
        int disk = board_top(&board, moves[i].from);
        inference->largest_moved =
            disk > inference->largest_moved ? disk : inference->largest_moved;
        board_shift(&board, moves[i].from, moves[i].to);
        if (before.moves + i < OPENING_MOVES)
            inference->opening[before.moves + i] = moves[i];
    }
    if (before.puzzle.pegs == 3)
        track_waste(inference, &before, moves, played);
    return played;
}

const struct referee *infer_size_tallest(const struct infer_size *inference)
{
    return &inference->tallest;
}

/* The refused move is evidence too: it must be illegal for the same reason at the final size. */
static int disks_in_refusal(const struct referee *tallest)
{
    if (tallest->fault != FAULT_NOT_ON_TOP && tallest->fault != FAULT_LARGER_ON_SMALLER)
        return 0;
    int top = board_top(&tallest->board, tallest->refused.from), claim = tallest->refused.disk;
    return claim > top && claim <= MAX_DISKS ? claim : top;
}

void infer_size_finish(struct infer_size *inference, int at_least, struct referee *referee)
{
    const struct referee *tallest = &inference->tallest;
    int disks = inference->largest_moved > at_least ? inference->largest_moved : at_least;
    if (disks_in_refusal(tallest) > disks)
        disks = disks_in_refusal(tallest);
    if (disks > MAX_DISKS)
        disks = MAX_DISKS;

    struct puzzle puzzle = puzzle_resized(&tallest->puzzle, disks);
    const struct search *search = search_list_get(inference->searches, &puzzle);
    if (search) {
        referee_init(referee, &puzzle, search);
        referee_play(referee, inference->opening, count_min(tallest->moves, OPENING_MOVES));
        inference->first_wasted[disks] = referee->first_wasted;
    }
    shrink(tallest, disks, search, referee);
    referee->first_wasted = inference->first_wasted[disks];
    referee->fault = tallest->fault;
    referee->refused = tallest->refused;
}
