#include "course/job_request.h"

#include <sys/random.h>

#include "base/memory.h"
#include "exercise/plan.h"
#include "host/clock.h"

static json_t *seed_for(const struct job_request *request, const struct assignment_group *group)
{
    uint64_t seed = (uint64_t)clock_now(); /* enough for practice, should getentropy() fail */
    if (request->row->id)
        seed = (uint64_t)assignment_rows_seed(request->store, request->row->id, request->user,
                                              group->name);
    else
        (void)!getentropy(&seed, sizeof seed);
    return json_sprintf("%ju", (uintmax_t)seed);
}

static bool adjust(struct assignment_group *group, const json_t *adjustments, struct error *error)
{
    if (json_object_size(adjustments) == 0)
        return true;
    json_object_update(group->settings, (json_t *)adjustments);
    return assignment_group_plan(group, error);
}

struct assignment_group job_request_group(const struct job_request *request,
                                          const struct assignment_group *group)
{
    struct assignment_group own = assignment_group_copy(group);
    struct error unused;
    if (group->personal)
        json_object_set_new(own.settings, "random", seed_for(request, group));
    adjust(&own, request->adjustments, &unused);
    return own;
}

/* An assignment that says nothing of functions asks for a program. */
static void keep_to_program(struct assignment_group *group)
{
    struct plan plan;
    struct error unused;
    if (plan_init(&plan, group->settings, &unused) && plan.call_mode == CALL_IF_NO_PROGRAM &&
        !plan.lenient)
        json_object_set_new(group->settings, "call", json_string("no"));
}

json_t *job_request_encode(const struct job_request *request)
{
    const struct assignment *assignment = &request->row->assignment;
    json_t *groups = json_array();
    json_int_t seconds = 0;
    for (size_t i = 0; i < assignment->group_count; i++) {
        if (assignment->groups[i].hidden && !request->with_hidden)
            continue;
        SCOPED(assignment_group) own = job_request_group(request, &assignment->groups[i]);
        keep_to_program(&own);
        json_array_append_new(groups, assignment_group_encode(&own));
        seconds += own.seconds;
    }
    return json_pack("{so sI sO? sb}", "groups", groups, "seconds", seconds, "languages",
                     assignment->languages, "sandbox", request->sandbox);
}

bool job_request_check_adjustments(const struct assignment *assignment, const json_t *adjustments,
                                   struct error *error)
{
    if (json_object_get(adjustments, "expect-from"))
        return error_set(error, ERROR_USAGE,
                         "to change expect-from, post the assignment again and then rejudge");
    for (size_t i = 0; i < assignment->group_count; i++) {
        SCOPED(assignment_group) adjusted = assignment_group_copy(&assignment->groups[i]);
        if (!adjust(&adjusted, adjustments, error))
            return error_prefix(error, "in [test %s]", adjusted.name);
    }
    return true;
}
