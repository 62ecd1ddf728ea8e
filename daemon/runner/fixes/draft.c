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
    *draft = (struct draft){.listing = draft->listing};
}

static void add_change(struct draft *draft, struct span span, const char *text)
{
    if (draft->count == DRAFT_MAX_CHANGES)
        draft->is_too_big = true;
    else
        draft->changes[draft->count++] = (struct change){span, memory_string(text, strlen(text))};
}

static bool differs(const struct listing *listing, struct span span, const char *text)
{
    for (;; span.start++, text++) {
        while (span.start < span.end && listing->text[span.start] == ' ')
            span.start++;
        text += strspn(text, " ");
        if (span_is_empty(span) || *text != listing->text[span.start])
            return !span_is_empty(span) || *text;
    }
}

void draft_replace(struct draft *draft, struct span span, const char *format, ...)
{
    char text[LONGEST_CHANGE];
    va_list arguments;
    va_start(arguments, format);
    draft->is_too_big |= vsnprintf(text, sizeof text, format, arguments) >= LONGEST_CHANGE;
    va_end(arguments);
    if (differs(draft->listing, span, text))
        add_change(draft, span, text);
}

void draft_copy(struct draft *draft, struct span span, struct span from)
{
    draft_replace(draft, span, "%.*s", LISTING_TEXT(draft->listing, from));
}

void draft_replace_exactly(struct draft *draft, struct span span, struct span from)
{
    char *text = listing_copy(draft->listing, from);
    add_change(draft, span, text);
    free(text);
}

void draft_remove(struct draft *draft, struct span span)
{
    span.end += strspn(draft->listing->text + span.end, " ");
    add_change(draft, span, "");
}

/* The indentation of the first indented line of code. */
static struct span find_level(const struct listing *listing)
{
    for (size_t at = 0; (at = listing_skip_space(listing, at)) < listing->all.end;) {
        struct span indent = listing_indent(listing, at);
        if (!span_is_empty(indent) && indent.end == at)
            return indent;
        at = listing_line(listing, at).end;
    }
    return (struct span){0};
}

static void append_indented(struct buffer *out, const struct listing *listing, struct span indent,
                            const char *text)
{
    struct span level = find_level(listing);
    for (; *text; text++) {
        buffer_append(out, text, 1);
        if (*text != '\n')
            continue;
        buffer_printf(out, "%.*s", LISTING_TEXT(listing, indent));
        for (; text[1] == '\t'; text++)
            buffer_printf(out, "%.*s%s", LISTING_TEXT(listing, level),
                          span_is_empty(level) ? "    " : "");
    }
}

/* What goes between it and a new neighbour. */
static const char *find_separator(const struct listing *listing, const struct statement *statement)
{
    if (listing_indent(listing, statement->span.start).end == statement->span.start)
        return "\n";
    return *draft_ending(listing, statement) ? " " : "; ";
}

static void add_indented(struct draft *draft, const struct statement *statement, size_t at,
                         const char *first, const char *second)
{
    SCOPED(buffer) text = {0};
    struct span indent = listing_indent(draft->listing, statement->span.start);
    append_indented(&text, draft->listing, indent, first);
    append_indented(&text, draft->listing, indent, second);
    add_change(draft, (struct span){at, at}, buffer_string(&text));
}

void draft_add_before(struct draft *draft, const struct statement *statement, const char *text)
{
    add_indented(draft, statement, statement->span.start, text,
                 find_separator(draft->listing, statement));
}

/* A comment stays with the statement that it is about. */
static size_t find_place_after(const struct listing *listing, const struct statement *statement)
{
    struct span rest = {statement->span.end, listing_line(listing, statement->span.end).end};
    bool has_own_line =
        *find_separator(listing, statement) == '\n' && span_is_empty(listing_trim(listing, rest));
    return has_own_line ? rest.end : rest.start;
}

void draft_add_after(struct draft *draft, const struct statement *statement, const char *text)
{
    add_indented(draft, statement, find_place_after(draft->listing, statement),
                 find_separator(draft->listing, statement), text);
}

void draft_move_before(struct draft *draft, const struct statement *moved,
                       const struct statement *statement)
{
    size_t at = statement->span.start;
    char *text = listing_copy(draft->listing, moved->span);
    draft_remove(draft, moved->span);
    add_change(draft, (struct span){at, at}, text);
    draft_add_before(draft, statement, "");
    free(text);
}

void draft_close_brace(struct draft *draft, const struct statement *head,
                       const struct statement *last)
{
    bool has_own_line = *find_separator(draft->listing, last) == '\n';
    add_indented(draft, head, find_place_after(draft->listing, last), has_own_line ? "\n" : " ",
                 "}");
}

void draft_fill(struct buffer *out, const char *template, const char *const *values)
{
    for (; *template; template ++)
        if (*template == '$')
            buffer_append_string(out, values[*++template - '1']);
        else
            buffer_append(out, template, 1);
}

const char *draft_ending(const struct listing *listing, const struct statement *statement)
{
    return listing->code[statement->span.end - 1] == ';' ? ";" : "";
}

/* Stable, since several statements may be added at one place. */
static void sort_changes(struct draft *draft)
{
    for (size_t i = 1; i < draft->count; i++) {
        struct change change = draft->changes[i];
        size_t at = i;
        for (; at > 0 && draft->changes[at - 1].span.start > change.span.start; at--)
            draft->changes[at] = draft->changes[at - 1];
        draft->changes[at] = change;
    }
}

char *draft_apply(struct draft *draft, struct span span)
{
    struct buffer out = {0};
    sort_changes(draft);
    for (size_t i = 0; i < draft->count; i++) {
        const struct change *change = &draft->changes[i];
        if (change->span.start < span.start || change->span.end > span.end)
            continue;
        buffer_append(&out, draft->listing->text + span.start, change->span.start - span.start);
        buffer_append_string(&out, change->text);
        span.start = change->span.end;
    }
    buffer_append(&out, draft->listing->text + span.start, span.end - span.start);
    return buffer_string(&out);
}

static bool add_edits(const struct listing *listing, struct span lines, const char *after,
                      struct fix *fix)
{
    int first = listing_line_number(listing, lines.start);
    int last = listing_line_number(listing, lines.end);
    bool is_blank = !after[strspn(after, " \t")], fits = true;
    for (int line = first; fits && line <= last; line++)
        fits = fix_add_edit(fix, listing->file->name, line, line > first || is_blank ? "" : after);
    return fits;
}

/* Takes the changes from `*next` on that share lines. */
static bool finish_lines(const struct draft *draft, size_t *next, struct fix *fix)
{
    const struct listing *listing = draft->listing;
    SCOPED(buffer) after = {0};
    struct span lines = listing_line(listing, draft->changes[*next].span.start);
    size_t copied = lines.start;
    for (; *next < draft->count && draft->changes[*next].span.start <= lines.end; ++*next) {
        const struct change *change = &draft->changes[*next];
        if (change->span.start < copied)
            return false;
        buffer_append(&after, listing->text + copied, change->span.start - copied);
        buffer_append_string(&after, change->text);
        copied = change->span.end;
        lines.end = listing_line(listing, copied).end;
    }
    buffer_append(&after, listing->text + copied, lines.end - copied);
    return add_edits(listing, lines, buffer_string(&after), fix);
}

bool draft_finish(struct draft *draft, struct fix *fix)
{
    if (!draft->count || draft->is_too_big)
        return false;
    fix->file = draft->listing->file->name;
    fix->line = listing_line_number(draft->listing, draft->changes[0].span.start);
    sort_changes(draft);
    for (size_t next = 0; next < draft->count;)
        if (!finish_lines(draft, &next, fix))
            return false;
    return true;
}
