#include "base/memory.h"
#include "text/decoder.h"
#include "unit.h"

static const struct {
    const char *encoding, *text;
} texts[] = {
    {"UTF-8", "Müller"},
    {"UTF-16", "A → C\n"},
    {"UTF-16LE", "A -> C\n"},
    {"UTF-16BE", "A -> C\n"},
    {"CP1252", "Führe Zug 1 aus: A -> C\n"},
    {"CP1251", "Диск 1 с A на C\n"},
    {"CP1253", "Δίσκος 1 από A στο C\n"},
    {"BIG5", "請輸入盤數：將第1個圓盤由A移至C\n"},
    {"EUC-KR", "A에서 C로 원반 1 이동\n"},
    {"CP932", "puts(\"円盤の枚数を入力します。\\n\");\n"},
    {"GBK", "请输入层数：将1号盘从A移到C\n"},
    {"GBK", "C←A\nB←A\nB←C\n"},
    {"GBK", "# 從\nprint(\"從\")\n"},
    {"GBK", "左-->右\n"},
};

static void check_read(const char *encoding, const char *bytes, size_t length, const char *expected)
{
    struct buffer text = {0};
    decoder_read(encoding, bytes, length, &text);
    ck_assert_str_eq(buffer_string(&text), expected);
    buffer_deinit(&text);
}

START_TEST(an_encoding_is_detected)
{
    const char *text = texts[_i].text;
    struct buffer bytes = {0};
    ck_assert(encoding_write(texts[_i].encoding, text, strlen(text), &bytes));
    check_read(NULL, bytes.data, bytes.length, text);
    buffer_deinit(&bytes);
}

START_TEST(a_stray_byte_leaves_utf8_as_it_is)
{
    static const char text[] = "\xCC: A→C, A→B\n";
    check_read(NULL, text, strlen(text), text);
}

START_TEST(a_mark_is_dropped)
{
    check_read(NULL, "\uFEFFx", 4, "x");
    check_read(NULL, "\uFEFF", 3, "");
    check_read(NULL, NULL, 0, "");
}

START_TEST(the_last_letter_is_not_held_back)
{
    check_read("CP1258", "A -> C", 6, "A -> C");
}

void unit_add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, an_encoding_is_detected, 0, LENGTH_OF(texts));
    tcase_add_test(tests, a_stray_byte_leaves_utf8_as_it_is);
    tcase_add_test(tests, a_mark_is_dropped);
    tcase_add_test(tests, the_last_letter_is_not_held_back);
}
