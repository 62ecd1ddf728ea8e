/* The input is a gradebook. It is refused clearly, or filled in so that filling again is no change.
 */
#include <string.h>

#include "fuzz.h"
#include "gradebook/gradebook.h"

static const char grades_text[] =
    "{\"assignment\": \"hw1\", \"title\": \"Towers\", \"possible\": 100, \"grades\": ["
    "{\"user\": \"s1\", \"site_id\": null, \"score\": 87.5},"
    "{\"user\": \"Student Two\", \"site_id\": \"12\", \"score\": 0},"
    "{\"user\": \"s3\", \"site_id\": \"13\", \"score\": null}]}";

static void check_refill(const struct buffer *filled, const json_t *grades)
{
    struct buffer again = {0};
    struct error error;
    json_auto_t *summary =
        gradebook_fill(filled->data, filled->length, grades, NULL, &again, &error);
    insist(summary);
    insist(again.length == filled->length && !memcmp(again.data, filled->data, again.length));
    buffer_deinit(&again);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    json_auto_t *grades = json_loads(grades_text, 0, NULL);
    struct buffer filled = {0};
    struct error error;
    json_auto_t *summary = gradebook_fill((const char *)data, size, grades, NULL, &filled, &error);
    insist(summary ? fuzz_is_all_printable(summary) : fuzz_is_clear(&error));
    if (summary)
        check_refill(&filled, grades);
    buffer_deinit(&filled);
    return 0;
}
