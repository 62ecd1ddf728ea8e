#include "course/job_request.h"

#include <sys/random.h>

#include "assignment/assignment.h"
#include "host/clock.h"
#include "store/assignment_rows.h"
#include "wire/value.h"

static const json_t *groups_of(const json_t *assignment)
{
    return json_object_get(json_object_get(assignment, "definition"), "groups");
}

static json_t *seed_for(const struct job_request *request, const json_t *group)
{
    int64_t id = value_integer(request->assignment, "id");
    uint64_t seed = (uint64_t)clock_now();
    if (id)
        seed = (uint64_t)assignment_rows_seed(request->store, id, request->user,
                                              value_text(group, "name"));
    else
        (void)!getentropy(&seed, sizeof seed);
    return json_sprintf("%ju", (uintmax_t)seed);
}

static bool adjust(json_t *group, const json_t *adjustments, struct error *error)
{
    if (json_object_size(adjustments) == 0)
        return true;
    json_object_update(json_object_get(group, "settings"), (json_t *)adjustments);
    return assignment_plan_group(group, error);
}

json_t *job_request_groups(const struct job_request *request)
{
    json_t *groups = json_array();
    size_t i;
    const json_t *group;
    json_array_foreach (groups_of(request->assignment), i, group) {
        if (value_flag(group, "hidden") && !request->with_hidden)
            continue;
        json_t *own = json_deep_copy(group);
        struct error unused;
        if (value_flag(group, "personal"))
            json_object_set_new(json_object_get(own, "settings"), "random",
                                seed_for(request, group));
        adjust(own, request->adjustments, &unused);
        json_array_append_new(groups, own);
    }
    return groups;
}

json_t *job_request_encode(const struct job_request *request)
{
    json_t *groups = job_request_groups(request), *group;
    json_int_t seconds = 0;
    size_t i;
    json_array_foreach (groups, i, group)
        seconds += value_integer(group, "seconds");
    return json_pack(
        "{so sI sO? sb}", "groups", groups, "seconds", seconds, "languages",
        json_object_get(json_object_get(request->assignment, "definition"), "languages"), "sandbox",
        request->sandbox);
}

bool job_request_check_adjustments(const json_t *assignment, const json_t *adjustments,
                                   struct error *error)
{
    size_t i;
    const json_t *group;
    json_array_foreach (groups_of(assignment), i, group) {
        json_auto_t *trial = json_deep_copy(group);
        if (!adjust(trial, adjustments, error))
            return error_prefix(error, "in [test %s]", value_text(group, "name"));
    }
    return true;
}
