#include "base/memory.h"
#include "notation/boards/detect.h"
#include "notation/boards/differences.h"
#include "notation/typed.h"
#include "referees.h"
#include "samples.h"
#include "unit.h"

static const struct {
    const char *text;
    enum layout_style style;
    const char *differences; /* "!" is a flaw */
} cases[] = {
    {"[2,1] [] []\n[2] [1] []\n[] [1] [2]\n[] [] [2,1]\n", LAYOUT_BRACKETS, "1:AB 2:AC 1:BC "},
    {"A: 2 1\nB:\nC:\nA: 2\nB: 1\nC:\nA:\nB: 1\nC: 2\n", LAYOUT_NAMED, "1:AB 2:AC "},
    {"1 . .\n2 . .\n\n. . .\n2 1 .\n\n. . .\n. 1 2\n", LAYOUT_FILLED, "1:AB 2:AC "},
    {"== | |\n==== | |\n\n| | |\n==== == |\n\n| | |\n| == ====\n", LAYOUT_DRAWN, "1:AB 2:AC "},
    {"[2,1] [] []\n[2] [1] []\n[2] [1] []\n[] [1] [2]\n", LAYOUT_BRACKETS, "1:AB 2:AC "},
    {"[2,1] [] []\n[2] [1] []\n[] [] [2,1]\n", LAYOUT_BRACKETS, "1:AB 1+2:BC "},
    {"[2,1] [] []\n[2] [1] []\n[] [1] [2]\n[] [1] [2,1]\n", LAYOUT_BRACKETS, "1:AB 2:AC !"},
};

static void note_move(void *context, struct move move, uint64_t line)
{
    char text[TYPED_MOVE_SIZE];
    (void)line;
    buffer_printf(context, "%s ", typed_format(move, text));
}

static void note_flaw(void *context, uint64_t line)
{
    (void)line;
    buffer_append_string(context, "!");
}

static struct detection detect(const struct sample *sample, const struct referee *referee)
{
    struct naming letters = {.names = names_letters(3), .absolute = true};
    struct detection detection;
    detect_boards(&detection, &(struct detect_search){sample, &referee->puzzle, &referee->board,
                                                      &letters, 1, true, true});
    return detection;
}

START_TEST(the_layout_is_found_and_its_differences_are_moves)
{
    struct sample sample = sample_for(cases[_i].text);
    struct referee referee = referee_for((struct puzzle_spec){.disks = 2});
    struct detection detection = detect(&sample, &referee);
    ck_assert_int_eq(detection.layout.style, cases[_i].style);

    struct buffer seen = {0};
    struct differences differences;
    differences_init(&differences, &detection.layout, &referee.board,
                     (struct differences_sink){note_move, note_flaw, &seen, NULL});
    for (size_t i = 0; i < sample.line_count; i++)
        differences_read(&differences, sample.lines[i]);
    differences_finish(&differences);
    ck_assert_str_eq(buffer_string(&seen), cases[_i].differences);
    buffer_deinit(&seen);
    sample_deinit(&sample);
}
END_TEST

START_TEST(removing_boards_leaves_the_moves)
{
    struct sample sample = sample_for("[2,1] [] []\nA -> B\n[2] [1] []\nA -> C\n[] [1] [2]\n");
    struct referee referee = referee_for((struct puzzle_spec){.disks = 2});
    struct detection detection = detect(&sample, &referee);
    ck_assert(detect_is_convincing(&detection));
    detect_remove_boards(&detection, &referee.board, &sample);
    ck_assert_uint_eq(sample.line_count, 2);
    ck_assert_uint_eq(sample.lines[0].at->line, 2);
    ck_assert_uint_eq(sample.lines[1].at->line, 4);
    sample_deinit(&sample);
}
END_TEST

void unit_add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, the_layout_is_found_and_its_differences_are_moves, 0,
                        LENGTH_OF(cases));
    tcase_add_test(tests, removing_boards_leaves_the_moves);
}
