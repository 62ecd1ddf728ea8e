#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "diagnosis/diagnosis.h"
#include "diagnosis/mistake.h"
#include "puzzle/referee.h"
#include "unit.h"

enum bug {
    NONE,
    FIRST_CALL,
    SECOND_CALL,
    BOTH_CALLS,
    REVERSED,
    PRINTS_SPARE,
    BASE_PEGS,
    BASE_SILENT,
    BASE_GOES_ON,
    NO_FIRST_CALL,
    NO_SECOND_CALL,
    ONE_MORE,
    ONE_FEWER,
    TO_MIDDLE,
    FROM_MIDDLE,
};

static const char *const codes[] = {
    [NONE] = "none",
    [FIRST_CALL] = "first-call",
    [SECOND_CALL] = "second-call",
    [BOTH_CALLS] = "first-call",
    [REVERSED] = "printed-pegs",
    [PRINTS_SPARE] = "printed-pegs",
    [BASE_PEGS] = "base-case",
    [BASE_SILENT] = "base-case",
    [BASE_GOES_ON] = "base-case",
    [NO_FIRST_CALL] = "missing-call",
    [NO_SECOND_CALL] = "missing-call",
    [ONE_MORE] = "off-by-one",
    [ONE_FEWER] = "off-by-one",
    [TO_MIDDLE] = "wrong-peg",
    [FROM_MIDDLE] = "wrong-peg",
};

static void say(struct move_log *move_log, int disk, int from, int to)
{
    move_log_add(move_log, &(struct move){(uint8_t)from, (uint8_t)to, (uint8_t)disk, false}, NULL,
                 1);
}

/* A student's program, written apart from the model that the diagnosis uses. */
static void student(struct move_log *out, enum bug bug, int n, int a, int b, int c)
{
    if (n == 0 || (n == 1 && bug == BASE_SILENT))
        return;
    if (n == 1 && (bug == BASE_PEGS || bug == BASE_GOES_ON))
        say(out, 1, a, bug == BASE_PEGS ? b : c);
    if (n == 1 && bug == BASE_PEGS)
        return;
    if (bug == FIRST_CALL || bug == BOTH_CALLS)
        student(out, bug, n - 1, a, b, c);
    else if (bug != NO_FIRST_CALL)
        student(out, bug, n - 1, a, c, b);
    say(out, n, bug == REVERSED ? c : a, bug == REVERSED ? a : bug == PRINTS_SPARE ? b : c);
    if (bug == SECOND_CALL || bug == BOTH_CALLS)
        student(out, bug, n - 1, b, c, a);
    else if (bug != NO_SECOND_CALL)
        student(out, bug, n - 1, b, a, c);
}

static struct move_log *run_student(enum bug bug, int disks)
{
    struct move_log *move_log = memory_new(1, sizeof *move_log);
    student(move_log, bug, disks + (bug == ONE_MORE) - (bug == ONE_FEWER), bug == FROM_MIDDLE,
            bug == FROM_MIDDLE ? 0
            : bug == TO_MIDDLE ? 2
                               : 1,
            bug == TO_MIDDLE ? 1 : 2);
    return move_log;
}

static void judge(const struct move_log *move_log, int disks, struct report *report)
{
    struct puzzle puzzle;
    struct referee referee;
    struct error error;
    require(puzzle_init(&puzzle, &(struct puzzle_spec){.disks = disks}, &error), "%s",
            error.message);
    referee_init(&referee, &puzzle, NULL);
    referee_play(&referee, move_log->opening, move_log->count);
    referee_report(&referee, NULL, report);
    diagnosis_add(report, move_log, true);
}

START_TEST(each_mistake_is_named)
{
    for (int disks = 3; disks <= 9; disks++) {
        struct move_log *move_log = run_student((enum bug)_i, disks);
        struct report report;
        judge(move_log, disks, &report);
        ck_assert_str_eq(report.diagnosis_code ? report.diagnosis_code : "none", codes[_i]);
        free(move_log);
    }
}
END_TEST

START_TEST(every_mistake_has_a_code_and_a_whole_sentence)
{
    struct report report = {0};
    mistake_report((enum mistake)_i, (const char *[]){"one", "two", "three"}, &report);
    ck_assert_ptr_nonnull(report.diagnosis_code);
    ck_assert_uint_gt(strlen(report.diagnosis_message), 0);
    ck_assert_ptr_null(strpbrk(report.diagnosis_message, "{}"));
}
END_TEST

START_TEST(a_near_match_is_not_named)
{
    struct move_log *move_log = run_student(SECOND_CALL, 5);
    struct report report;
    move_log->opening[move_log->count - 1].to ^= 1;
    judge(move_log, 5, &report);
    ck_assert_int_eq(report.verdict, VERDICT_ILLEGAL);
    ck_assert_ptr_null(report.diagnosis_code);
    free(move_log);
}
END_TEST

START_TEST(an_excerpt_of_a_long_text_ends_at_its_fault)
{
    struct move_log *move_log = run_student(NONE, 17);
    struct report report = {
        .verdict = VERDICT_ILLEGAL, .moves = move_log->count, .position = board_tower(17, 2)};
    say(move_log, 1, 0, 1);
    struct excerpt excerpt;
    move_log_excerpt(move_log, &report, &excerpt);
    ck_assert_uint_eq(excerpt.skipped + excerpt.count, report.moves);
    ck_assert_int_eq(excerpt.moves[0].disk, 11);
    ck_assert_int_eq(board_top(&excerpt.start, 2), 12);
    free(move_log);
}
END_TEST

void unit_add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, each_mistake_is_named, 0, LENGTH_OF(codes));
    tcase_add_loop_test(tests, every_mistake_has_a_code_and_a_whole_sentence, MISTAKE_NONE + 1,
                        MISTAKE_COUNT);
    tcase_add_test(tests, a_near_match_is_not_named);
    tcase_add_test(tests, an_excerpt_of_a_long_text_ends_at_its_fault);
}
