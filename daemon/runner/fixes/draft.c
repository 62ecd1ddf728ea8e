#include "fixes/draft.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/memory.h"

enum { LONGEST_CHANGE = 2048 };

void draft_deinit(struct draft *draft)
{
    for (size_t i = 0; i < draft->count; i++)
        free(draft->changes[i].text);
    *draft = (struct draft){.code = draft->code};
}

static void add_change(struct draft *draft, struct range range, const char *text)
{
    if (draft->count == DRAFT_MAX_CHANGES)
        draft->is_too_big = true;
    else
        draft->changes[draft->count++] = (struct change){range, memory_strdup(text)};
}

static bool differs(const struct student_code *code, struct range range, const char *text)
{
    for (;; range.start++, text++) {
        while (range.start < range.end && code->text[range.start] == ' ')
            range.start++;
        text += strspn(text, " ");
        if (range_is_empty(range) || *text != code->text[range.start])
            return !range_is_empty(range) || *text;
    }
}

void draft_replace(struct draft *draft, struct range range, const char *format, ...)
{
    char text[LONGEST_CHANGE];
    va_list arguments;
    va_start(arguments, format);
    draft->is_too_big |= vsnprintf(text, sizeof text, format, arguments) >= LONGEST_CHANGE;
    va_end(arguments);
    if (differs(draft->code, range, text))
        add_change(draft, range, text);
}

void draft_copy(struct draft *draft, struct range range, struct range from)
{
    draft_replace(draft, range, "%.*s", STUDENT_CODE_TEXT(draft->code, from));
}

void draft_replace_exactly(struct draft *draft, struct range range, struct range from)
{
    char *text = student_code_copy(draft->code, from);
    add_change(draft, range, text);
    free(text);
}

void draft_remove(struct draft *draft, struct range range)
{
    range.end += strspn(draft->code->text + range.end, " ");
    add_change(draft, range, "");
}

/* The indentation of the first indented line of code. */
static struct range find_level(const struct student_code *code)
{
    for (size_t at = 0; (at = student_code_skip_space(code, at)) < code->all.end;) {
        struct range indent = student_code_indent(code, at);
        if (!range_is_empty(indent) && indent.end == at)
            return indent;
        at = student_code_line(code, at).end;
    }
    return (struct range){0};
}

static void append_indented(struct buffer *out, const struct student_code *code,
                            struct range indent, const char *text)
{
    struct range level = find_level(code);
    for (; *text; text++) {
        buffer_append(out, text, 1);
        if (*text != '\n')
            continue;
        buffer_printf(out, "%.*s", STUDENT_CODE_TEXT(code, indent));
        for (; text[1] == '\t'; text++)
            buffer_printf(out, "%.*s%s", STUDENT_CODE_TEXT(code, level),
                          range_is_empty(level) ? "    " : "");
    }
}

/* What goes between it and a new neighbour. */
static const char *find_separator(const struct student_code *code,
                                  const struct statement *statement)
{
    if (student_code_indent(code, statement->range.start).end == statement->range.start)
        return "\n";
    return *draft_ending(code, statement) ? " " : "; ";
}

static void add_indented(struct draft *draft, const struct statement *statement, size_t at,
                         const char *first, const char *second)
{
    SCOPED(buffer) text = {0};
    struct range indent = student_code_indent(draft->code, statement->range.start);
    append_indented(&text, draft->code, indent, first);
    append_indented(&text, draft->code, indent, second);
    add_change(draft, (struct range){at, at}, buffer_string(&text));
}

void draft_add_before(struct draft *draft, const struct statement *statement, const char *text)
{
    add_indented(draft, statement, statement->range.start, text,
                 find_separator(draft->code, statement));
}

/* A comment stays with the statement that it is about. */
static size_t find_place_after(const struct student_code *code, const struct statement *statement)
{
    struct range rest = {statement->range.end, student_code_line(code, statement->range.end).end};
    bool has_own_line =
        *find_separator(code, statement) == '\n' && range_is_empty(student_code_trim(code, rest));
    return has_own_line ? rest.end : rest.start;
}

void draft_add_after(struct draft *draft, const struct statement *statement, const char *text)
{
    add_indented(draft, statement, find_place_after(draft->code, statement),
                 find_separator(draft->code, statement), text);
}

void draft_move_before(struct draft *draft, const struct statement *moved,
                       const struct statement *statement)
{
    size_t at = statement->range.start;
    char *text = student_code_copy(draft->code, moved->range);
    draft_remove(draft, moved->range);
    add_change(draft, (struct range){at, at}, text);
    draft_add_before(draft, statement, "");
    free(text);
}

void draft_close_brace(struct draft *draft, const struct statement *head,
                       const struct statement *last)
{
    bool has_own_line = *find_separator(draft->code, last) == '\n';
    add_indented(draft, head, find_place_after(draft->code, last), has_own_line ? "\n" : " ", "}");
}

void draft_fill(struct buffer *out, const char *template, const char *const *values)
{
    for (; *template; template ++)
        if (*template == '$')
            buffer_append_string(out, values[*++template - '1']);
        else
            buffer_append(out, template, 1);
}

const char *draft_ending(const struct student_code *code, const struct statement *statement)
{
    return code->masked[statement->range.end - 1] == ';' ? ";" : "";
}

/* Stable, since several statements may be added at one place. */
static void sort_changes(struct draft *draft)
{
    for (size_t i = 1; i < draft->count; i++) {
        struct change change = draft->changes[i];
        size_t at = i;
        for (; at > 0 && draft->changes[at - 1].range.start > change.range.start; at--)
            draft->changes[at] = draft->changes[at - 1];
        draft->changes[at] = change;
    }
}

char *draft_apply(struct draft *draft, struct range range)
{
    struct buffer out = {0};
    sort_changes(draft);
    for (size_t i = 0; i < draft->count; i++) {
        const struct change *change = &draft->changes[i];
        if (change->range.start < range.start || change->range.end > range.end)
            continue;
        buffer_append(&out, draft->code->text + range.start, change->range.start - range.start);
        buffer_append_string(&out, change->text);
        range.start = change->range.end;
    }
    buffer_append(&out, draft->code->text + range.start, range.end - range.start);
    return buffer_string(&out);
}

static bool add_edits(const struct student_code *code, struct range lines, const char *after,
                      struct fix *fix)
{
    int first = student_code_line_number(code, lines.start);
    int last = student_code_line_number(code, lines.end);
    bool is_blank = !after[strspn(after, " \t")], fits = true;
    for (int line = first; fits && line <= last; line++)
        fits = fix_add_edit(fix, code->file->name, line, line > first || is_blank ? "" : after);
    return fits;
}

/* Takes the changes from `*next` on that share lines. */
static bool finish_lines(const struct draft *draft, size_t *next, struct fix *fix)
{
    const struct student_code *code = draft->code;
    SCOPED(buffer) after = {0};
    struct range lines = student_code_line(code, draft->changes[*next].range.start);
    size_t copied = lines.start;
    for (; *next < draft->count && draft->changes[*next].range.start <= lines.end; ++*next) {
        const struct change *change = &draft->changes[*next];
        if (change->range.start < copied)
            return false;
        buffer_append(&after, code->text + copied, change->range.start - copied);
        buffer_append_string(&after, change->text);
        copied = change->range.end;
        lines.end = student_code_line(code, copied).end;
    }
    buffer_append(&after, code->text + copied, lines.end - copied);
    return add_edits(code, lines, buffer_string(&after), fix);
}

bool draft_finish(struct draft *draft, struct fix *fix)
{
    if (!draft->count || draft->is_too_big)
        return false;
    fix->file = draft->code->file->name;
    fix->line = student_code_line_number(draft->code, draft->changes[0].range.start);
    sort_changes(draft);
    for (size_t next = 0; next < draft->count;)
        if (!finish_lines(draft, &next, fix))
            return false;
    return true;
}
