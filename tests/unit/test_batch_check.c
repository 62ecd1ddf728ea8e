#include "base/memory.h"
#include "base/random.h"
#include "puzzle/batch_check.h"
#include "unit.h"

static const struct puzzle_spec specs[] = {
    {.disks = 2},
    {.disks = 3},
    {.disks = 9, .scrambled = true, .seed = 1},
    {.disks = 64, .scrambled = true, .seed = 2},
    {.disks = 5, .allow = "AB,BC,CA"},
};

static void wander(const struct puzzle *puzzle, struct move *moves, size_t count, uint64_t *seed)
{
    struct board board = puzzle->start;
    for (size_t done = 0; done < count; done += rules_play(puzzle, &board, moves + done, 1))
        moves[done] = (struct move){.from = (uint8_t)random_below(seed, 3),
                                    .to = (uint8_t)random_below(seed, 3)};
}

/* Peg 4 has the same low bits as peg 0. */
static struct move any_move(uint64_t *seed)
{
    return (struct move){.from = (uint8_t)random_below(seed, 5),
                         .to = (uint8_t)random_below(seed, 5),
                         .disk = random_below(seed, 8) == 0,
                         .several = random_below(seed, 8) == 0};
}

START_TEST(the_batch_check_agrees_with_the_rules)
{
    struct puzzle puzzle;
    struct error error;
    struct move moves[BATCH_CHECK_FEWEST];
    require(puzzle_init(&puzzle, &specs[_i], &error), "%s", error.message);
    for (uint64_t round = 0, seed = 1; round < 2000; round++) {
        wander(&puzzle, moves, BATCH_CHECK_FEWEST, &seed);
        struct move *changed = &moves[BATCH_CHECK_FEWEST - 1 - random_below(&seed, 3)];
        *changed = round % 4 ? any_move(&seed) : *changed;
        struct board plain = puzzle.start, sifted = puzzle.start;
        bool legal = rules_play(&puzzle, &plain, moves, BATCH_CHECK_FEWEST) == BATCH_CHECK_FEWEST;
        bool played = batch_check_play(&puzzle, &sifted, moves, BATCH_CHECK_FEWEST);
        ck_assert_int_eq(played, legal && !changed->disk);
        ck_assert(board_equal(&sifted, played ? &plain : &puzzle.start));
    }
}
END_TEST

void unit_add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, the_batch_check_agrees_with_the_rules, 0, LENGTH_OF(specs));
}
