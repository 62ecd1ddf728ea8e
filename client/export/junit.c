#include "export/junit.h"

#include "base/memory.h"
#include "base/text.h"
#include "views/html/markup.h"
#include "views/text/cause_text.h"
#include "views/text/report_text.h"
#include "views/text/result_text.h"
#include "wire/codec.h"

#define OPENING "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites name=\"hanoi\">\n"

static bool is_report(const char *start, size_t length)
{
    (void)length;
    return text_starts_with(start, OPENING);
}

const struct output_file_kind junit_report = {.noun = "a JUnit report that hanoi wrote",
                                              .recognise = is_report};

struct suite {
    const json_t *result;
    struct buffer cases;
    int tests, failures, errors, skipped;
};

static void open_case(struct suite *suite, const char *name, double cpu_ms)
{
    markup_add(&suite->cases, "    <testcase classname=\"%s\" name=\"%s\"",
               value_text(suite->result, "path"), name);
    buffer_printf(&suite->cases, " time=\"%.3f\">", cpu_ms / 1000);
    suite->tests++;
}

static void add_detail(struct buffer *out, const char *label, const char *text)
{
    if (text[0])
        markup_add(out, "\n%s: %s", label, text);
}

static void add_cause(struct buffer *out, const json_t *result)
{
    char place[CAUSE_TEXT_SIZE];
    SCOPED(buffer) lines = {0};
    const json_t *diagnosis = json_object_get(result, "diagnosis");
    add_detail(out, "probable bug", value_text(diagnosis, "message"));
    add_detail(out, "where", cause_text_describe_place(diagnosis, place));
    cause_text_write_lines(result, &lines);
    if (lines.length)
        markup_add(out, "\n%s", buffer_string(&lines));
}

/* What is not the program's fault is an error, and not a failure. */
static void add_fault(struct suite *suite, const json_t *judged)
{
    const json_t *error = json_object_get(judged, "error"), *at = json_object_get(judged, "at");
    const char *message = report_text_message(judged);
    bool ours = codec_decode_verdict(judged) == VERDICT_JUDGE_ERROR;
    struct buffer *out = &suite->cases;
    ++*(ours ? &suite->errors : &suite->failures);
    markup_add(out, "<%s type=\"%s\" message=\"%s\">%s", ours ? "error" : "failure",
               error ? value_text(error, "code") : value_text(judged, "verdict"), message, message);
    if (value_has(at, "move"))
        markup_add(out, "\nat move: %lld", value_integer(at, "move"));
    add_detail(out, "you printed", value_text(json_object_get(judged, "output"), "printed"));
    add_detail(out, "expected", value_text(json_object_get(judged, "output"), "expected"));
    if (judged == suite->result || judged == result_text_first_failure(suite->result))
        add_cause(out, suite->result);
    add_detail(out, "the compiler said", value_text(judged, "compiler_output"));
    add_detail(out, "its input", value_text(judged, "input"));
    add_detail(out, "the end of its stderr", value_text(judged, "stderr"));
    markup_add(out, "</%s>", ours ? "error" : "failure");
}

static void add_test(struct suite *suite, const json_t *test)
{
    char name[160], size[REPORT_TEXT_NAME_SIZE];
    text_format(name, sizeof name, "%s%s%s%s%s", value_text(test, "group"),
                value_has(test, "group") ? ": " : "", report_text_name_test(test, size),
                value_has(test, "step") ? ", step " : "", value_text(test, "step"));
    open_case(suite, name, value_number(test, "cpu_ms"));
    if (value_flag(test, "skipped")) {
        markup_add(&suite->cases, "<skipped message=\"%s\"/>", value_text(test, "message"));
        suite->skipped++;
    } else if (!verdict_passes(codec_decode_verdict(test))) {
        add_fault(suite, test);
    }
    markup_add(&suite->cases, "</testcase>\n");
}

static void add_suite(struct buffer *out, const json_t *result)
{
    struct suite suite = {.result = result};
    size_t i;
    const json_t *test;
    json_array_foreach (json_object_get(result, "tests"), i, test)
        add_test(&suite, test);
    /* A program can fail with no test that does: it did not compile, or has a size of its own. */
    if (result_text_exit_code(result) != 0 && suite.failures + suite.errors == 0) {
        open_case(&suite, "the program", 0);
        add_fault(&suite, result);
        markup_add(&suite.cases, "</testcase>\n");
    }
    markup_add(out,
               "  <testsuite name=\"%s\" tests=\"%d\" failures=\"%d\" errors=\"%d\" "
               "skipped=\"%d\">\n",
               value_text(result, "path"), suite.tests, suite.failures, suite.errors,
               suite.skipped);
    buffer_printf(out, "%s  </testsuite>\n", buffer_string(&suite.cases));
    buffer_deinit(&suite.cases);
}

bool junit_write(const char *path, const json_t *results, struct error *error)
{
    struct buffer xml = {0};
    markup_add(&xml, OPENING);
    size_t i;
    const json_t *result;
    json_array_foreach (results, i, result)
        add_suite(&xml, result);
    markup_add(&xml, "</testsuites>\n");
    bool written = output_file_write(path, &junit_report, xml.data, xml.length, error);
    buffer_deinit(&xml);
    return written;
}
