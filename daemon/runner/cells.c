#include "cells.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "languages/regexp.h"
#include "program/place.h"
#include "submission/filename.h"
#include "wire/value.h"

/* A line with which `convert` starts a cell. */
#define CELL_START "^[^[:alnum:]]*hanoi-cell ([0-9]{1,9})$"

struct cell {
    long number; /* 0 if the line is in none */
    long start;  /* the line of the source before its first */
    long end;    /* its last, or 0 if it is the last cell */
};

static const char *find_source(const struct source_uploads *uploads, const char *file)
{
    for (size_t i = 0; file && i < uploads->count; i++)
        if (uploads->files[i].converted_to && strcmp(uploads->files[i].name, file) == 0)
            return uploads->files[i].bytes;
    return NULL;
}

static struct cell find_cell(const char *source, long line)
{
    struct cell cell = {0};
    struct regexp_search search;
    long at_line = 1;
    const char *at = source;
    for (regexp_begin(&search, CELL_START, source); !cell.end && regexp_next(&search);) {
        const char *number = source + regexp_last_group(&search).rm_so;
        for (; at < number; at++)
            at_line += *at == '\n';
        if (at_line < line)
            cell = (struct cell){strtol(number, NULL, 10), at_line};
        else
            cell.end = at_line - 1;
    }
    regexp_end(&search);
    return cell;
}

/* Of an object with `file` and `line`, which then has `cell` too. */
static struct cell place_line(json_t *object, const struct source_uploads *uploads)
{
    const char *source = find_source(uploads, value_string(object, "file"));
    long line = (long)value_integer(object, "line");
    struct cell cell = source ? find_cell(source, line) : (struct cell){0};
    if (cell.number) {
        json_object_set_new(object, "cell", json_integer(cell.number));
        json_object_set_new(object, "line", json_integer(line - cell.start));
    }
    return cell;
}

static void clip_source(json_t *source, struct cell cell)
{
    json_t *lines = json_object_get(source, "lines");
    long first = (long)value_integer(source, "first_line");
    for (; first <= cell.start; first++)
        json_array_remove(lines, 0);
    while (cell.end && json_array_remove(lines, (size_t)(cell.end + 1 - first)) == 0)
        continue;
    json_object_set_new(source, "first_line", json_integer(first - cell.start));
    json_object_set_new(source, "cell", json_integer(cell.number));
}

/* "on line 14" becomes "in cell 3, line 2". */
static void place_phrases(json_t *object, const char *key, const char *source)
{
    const char *text = value_string(object, key);
    if (!text || !source)
        return;
    SCOPED(buffer) out = {0};
    struct regexp_search search;
    size_t copied = 0;
    for (regexp_begin(&search, " (on|at) line ([0-9]{1,9})", text); regexp_next(&search);) {
        long line = strtol(text + regexp_last_group(&search).rm_so, NULL, 10);
        struct cell cell = find_cell(source, line);
        if (!cell.number)
            continue;
        buffer_append(&out, text + copied, (size_t)search.groups[0].rm_so - copied);
        buffer_printf(&out, " in cell %ld, line %ld", cell.number, line - cell.start);
        copied = (size_t)search.groups[0].rm_eo;
    }
    regexp_end(&search);
    buffer_append_string(&out, text + copied);
    json_object_set_new(object, key, json_string(buffer_string(&out)));
}

/* "hanoi.py:14" becomes "hanoi.ipynb, cell 3, line 2". Returns the rest of the text. */
static const char *append_mention(struct buffer *out, const char *text, struct mention mention,
                                  struct place place, const char *source)
{
    struct cell cell = source ? find_cell(source, place.line) : (struct cell){0};
    size_t length = strlen(filename_base(mention.name));
    if (!cell.number) {
        buffer_append(out, text, (size_t)(mention.rest - text));
        return mention.rest;
    }
    buffer_append(out, text, (size_t)(mention.name_end - text) - length);
    buffer_printf(out, "%s%s, cell %ld, line %ld", filename_base(place.file),
                  *mention.name_end == '"' ? "\"" : "", cell.number, place.line - cell.start);
    return mention.rest;
}

static bool has_conversions(const struct source_uploads *uploads)
{
    for (size_t i = 0; i < uploads->count; i++)
        if (uploads->files[i].converted_to)
            return true;
    return false;
}

void cells_place_text(json_t *object, const char *key, const struct source_uploads *uploads,
                      const struct program *program)
{
    const char *text = value_string(object, key), *source = NULL;
    if (!text || !program || !program->recipe || !has_conversions(uploads))
        return;
    SCOPED(buffer) out = {0};
    for (struct mention mention; (mention = place_first_mention(program, text)).name;) {
        struct place place = place_of(program, mention.name, mention.line);
        source = find_source(uploads, place.file);
        text = append_mention(&out, text, mention, place, source);
    }
    buffer_append_string(&out, text);
    json_object_set_new(object, key, json_string(buffer_string(&out)));
    if (strcmp(key, "stderr") != 0) /* where the program's own words may speak of lines */
        place_phrases(object, key, source);
}

/* In any message but that of a crash, a line without a file is one of the output. */
static struct cell place_report_lines(json_t *report, const struct source_uploads *uploads,
                                      const struct program *program)
{
    json_t *diagnosis = json_object_get(report, "diagnosis");
    const char *source = find_source(uploads, value_string(diagnosis, "file"));
    if (value_is(report, "verdict", "crashed")) {
        place_phrases(report, "message", source);
        place_phrases(diagnosis, "message", source);
    }
    cells_place_text(report, "message", uploads, program);
    cells_place_text(report, "stderr", uploads, program);
    cells_place_text(diagnosis, "message", uploads, program);
    return place_line(diagnosis, uploads);
}

void cells_place_group(json_t *group, const struct source_uploads *uploads,
                       const struct program *program)
{
    size_t i;
    json_t *each;
    struct cell cell = place_report_lines(group, uploads, program);
    if (cell.number && value_has(group, "source"))
        clip_source(json_object_get(group, "source"), cell);
    json_array_foreach (json_object_get(group, "tests"), i, each)
        place_report_lines(each, uploads, program);
    json_array_foreach (json_object_get(json_object_get(group, "fix"), "edits"), i, each)
        place_line(each, uploads);
}
