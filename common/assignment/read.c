/* From the sections of a file to an assignment, with the line of any mistake. */
#include <string.h>

#include "assignment/assignment.h"
#include "assignment/keys.h"
#include "assignment/sections.h"
#include "base/memory.h"
#include "base/suggest.h"
#include "exercise/plan.h"
#include "wire/value.h"

enum { POINTS_NOT_GIVEN = -1 };

struct reading {
    const struct assignment_file *file;
    const json_t *head; /* the [assignment] section */
    struct assignment *assignment;
    struct assignment_group defaults;
    json_int_t tests;
    json_int_t line; /* of what is being looked at */
    struct error *error;
};

static bool check_languages(const struct reading *reading)
{
    json_t *known = (json_t *)reading->file->languages, *language, *recipe;
    size_t i;
    json_array_foreach (reading->assignment->languages, i, language) {
        struct suggestion suggestion = {.typed = json_string_value(language)};
        const char *name;
        json_object_foreach (known, name, recipe)
            suggest_consider(&suggestion, name);
        if (known && !json_object_get(known, suggestion.typed))
            return suggest_refuse(&suggestion, "language", reading->error);
    }
    return true;
}

static bool read_entries(struct reading *reading, const json_t *section,
                         struct assignment_group *group)
{
    enum keys_scope scope = section == reading->head ? KEYS_ASSIGNMENT : KEYS_TEST;
    size_t i;
    const json_t *entry;
    json_array_foreach (json_object_get(section, "entries"), i, entry) {
        reading->line = value_integer(entry, "line");
        if (!keys_read(scope, value_text(entry, "key"), value_text(entry, "value"),
                       reading->assignment, group, reading->error) ||
            (value_is(entry, "key", "languages") && !check_languages(reading)))
            return false;
    }
    reading->line = value_integer(section, "line");
    return true;
}

/* 2 if the plan is sound without this setting, 1 if it then fails in another way, else 0. */
static int blame_of(const json_t *settings, const char *key, const struct error *failure)
{
    json_auto_t *others = json_copy((json_t *)settings);
    struct plan plan;
    struct error error;
    if (json_object_del(others, key) != 0)
        return 0;
    return plan_init(&plan, others, &error) ? 2 : strcmp(error.message, failure->message) != 0;
}

/* Settings are checked together, since they depend on each other. This finds the line at fault. */
static void locate_mistake(struct reading *reading, const json_t *section, const json_t *settings)
{
    json_auto_t *entries = json_copy(json_object_get(reading->head, "entries"));
    json_array_extend(entries, json_object_get(section, "entries"));
    int most = 1;
    size_t i;
    const json_t *entry;
    json_array_foreach (entries, i, entry) {
        int blame = blame_of(settings, value_text(entry, "key"), reading->error);
        if (blame >= most) {
            most = blame;
            reading->line = value_integer(entry, "line");
        }
    }
}

static bool read_group(struct reading *reading, const json_t *section)
{
    struct assignment_group *group =
        &reading->assignment->groups[reading->assignment->group_count++];
    *group = assignment_group_copy(&reading->defaults);
    snprintf(group->name, sizeof group->name, "%s", value_text(section, "name"));
    if (!read_entries(reading, section, group))
        return false;
    if (!assignment_group_plan(group, reading->error)) {
        locate_mistake(reading, section, group->settings);
        return false;
    }
    if (group->points == POINTS_NOT_GIVEN)
        return error_set(reading->error, ERROR_USAGE, "[test %s] needs its points", group->name);
    reading->tests += group->test_count;
    return reading->tests <= LIMIT_ASSIGNMENT_TESTS ||
           error_set(reading->error, ERROR_USAGE, "an assignment has at most %d tests in all",
                     LIMIT_ASSIGNMENT_TESTS);
}

static bool read_sections(struct reading *reading, const json_t *tests)
{
    if (!read_entries(reading, reading->head, &reading->defaults))
        return false;
    if (!reading->assignment->name[0])
        return error_set(reading->error, ERROR_USAGE, "[assignment] needs a name");
    reading->assignment->groups =
        memory_new(json_array_size(tests), sizeof(struct assignment_group));
    size_t i;
    const json_t *section;
    json_array_foreach (tests, i, section)
        if (!read_group(reading, section))
            return false;
    return true;
}

bool assignment_read(struct assignment *assignment, const struct assignment_file *file,
                     struct error *error)
{
    *assignment = (struct assignment){.late_period = LATE_ONCE, .with = json_array()};
    if (file->length > LIMIT_ASSIGNMENT_BYTES)
        return error_set(error, ERROR_USAGE,
                         "%s is larger than the limit of %d KiB for an assignment", file->name,
                         LIMIT_ASSIGNMENT_BYTES >> 10);
    json_auto_t *sections = sections_read(file->name, file->bytes, file->length, error);
    if (!sections)
        return false;
    struct reading reading = {.file = file,
                              .head = json_object_get(sections, "assignment"),
                              .assignment = assignment,
                              .defaults = {.points = POINTS_NOT_GIVEN, .settings = json_object()},
                              .error = error};
    bool read = read_sections(&reading, json_object_get(sections, "tests"));
    assignment_group_deinit(&reading.defaults);
    return read || error_prefix(error, "%s:%lld", file->name, reading.line);
}
