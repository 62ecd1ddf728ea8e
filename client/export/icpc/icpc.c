#include "export/icpc/icpc.h"

#include <stdlib.h>
#include <string.h>

#include "exercise/plan.h"
#include "export/icpc/programs.h"
#include "export/icpc/statement.h"
#include "export/icpc/test_data.h"
#include "wire/value.h"

enum { MIB = 1 << 20 };

/* A problem has one of each. */
struct limits {
    uint64_t cpu_ms, memory_bytes, output_bytes;
};

static void raise_limit(struct package *package, const char *name, uint64_t *limit, uint64_t wanted)
{
    if (*limit && *limit != wanted)
        package_warn(package, "A problem has one %s, so every test gets the largest.", name);
    *limit = wanted > *limit ? wanted : *limit;
}

static void examine_group(struct package *package, const struct assignment_group *group,
                          struct limits *limits)
{
    const json_t *settings = group->settings;
    double share = group->solved_share;
    struct plan plan;
    struct error unused;
    plan_init(&plan, settings, &unused);
    raise_limit(package, "time-limit", &limits->cpu_ms, plan.cpu_ms);
    raise_limit(package, "memory-limit", &limits->memory_bytes, plan.memory_bytes);
    if (plan.output_bytes)
        raise_limit(package, "output-limit", &limits->output_bytes, plan.output_bytes);
    if (value_has(settings, "wall-limit"))
        package_warn(package, "The wall-limit is not exported: the host has its own.");
    if (plan.any_size)
        package_warn(package, "any-size is not exported: a program must read the size.");
    if (plan.expect && !plan.reader.exact)
        package_warn(package, "Without 'exact', the checker looks for the value in each output by "
                              "itself, and cannot learn its place from the other tests.");
    if (share > 0 && share < 100)
        package_warn(package,
                     "In [test %s] a solution that is not the shortest is wrong: a "
                     "solved-share below 100%% is not exported.",
                     group->name);
}

static struct limits examine(struct package *package, const json_t *cases)
{
    const json_t *each;
    struct limits limits = {0};
    size_t i;
    json_array_foreach (cases, i, each)
        if ((uint64_t)value_integer(each, "output_bytes") > limits.output_bytes)
            limits.output_bytes = (uint64_t)value_integer(each, "output_bytes");
    for (i = 0; i < package->assignment.group_count; i++)
        examine_group(package, &package->assignment.groups[i], &limits);
    return limits;
}

static void warn_of_host(struct package *package)
{
    package_warn(package, "Points are not exported: a program must pass every test.");
    package_warn(package, "Only DOMjudge reads the time-limit. Kattis works it out from the "
                          "accepted solutions, so add one of your own in a slow language.");
    if (package->assignment.languages)
        package_warn(package, "The languages are not exported: choose them in the host.");
    package_warn_of_deadlines(package, "the host");
}

static uintmax_t in_mib(uint64_t bytes)
{
    return (bytes + MIB - 1) / MIB;
}

static void add_metadata(struct package *package, const char *title, const struct limits *limits)
{
    /* A JSON string is a YAML one too. */
    json_auto_t *name = json_string(title);
    char *quoted = json_dumps(name, JSON_ENCODE_ANY);
    struct buffer text = {0};
    buffer_printf(&text, "name: %s\nvalidation: custom\nlimits:\n  memory: %ju\n  output: %ju\n",
                  quoted, in_mib(limits->memory_bytes), in_mib(limits->output_bytes));
    package_add_text(package, "problem.yaml", &text);
    free(quoted);
    buffer_printf(&text, "timelimit = %g\n", (double)limits->cpu_ms / 1000);
    package_add_text(package, "domjudge-problem.ini", &text);
}

/* The host builds and runs a program itself, and shows us only its output. */
static bool check_group(const struct assignment_group *group, struct error *error)
{
    struct plan plan;
    if (!plan_init(&plan, group->settings, error))
        return false;
    const char *key = plan_wants_function(&plan) ? (plan.call ? "call" : "answer")
                      : plan.recursion           ? "recursion"
                      : plan.lenient             ? "lenient"
                                                 : NULL;
    return !key || error_set(error, PACKAGE_UNSUPPORTED,
                             "a package sees only what a program prints, so leave '%s' out of "
                             "[test %s], or export to gradescope",
                             key, group->name);
}

bool icpc_fill(struct package *package, struct error *error)
{
    const struct assignment *assignment = &package->assignment;
    if (json_array_size(assignment->with) > 0)
        return error_set(
            error, PACKAGE_UNSUPPORTED,
            "a package cannot add your files to a submission, so leave out 'with' and 'helper'");
    for (size_t i = 0; i < assignment->group_count; i++)
        if (!check_group(&assignment->groups[i], error))
            return false;
    json_auto_t *cases = test_data_add(package, error);
    if (!cases)
        return false;
    const char *title = assignment->title ? assignment->title : assignment->name;
    warn_of_host(package);
    struct limits limits = examine(package, cases);
    add_metadata(package, title, &limits);
    statement_add(package, title);
    programs_add(package, cases);
    return true;
}
