#pragma once

#include "base/buffer.h"
#include "fixes/statements.h"

/* Changes to parts of a file, on their way to becoming a fix, which replaces whole lines. */

enum { DRAFT_MAX_CHANGES = 24 };

struct change {
    struct range range;
    char *text;
};

/* Set `code` and zero the rest. The first change is at the line that is wrong. */
struct draft {
    const struct student_code *code;
    struct change changes[DRAFT_MAX_CHANGES];
    size_t count;
    bool is_too_big;
};

/* Leaves an empty draft for the same code. */
void draft_deinit(struct draft *draft);

/* A replacement that differs only in its spaces is no change. A line left blank is removed. */
void draft_replace(struct draft *draft, struct range range, const char *format, ...) PRINTF_LIKE(3);
void draft_copy(struct draft *draft, struct range range, struct range from);
void draft_replace_exactly(struct draft *draft, struct range range, struct range from);
void draft_remove(struct draft *draft, struct range range);

/*
 * These add a statement beside another: on a line of its own if that one has, and indented like it.
 * A tab at the start of a later line of `text` is one more level.
 */
void draft_add_before(struct draft *draft, const struct statement *statement, const char *text);
void draft_add_after(struct draft *draft, const struct statement *statement, const char *text);

void draft_move_before(struct draft *draft, const struct statement *moved,
                       const struct statement *statement);

/* Ends the braces that `head` has been given, after `last` and what was added to that. */
void draft_close_brace(struct draft *draft, const struct statement *head,
                       const struct statement *last);

/* The text of a range that holds all the changes, with them made. The caller frees it. */
char *draft_apply(struct draft *draft, struct range range);

/* Appends a template of struct dialect, with `values` for $1, $2 and so on. */
void draft_fill(struct buffer *out, const char *template, const char *const *values);

/* ";" if that statement ends with one, or else "". */
const char *draft_ending(const struct student_code *code, const struct statement *statement);

/* Adds the edits to `fix`. False if there are none, or too many, or the changes overlap. */
bool draft_finish(struct draft *draft, struct fix *fix);
