#include "submissions/same_files.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/text.h"
#include "submissions/collect.h"
#include "wire/value.h"

enum { NAMES_SHOWN = 3 };

/* A sum, so that the order of the files does not matter. */
static uint64_t digest_files(const json_t *files)
{
    uint64_t sum = 0;
    size_t i;
    const json_t *file;
    json_array_foreach (files, i, file) {
        const json_t *data = json_object_get(file, "data");
        if (json_string_length(data) > 0)
            sum +=
                text_digest(TEXT_DIGEST_START, json_string_value(data), json_string_length(data));
    }
    return sum;
}

void same_files_init(struct same_files *same, struct submissions *submissions)
{
    size_t count = submissions_count(submissions);
    *same = (struct same_files){submissions, memory_new(count, sizeof *same->digests)};
    for (size_t i = 0; count > 1 && i < count; i++) {
        SCOPED(file_set) set = {0};
        struct error unused; /* it is reported when the submission is sent */
        if (submissions_read(submissions, i, &set, &unused))
            same->digests[i] = digest_files(set.files);
    }
}

void same_files_deinit(struct same_files *same)
{
    free(same->digests);
}

static bool is_copy(const struct same_files *same, size_t index, size_t other)
{
    if (other == index || !same->digests[index] || same->digests[other] != same->digests[index])
        return false;
    const struct submissions_student *one = submissions_student(same->submissions, index),
                                     *two = submissions_student(same->submissions, other);
    return !one || !two || strcmp(one->name, two->name) != 0;
}

void same_files_review(const struct same_files *same, size_t index, struct review *review)
{
    SCOPED(buffer) names = {0};
    json_auto_t *copies = json_object();
    for (size_t i = 0; i < submissions_count(same->submissions); i++)
        if (is_copy(same, index, i))
            value_count(copies, submissions_path(same->submissions, i));
    collect_list_keys(copies, NAMES_SHOWN, &names);
    if (names.length > 0)
        review_add(review, REVIEW_SAME_FILES, "The files are the same as those of %s.",
                   buffer_string(&names));
}
