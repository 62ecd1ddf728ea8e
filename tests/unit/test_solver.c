#include <stdlib.h>
#include <string.h>

#include "base/buffer.h"
#include "base/random.h"
#include "oracle.h"
#include "puzzle/hint.h"
#include "puzzle/referee.h"
#include "puzzle/solver.h"
#include "unit.h"

static bool collect(void *context, const struct move *moves, size_t count)
{
    buffer_append(context, moves, count * sizeof *moves);
    return true;
}

/* The solution must be legal, as long as promised, and the one that seeking finds. */
static void check_solution(const struct puzzle *puzzle, uint64_t *seed, enum verdict expected)
{
    struct search *search = solver_search(puzzle);
    struct buffer collected = {0};
    solver_run(puzzle, search,
               &(struct solver_listener){.on_moves = collect, .context = &collected});
    const struct move *moves = (const struct move *)collected.data;
    size_t count = collected.length / sizeof *moves;
    size_t step = count ? 1 + (size_t)random_below(seed, (int)count) : 0;

    struct referee referee;
    referee_init(&referee, puzzle, search);
    if (step > 0) {
        struct move sought;
        struct board board;
        referee_play(&referee, moves, step);
        solver_seek(puzzle, search, step, &sought, &board);
        require(memcmp(&sought, &moves[step - 1], sizeof sought) == 0 &&
                    board_equal(&board, &referee.board),
                "seeking move %zu differs", step);
        referee_play(&referee, moves + step, count - step);
    }
    require(referee_verdict(&referee) == expected && referee.optimum.moves == count,
            "%zu moves are %s", count, verdict_name(referee_verdict(&referee)));
    buffer_deinit(&collected);
    search_free(search);
}

static void follow_hints(const struct puzzle *puzzle)
{
    struct search *search = search_new(puzzle);
    struct referee referee;
    struct hint hint;
    struct error error;
    referee_init(&referee, puzzle, search);
    while (hint_find(&hint, puzzle, search, &referee.board, NULL, &error))
        require(referee_play(&referee, &hint.move, 1) == 1 && !referee.first_wasted, "%s",
                hint.why);
    require(error_is(&error, "solved") && referee.moves == referee.optimum.moves, "%s",
            error.message);
    search_free(search);
}

static struct puzzle random_puzzle(uint64_t *seed, int pegs, int disks)
{
    char allow[ALLOW_TEXT_SIZE], from[POSITION_SIZE], to[POSITION_SIZE];
    struct puzzle_spec spec = {.disks = disks, .pegs = pegs, .from = from, .allow = allow};
    int positions = oracle_position_count(pegs, disks);
    oracle_position(random_below(seed, positions), pegs, random_below(seed, 3) ? disks : 1, from);
    oracle_position(random_below(seed, positions), pegs, random_below(seed, 3) ? disks : 1, to);
    spec.to = random_below(seed, 5) ? to : "any";
    struct puzzle puzzle;
    struct error error;
    do
        oracle_allow(random_below(seed, 8) ? random_next(seed) : UINT64_MAX, pegs, allow);
    while (!puzzle_init(&puzzle, &spec, &error));
    return puzzle;
}

START_TEST(random_puzzles_are_solved_optimally)
{
    uint64_t seed = (uint64_t)_i;
    for (int trial = 0; trial < (_i == 3 ? 1000 : 60); trial++) {
        struct puzzle puzzle = random_puzzle(&seed, _i, 1 + random_below(&seed, _i == 3 ? 9 : 4));
        check_solution(&puzzle, &seed, VERDICT_OPTIMAL);
        if (puzzle.disks <= 5)
            follow_hints(&puzzle);
    }
}
END_TEST

START_TEST(tall_towers_follow_frame_stewart)
{
    uint64_t seed = 0;
    struct error error;
    for (int disks = 13; disks <= MAX_DISKS; disks++) {
        struct puzzle puzzle;
        ck_assert(puzzle_init(&puzzle, &(struct puzzle_spec){.disks = disks, .pegs = _i}, &error));
        bool proven = _i == 4 || (_i == 5 && disks <= 20);
        check_solution(&puzzle, &seed, proven ? VERDICT_OPTIMAL : VERDICT_BEST_KNOWN);
        if (disks == 13)
            follow_hints(&puzzle);
    }
}
END_TEST

START_TEST(the_iterative_rule_makes_the_recursive_moves)
{
    static const char *const pegs[] = {"A", "B", "C", "any"};
    for (int pair = 0; pair < 12; pair++) {
        struct puzzle_spec spec = {.disks = _i, .from = pegs[pair / 4], .to = pegs[pair % 4]};
        struct puzzle puzzle;
        struct error error;
        if (!puzzle_init(&puzzle, &spec, &error) || !puzzle_is_classic(&puzzle))
            continue;
        struct buffer recursive = {0}, iterative = {0};
        solver_run(&puzzle, NULL,
                   &(struct solver_listener){.on_moves = collect, .context = &recursive});
        solver_run_iterative(&puzzle,
                             &(struct solver_listener){.on_moves = collect, .context = &iterative});
        ck_assert_uint_eq(iterative.length, ((1U << _i) - 1) * sizeof(struct move));
        ck_assert_mem_eq(buffer_string(&iterative), buffer_string(&recursive), recursive.length);
        buffer_deinit(&recursive);
        buffer_deinit(&iterative);
    }
}
END_TEST

START_TEST(beating_a_best_known_count_is_accepted_and_noted)
{
    struct puzzle puzzle;
    struct referee referee;
    struct report report;
    struct error error;
    ck_assert(puzzle_init(&puzzle, &(struct puzzle_spec){.disks = 30, .pegs = 6}, &error));
    referee_init(&referee, &puzzle, NULL);
    referee.board = puzzle.goal;
    referee.moves = (uint64_t)referee.optimum.moves - 1;
    referee_report(&referee, NULL, &report);
    ck_assert_int_eq(report.verdict, VERDICT_BEST_KNOWN);
    ck_assert_str_eq(report.notes[0], "This beats the best known count of 169 moves.");
}
END_TEST

void unit_add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, random_puzzles_are_solved_optimally, MIN_PEGS, MAX_PEGS + 1);
    tcase_add_loop_test(tests, tall_towers_follow_frame_stewart, 4, MAX_PEGS + 1);
    tcase_add_loop_test(tests, the_iterative_rule_makes_the_recursive_moves, 1, 15);
    tcase_add_test(tests, beating_a_best_known_count_is_accepted_and_noted);
}
