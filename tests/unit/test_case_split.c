#include <string.h>

#include "base/memory.h"
#include "exercise/case_split.h"
#include "unit.h"

/* The output for all cases, that for the first, the first's answer, and any answer too many. */
static const struct {
    const char *longer, *shorter, *answer, *extra;
} outputs[] = {
    {"1\n3\n", "1\n", "1\n", ""},
    {"1\r\n3", "1", "1\r\n", ""},
    {"1\n\n3\n\n", "1\n\n", "1\n", ""},
    {"1 15\n", "1\n", "1", ""},
    {"Moves:\n[1, 3]\nBye\n", "Moves:\n[1]\nBye\n", "Moves:\n[1", ""},
    {"115\n", "1\n", "", ""},
    {"n: 1\nn: 3\nn: ", "n: 1\nn: ", "n: 1\n", ""},
    {"Case 1: 1\nCase 2: 3\nCase 3: ", "Case 1: 1\nCase 2: ", "Case 1: 1\n", ""},
    {"2 cases\n1\n3\n", "1 case\n1\n", "2 cases\n1\n", ""},
    {"1\n3\nDone: 2\n", "1\nDone: 1\n", "1\n", ""},
    {"1\nTook 4 ms\n3\nTook 9 ms\n", "1\nTook 12 ms\n", "1\nTook 4 ms\n", ""},
    {"1\n1 3\n3\n1 2\n1 3\n2 3\n", "1\n1 3\n", "1\n1 3\n", ""},
    {"1\n", "1\n", "1\n", ""},
    {"", "", "", ""},
    {"1\n3\n0\n", "1\n0\n", "1\n", "0"},
    {"#1: 1\n#2: 3\n#3: -1\nBye\n", "#1: 1\n#2: -1\nBye\n", "#1: 1\n", "#3: -1"},
    {"A to C\nA to B\nA to B\n", "A to C\nA to C\n", "A to C\n", "A to B"},
    {"1\nA C\n3\nA B\nA C\nB C\n0\n", "1\nA C\n0\n", "1\nA C\n", "0"},
    {"Sum 1\nA C\nSum 3\nA B\nSum 0\n", "Sum 1\nA C\nSum 0\n", "Sum 1\nA C\n", "Sum 0"},
    {"#1\nA C\n#2\nA B\n#3\n", "#1\nA C\n#2\n", "#1\nA C\n#2\n", "#3"},
    {"Size 1?\n1\nSize 2?\n3\nSize 3?\n", "Size 1?\n1\nSize 2?\n", "Size 1?\n1\nSize 2?\n", ""},
    {"7 0\n", "0\n", "", "7 0"},
    {"10\n", "0\n", "", ""},
    {"1 3 0\n", "1 0\n", "1 ", "1 3 0"},
};

START_TEST(a_shorter_run_shows_where_an_answer_ends)
{
    struct slice longer = slice_of(outputs[_i].longer);
    struct case_split_cut cut = case_split_compare(longer, slice_of(outputs[_i].shorter));
    ck_assert_uint_eq(cut.end, strlen(outputs[_i].answer));
    struct slice extra = case_split_find_extra(longer, cut, 2);
    ck_assert_uint_eq(extra.length, strlen(outputs[_i].extra));
    ck_assert(memcmp(extra.bytes, outputs[_i].extra, extra.length) == 0);
}
END_TEST

START_TEST(like_lines_are_one_answer_each)
{
    size_t ends[2];
    ck_assert(case_split_by_lines(slice_of("Case 1: 1\n\nCase 2: 3\n\n"), 2, ends));
    ck_assert_uint_eq(ends[0], 10);
    ck_assert_uint_eq(ends[1], 22);
    ck_assert(!case_split_by_lines(slice_of("1\n"), 2, ends));
    ck_assert(!case_split_by_lines(slice_of("1\n3\n0\n"), 2, ends));
    ck_assert(!case_split_by_lines(slice_of("Moves:\n1 3\n"), 2, ends));
}
END_TEST

START_TEST(a_model_gives_the_number_of_words_or_lines)
{
    struct slice output = slice_of("a 1 \nb 3 c");
    ck_assert_uint_eq(case_split_by_model(output, 0, false, slice_of("a\n1\n")), 5);
    ck_assert_uint_eq(case_split_by_model(output, 5, false, slice_of("b 3")), 8);
    ck_assert_uint_eq(case_split_by_model(output, 8, false, slice_of("c 7")), 10);
    ck_assert_uint_eq(case_split_by_model(output, 0, false, slice_of("\n")), 0);
    ck_assert_uint_eq(case_split_by_model(output, 0, true, slice_of("1")), 5);
    ck_assert_uint_eq(case_split_by_model(output, 0, true, slice_of("1\n\n")), 10);
}
END_TEST

void unit_add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_shorter_run_shows_where_an_answer_ends, 0, LENGTH_OF(outputs));
    tcase_add_test(tests, like_lines_are_one_answer_each);
    tcase_add_test(tests, a_model_gives_the_number_of_words_or_lines);
}
