/*
 * The input is a gradebook. It is refused clearly, or filled in so that filling again is no change.
 */
#include <string.h>

#include "base/memory.h"
#include "fuzz.h"
#include "gradebook/gradebook.h"

static void check_refill(const struct buffer *filled, const struct grade_list *grades)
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
    struct grade items[] = {
        {.student = {.user = "s1"}, .counted.result = {.has_score = true, .score = 87.5}},
        {.student = {.user = "Student Two", .site_id = "12"}, .counted.result.has_score = true},
        {.student = {.user = "s3", .site_id = "13"}},
    };
    struct grade_list grades = {"hw1", "Towers", 100, LENGTH_OF(items), items};
    struct buffer filled = {0};
    struct error error;
    json_auto_t *summary = gradebook_fill((const char *)data, size, &grades, NULL, &filled, &error);
    insist(summary ? fuzz_is_all_printable(summary) : fuzz_is_clear(&error));
    if (summary)
        check_refill(&filled, &grades);
    buffer_deinit(&filled);
    return 0;
}
