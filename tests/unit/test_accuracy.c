#include "answers/accuracy.h"
#include "base/memory.h"
#include "puzzle/search_list.h"
#include "unit.h"
#include "views/text/answers_text.h"
#include "wire/value.h"

static const struct {
    uint64_t faults[4]; /* ends with 0 */
    json_int_t median;
} medians[] = {
    {{1}, 1},
    {{9, 2}, 2},
    {{500, 3, 40}, 40},
    {{9999}, 9999},
    {{10000}, 10000},
    {{5, 99999, 1234567}, 99990},
    {{123456789012}, 123400000000},
    {{1, 2, UINT64_MAX}, 2},
};

START_TEST(the_median_move_has_four_digits)
{
    SCOPED(accuracy) accuracy = {0};
    struct report report = {.verdict = VERDICT_UNFINISHED, .puzzle.disks = MAX_DISKS};
    for (const uint64_t *move = medians[_i].faults; *move; move++) {
        report.moves = *move - 1;
        accuracy_add(&accuracy, &report, true);
    }
    json_auto_t *summary = accuracy_encode(&accuracy);
    const json_t *size = json_array_get(json_object_get(summary, "sizes"), 0);
    ck_assert_int_eq(value_integer(size, "fault_move"), medians[_i].median);
}
END_TEST

static const struct {
    int solved, answers;
    const char *text;
} shares[] = {
    {0, 5, "0.0%"}, {1, 9000, "0.1%"}, {2, 3, "66.7%"}, {8999, 9000, "99.9%"}, {5, 5, "100.0%"}};

START_TEST(a_share_is_never_rounded_to_all_or_none)
{
    char text[ANSWERS_TEXT_SIZE];
    json_auto_t *counts =
        json_pack("{si si}", "solved", shares[_i].solved, "answers", shares[_i].answers);
    ck_assert_str_eq(answers_text_share(counts, text), shares[_i].text);
}
END_TEST

/* Its goal is the number, written in base 4. */
static struct puzzle numbered_puzzle(int number)
{
    char goal[6] = "";
    for (int disk = 0; disk < 5; disk++)
        goal[disk] = (char)('A' + (number >> 2 * disk & 3));
    struct puzzle puzzle;
    struct error error;
    require(puzzle_init(&puzzle, &(struct puzzle_spec){.pegs = 4, .to = goal}, &error), "%s",
            error.message);
    return puzzle;
}

START_TEST(a_search_in_use_is_kept_while_others_are_dropped)
{
    SCOPED(search_list) list = {0};
    struct puzzle usual = numbered_puzzle(0);
    const struct search *kept = search_list_get(&list, &usual);
    for (int number = 1; number < SEARCH_LIST_ENTRIES + 20; number++) {
        struct puzzle other = numbered_puzzle(number);
        require(search_distance(search_list_get(&list, &other), &other.goal) == 0,
                "another's search");
        require(search_list_get(&list, &usual) == kept, "searched again");
    }
    ck_assert_uint_eq(list.count, SEARCH_LIST_ENTRIES);
    ck_assert_uint_eq(list.bytes, SEARCH_LIST_ENTRIES * search_bytes(&usual));
}
END_TEST

void unit_add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, the_median_move_has_four_digits, 0, LENGTH_OF(medians));
    tcase_add_loop_test(tests, a_share_is_never_rounded_to_all_or_none, 0, LENGTH_OF(shares));
    tcase_add_test(tests, a_search_in_use_is_kept_while_others_are_dropped);
}
