#include <string.h>

#include "base/memory.h"
#include "base/random.h"
#include "base/suggest.h"
#include "base/text.h"
#include "unit.h"

static const char *const cleanings[][2] = {
    {"plain 塔", "plain 塔"},
    {"a\tb\r\n", "a b  "},
    {"\033[2J", "\uFFFD[2J"},
    {"\xC2\x9Bx", "\uFFFDx"},
    {"\xE2\x80\xAEx", "\uFFFDx"}, /* NOLINT(misc-misleading-bidirectional) */
    {"\xC0\xAF", "\uFFFD\uFFFD"},
    {"\xED\xA0\x80", "\uFFFD\uFFFD\uFFFD"},
    {"exactly fifteen", "exactly fifteen"},
    {"塔塔塔塔塔塔", "塔塔塔塔\u2026"},
};

START_TEST(cleaning_leaves_one_safe_line)
{
    char out[16];
    ck_assert_str_eq(text_clean(out, sizeof out, cleanings[_i][0], strlen(cleanings[_i][0])),
                     cleanings[_i][1]);
}
END_TEST

START_TEST(any_bytes_clean_to_valid_text)
{
    for (uint64_t trial = 0, seed = 3; trial < 100000; trial++) {
        uint64_t bytes[2] = {random_next(&seed), random_next(&seed)};
        char out[32];
        size_t size = 4 + (size_t)random_below(&seed, sizeof out - 3);
        text_clean(out, size, (const char *)bytes, sizeof bytes);
        require(strlen(out) < size && text_is_utf8(out, strlen(out)) && !strchr(out, '\033'),
                "trial %d", (int)trial);
    }
}
END_TEST

START_TEST(numbers_are_whole_and_within_their_limit)
{
    uint64_t number;
    ck_assert(text_to_number("18446744073709551615", UINT64_MAX, &number) && number == UINT64_MAX);
    ck_assert(!text_to_number("18446744073709551616", UINT64_MAX, &number));
    ck_assert(!text_to_number("9", 8, &number));
    ck_assert(!text_to_number("", 8, &number));
    ck_assert(!text_to_number("-1", 8, &number));
    ck_assert(!text_to_number("3x", 64, &number));
}
END_TEST

START_TEST(only_a_near_word_is_suggested)
{
    struct suggestion near = {.typed = "stauts"}, far = {.typed = "banana"};
    const char *known[] = {"stop", "status", "history"};
    for (size_t i = 0; i < LENGTH_OF(known); i++) {
        suggest_consider(&near, known[i]);
        suggest_consider(&far, known[i]);
    }
    ck_assert_str_eq(near.best, "status");
    ck_assert_ptr_null(far.best);
}
END_TEST

void unit_add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, cleaning_leaves_one_safe_line, 0, LENGTH_OF(cleanings));
    tcase_add_test(tests, any_bytes_clean_to_valid_text);
    tcase_add_test(tests, numbers_are_whole_and_within_their_limit);
    tcase_add_test(tests, only_a_near_word_is_suggested);
}
