#include "judge/test_json.h"

#include "base/memory.h"
#include "base/text.h"
#include "wire/codec.h"

/* 128 tests and the compiler's output must stay below 1 MiB. */
enum { BYTES_PER_TEST = 7680, SHOWN_ERRORS = 2000, SHOWN_INPUT = 1000 };

static json_t *encode_errors(const struct buffer *errors)
{
    if (!errors->length)
        return json_null();
    size_t start = errors->length > SHOWN_ERRORS ? errors->length - SHOWN_ERRORS : 0;
    for (int i = 0; start && i < 3 && (errors->data[start] & 0xC0) == 0x80; i++)
        start++;
    return value_clean_text(errors->data + start, errors->length - start);
}

static json_t *encode_input(const struct plan *plan, const struct puzzle *puzzle)
{
    char shown[SHOWN_INPUT];
    struct buffer input = {0};
    plan_input(plan, puzzle, &input);
    text_clean_lines(shown, sizeof shown, buffer_string(&input), input.length);
    buffer_deinit(&input);
    return json_string(shown);
}

static json_t *encode_test(const struct report *report, const struct execution *execution,
                           const struct plan *plan, json_t *excerpt, bool skipped)
{
    json_t *test = codec_encode_report(report);
    json_object_update_new(test, json_pack("{sI sI so so so sb}", "cpu_ms",
                                           (json_int_t)execution->end.cpu_ms, "memory_kib",
                                           (json_int_t)execution->end.memory_kib, "stderr",
                                           encode_errors(&execution->errors), "input",
                                           encode_input(plan, &execution->given), "excerpt",
                                           excerpt, "skipped", skipped));
    return test;
}

json_t *test_json_encode(const struct test_run *test, const struct plan *plan)
{
    return encode_test(&test->report, &test->execution, plan,
                       codec_encode_excerpt(test->log, &test->report), false);
}

json_t *test_json_skipped(const struct puzzle *puzzle, const struct test_run *runaway,
                          const struct plan *plan)
{
    struct referee referee;
    struct report report;
    int disks = runaway->execution.given.disks;
    referee_init(&referee, puzzle, NULL);
    referee_report(&referee, NULL, &report);
    report_overrule(&report, runaway->report.verdict, NULL,
                    "skipped, since the program already passed a limit with %d disk%s", disks,
                    text_plural((uint64_t)disks));
    return encode_test(&report, &(struct execution){.given = *puzzle}, plan, json_null(), true);
}

static size_t packed_size(const json_t *value)
{
    struct buffer packed = {0};
    value_write(&packed, value);
    size_t size = packed.length;
    buffer_deinit(&packed);
    return size;
}

void test_json_fit(json_t *group, int test_count)
{
    static const struct {
        const char *key;
        bool of_failures;
    } details[] = {
        {"excerpt", false}, {"stderr", false}, {"excerpt", true},
        {"stderr", true},   {"input", true},   {"ignored", true},
    };
    const json_t *tests = json_object_get(group, "tests");
    size_t room = (size_t)test_count * BYTES_PER_TEST, size = packed_size(group);
    for (size_t d = 0; d < LENGTH_OF(details); d++) {
        for (size_t i = json_array_size(tests); i-- > 0 && size > room;) {
            json_t *test = json_array_get(tests, i);
            if (!details[d].of_failures && !verdict_passes(codec_decode_verdict(test)))
                continue;
            size -= packed_size(json_object_get(test, details[d].key)) - 1;
            json_object_set_new(test, details[d].key, json_null());
        }
    }
}
