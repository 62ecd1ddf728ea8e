#include <string.h>

#include "base/buffer.h"
#include "base/memory.h"
#include "notation/typed.h"
#include "unit.h"

static const struct {
    const char *typed;
    const char *read; /* "!" is a refusal */
} cases[] = {
    {"AC", "AC "},
    {"A C", "AC "},
    {"a->c", "AC "},
    {"a --> c, c=>b;", "AC CB "},
    {"A\xE2\x86\x92"
     "C",
     "AC "},
    {"1 3 1 2", "AC AB "},
    {"13\r\n12\n", "AC AB "},
    {"2:AC", "2:AC "},
    {"12: 1 3", "12:AC "},
    {"1+2:AC", "1+2:AC "},
    {"0:AC 99999999999:AC", "255:AC 255:AC "},
    {"AD 0 1", "AD 0A "},
    {"", ""},
    {"A", "!"},
    {"AC ABC", "AC !"},
    {"hello", "!"},
    {"A<-C", "!"},
    {"1+:AC", "!"},
};

START_TEST(reads_each_way_of_typing_a_move)
{
    struct typed typed = {cases[_i].typed, cases[_i].typed + strlen(cases[_i].typed)};
    struct buffer read = {0};
    struct move move;
    struct error error;
    enum typed_result result;
    char text[TYPED_MOVE_SIZE];
    while ((result = typed_next(&typed, &move, &error)) == TYPED_MOVE)
        buffer_printf(&read, "%s ", typed_format(move, text));
    if (result == TYPED_MALFORMED)
        buffer_append_string(&read, "!");
    ck_assert_str_eq(buffer_string(&read), cases[_i].read);
    buffer_deinit(&read);
}
END_TEST

void unit_add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, reads_each_way_of_typing_a_move, 0, LENGTH_OF(cases));
}
