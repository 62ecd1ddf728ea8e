#include "judge/shortlist.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "languages/regexp.h"
#include "program/code.h"

#define SOLVER_WORDS "hanoi hanota hannoi toh solve solver solution"
#define TOPIC_WORDS SOLVER_WORDS " tower towers torre torres move moves"
#define COUNT_WORDS "count counts num number min minimum minimal total fewest least"
#define STEP_WORDS "kth nth k th at after which position state"
#define OTHER_WORDS COUNT_WORDS " test time check"
#define HELPER_WORDS "test time check verify valid validate is print show display report read input"

void shortlist_deinit(struct shortlist *list)
{
    free(list->reaches);
    free(list->entries);
}

static bool *reach(const struct shortlist *list, size_t user, size_t used)
{
    return &list->reaches[user * list->outline->count + used];
}

bool shortlist_calls(const struct shortlist *list, const struct shortlist_entry *user,
                     const struct shortlist_entry *used)
{
    return *reach(list, user->index, used->index);
}

static void trace_calls(struct shortlist *list)
{
    const struct function *functions = list->outline->functions;
    size_t count = list->outline->count;
    list->reaches = memory_new(count * count + 1, sizeof *list->reaches);
    for (size_t user = 0; user < count; user++)
        for (size_t used = 0; used < count; used++)
            *reach(list, user, used) = outline_calls(&functions[user], &functions[used]);
    for (size_t via = 0; via < count; via++)
        for (size_t user = 0; user < count; user++)
            for (size_t used = 0; *reach(list, user, via) && used < count; used++)
                *reach(list, user, used) |= *reach(list, via, used);
}

static bool reaches_recursion(const struct shortlist *list, size_t user)
{
    for (size_t used = 0; used < list->outline->count; used++)
        if (*reach(list, user, used) && *reach(list, used, used))
            return true;
    return false;
}

static bool is_called_from_outside(const struct shortlist *list, size_t used)
{
    const struct function *functions = list->outline->functions;
    SCOPED(string_list) calls = outline_find_calls(list->outline, &functions[used]);
    for (size_t i = 0; i < calls.count; i++)
        if (strpbrk(calls.items[i], "'\""))
            return true;
    return false;
}

static void weigh(const struct shortlist *list, struct shortlist_entry *entry)
{
    const struct function *function = entry->roles.call.function;
    bool recurses = reaches_recursion(list, entry->index),
         has_pegs = call_has_pegs(&entry->roles.call),
         is_named = code_name_has(function->name, SOLVER_WORDS),
         is_on_topic = code_name_has(function->name, TOPIC_WORDS),
         loops = regexp_find("\\b(for|while|loop)\\b", function->body) >= 0;
    entry->recurses = recurses;
    entry->has_value_name = code_name_has(function->name, COUNT_WORDS " " STEP_WORDS);
    entry->is_for_other_question =
        entry->has_value_name && (!has_pegs || code_name_has(function->name, STEP_WORDS));
    entry->has_solver_name =
        function->parameter_count && is_named && !code_name_has(function->name, OTHER_WORDS);
    entry->is_plain_solver =
        function->parameter_count && (is_named || (recurses && (has_pegs || is_on_topic)) ||
                                      (is_on_topic && entry->roles.call.signature.on_source));
    if (is_named || recurses || (loops && (has_pegs || is_on_topic)))
        entry->merit = 1 + 8 * is_named + 4 * has_pegs + 2 * is_on_topic +
                       is_called_from_outside(list, entry->index);
}

static void weigh_for_value(struct shortlist_entry *entry, const struct plan *plan)
{
    const char *name = entry->roles.call.function->name;
    if (code_name_has(name, HELPER_WORDS))
        return;
    entry->has_value_name = code_name_has(name, plan->steps ? STEP_WORDS : COUNT_WORDS);
    entry->merit = 1 + 8 * entry->has_value_name +
                   4 * code_name_has(name, TOPIC_WORDS " step steps") +
                   2 * !call_has_pegs(&entry->roles.call);
}

static size_t count_spares(const struct shortlist_entry *entry)
{
    return signature_count(&entry->roles.call.signature, ARGUMENT_SPARE);
}

/* Beside a solver for four pegs, one for three answers another exercise. */
static void skip_fewer_pegs(const struct shortlist *list)
{
    for (size_t i = 0; i < list->count; i++) {
        const struct shortlist_entry *wide = &list->entries[i];
        if (!wide->is_plain_solver || count_spares(wide) < 2)
            continue;
        for (size_t j = 0; j < list->count; j++) {
            struct shortlist_entry *narrow = &list->entries[j];
            narrow->is_done |= count_spares(narrow) == 1 && !shortlist_calls(list, narrow, wide);
        }
    }
}

void shortlist_init(struct shortlist *list, const struct outline *outline, const struct plan *plan)
{
    *list = (struct shortlist){.outline = outline, .is_for_value = plan_asks_for_value(plan)};
    list->entries = memory_new(outline->count + 1, sizeof *list->entries);
    trace_calls(list);
    for (size_t i = 0; i < outline->count; i++) {
        struct shortlist_entry *entry = &list->entries[list->count];
        *entry = (struct shortlist_entry){.index = i};
        if (!parameter_roles_guess(&entry->roles, outline, &outline->functions[i], plan))
            continue;
        if (list->is_for_value)
            weigh_for_value(entry, plan);
        else
            weigh(list, entry);
        list->count++;
    }
    skip_fewer_pegs(list);
}

static bool has_waiting_user(const struct shortlist *list, const struct shortlist_entry *used)
{
    for (size_t i = 0; i < list->count; i++) {
        const struct shortlist_entry *user = &list->entries[i];
        if (list->is_for_value && used->has_value_name && !user->has_value_name)
            continue;
        if (!user->is_done && user->merit && shortlist_calls(list, user, used) &&
            !shortlist_calls(list, used, user))
            return true;
    }
    return false;
}

struct shortlist_entry *shortlist_next(const struct shortlist *list)
{
    struct shortlist_entry *next = NULL;
    for (size_t i = 0; i < list->count; i++) {
        struct shortlist_entry *entry = &list->entries[i];
        if (!entry->is_done && (!next || entry->merit > next->merit) &&
            !has_waiting_user(list, entry))
            next = entry;
    }
    return next;
}

void shortlist_skip_helpers(const struct shortlist *list, const struct shortlist_entry *user)
{
    for (size_t i = 0; i < list->count; i++)
        list->entries[i].is_done |= shortlist_calls(list, user, &list->entries[i]);
}

const struct function *shortlist_find_left_out(const struct shortlist *list)
{
    for (size_t i = 0; i < list->outline->count; i++) {
        const struct function *function = &list->outline->functions[i];
        bool is_listed = false;
        for (size_t j = 0; j < list->count; j++)
            is_listed |= list->entries[j].index == i;
        if (!is_listed && *reach(list, i, i) && code_name_has(function->name, TOPIC_WORDS))
            return function;
    }
    return NULL;
}
