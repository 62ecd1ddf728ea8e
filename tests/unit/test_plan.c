#include <string.h>

#include "base/memory.h"
#include "exercise/plan.h"
#include "unit.h"

static const struct {
    const char *settings;
    int tests;
    const char *last_input;
} plans[] = {
    {"{}", 8, "8\n"},
    {"{\"disks\": \"12, 1-3,2\"}", 4, "12\n"},
    {"{\"disks\": \"1-64\", \"to\": \"any\"}", 64, "64\n"},
    {"{\"from\": \"CCA\", \"to\": \"AAC\"}", 1, "3\nCCA\nAAC\n"},
    {"{\"disks\": \"2\", \"to\": \"B\"}", 1, "2\nAA\nBB\n"},
    {"{\"disks\": \"2\", \"pegs\": \"4\", \"input\": \"1\\\\n{disks} {pegs}\"}", 1, "1\n2 4\n"},
    {"{\"disks\": \"2\", \"input\": \"\"}", 1, ""},
};

START_TEST(settings_give_the_tests_and_their_input)
{
    json_auto_t *settings = json_loads(plans[_i].settings, 0, NULL);
    struct plan plan;
    struct error error;
    struct buffer input = {0};
    require(plan_init(&plan, settings, &error), "%s", error.message);
    ck_assert_int_eq(plan.test_count, plans[_i].tests);
    plan_input(&plan, plan_last_puzzle(&plan), &input);
    ck_assert_str_eq(buffer_string(&input), plans[_i].last_input);
    buffer_deinit(&input);
}
END_TEST

START_TEST(a_scrambled_start_is_given_whatever_the_seed)
{
    json_auto_t *settings = json_pack("{ss so}", "disks", "1-4", "random", json_sprintf("%d", _i));
    struct plan plan;
    struct error error;
    require(plan_init(&plan, settings, &error), "%s", error.message);
    for (int disks = 1; disks <= plan.test_count; disks++) {
        struct buffer input = {0};
        plan_input(&plan, &plan.puzzles[disks - 1], &input);
        ck_assert_uint_eq(input.length, strlen("n\n\n\n") + 2 * (size_t)disks);
        buffer_deinit(&input);
    }
}
END_TEST

static const char *const mistakes[][3] = {
    {"disks", "0-3", "sizes from 1 to 64"}, {"disks", "5-3", "sizes from 1 to 64"},
    {"disks", "1,", "sizes from 1 to 64"},  {"disks", "1;2", "sizes from 1 to 64"},
    {"disk", "3", "did you mean 'disks'"},  {"time-limit", "nan", "takes a number"},
    {"time-limit", "0", "takes a number"},  {"memory-limit", "1 GB", "MiB, not '1 GB'"},
    {"strict", "maybe", "yes or no"},       {"input", "{size}", "may use {disks}"},
    {"labels", "X,Y", "name 2 pegs"},
};

START_TEST(a_mistake_is_named)
{
    json_auto_t *settings = json_pack("{ss}", mistakes[_i][0], mistakes[_i][1]);
    struct plan plan;
    struct error error;
    ck_assert(!plan_init(&plan, settings, &error));
    require(strstr(error.message, mistakes[_i][2]), "%s", error.message);
}
END_TEST

void unit_add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, settings_give_the_tests_and_their_input, 0, LENGTH_OF(plans));
    tcase_add_loop_test(tests, a_scrambled_start_is_given_whatever_the_seed, 0, 200);
    tcase_add_loop_test(tests, a_mistake_is_named, 0, LENGTH_OF(mistakes));
}
