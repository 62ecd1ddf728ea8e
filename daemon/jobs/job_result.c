#include "jobs/job_result.h"

#include <stdlib.h>

#include "assignment/result.h"
#include "base/memory.h"
#include "wire/codec.h"
#include "wire/value.h"

json_t *job_result_read(const struct buffer *output, const json_t *request)
{
    json_auto_t *result = value_decode(output->data, output->length);
    json_t *asked = json_object_get(request, "groups"), *groups = json_object_get(result, "groups");
    bool sound = json_is_object(result) && json_array_size(groups) == json_array_size(asked);
    return sound ? json_incref(result) : NULL;
}

bool job_result_init(struct job_result *stored, json_t *result, struct error *error)
{
    *stored = (struct job_result){.to_fix = json_incref(json_object_get(result, "to_fix")),
                                  .expected = json_incref(json_object_get(result, "expected"))};
    json_object_del(result, "expected");
    json_object_del(result, "to_fix");
    json_auto_t *summary = result_summarize(result, error);
    if (!summary)
        return false;
    stored->text = json_dumps(result, JSON_COMPACT);
    if (!stored->text)
        return error_set(error, "system", "the result has text that is not UTF-8");
    stored->summary = json_incref(summary);
    return true;
}

void job_result_deinit(struct job_result *stored)
{
    free(stored->text);
    json_decref(stored->summary);
    json_decref(stored->to_fix);
    json_decref(stored->expected);
    *stored = (struct job_result){0};
}

static json_t *find_first_failure(const json_t *group)
{
    size_t i;
    json_t *test;
    json_array_foreach (json_object_get(group, "tests"), i, test)
        if (!verdict_passes(codec_decode_verdict(test)))
            return test;
    return NULL;
}

/* Only these keys are taken, so that no search can change a verdict or a score. */
static void add_to_group(json_t *group, const json_t *found)
{
    static const char *const keys[] = {"fix", "refutes_fix", "diagnosis", "source"};
    for (size_t i = 0; i < LENGTH_OF(keys); i++)
        json_object_set(group, keys[i], json_object_get(found, keys[i]));
    json_object_set(find_first_failure(group), "diagnosis", json_object_get(found, "diagnosis"));
}

void job_result_add_fix(json_t *result, const json_t *found)
{
    size_t i;
    json_t *group;
    json_array_foreach (json_object_get(result, "groups"), i, group)
        add_to_group(group, json_array_get(json_object_get(found, "groups"), i));
    json_object_del(result, "searching");
}
