/*
 * A file is first split into sections, each {kind, name, line, entries: [{key, value, line}]} with
 * its keys spelt like options. Only then are the values understood, by the table in keys.c.
 */
#include "assignment/assignment_file.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "assignment/keys.h"
#include "base/memory.h"
#include "base/suggest.h"
#include "base/text.h"
#include "text/ini.h"
#include "wire/protocol.h"
#include "wire/value.h"

enum { MOST_ENTRIES = 300, POINTS_NOT_GIVEN = -1 };

/* Their values may well hold " #" or " ;", so they take no comment. */
#define FREE_TEXTS "description input notation title"

struct splitter {
    json_t *sections;
    json_t *current;
};

/* `kind` is "test" or "puzzle". NULL if the heading is of another kind. */
static const char *group_name_in(const char *heading, const char *kind)
{
    size_t length = strlen(kind);
    if (strncasecmp(heading, kind, length) != 0 ||
        (heading[length] && !strchr(" \t:.", heading[length])))
        return NULL;
    const char *name = heading + length + strspn(heading + length, " \t:.");
    return name[0] ? name : kind;
}

static bool check_group(const json_t *tests, const char *kind, const char *name,
                        struct error *error)
{
    char clean[LIMIT_NAME_BYTES + 1];
    if (strcmp(text_clean(clean, sizeof clean, name, strlen(name)), name) != 0)
        return error_set(error, ERROR_USAGE, "a %s's name must be plain text of at most %d bytes",
                         kind, LIMIT_NAME_BYTES);
    if (json_array_size(tests) == LIMIT_ASSIGNMENT_TESTS)
        return error_set(error, ERROR_USAGE, "an assignment may have at most %d %ss",
                         LIMIT_ASSIGNMENT_TESTS, kind);
    size_t i;
    const json_t *test = json_array_get(tests, 0);
    if (test && !value_is(test, "kind", kind))
        return error_set(error, ERROR_USAGE,
                         "an assignment has tests for programs or puzzles to solve by hand, not "
                         "both; line %lld has [%s %s]",
                         value_integer(test, "line"), value_text(test, "kind"),
                         value_text(test, "name"));
    json_array_foreach (tests, i, test)
        if (strcasecmp(value_text(test, "name"), name) == 0)
            return error_set(error, ERROR_USAGE, "[%s %s] is already on line %lld", kind, name,
                             value_integer(test, "line"));
    return true;
}

static bool open_section(struct splitter *splitter, const char *heading, int line,
                         struct error *error)
{
    const char *kind = group_name_in(heading, "puzzle") ? "puzzle" : "test";
    const char *test = group_name_in(heading, kind);
    json_t *tests = json_object_get(splitter->sections, "tests");
    if (!test && strcasecmp(heading, "assignment") != 0)
        return error_set(
            error, ERROR_USAGE,
            "a heading must be [assignment], [test NAME] or [puzzle NAME], not [%.60s]", heading);
    if (!test && value_has(splitter->sections, "assignment"))
        return error_set(error, ERROR_USAGE, "a file may have only one [assignment]");
    if (test && !check_group(tests, kind, test, error))
        return false;
    splitter->current =
        json_pack("{ss ss? si s[]}", "kind", kind, "name", test, "line", line, "entries");
    if (test)
        json_array_append_new(tests, splitter->current);
    else
        json_object_set_new(splitter->sections, "assignment", splitter->current);
    return true;
}

/* Where the quotes close that a value starts with, or NULL. */
static char *find_closing_quote(char *value)
{
    return value[0] == '"' || value[0] == '\'' ? strchr(value + 1, value[0]) : NULL;
}

/* A placeholder other than {case} comes before `end`. */
static bool asks_for_value(const char *template, const char *end)
{
    for (const char *at = template; (at = strchr(at, '{')) && at < end; at++)
        if (!text_starts_with(at, "{case}"))
            return true;
    return false;
}

/* "Case #{case}" has no comment. "Total # of moves: {optimum}" may have one, so we must ask. */
static bool drop_comment(const char *key, char *value, struct error *error)
{
    if (text_is_listed(key, FREE_TEXTS, " "))
        return true;
    char *close = find_closing_quote(value), *end = close ? close : value;
    end += ini_length_before_comment(end);
    bool is_open_template = strcmp(key, "expect") == 0 && !(close && end == close + 1);
    while (is_open_template && strchr(end, '{')) {
        char *mark = end + strspn(end, " \t");
        if (mark[1] == '{' || isdigit((unsigned char)mark[1]))
            end = mark + ini_length_before_comment(mark);
        else if (asks_for_value(value, end))
            break;
        else
            return error_set(error, ERROR_USAGE,
                             "'%.60s' may be a comment or a part of %s; put the whole value in "
                             "quotes, or the comment on a line of its own",
                             mark, key);
    }
    *end = '\0';
    return true;
}

/* People copy values from a command line, quotes and all. */
static const char *unquote(char *value)
{
    char *close = find_closing_quote(value);
    if (!close || close[1])
        return value;
    *close = '\0';
    return value + 1;
}

static bool names_files(const char *key)
{
    return strcmp(key, "with") == 0 || strcmp(key, "helper") == 0;
}

static bool add_entry(json_t *entries, char *key, char *value, int line, struct error *error)
{
    for (char *gap; (gap = strpbrk(key, "_ "));)
        *gap = '-';
    size_t i;
    const json_t *entry;
    json_array_foreach (entries, i, entry)
        if (value_is(entry, "key", key) && !names_files(key) && strcmp(key, "description") != 0)
            return error_set(error, ERROR_USAGE, "%s is already set on line %lld", key,
                             value_integer(entry, "line"));
    if (!drop_comment(key, value, error))
        return false;
    json_t *added = json_pack("{ss ss si}", "key", key, "value", unquote(value), "line", line);
    if (json_array_append_new(entries, added) != 0)
        return error_set(error, ERROR_USAGE, "this line is not valid text");
    return json_array_size(entries) <= MOST_ENTRIES ||
           error_set(error, ERROR_USAGE, "a section may have at most %d lines", MOST_ENTRIES);
}

static bool on_line(void *context, const char *heading, const char *key, const char *value,
                    int line, struct error *error)
{
    struct splitter *splitter = context;
    if (!key)
        return open_section(splitter, heading, line, error);
    if (!splitter->current)
        return error_set(error, ERROR_USAGE, "the file must start with [assignment]");
    char *own_key = memory_strdup(key), *own_value = memory_strdup(value);
    bool added =
        add_entry(json_object_get(splitter->current, "entries"), own_key, own_value, line, error);
    free(own_key);
    free(own_value);
    return added;
}

/* {assignment: section, tests: [section]}, as a new reference; or NULL. */
static json_t *split_sections(const struct assignment_file *file, struct error *error)
{
    json_auto_t *sections = json_pack("{s[]}", "tests");
    if (!ini_read(file->name, file->bytes, file->length, on_line,
                  &(struct splitter){.sections = sections}, error))
        return NULL;
    if (!value_has(sections, "assignment"))
        error_set(error, ERROR_USAGE, "%s:1: there is no [assignment] heading", file->name);
    else if (json_array_size(json_object_get(sections, "tests")) == 0)
        error_set(error, ERROR_USAGE, "%s:1: there is no [test NAME] or [puzzle NAME] heading",
                  file->name);
    else
        return json_incref(sections);
    return NULL;
}

struct file_reader {
    const struct assignment_file *file;
    const json_t *head; /* the [assignment] section */
    struct assignment *assignment;
    struct assignment_group defaults;
    json_int_t tests;
    json_int_t line; /* of what is being looked at */
    struct error *error;
};

static bool check_languages(const struct file_reader *reader)
{
    json_t *known = (json_t *)reader->file->languages, *language, *recipe;
    size_t i;
    json_array_foreach (reader->assignment->languages, i, language) {
        struct suggestion suggestion = {.typed = json_string_value(language)};
        const char *name;
        json_object_foreach (known, name, recipe)
            suggest_consider(&suggestion, name);
        if (known && !json_object_get(known, suggestion.typed))
            return suggest_refuse(&suggestion, "language", reader->error);
    }
    return true;
}

static bool read_entries(struct file_reader *reader, const json_t *section,
                         struct assignment_group *group)
{
    enum keys_scope scope = section == reader->head ? KEYS_ASSIGNMENT : KEYS_TEST;
    size_t i;
    const json_t *entry;
    json_array_foreach (json_object_get(section, "entries"), i, entry) {
        reader->line = value_integer(entry, "line");
        if (!keys_read(scope, value_text(entry, "key"), value_text(entry, "value"),
                       reader->assignment, group, reader->error) ||
            (value_is(entry, "key", "languages") && !check_languages(reader)))
            return false;
    }
    reader->line = value_integer(section, "line");
    return true;
}

/* 2 if the plan is sound without this setting, 1 if it then fails in another way, else 0. */
static int rate_as_cause(const struct assignment_group *group, const char *key,
                         const struct error *failure)
{
    SCOPED(assignment_group) others = assignment_group_copy(group);
    struct error error;
    if (json_object_del(others.settings, key) != 0)
        return 0;
    return assignment_group_plan(&others, &error) ? 2
                                                  : strcmp(error.message, failure->message) != 0;
}

/* Settings are checked together, since they depend on each other. This finds the line at fault. */
static void locate_mistake(struct file_reader *reader, const json_t *section,
                           const struct assignment_group *group)
{
    json_auto_t *entries = json_copy(json_object_get(reader->head, "entries"));
    json_array_extend(entries, json_object_get(section, "entries"));
    int most = 1;
    size_t i;
    const json_t *entry;
    json_array_foreach (entries, i, entry) {
        int rating = rate_as_cause(group, value_text(entry, "key"), reader->error);
        if (rating >= most) {
            most = rating;
            reader->line = value_integer(entry, "line");
        }
    }
}

static bool read_group(struct file_reader *reader, const json_t *section)
{
    struct assignment_group *group = &reader->assignment->groups[reader->assignment->group_count++];
    *group = assignment_group_copy(&reader->defaults);
    snprintf(group->name, sizeof group->name, "%s", value_text(section, "name"));
    if (!read_entries(reader, section, group))
        return false;
    if (!assignment_group_plan(group, reader->error)) {
        locate_mistake(reader, section, group);
        return false;
    }
    if (group->points == POINTS_NOT_GIVEN)
        return error_set(reader->error, ERROR_USAGE, "[%s %s] needs its points",
                         value_text(section, "kind"), group->name);
    reader->tests += group->test_count;
    return reader->tests <= LIMIT_ASSIGNMENT_TESTS ||
           error_set(reader->error, ERROR_USAGE, "an assignment may have at most %d tests in all",
                     LIMIT_ASSIGNMENT_TESTS);
}

static bool check_late_until(struct file_reader *reader)
{
    const struct assignment *assignment = reader->assignment;
    if (!assignment->late_until || (assignment->takes_late_work && assignment->due &&
                                    assignment->due <= assignment->late_until))
        return true;
    size_t i;
    const json_t *entry;
    json_array_foreach (json_object_get(reader->head, "entries"), i, entry)
        if (value_is(entry, "key", "late-until"))
            reader->line = value_integer(entry, "line");
    return error_set(reader->error, ERROR_USAGE, "late-until needs %s",
                     assignment->takes_late_work ? "a due date that is not after it"
                                                 : "a late-penalty, which may be 0%");
}

static bool read_sections(struct file_reader *reader, const json_t *tests)
{
    bool is_lab = value_is(json_array_get(tests, 0), "kind", "puzzle");
    reader->assignment->is_lab = reader->defaults.is_puzzle = reader->defaults.hints = is_lab;
    if (!read_entries(reader, reader->head, &reader->defaults) || !check_late_until(reader))
        return false;
    if (!reader->assignment->name[0])
        return error_set(reader->error, ERROR_USAGE, "[assignment] needs a name");
    reader->assignment->groups =
        memory_new(json_array_size(tests), sizeof(struct assignment_group));
    size_t i;
    const json_t *section;
    json_array_foreach (tests, i, section)
        if (!read_group(reader, section))
            return false;
    return true;
}

bool assignment_file_read(struct assignment *assignment, const struct assignment_file *file,
                          struct error *error)
{
    *assignment =
        (struct assignment){.late_period = LATE_ONCE, .reveal = REVEAL_HINT, .with = json_array()};
    if (file->length > LIMIT_ASSIGNMENT_BYTES)
        return error_set(error, ERROR_USAGE,
                         "%s is larger than the limit of %d KiB for an assignment", file->name,
                         LIMIT_ASSIGNMENT_BYTES >> 10);
    json_auto_t *sections = split_sections(file, error);
    if (!sections)
        return false;
    struct file_reader reader = {
        .file = file,
        .head = json_object_get(sections, "assignment"),
        .assignment = assignment,
        .defaults = {.points = POINTS_NOT_GIVEN, .settings = json_object()},
        .error = error};
    bool read = read_sections(&reader, json_object_get(sections, "tests"));
    assignment_group_deinit(&reader.defaults);
    return read || error_prefix(error, "%s:%lld", file->name, reader.line);
}

static bool visit_paths(const json_t *entry, assignment_file_visitor *visit, void *context,
                        struct error *error)
{
    const char *key = value_text(entry, "key"), *value = value_text(entry, "value");
    if (!names_files(key))
        return strcmp(key, "expect-from") != 0 || visit(context, key, value, error);
    SCOPED(assignment) line = {.with = json_array()};
    bool visited = keys_read(KEYS_ASSIGNMENT, "with", value, &line, NULL, error);
    for (size_t i = 0; visited && i < json_array_size(line.with); i++)
        visited = visit(context, key, json_string_value(json_array_get(line.with, i)), error);
    return visited;
}

bool assignment_file_each_with(const struct assignment_file *file, assignment_file_visitor *visit,
                               void *context, struct error *error)
{
    json_auto_t *sections = split_sections(file, error);
    json_t *entries = json_object_get(json_object_get(sections, "assignment"), "entries"), *each;
    struct error cause;
    size_t i;
    json_array_foreach (json_object_get(sections, "tests"), i, each)
        json_array_extend(entries, json_object_get(each, "entries"));
    json_array_foreach (entries, i, each)
        if (!visit_paths(each, visit, context, &cause))
            return error_set(error, ERROR_USAGE, "%s:%lld: %s", file->name,
                             value_integer(each, "line"), cause.message);
    return sections != NULL;
}
