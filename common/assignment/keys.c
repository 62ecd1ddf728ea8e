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
#include "wire/protocol.h"
#include "wire/value.h"

enum { TITLE_SIZE = 256, MOST_POINTS = 1000000 };

static const char *const language_aliases[][2] = {
    {"c++", "cpp"},   {"golang", "go"},      {"js", "javascript"},
    {"py", "python"}, {"python3", "python"}, {"node", "javascript"},
};

static bool set(json_t *target, const char *field, json_t *value)
{
    return json_object_set_new(target, field, value) == 0;
}

static bool read_name(json_t *assignment, const char *value, struct error *error)
{
    return protocol_check_name("an assignment", value, error) &&
           set(assignment, "name", json_string(value));
}

static bool read_title(json_t *assignment, const char *value, struct error *error)
{
    (void)error;
    char title[TITLE_SIZE];
    return set(assignment, "title", json_string(text_format(title, sizeof title, "%s", value)));
}

static bool read_due(json_t *assignment, const char *value, struct error *error)
{
    int64_t due;
    return datetime_parse(value, DATETIME_LAST_SECOND, &due, error) &&
           set(assignment, "due", json_integer(due));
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
    return end + strspn(end, "% ");
}

static bool read_late_penalty(json_t *assignment, const char *value, struct error *error)
{
    static const char *const periods[][2] = {
        {"", NULL},          {"per day", "day"}, {"a day", "day"},
        {"/day", "day"},     {"/ day", "day"},   {"per hour", "hour"},
        {"an hour", "hour"}, {"/hour", "hour"},  {"/ hour", "hour"},
    };
    double percentage;
    const char *rest = take_percentage(value, &percentage);
    for (size_t i = 0; rest && i < LENGTH_OF(periods); i++)
        if (strcasecmp(rest, periods[i][0]) == 0)
            return set(assignment, "late_penalty", value_amount(percentage)) &&
                   set(assignment, "late_period", json_pack("s?", periods[i][1]));
    return error_set(error, ERROR_USAGE,
                     "late-penalty is like 25%%, 10%% per day or 1%% per hour, not '%.60s'", value);
}

static bool read_attempts(json_t *assignment, const char *value, struct error *error)
{
    uint64_t attempts;
    return strcasecmp(value, "unlimited") == 0 ||
           (setting_integer("attempts", value, 1, LIMIT_ATTEMPTS, &attempts, error) &&
            set(assignment, "attempts", json_integer((json_int_t)attempts)));
}

static bool read_choice(json_t *target, const char *key, const char *value, const char *one,
                        const char *other, struct error *error)
{
    bool is_one = strcasecmp(value, one) == 0;
    if (!is_one && strcasecmp(value, other) != 0)
        return error_set(error, ERROR_USAGE, "%s is %s or %s, not '%.60s'", key, one, other, value);
    return set(target, key, json_string(is_one ? one : other));
}

static bool read_count(json_t *assignment, const char *value, struct error *error)
{
    return read_choice(assignment, "count", value, "best", "last", error);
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
    for (char *at = text_format(lower, sizeof lower, "%s", name); *at; at++)
        *at = (char)tolower((unsigned char)*at);
    for (size_t i = 0; i < LENGTH_OF(language_aliases); i++)
        if (strcmp(lower, language_aliases[i][0]) == 0)
            return json_string(language_aliases[i][1]);
    return json_string(lower);
}

static bool read_languages(json_t *assignment, const char *value, struct error *error)
{
    json_t *languages = json_array(), *language;
    size_t i;
    bool listed = read_list(languages, value, ", \t", error);
    json_array_foreach (languages, i, language)
        json_array_set_new(languages, i, spell_language(json_string_value(language)));
    return set(assignment, "languages", languages) && listed;
}

static bool read_with(json_t *assignment, const char *value, struct error *error)
{
    return read_list(json_object_get(assignment, "with"), value, ",", error);
}

static bool read_points(json_t *group, const char *value, struct error *error)
{
    double points;
    return setting_amount("points", value, "", 0, MOST_POINTS, &points, error) &&
           set(group, "possible", value_amount(points));
}

static bool read_hidden(json_t *group, const char *value, struct error *error)
{
    bool hidden;
    return setting_flag("hidden", value, &hidden, error) &&
           set(group, "hidden", json_boolean(hidden));
}

static bool read_scoring(json_t *group, const char *value, struct error *error)
{
    return read_choice(group, "scoring", value, "all", "each", error);
}

static bool read_solved_share(json_t *group, const char *value, struct error *error)
{
    double percentage;
    const char *rest = take_percentage(value, &percentage);
    if (!rest || *rest)
        return error_set(error, ERROR_USAGE, "solved-share is from 0%% to 100%%, not '%.60s'",
                         value);
    return set(group, "solved_share", value_amount(percentage));
}

/* A personal group is planned with a seed that stands in for each student's own. */
static bool read_random(json_t *group, const char *value, struct error *error)
{
    uint64_t seed;
    bool personal = strcasecmp(value, "student") == 0;
    if (!personal && !text_to_number(value, UINT64_MAX, &seed))
        return error_set(
            error, ERROR_USAGE,
            "random is a seed, or 'student' for a start of each one's own; not '%.60s'", value);
    return set(group, "personal", json_boolean(personal)) &&
           set(json_object_get(group, "settings"), "random", json_string(personal ? "0" : value));
}

static const struct key {
    const char *name;
    enum keys_scope scope;
    bool (*read)(json_t *target, const char *value, struct error *error);
} keys[] = {
    {"name", KEYS_ASSIGNMENT, read_name},
    {"title", KEYS_ASSIGNMENT, read_title},
    {"due", KEYS_ASSIGNMENT, read_due},
    {"late-penalty", KEYS_ASSIGNMENT, read_late_penalty},
    {"attempts", KEYS_ASSIGNMENT, read_attempts},
    {"count", KEYS_ASSIGNMENT, read_count},
    {"languages", KEYS_ASSIGNMENT, read_languages},
    {"with", KEYS_ASSIGNMENT, read_with},
    {"points", KEYS_TEST, read_points},
    {"hidden", KEYS_TEST, read_hidden},
    {"scoring", KEYS_TEST, read_scoring},
    {"solved-share", KEYS_TEST, read_solved_share},
    {"random", KEYS_TEST, read_random},
};

bool keys_read(enum keys_scope scope, const char *key, const char *value, json_t *assignment,
               json_t *group, struct error *error)
{
    struct suggestion suggestion = {.typed = key};
    for (const struct key *known = keys; known < keys + LENGTH_OF(keys); known++) {
        suggest_consider(&suggestion, known->name);
        if (strcmp(key, known->name) != 0)
            continue;
        /* Points up there would read like the total, so they are no default. */
        if (known->scope != scope && (scope == KEYS_TEST || known->read == read_points))
            return error_set(error, ERROR_USAGE, "%s belongs under %s", key,
                             scope == KEYS_TEST ? "[assignment]" : "each [test NAME]");
        return known->read(known->scope == KEYS_TEST ? group : assignment, value, error);
    }
    const struct option_spec *setting;
    for (size_t i = 0; (setting = plan_setting(i)); i++) {
        suggest_consider(&suggestion, setting->name);
        if (strcmp(key, setting->name) == 0)
            return set(json_object_get(group, "settings"), key, json_string(value));
    }
    return suggest_refuse(&suggestion, "key", error);
}
