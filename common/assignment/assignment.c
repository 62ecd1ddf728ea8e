#include "assignment/assignment.h"

#include <string.h>

#include "assignment/keys.h"
#include "assignment/sections.h"
#include "base/suggest.h"
#include "exercise/plan.h"
#include "wire/codec.h"
#include "wire/protocol.h"

struct reading {
    const struct assignment_file *file;
    const json_t *head; /* the [assignment] section */
    json_t *assignment;
    json_t *defaults; /* a group */
    json_int_t tests;
    json_int_t line; /* of what is being looked at */
    struct error *error;
};

bool assignment_plan_group(json_t *group, struct error *error)
{
    struct plan plan;
    if (!plan_init(&plan, json_object_get(group, "settings"), error))
        return false;
    json_object_update_new(group, json_pack("{si sI}", "total", plan.test_count, "seconds",
                                            (json_int_t)plan_seconds(&plan)));
    return true;
}

static json_t *describe_test(const struct plan *plan, const struct puzzle *puzzle)
{
    struct referee referee;
    struct report report;
    struct buffer input = {0};
    referee_init(&referee, puzzle, NULL);
    referee_report(&referee, NULL, &report);
    plan_input(plan, puzzle, &input);
    json_auto_t *encoded = codec_encode_report(&report);
    json_t *test = value_pick(encoded, "disks", "puzzle", "optimum");
    json_object_set_new(test, "input", value_clean_text(buffer_string(&input), input.length));
    buffer_deinit(&input);
    return test;
}

json_t *assignment_describe_tests(const json_t *group)
{
    json_t *tests = json_array();
    struct plan plan;
    struct error unused;
    if (plan_init(&plan, json_object_get(group, "settings"), &unused))
        for (int i = 0; i < plan.test_count; i++)
            json_array_append_new(tests, describe_test(&plan, &plan.puzzles[i]));
    return tests;
}

double assignment_possible(const json_t *groups, bool with_hidden)
{
    double possible = 0;
    size_t i;
    const json_t *group;
    json_array_foreach (groups, i, group)
        if (with_hidden || !value_flag(group, "hidden"))
            possible += value_number(group, "possible");
    return possible;
}

static bool check_languages(const struct reading *reading)
{
    json_t *known = (json_t *)reading->file->languages, *language, *recipe;
    size_t i;
    json_array_foreach (json_object_get(reading->assignment, "languages"), i, language) {
        struct suggestion suggestion = {.typed = json_string_value(language)};
        const char *name;
        json_object_foreach (known, name, recipe)
            suggest_consider(&suggestion, name);
        if (known && !json_object_get(known, suggestion.typed))
            return suggest_refuse(&suggestion, "language", reading->error);
    }
    return true;
}

static bool read_entries(struct reading *reading, const json_t *section, json_t *group)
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
    json_t *group = json_deep_copy(reading->defaults);
    json_object_set(group, "name", json_object_get(section, "name"));
    json_array_append_new(json_object_get(reading->assignment, "groups"), group);
    if (!read_entries(reading, section, group))
        return false;
    if (!assignment_plan_group(group, reading->error)) {
        locate_mistake(reading, section, json_object_get(group, "settings"));
        return false;
    }
    if (!value_has(group, "possible"))
        return error_set(reading->error, ERROR_USAGE, "[test %s] needs its points",
                         value_text(group, "name"));
    reading->tests += value_integer(group, "total");
    return reading->tests <= LIMIT_ASSIGNMENT_TESTS ||
           error_set(reading->error, ERROR_USAGE, "an assignment has at most %d tests in all",
                     LIMIT_ASSIGNMENT_TESTS);
}

static bool read_sections(struct reading *reading, const json_t *tests)
{
    if (!read_entries(reading, reading->head, reading->defaults))
        return false;
    if (!value_has(reading->assignment, "name"))
        return error_set(reading->error, ERROR_USAGE, "[assignment] needs a name");
    size_t i;
    const json_t *section;
    json_array_foreach (tests, i, section)
        if (!read_group(reading, section))
            return false;
    double possible = assignment_possible(json_object_get(reading->assignment, "groups"), true);
    json_object_set_new(reading->assignment, "possible", value_amount(possible));
    return true;
}

json_t *assignment_read(const struct assignment_file *file, struct error *error)
{
    if (file->length > LIMIT_ASSIGNMENT_BYTES) {
        error_set(error, ERROR_USAGE, "%s is larger than the limit of %d KiB for an assignment",
                  file->name, LIMIT_ASSIGNMENT_BYTES >> 10);
        return NULL;
    }
    json_auto_t *sections = sections_read(file->name, file->bytes, file->length, error);
    if (!sections)
        return NULL;
    json_auto_t *assignment = json_pack("{sn sn sn sn sn sn ss sn s[] sn s[]}", "name", "title",
                                        "due", "late_penalty", "late_period", "attempts", "count",
                                        "best", "languages", "with", "possible", "groups");
    json_auto_t *defaults =
        json_pack("{sn sn sb sb ss si s{}}", "name", "possible", "hidden", false, "personal", false,
                  "scoring", "all", "solved_share", 0, "settings");
    struct reading reading = {.file = file,
                              .head = json_object_get(sections, "assignment"),
                              .assignment = assignment,
                              .defaults = defaults,
                              .error = error};
    if (read_sections(&reading, json_object_get(sections, "tests")))
        return json_incref(assignment);
    error_prefix(error, "%s:%lld", file->name, reading.line);
    return NULL;
}
