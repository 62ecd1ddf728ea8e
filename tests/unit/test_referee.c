#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/random.h"
#include "oracle.h"
#include "puzzle/infer_size.h"
#include "referees.h"
#include "unit.h"

static const char all_moves[] = "AB,AC,BA,BC,CA,CB";

/* From the position BAA, with no move allowed from C to B. */
static const struct {
    struct move move;
    const char *reason;
    const char *message;
} faults[] = {
    {{3, 3, 9, true}, "one-disk", "Move 1 takes several disks, but only one may move at a time."},
    {{3, 3, 9, false}, "no-such-peg", "Move 1 uses peg D, but the pegs are A to C."},
    {{2, 2, 9, false}, "same-peg", "Move 1 goes from peg C to peg C, but must go to another peg."},
    {{2, 1, 9, false},
     "not-allowed",
     "Move 1 goes from peg C to peg B, which this puzzle does not allow."},
    {{2, 0, 9, false}, "empty-peg", "Move 1 takes a disk from peg C, but that peg is empty."},
    {{2, 0, 1, false}, "empty-peg", "Move 1 takes disk 1 from peg C, but it is on peg B."},
    {{0, 1, 3, false}, "not-on-top", "Move 1 takes disk 3 from peg A, but disk 2 is on top of it."},
    {{0, 1, 1, false}, "not-on-top", "Move 1 takes disk 1 from peg A, but it is on peg B."},
    {{0, 1, 2, false}, "larger-on-smaller", "Move 1 puts disk 2 on disk 1, which is smaller."},
};

START_TEST(the_first_reason_that_applies_is_reported)
{
    struct referee referee =
        referee_for((struct puzzle_spec){.from = "BAA", .allow = "AB,AC,BA,BC,CA"});
    struct report report;
    ck_assert_uint_eq(referee_play(&referee, &faults[_i].move, 1), 0);
    referee_report(&referee, NULL, &report);
    ck_assert_int_eq(report.verdict, VERDICT_ILLEGAL);
    ck_assert_str_eq(report.reason, faults[_i].reason);
    ck_assert_str_eq(report.message, faults[_i].message);
}
END_TEST

/* A walk that mostly heads for the goal, judged by brute force as it is made. */
struct walk {
    char start[POSITION_SIZE], goal[POSITION_SIZE], position[POSITION_SIZE];
    struct move moves[200];
    size_t count, legal;
    uint64_t first_wasted;
    int remaining;
};

static void take_walk(struct walk *walk, uint64_t *seed)
{
    int *to_goal = oracle_distances(walk->goal, 3, all_moves);
    int optimum = walk->remaining = to_goal[oracle_index(walk->start, 3)];
    memcpy(walk->position, walk->start, POSITION_SIZE);
    for (size_t length = (size_t)random_below(seed, 60); walk->count < length;) {
        struct move move = {.from = (uint8_t)random_below(seed, 3),
                            .to = (uint8_t)random_below(seed, 3)};
        char next[POSITION_SIZE];
        memcpy(next, walk->position, POSITION_SIZE);
        bool legal = oracle_move(next, all_moves, move.from, move.to);
        int distance = to_goal[oracle_index(next, 3)];
        if (distance >= walk->remaining && random_below(seed, legal ? 30 : 500) > 0)
            continue;
        walk->moves[walk->count++] = move;
        if (!legal)
            break;
        memcpy(walk->position, next, POSITION_SIZE);
        walk->legal++;
        walk->remaining = distance;
        if (!walk->first_wasted && (int)walk->legal + distance > optimum)
            walk->first_wasted = walk->legal;
    }
    free(to_goal);
}

static void require_agreement(const struct referee *referee, const struct walk *walk)
{
    struct report report;
    char position[POSITION_SIZE];
    referee_report(referee, NULL, &report);
    enum verdict truth = walk->legal < walk->count ? VERDICT_ILLEGAL
                         : walk->remaining > 0     ? VERDICT_UNFINISHED
                         : walk->first_wasted      ? VERDICT_SUBOPTIMAL
                                                   : VERDICT_OPTIMAL;
    require(report.verdict == truth && report.moves == walk->legal &&
                report.first_wasted == walk->first_wasted &&
                report.remaining.moves == (count_t)walk->remaining &&
                strcmp(board_format(&report.position, position), walk->position) == 0,
            "%s to %s: %s", walk->start, walk->goal, report.message);
}

START_TEST(walks_in_any_batches_are_judged_as_by_brute_force)
{
    for (uint64_t trial = 0, seed = 1; trial < 5000; trial++) {
        struct walk walk = {0};
        int disks = 1 + random_below(&seed, 5), count = oracle_position_count(3, disks);
        oracle_position(random_below(&seed, count), 3, disks, walk.start);
        oracle_position(random_below(&seed, count), 3, disks, walk.goal);
        take_walk(&walk, &seed);

        struct referee referee =
            referee_for((struct puzzle_spec){.disks = disks, .from = walk.start, .to = walk.goal});
        for (size_t done = 0; done < walk.count && !referee.fault;) {
            size_t batch = 1 + (size_t)random_below(&seed, (int)(walk.count - done));
            done += referee_play(&referee, walk.moves + done, batch);
        }
        require_agreement(&referee, &walk);

        for (size_t left = walk.legal; left-- > 0;) {
            struct board earlier = referee.board;
            board_shift(&earlier, walk.moves[left].to, walk.moves[left].from);
            referee_rewind(&referee, &earlier, 1);
            require(referee.first_wasted == (walk.first_wasted <= left ? walk.first_wasted : 0),
                    "undoing kept a waste that is gone");
        }
        require(board_equal(&referee.board, &referee.puzzle.start), "undoing missed the start");
    }
}
END_TEST

START_TEST(an_inferred_size_gives_the_report_of_the_given_one)
{
    for (uint64_t trial = 0, seed = 2; trial < 2000; trial++) {
        struct walk walk = {0};
        int disks = 1 + random_below(&seed, 5);
        memset(walk.start, 'A', (size_t)disks);
        memset(walk.goal, 'C', (size_t)disks);
        take_walk(&walk, &seed);
        walk.count = walk.legal;

        struct referee referee = referee_for((struct puzzle_spec){0});
        struct infer_size *inference = infer_size_new(&referee.puzzle, NULL);
        infer_size_play(inference, walk.moves, walk.count / 2);
        infer_size_play(inference, walk.moves + walk.count / 2, walk.count - walk.count / 2);
        infer_size_finish(inference, walk.remaining > 0 || walk.first_wasted ? disks : 0, &referee);
        require_agreement(&referee, &walk);
        infer_size_free(inference);
    }
}
END_TEST

START_TEST(the_largest_of_64_disks_can_move)
{
    char from[POSITION_SIZE] = "", to[POSITION_SIZE] = "";
    memset(from, 'B', MAX_DISKS);
    memset(to, 'B', MAX_DISKS);
    from[MAX_DISKS - 1] = 'A';
    to[MAX_DISKS - 1] = 'C';
    struct referee referee = referee_for((struct puzzle_spec){.from = from, .to = to});
    ck_assert_uint_eq(referee_play(&referee, &(struct move){0, 2, 64, false}, 1), 1);
    ck_assert_int_eq(referee_verdict(&referee), VERDICT_OPTIMAL);
}
END_TEST

START_TEST(a_seed_names_the_same_puzzle_for_ever)
{
    char position[POSITION_SIZE];
    struct referee referee =
        referee_for((struct puzzle_spec){.disks = 12, .scrambled = true, .seed = 42});
    ck_assert_str_eq(board_format(&referee.puzzle.start, position), "BBAABABCBCCB");
}
END_TEST

void unit_add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, the_first_reason_that_applies_is_reported, 0, LENGTH_OF(faults));
    tcase_add_test(tests, walks_in_any_batches_are_judged_as_by_brute_force);
    tcase_add_test(tests, an_inferred_size_gives_the_report_of_the_given_one);
    tcase_add_test(tests, the_largest_of_64_disks_can_move);
    tcase_add_test(tests, a_seed_names_the_same_puzzle_for_ever);
}
