#include "program/place.h"

#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "languages/regexp.h"
#include "program/adapt.h"
#include "submission/filename.h"

#define USUAL_LINE_NUMBER ":([0-9]+)"

enum { MOST_LINES = 1 << 24 };

struct place place_of(const struct program *program, const char *name, int line)
{
    for (size_t i = 0; name && line > 0 && i < program->file_count; i++)
        if (strcmp(program->files[i].name, name) == 0 && program->uploaded_names.items[i][0])
            return (struct place){program->uploaded_names.items[i], line};
    return (struct place){0};
}

/* A library's file, or one of ours, may have the same name as a student's. */
static bool is_in_other_folder(const char *text, const char *name)
{
    const char *path = name;
    while (path > text && !strchr("(\" \t\n", path[-1]))
        path--;
    return text_starts_with(path, "/usr/") || text_starts_with(path, "/rustc/") ||
           memmem(path, (size_t)(name - path), SHIMS_DIRECTORY, strlen(SHIMS_DIRECTORY));
}

static bool ends_with_name(const char *text, const char *end, const char *name)
{
    size_t length = strlen(name);
    if (length > (size_t)(end - text) || strncmp(end - length, name, length) != 0)
        return false;
    const char *start = end - length;
    return (start == text || strchr("/(\" \t\n", start[-1])) && !is_in_other_folder(text, start);
}

/* The file whose name ends there. Some traces leave out the folder. */
static const char *find_file(const struct program *program, const char *text, const char *end)
{
    const char *whole = NULL, *by_base = NULL;
    for (size_t i = 0; i < program->file_count; i++) {
        const char *name = program->files[i].name;
        if (text_starts_with(name, SHIMS_DIRECTORY))
            continue;
        if (ends_with_name(text, end, name) && (!whole || strlen(name) > strlen(whole)))
            whole = name;
        else if (!by_base && ends_with_name(text, end, filename_base(name)))
            by_base = name;
    }
    return whole ? whole : by_base;
}

static struct mention find_mention(const struct program *program, const char *text, bool last,
                                   bool only_students)
{
    const char *number = recipe_value(program->recipe, RECIPE_LINE_NUMBER);
    struct mention found = {0};
    struct regexp_search search;
    regexp_begin(&search, number ? number : USUAL_LINE_NUMBER, text);
    while ((last || !found.name) && regexp_next(&search)) {
        const char *name = find_file(program, text, text + search.groups[0].rm_so);
        long line = strtol(text + regexp_last_group(&search).rm_so, NULL, 10);
        if (name && line < MOST_LINES && (!only_students || place_of(program, name, 1).file))
            found = (struct mention){name, (int)line, text + search.groups[0].rm_so,
                                     text + search.groups[0].rm_eo};
    }
    regexp_end(&search);
    return found;
}

static bool is_innermost_last(const struct program *program)
{
    return recipe_has_word(program->recipe, RECIPE_INNERMOST_FRAME, "last");
}

struct mention place_first_mention(const struct program *program, const char *text)
{
    return find_mention(program, text, false, false);
}

struct mention place_innermost_mention(const struct program *program, const char *trace)
{
    return find_mention(program, trace, is_innermost_last(program), false);
}

struct place place_in_trace(const struct program *program, const char *trace)
{
    struct mention mention = find_mention(program, trace, is_innermost_last(program), true);
    return place_of(program, mention.name, mention.line);
}

void place_report(struct place place, struct report *report)
{
    text_format(report->diagnosis_file, sizeof report->diagnosis_file, "%s",
                place.file ? place.file : "");
    report->diagnosis_line = place.line;
}
