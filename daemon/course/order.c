#include "course/order.h"

#include <uv.h>

#include "assignment/assignment.h"
#include "store/assignment_rows.h"
#include "wire/value.h"

static const json_t *groups_of(const json_t *assignment)
{
    return json_object_get(json_object_get(assignment, "definition"), "groups");
}

static json_t *seed_for(const struct order *order, const json_t *group)
{
    int64_t id = value_integer(order->assignment, "id");
    uint64_t seed = uv_hrtime();
    if (id)
        seed = (uint64_t)assignment_rows_seed(order->store, id, order->user,
                                              value_text(group, "name"));
    else
        uv_random(NULL, NULL, &seed, sizeof seed, 0, NULL);
    return json_sprintf("%ju", (uintmax_t)seed);
}

static bool adjust(json_t *group, const json_t *adjustments, struct error *error)
{
    if (json_object_size(adjustments) == 0)
        return true;
    json_object_update(json_object_get(group, "settings"), (json_t *)adjustments);
    return assignment_plan_group(group, error);
}

json_t *order_groups(const struct order *order)
{
    json_t *groups = json_array();
    size_t i;
    const json_t *group;
    json_array_foreach (groups_of(order->assignment), i, group) {
        if (value_flag(group, "hidden") && !order->with_hidden)
            continue;
        json_t *own = json_deep_copy(group);
        struct error unused;
        if (value_flag(group, "personal"))
            json_object_set_new(json_object_get(own, "settings"), "random", seed_for(order, group));
        adjust(own, order->adjustments, &unused);
        json_array_append_new(groups, own);
    }
    return groups;
}

json_t *order_request(const struct order *order)
{
    json_t *groups = order_groups(order), *group;
    json_int_t seconds = 0;
    size_t i;
    json_array_foreach (groups, i, group)
        seconds += value_integer(group, "seconds");
    return json_pack("{so sI sO? sb}", "groups", groups, "seconds", seconds, "languages",
                     json_object_get(json_object_get(order->assignment, "definition"), "languages"),
                     "sandbox", order->sandbox);
}

bool order_check_adjustments(const json_t *assignment, const json_t *adjustments,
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
