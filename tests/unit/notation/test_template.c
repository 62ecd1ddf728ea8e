#include <string.h>

#include "base/memory.h"
#include "notation/notation.h"
#include "unit.h"

START_TEST(a_template_is_cut_into_text_and_slots)
{
    const char *text = "{\"d\": {disk}}\\n{from}{to}";
    static const enum slot slots[] = {SLOT_NONE, SLOT_DISK, SLOT_NONE, SLOT_FROM, SLOT_TO};
    struct template template;
    struct error error;
    ck_assert(template_parse(&template, text, strlen(text), &error));
    ck_assert_int_eq(template.count, LENGTH_OF(slots));
    for (int i = 0; i < template.count; i++)
        ck_assert_int_eq(template.pieces[i].slot, slots[i]);
    ck_assert_int_eq(template.pieces[2].length, 2);
    ck_assert_mem_eq(template.plain + template.pieces[2].start, "}\n", 2);
}
END_TEST

static const char *const written[] = {
    "arrows",
    "sentences",
    "grid",
    "stacks || pegs=X,Y,Z",
    "{disk}: {from}-{to} || last {from}-{to} || pegs=0,1,2 || disks=0",
};

START_TEST(a_notation_is_written_as_it_was_read)
{
    struct notation notation;
    struct error error;
    struct buffer text = {0};
    ck_assert(notation_parse(&notation, written[_i], 3, &error));
    notation_format(&notation, 3, &text);
    ck_assert_str_eq(buffer_string(&text), written[_i]);
    buffer_deinit(&text);
}
END_TEST

START_TEST(json_numbers_the_pegs_from_zero)
{
    struct notation notation;
    struct error error;
    ck_assert(notation_parse(&notation, "json", 4, &error));
    ck_assert_int_eq(notation.form, NOTATION_LIST);
    ck_assert_str_eq(labels_name(&notation.labels, 3), "3");
}
END_TEST

static const struct {
    const char *text, *complaint;
} refused[] = {
    {"", "{from} and {to}"},
    {"arows", "{from} and {to}"},
    {"{from} {too}", "{too}"},
    {"{from} {text} {to}", "start or end"},
    {"disks=0", "no template"},
    {"grid || {from} {to}", "takes no template"},
    {"{from} {to} || pegs=X,Y", "2 pegs"},
};

START_TEST(a_bad_notation_is_refused_with_its_cause)
{
    struct notation notation;
    struct error error;
    ck_assert(!notation_parse(&notation, refused[_i].text, 3, &error));
    ck_assert(error_is(&error, ERROR_USAGE));
    ck_assert_ptr_nonnull(strstr(error.message, refused[_i].complaint));
}
END_TEST

void unit_add_tests(TCase *tests)
{
    tcase_add_test(tests, a_template_is_cut_into_text_and_slots);
    tcase_add_loop_test(tests, a_notation_is_written_as_it_was_read, 0, LENGTH_OF(written));
    tcase_add_test(tests, json_numbers_the_pegs_from_zero);
    tcase_add_loop_test(tests, a_bad_notation_is_refused_with_its_cause, 0, LENGTH_OF(refused));
}
