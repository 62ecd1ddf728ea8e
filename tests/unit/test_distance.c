#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/random.h"
#include "oracle.h"
#include "puzzle/distance.h"
#include "unit.h"

static struct distance optimum_of(struct puzzle_spec spec)
{
    struct puzzle puzzle;
    struct error error;
    require(puzzle_init(&puzzle, &spec, &error), "%s", error.message);
    struct search *search = search_new(&puzzle);
    struct distance distance = distance_to_goal(&puzzle, search, &puzzle.start);
    search_free(search);
    return distance;
}

static bool is_valid(const char *allow, int pegs)
{
    struct puzzle puzzle;
    struct error error;
    return puzzle_init(&puzzle, &(struct puzzle_spec){.pegs = pegs, .allow = allow}, &error);
}

/* Returns the sum over all ordered pairs. */
static uint64_t compare_all_pairs(const char *allow, int disks)
{
    uint64_t sum = 0;
    char from[POSITION_SIZE], to[POSITION_SIZE];
    int count = oracle_position_count(3, disks);
    for (int start = 0; start < count; start++) {
        oracle_position(start, 3, disks, from);
        int *truth = oracle_distances(from, 3, allow);
        for (int goal = 0; goal < count; goal++) {
            oracle_position(goal, 3, disks, to);
            struct distance ours = optimum_of(
                (struct puzzle_spec){.disks = disks, .from = from, .to = to, .allow = allow});
            require(ours.proven && ours.moves == (count_t)truth[goal], "%s: %s to %s is %d, not %d",
                    allow, from, to, truth[goal], (int)ours.moves);
            sum += (uint64_t)ours.moves;
        }
        free(truth);
    }
    return sum;
}

START_TEST(every_three_peg_graph_agrees_with_brute_force)
{
    int graphs = 0;
    for (uint64_t arcs = 0; arcs < 64; arcs++) {
        char allow[ALLOW_TEXT_SIZE];
        oracle_allow(arcs, 3, allow);
        graphs += is_valid(allow, 3);
        for (int disks = 1; disks <= 5 && is_valid(allow, 3); disks++)
            compare_all_pairs(allow, disks);
    }
    ck_assert_int_eq(graphs, 18);
}
END_TEST

START_TEST(classic_distances_have_the_published_sums)
{
    static const uint64_t sums[] = {0, 6, 144, 2838, 53160, 975678, 17734176};
    ck_assert_uint_eq(compare_all_pairs("AB,AC,BA,BC,CA,CB", _i), sums[_i]);
}
END_TEST

START_TEST(random_puzzles_with_more_pegs_agree_with_brute_force)
{
    uint64_t seed = (uint64_t)_i;
    int pegs = 4 + _i % 5, disks = 1 + random_below(&seed, pegs == 4 ? 6 : 4);
    int count = oracle_position_count(pegs, disks);
    char allow[ALLOW_TEXT_SIZE], from[POSITION_SIZE], to[POSITION_SIZE];
    do {
        uint64_t arcs = random_next(&seed);
        oracle_allow(_i % 3 == 0   ? UINT64_MAX
                     : _i % 3 == 1 ? arcs
                                   : arcs & random_next(&seed),
                     pegs, allow);
    } while (!is_valid(allow, pegs));
    oracle_position(random_below(&seed, count), pegs, disks, from);
    int *truth = oracle_distances(from, pegs, allow), nearest_tower = INT32_MAX;

    struct puzzle_spec spec = {
        .disks = disks, .pegs = pegs, .from = from, .to = to, .allow = allow};
    for (int i = 0; i < 10; i++) {
        int goal = random_below(&seed, count);
        oracle_position(goal, pegs, disks, to);
        ck_assert_int_eq((int)optimum_of(spec).moves, truth[goal]);
    }
    for (int peg = 0; peg < pegs; peg++) {
        int distance = truth[peg * (count - 1) / (pegs - 1)];
        nearest_tower = distance > 0 && distance < nearest_tower ? distance : nearest_tower;
    }
    spec.to = "any";
    ck_assert_int_eq((int)optimum_of(spec).moves, nearest_tower);
    free(truth);
}
END_TEST

/* False for a row that is beyond our search and our theorems. */
static bool check_published_row(char *row)
{
    const char *field[6];
    for (size_t i = 0; i < LENGTH_OF(field); i++)
        field[i] = strsep(&row, "\t");
    struct puzzle_spec spec = {.allow = field[0],
                               .pegs = (int)strtol(field[1], NULL, 10),
                               .disks = (int)strtol(field[2], NULL, 10),
                               .from = field[3],
                               .to = field[4]};
    count_t ours = optimum_of(spec).moves;
    char digits[COUNT_TEXT_SIZE];
    if (ours != COUNT_UNKNOWN)
        ck_assert_str_eq(count_format(ours, digits), field[5]);
    else
        ck_assert(spec.pegs == 4 && spec.disks > 12 && strcmp(spec.allow, "all") != 0);
    return ours != COUNT_UNKNOWN;
}

START_TEST(published_optima_are_matched)
{
    char *path = memory_printf("%s/optima.tsv", getenv("HANOI_TESTS_DIR")), row[512];
    FILE *table = fopen(path, "r");
    ck_assert_ptr_nonnull(table);
    ck_assert_ptr_nonnull(fgets(row, sizeof row, table));
    int answered = 0;
    while (fgets(row, sizeof row, table))
        answered += check_published_row(row);
    ck_assert_int_eq(answered, 403);
    fclose(table);
    free(path);
}
END_TEST

START_TEST(counts_pass_64_bits)
{
    char digits[COUNT_TEXT_SIZE];
    struct distance adjacent = optimum_of((struct puzzle_spec){.disks = 64, .allow = "adjacent"});
    ck_assert_str_eq(count_format(adjacent.moves, digits), "3433683820292512484657849089280");
}
END_TEST

START_TEST(only_theorems_and_searches_are_proven)
{
    ck_assert(optimum_of((struct puzzle_spec){.disks = 64, .pegs = 4}).proven);
    ck_assert(optimum_of((struct puzzle_spec){.disks = 20, .pegs = 5}).proven);
    ck_assert(!optimum_of((struct puzzle_spec){.disks = 21, .pegs = 5}).proven);
    ck_assert(optimum_of((struct puzzle_spec){.disks = 6, .pegs = 6}).proven);
    ck_assert(!optimum_of((struct puzzle_spec){.disks = 10, .pegs = 6}).proven);
    ck_assert(optimum_of((struct puzzle_spec){.disks = 13, .pegs = 4, .scrambled = true}).moves ==
              COUNT_UNKNOWN);
}
END_TEST

void unit_add_tests(TCase *tests)
{
    tcase_add_test(tests, every_three_peg_graph_agrees_with_brute_force);
    tcase_add_loop_test(tests, classic_distances_have_the_published_sums, 1, 7);
    tcase_add_loop_test(tests, random_puzzles_with_more_pegs_agree_with_brute_force, 0, 45);
    tcase_add_test(tests, published_optima_are_matched);
    tcase_add_test(tests, counts_pass_64_bits);
    tcase_add_test(tests, only_theorems_and_searches_are_proven);
}
