#include "diagnosis/recursion.h"

const struct recursion recursion_correct = {
    .outer = {SOURCE, TARGET, SPARE},
    .calls = {{SOURCE, SPARE, TARGET}, {SPARE, TARGET, SOURCE}},
    .steps_down = {1, 1},
    .printed = {SOURCE, TARGET},
    .base_printed = {SOURCE, TARGET},
    .base_prints = 1,
};

struct comparison {
    const struct recursion *recursion;
    const struct diagnosis_evidence *output;
    size_t matched;
};

static bool print(struct comparison *comparison, int disk, const int pegs[3],
                  const enum role roles[2])
{
    if (comparison->matched == comparison->output->count)
        return false;
    struct move move = comparison->output->moves[comparison->matched++];
    return move.from == pegs[roles[0]] && move.to == pegs[roles[1]] && !move.several &&
           (!move.disk || move.disk == disk);
}

static bool solve(struct comparison *comparison, int disks, const int pegs[3]);

static bool call(struct comparison *comparison, int disks, const int pegs[3],
                 const enum role roles[3])
{
    return solve(comparison, disks, (int[]){pegs[roles[0]], pegs[roles[1]], pegs[roles[2]]});
}

static bool recurse(struct comparison *comparison, int which, int disks, const int pegs[3])
{
    int down = comparison->recursion->steps_down[which];
    return down == 0 || call(comparison, disks - down, pegs, comparison->recursion->calls[which]);
}

static bool solve(struct comparison *comparison, int disks, const int pegs[3])
{
    const struct recursion *recursion = comparison->recursion;
    for (int i = 0; disks == 1 && i < recursion->base_prints; i++)
        if (!print(comparison, 1, pegs, recursion->base_printed))
            return false;
    return disks <= 1 || (recurse(comparison, 0, disks, pegs) &&
                          print(comparison, disks, pegs, recursion->printed) &&
                          recurse(comparison, 1, disks, pegs));
}

bool recursion_prints(const struct recursion *recursion, const struct diagnosis_evidence *output)
{
    struct board goals[MAX_PEGS];
    int source = board_tower_peg(&output->puzzle->start);
    for (int i = puzzle_goals(output->puzzle, goals) - 1; i >= 0; i--) {
        int target = board_tower_peg(&goals[i]);
        struct comparison comparison = {.recursion = recursion, .output = output};
        if (call(&comparison, output->puzzle->disks + recursion->extra_disks,
                 (int[]){source, target, 3 - source - target}, recursion->outer) &&
            comparison.matched == output->count)
            return true;
    }
    return false;
}
