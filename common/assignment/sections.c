#include "assignment/sections.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/memory.h"
#include "base/text.h"
#include "text/ini.h"
#include "wire/protocol.h"
#include "wire/value.h"

enum { MOST_ENTRIES = 300 };

/* Their values may well hold " #" or " ;". */
static const char *const free_texts[] = {"input", "notation", "title"};

struct layout {
    json_t *file;
    json_t *current;
};

static const char *test_name_in(const char *heading)
{
    if (strncasecmp(heading, "test", 4) != 0 || (heading[4] && !strchr(" \t:.", heading[4])))
        return NULL;
    const char *name = heading + 4 + strspn(heading + 4, " \t:.");
    return name[0] ? name : "test";
}

static bool check_test_name(const json_t *tests, const char *name, struct error *error)
{
    char clean[LIMIT_NAME_BYTES + 1];
    if (strcmp(text_clean(clean, sizeof clean, name, strlen(name)), name) != 0)
        return error_set(error, ERROR_USAGE, "a test's name is plain text of at most %d bytes",
                         LIMIT_NAME_BYTES);
    if (json_array_size(tests) == LIMIT_ASSIGNMENT_TESTS)
        return error_set(error, ERROR_USAGE, "an assignment has at most %d tests",
                         LIMIT_ASSIGNMENT_TESTS);
    size_t i;
    const json_t *test;
    json_array_foreach (tests, i, test)
        if (strcasecmp(value_text(test, "name"), name) == 0)
            return error_set(error, ERROR_USAGE, "[test %s] is already on line %lld", name,
                             value_integer(test, "line"));
    return true;
}

static bool open_section(struct layout *layout, const char *heading, int line, struct error *error)
{
    const char *test = test_name_in(heading);
    json_t *tests = json_object_get(layout->file, "tests");
    if (!test && strcasecmp(heading, "assignment") != 0)
        return error_set(error, ERROR_USAGE,
                         "a heading is [assignment] or [test NAME], not [%.60s]", heading);
    if (!test && value_has(layout->file, "assignment"))
        return error_set(error, ERROR_USAGE, "a file holds one [assignment]");
    if (test && !check_test_name(tests, test, error))
        return false;
    layout->current = json_pack("{ss? si s[]}", "name", test, "line", line, "entries");
    if (test)
        json_array_append_new(tests, layout->current);
    else
        json_object_set_new(layout->file, "assignment", layout->current);
    return true;
}

static void drop_remark(const char *key, char *value)
{
    for (size_t i = 0; i < LENGTH_OF(free_texts); i++)
        if (strcmp(key, free_texts[i]) == 0)
            return;
    for (char *at = value; *at; at++) {
        size_t spaces = strspn(at, " \t");
        if (spaces && (at[spaces] == '#' || at[spaces] == ';')) {
            *at = '\0';
            return;
        }
    }
}

/* People copy values from a command line, quotes and all. */
static const char *unquote(char *value)
{
    char *close = value[0] == '"' || value[0] == '\'' ? strchr(value + 1, value[0]) : NULL;
    if (!close || close[1])
        return value;
    *close = '\0';
    return value + 1;
}

static bool add_entry(json_t *entries, char *key, char *value, int line, struct error *error)
{
    for (char *gap; (gap = strpbrk(key, "_ "));)
        *gap = '-';
    size_t i;
    const json_t *entry;
    json_array_foreach (entries, i, entry)
        if (value_is(entry, "key", key) && strcmp(key, "with") != 0)
            return error_set(error, ERROR_USAGE, "%s is already set on line %lld", key,
                             value_integer(entry, "line"));
    drop_remark(key, value);
    json_t *added = json_pack("{ss ss si}", "key", key, "value", unquote(value), "line", line);
    if (json_array_append_new(entries, added) != 0)
        return error_set(error, ERROR_USAGE, "this line is not valid text");
    return json_array_size(entries) <= MOST_ENTRIES ||
           error_set(error, ERROR_USAGE, "a section has at most %d lines", MOST_ENTRIES);
}

static bool on_line(void *context, const char *heading, const char *key, const char *value,
                    int line, struct error *error)
{
    struct layout *layout = context;
    if (!key)
        return open_section(layout, heading, line, error);
    if (!layout->current)
        return error_set(error, ERROR_USAGE, "the file must start with [assignment]");
    char *own_key = memory_printf("%s", key), *own_value = memory_printf("%s", value);
    bool added =
        add_entry(json_object_get(layout->current, "entries"), own_key, own_value, line, error);
    free(own_key);
    free(own_value);
    return added;
}

json_t *sections_read(const char *file, const char *bytes, size_t length, struct error *error)
{
    json_auto_t *sections = json_pack("{s[]}", "tests");
    if (!ini_read(file, bytes, length, on_line, &(struct layout){.file = sections}, error))
        return NULL;
    if (!value_has(sections, "assignment"))
        error_set(error, ERROR_USAGE, "%s:1: there is no [assignment] heading", file);
    else if (json_array_size(json_object_get(sections, "tests")) == 0)
        error_set(error, ERROR_USAGE, "%s:1: there is no [test NAME] heading", file);
    else
        return json_incref(sections);
    return NULL;
}
