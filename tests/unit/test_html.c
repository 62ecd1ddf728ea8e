#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/text.h"
#include "unit.h"
#include "views/html/markup.h"
#include "views/html/page_name.h"

START_TEST(text_cannot_become_markup)
{
    struct buffer out = {0};
    markup_add(&out, "<p>%s</p>", "<&>\"'%d\n\xC3\xA9\xFF\x1B\xE2\x80\xA8");
    ck_assert_str_eq(buffer_string(&out),
                     "<p>&#60;&#38;&#62;&#34;&#39;%d\n\xC3\xA9&#65533;&#65533;&#65533;</p>");
    buffer_deinit(&out);
}
END_TEST

START_TEST(scores_have_no_needless_decimals)
{
    struct buffer out = {0};
    markup_add(&out, "%g %g %g %g", 100.0, 0.0, 7.5, 200.0 / 3);
    ck_assert_str_eq(buffer_string(&out), "100 0 7.5 66.67");
    buffer_deinit(&out);
}
END_TEST

static const struct {
    const char *user, *stem;
} unusual[] = {
    {"Student1", "Student1"}, {"../up", "___up"},     {".hidden", "_hidden"},
    {"-rf", "_rf"},           {"a\\b:c\n", "a_b_c_"}, {"", ""},
    {"nul", "nul"},           {"com1.x", "com1_x"},   {"\xE5\xAD\xA6 1", "\xE5\xAD\xA6_1"},
};

START_TEST(an_unusual_name_is_made_safe_and_marked)
{
    json_auto_t *taken = json_object();
    char *name = page_name_choose(unusual[_i].user, taken), expected[64];
    ck_assert_str_eq(name, text_format(expected, sizeof expected, "%s~%08x.html", unusual[_i].stem,
                                       text_hash(unusual[_i].user)));
    free(name);
}
END_TEST

START_TEST(names_differ_even_where_case_is_ignored)
{
    char longer[400] = "", longest[400] = "";
    const char *users[] = {"s.1",
                           "S.1",
                           "s.1",
                           "s.1",
                           "s 1",
                           "s/1",
                           memset(longer, 'x', 398),
                           memset(longest, 'x', 399)};
    json_auto_t *taken = json_object();
    char *names[LENGTH_OF(users)];
    for (size_t i = 0; i < LENGTH_OF(users); i++) {
        names[i] = page_name_choose(users[i], taken);
        ck_assert_uint_lt(strlen(names[i]), 128);
        for (size_t j = 0; j < i; j++)
            ck_assert_int_ne(strcasecmp(names[i], names[j]), 0);
    }
    ck_assert_str_eq(names[0], "s.1.html");
    for (size_t i = 0; i < LENGTH_OF(users); i++)
        free(names[i]);
}
END_TEST

void unit_add_tests(TCase *tests)
{
    tcase_add_test(tests, text_cannot_become_markup);
    tcase_add_test(tests, scores_have_no_needless_decimals);
    tcase_add_loop_test(tests, an_unusual_name_is_made_safe_and_marked, 0, LENGTH_OF(unusual));
    tcase_add_test(tests, names_differ_even_where_case_is_ignored);
}
