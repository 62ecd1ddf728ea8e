#include "assignment/keys.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "assignment/datetime.h"
#include "base/memory.h"
#include "base/setting.h"
#include "base/suggest.h"
#include "base/text.h"
#include "exercise/plan.h"
#include "puzzle/options.h"
#include "wire/protocol.h"
#include "wire/value.h"

enum { TITLE_SIZE = 256, DESCRIPTION_BYTES = 8192, MOST_POINTS = 1000000 };

static const char *const language_aliases[][2] = {
    {"c++", "cpp"},   {"golang", "go"},      {"js", "javascript"},
    {"py", "python"}, {"python3", "python"}, {"node", "javascript"},
};

static bool read_name(struct assignment *assignment, const char *value, struct error *error)
{
    snprintf(assignment->name, sizeof assignment->name, "%s", value);
    return protocol_check_name("an assignment", value, error);
}

static bool read_title(struct assignment *assignment, const char *value, struct error *error)
{
    (void)error;
    assignment->title = text_format(memory_new(TITLE_SIZE, 1), TITLE_SIZE, "%s", value);
    return true;
}

/* Each use of the key adds a line. */
static bool read_description(struct assignment *assignment, const char *value, struct error *error)
{
    char line[DESCRIPTION_BYTES + 8], *earlier = assignment->description;
    text_format(line, sizeof line, "%s", value);
    assignment->description =
        memory_printf("%s%s%s", earlier ? earlier : "", earlier ? "\n" : "", line);
    free(earlier);
    return strlen(assignment->description) <= DESCRIPTION_BYTES ||
           error_set(error, ERROR_USAGE, "a description may have at most %d bytes",
                     DESCRIPTION_BYTES);
}

static bool read_late_until(struct assignment *assignment, const char *value, struct error *error)
{
    return datetime_parse(value, DATETIME_LAST_SECOND, &assignment->late_until, error);
}

static bool read_due(struct assignment *assignment, const char *value, struct error *error)
{
    return datetime_parse(value, DATETIME_LAST_SECOND, &assignment->due, error);
}

/* The sign is required, because a bare 0.5 could as well mean a half. Returns what follows. */
static const char *take_percentage(const char *text, double *percentage)
{
    char *end;
    *percentage = strtod(text, &end);
    bool plain = end > text && end <= text + strspn(text, "0123456789.") && *percentage <= 100;
    end += strspn(end, " ");
    if (!plain || (*end != '%' && *percentage != 0))
        return NULL;
    *percentage = value_round(*percentage);
    return end + strspn(end, "% ");
}

static bool read_late_penalty(struct assignment *assignment, const char *value, struct error *error)
{
    static const struct {
        const char *words;
        enum late_period period;
    } periods[] = {
        {"", LATE_ONCE},
        {"per day", LATE_PER_DAY},
        {"a day", LATE_PER_DAY},
        {"/day", LATE_PER_DAY},
        {"/ day", LATE_PER_DAY},
        {"per hour", LATE_PER_HOUR},
        {"an hour", LATE_PER_HOUR},
        {"/hour", LATE_PER_HOUR},
        {"/ hour", LATE_PER_HOUR},
    };
    const char *rest = take_percentage(value, &assignment->late_penalty);
    for (size_t i = 0; rest && i < LENGTH_OF(periods); i++) {
        if (strcasecmp(rest, periods[i].words) == 0) {
            assignment->takes_late_work = true;
            assignment->late_period = periods[i].period;
            return true;
        }
    }
    return error_set(error, ERROR_USAGE,
                     "late-penalty must be a percentage, such as 25%%, 10%% per day or 1%% per "
                     "hour, not '%.60s'",
                     value);
}

static bool read_attempts(struct assignment *assignment, const char *value, struct error *error)
{
    uint64_t attempts = 0;
    bool read = strcasecmp(value, "unlimited") == 0 ||
                setting_integer("attempts", value, 1, LIMIT_ATTEMPTS, &attempts, error);
    assignment->attempts = (int64_t)attempts;
    return read;
}

static bool read_count(struct assignment *assignment, const char *value, struct error *error)
{
    int choice;
    bool read = setting_choice("count", value, assignment_counting_names, &choice, error);
    assignment->counting = (enum counting)choice;
    return read;
}

static bool read_reveal(struct assignment *assignment, const char *value, struct error *error)
{
    int choice;
    bool read = setting_choice("reveal", value, reveal_names, &choice, error);
    assignment->reveal = (enum reveal)choice;
    return read;
}

static bool read_list(json_t *list, const char *value, const char *separators, struct error *error)
{
    size_t before = json_array_size(list);
    for (const char *at = value; *(at += strspn(at, " \t,"));) {
        size_t length = strcspn(at, separators), kept = length;
        while (isblank((unsigned char)at[kept - 1]))
            kept--;
        json_array_append_new(list, json_stringn(at, kept));
        at += length;
    }
    return json_array_size(list) > before || error_set(error, ERROR_USAGE, "the list is empty");
}

static json_t *spell_language(const char *name)
{
    char lower[LIMIT_NAME_BYTES];
    text_lower(text_format(lower, sizeof lower, "%s", name));
    for (size_t i = 0; i < LENGTH_OF(language_aliases); i++)
        if (strcmp(lower, language_aliases[i][0]) == 0)
            return json_string(language_aliases[i][1]);
    return json_string(lower);
}

static bool read_languages(struct assignment *assignment, const char *value, struct error *error)
{
    json_t *languages = json_array(), *language;
    size_t i;
    bool listed = read_list(languages, value, ", \t", error);
    json_array_foreach (languages, i, language)
        json_array_set_new(languages, i, spell_language(json_string_value(language)));
    assignment->languages = languages;
    return listed;
}

static bool read_with(struct assignment *assignment, const char *value, struct error *error)
{
    return read_list(assignment->with, value, ",", error);
}

static bool read_points(struct assignment_group *group, const char *value, struct error *error)
{
    if (!setting_amount("points", value, "", 0, MOST_POINTS, &group->points, error))
        return false;
    group->points = value_round(group->points);
    return true;
}

static bool read_hidden(struct assignment_group *group, const char *value, struct error *error)
{
    return setting_flag("hidden", value, &group->hidden, error);
}

static bool read_hints(struct assignment_group *group, const char *value, struct error *error)
{
    return setting_flag("hints", value, &group->hints, error);
}

static bool read_scoring(struct assignment_group *group, const char *value, struct error *error)
{
    int choice;
    bool read = setting_choice("scoring", value, assignment_scoring_names, &choice, error);
    group->scoring = (enum scoring)choice;
    return read;
}

static bool read_solved_share(struct assignment_group *group, const char *value,
                              struct error *error)
{
    const char *rest = take_percentage(value, &group->solved_share);
    return (rest && !*rest) ||
           error_set(error, ERROR_USAGE, "solved-share must be from 0%% to 100%%, not '%.60s'",
                     value);
}

static bool set_setting(struct assignment_group *group, const char *name, const char *value)
{
    return json_object_set_new(group->settings, name, json_string(value)) == 0;
}

/* A personal group is planned with a seed that stands in for each student's own. */
static bool read_random(struct assignment_group *group, const char *value, struct error *error)
{
    uint64_t seed;
    bool personal = strcasecmp(value, "student") == 0;
    if (!personal && !text_to_number(value, UINT64_MAX, &seed))
        return error_set(error, ERROR_USAGE,
                         "random must be a whole number, or 'student' to give each student a "
                         "different start, not '%.60s'",
                         value);
    group->personal = personal;
    return set_setting(group, "random", personal ? "0" : value);
}

enum key_use { FOR_ALL, FOR_PROGRAMS, FOR_LABS };

static const struct key {
    const char *name;
    /* One of the two, by where the key belongs. */
    bool (*read)(struct assignment *assignment, const char *value, struct error *error);
    bool (*read_group)(struct assignment_group *group, const char *value, struct error *error);
    enum key_use use;
} keys[] = {
    {"name", .read = read_name},
    {"title", .read = read_title},
    {"description", .read = read_description},
    {"due", .read = read_due},
    {"late-penalty", .read = read_late_penalty},
    {"late-until", .read = read_late_until},
    {"attempts", .read = read_attempts, .use = FOR_PROGRAMS},
    {"count", .read = read_count, .use = FOR_PROGRAMS},
    {"reveal", .read = read_reveal, .use = FOR_PROGRAMS},
    {"languages", .read = read_languages, .use = FOR_PROGRAMS},
    {"with", .read = read_with, .use = FOR_PROGRAMS},
    {"helper", .read = read_with, .use = FOR_PROGRAMS},
    {"points", .read_group = read_points},
    {"hidden", .read_group = read_hidden, .use = FOR_PROGRAMS},
    {"scoring", .read_group = read_scoring, .use = FOR_PROGRAMS},
    {"solved-share", .read_group = read_solved_share},
    {"random", .read_group = read_random},
    {"hints", .read_group = read_hints, .use = FOR_LABS},
};

static bool applies(enum key_use use, const struct assignment *assignment)
{
    return use == FOR_ALL || (use == FOR_LABS) == assignment->is_lab;
}

static bool refuse_use(const char *key, enum key_use use, struct error *error)
{
    if (use == FOR_LABS)
        return error_set(error, ERROR_USAGE, "%s is only for a lab, which has [puzzle NAME] groups",
                         key);
    return error_set(error, ERROR_USAGE,
                     "%s is only for programs, and this is a lab. A puzzle takes disks, pegs, "
                     "from, to, allow, random, points, solved-share and hints",
                     key);
}

static bool check_place(const struct key *key, enum keys_scope scope,
                        const struct assignment *assignment, struct error *error)
{
    if (!applies(key->use, assignment))
        return refuse_use(key->name, key->use, error);
    if (scope == KEYS_TEST)
        return !key->read ||
               error_set(error, ERROR_USAGE, "%s belongs under [assignment]", key->name);
    /* Points up there would read like the total, so they are no default. */
    return key->read_group != read_points ||
           error_set(error, ERROR_USAGE, "%s belongs under each [%s NAME]", key->name,
                     assignment->is_lab ? "puzzle" : "test");
}

bool keys_read(enum keys_scope scope, const char *key, const char *value,
               struct assignment *assignment, struct assignment_group *group, struct error *error)
{
    struct suggestion suggestion = {.typed = key};
    for (const struct key *known = keys; known < keys + LENGTH_OF(keys); known++) {
        if (applies(known->use, assignment))
            suggest_consider(&suggestion, known->name);
        if (strcmp(key, known->name) != 0)
            continue;
        if (!check_place(known, scope, assignment, error))
            return false;
        return known->read ? known->read(assignment, value, error)
                           : known->read_group(group, value, error);
    }
    const struct option_spec *setting;
    for (size_t i = 0; (setting = plan_setting(i)); i++) {
        enum key_use use = puzzle_options_find(setting->name) ? FOR_ALL : FOR_PROGRAMS;
        if (applies(use, assignment))
            suggest_consider(&suggestion, setting->name);
        if (strcmp(key, setting->name) == 0)
            return applies(use, assignment) ? set_setting(group, key, value)
                                            : refuse_use(key, use, error);
    }
    return suggest_refuse(&suggestion, "key", error);
}
