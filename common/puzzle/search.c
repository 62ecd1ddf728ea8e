/*
 * Breadth-first search back from the goal, over reversed moves. A position's index is its pegs as
 * a number in base `pegs`, smallest disk lowest. Each frontier is a bitmap, which bounds memory
 * and visits positions in address order; a summary bitmap lets thin frontiers skip empty words.
 */
#include "puzzle/search.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"

enum { MOST_DISKS = 12 }; /* 4^12 is SEARCH_MAX_POSITIONS */

struct search {
    int pegs;
    uint32_t weights[MOST_DISKS];
    uint16_t distances[];
};

struct frontier {
    uint64_t *positions;
    uint64_t *summary; /* a bit for each word of `positions` that is not zero */
};

/* For each peg, a bit for each of its disks. Two lookups replace a division for each disk. */
struct pegs {
    uint16_t disks[MAX_PEGS];
};

struct walk {
    struct search *search;
    uint8_t sources[MAX_PEGS]; /* the pegs from which a disk may have come to each peg */
    uint32_t low_count;
    struct pegs *low, *high;
    uint64_t *seen;
    size_t summary_words;
    struct frontier current, next;
};

static uint64_t position_count(int pegs, int disks)
{
    uint64_t count = 1;
    for (int i = 0; i < disks && count <= SEARCH_MAX_POSITIONS; i++)
        count *= (uint64_t)pegs;
    return count;
}

bool search_applies(const struct puzzle *puzzle)
{
    return puzzle->pegs > 3 && position_count(puzzle->pegs, puzzle->disks) <= SEARCH_MAX_POSITIONS;
}

size_t search_bytes(const struct puzzle *puzzle)
{
    return sizeof(struct search) + position_count(puzzle->pegs, puzzle->disks) * sizeof(uint16_t);
}

bool search_is_shared(const struct puzzle *a, const struct puzzle *b)
{
    return a->disks == b->disks && memcmp(a->allowed, b->allowed, sizeof a->allowed) == 0 &&
           board_equal(&a->goal, &b->goal) &&
           (!a->any_goal || board_tower_peg(&a->start) == board_tower_peg(&b->start));
}

static uint32_t index_of(const struct search *search, const struct board *board)
{
    uint32_t index = 0;
    for (int peg = 1; peg < search->pegs; peg++)
        for (uint64_t rest = board->pegs[peg]; rest; rest &= rest - 1)
            index += (uint32_t)peg * search->weights[__builtin_ctzll(rest)];
    return index;
}

unsigned search_distance(const struct search *search, const struct board *board)
{
    return search->distances[index_of(search, board)];
}

static struct pegs *decode_all(int pegs, int first_disk, int disks)
{
    size_t count = position_count(pegs, disks);
    struct pegs *table = memory_new(count, sizeof *table);
    for (size_t index = 0; index < count; index++) {
        size_t rest = index;
        for (int disk = first_disk; disk < first_disk + disks; disk++, rest /= (size_t)pegs)
            table[index].disks[rest % (size_t)pegs] |= (uint16_t)(1U << disk);
    }
    return table;
}

/* Without a branch: whether a neighbour is new cannot be predicted. */
static inline void reach(struct walk *walk, uint32_t index)
{
    walk->next.positions[index / 64] |= UINT64_C(1) << index % 64;
    walk->next.summary[index / 4096] |= UINT64_C(1) << index / 64 % 64;
}

static void expand(struct walk *walk, uint32_t index)
{
    const struct pegs *low = &walk->low[index % walk->low_count];
    const struct pegs *high = &walk->high[index / walk->low_count];
    uint8_t peg_topped_by[MOST_DISKS + 1];
    unsigned tops = 0;
    for (int peg = 0; peg < walk->search->pegs; peg++) {
        int top = __builtin_ctz(low->disks[peg] | high->disks[peg] | 1U << MOST_DISKS);
        peg_topped_by[top] = (uint8_t)peg;
        tops |= 1U << top;
    }
    unsigned blocked = 0;
    for (tops &= ~(1U << MOST_DISKS); tops; tops &= tops - 1) {
        int disk = __builtin_ctz(tops), peg = peg_topped_by[disk];
        uint32_t weight = walk->search->weights[disk], lifted = index - (uint32_t)peg * weight;
        for (unsigned open = walk->sources[peg] & ~blocked; open; open &= open - 1)
            reach(walk, lifted + (uint32_t)__builtin_ctz(open) * weight);
        blocked |= 1U << peg;
    }
}

/* Empties the current frontier into the next. False if it held nothing new. */
static bool visit_level(struct walk *walk, uint16_t distance)
{
    bool found = false;
    for (size_t group = 0; group < walk->summary_words; group++) {
        for (uint64_t words = walk->current.summary[group]; words; words &= words - 1) {
            size_t word = group * 64 + (size_t)__builtin_ctzll(words);
            uint64_t fresh = walk->current.positions[word] & ~walk->seen[word];
            walk->current.positions[word] = 0;
            walk->seen[word] |= fresh;
            found |= fresh != 0;
            for (; fresh; fresh &= fresh - 1) {
                uint32_t index = (uint32_t)(word * 64) + (uint32_t)__builtin_ctzll(fresh);
                walk->search->distances[index] = distance;
                expand(walk, index);
            }
        }
        walk->current.summary[group] = 0;
    }
    return found;
}

static void walk_init(struct walk *walk, const struct puzzle *puzzle, struct search *search)
{
    int half = puzzle->disks / 2;
    size_t groups = position_count(puzzle->pegs, puzzle->disks) / 4096 + 1, word = sizeof(uint64_t);
    *walk = (struct walk){
        .search = search,
        .low_count = (uint32_t)position_count(puzzle->pegs, half),
        .low = decode_all(puzzle->pegs, 0, half),
        .high = decode_all(puzzle->pegs, half, puzzle->disks - half),
        .seen = memory_new(groups * 64, word),
        .summary_words = groups,
        .current = {memory_new(groups * 64, word), memory_new(groups, word)},
        .next = {memory_new(groups * 64, word), memory_new(groups, word)},
    };
    for (int from = 0; from < puzzle->pegs; from++)
        for (int to = 0; to < puzzle->pegs; to++)
            walk->sources[to] |= (uint8_t)(puzzle_allows(puzzle, from, to) << from);
}

static void walk_deinit(struct walk *walk)
{
    free(walk->low);
    free(walk->high);
    free(walk->seen);
    free(walk->current.positions);
    free(walk->current.summary);
    free(walk->next.positions);
    free(walk->next.summary);
}

struct search *search_new(const struct puzzle *puzzle)
{
    if (!search_applies(puzzle))
        return NULL;
    struct search *search = memory_new(1, search_bytes(puzzle));
    search->pegs = puzzle->pegs;
    for (int disk = 0; disk < puzzle->disks; disk++)
        search->weights[disk] = (uint32_t)position_count(puzzle->pegs, disk);

    struct walk walk;
    walk_init(&walk, puzzle, search);
    struct board goals[MAX_PEGS];
    for (int i = puzzle_goals(puzzle, goals) - 1; i >= 0; i--)
        reach(&walk, index_of(search, &goals[i]));
    for (unsigned distance = 0;; distance++) {
        assert(distance <= UINT16_MAX);
        struct frontier emptied = walk.current;
        walk.current = walk.next;
        walk.next = emptied;
        if (!visit_level(&walk, (uint16_t)distance))
            break;
    }
    walk_deinit(&walk);
    return search;
}

void search_free(struct search *search)
{
    free(search);
}
