#pragma once

#include "fixes/student_code.h"

/* The statements of a function or a loop, in the order in which they are written. */

enum { STATEMENTS_MAX = 96 };

struct statement {
    struct range range;             /* with its semicolon, or with all that it governs */
    const struct statement *parent; /* NULL at the top */

    bool is_head; /* an if, an else or a loop. Only those have the fields below */
    struct range test;
    size_t head_end;
    bool is_bare; /* it governs one statement, since it has no braces */
};

/* It points into itself, so it cannot be copied. */
struct statements {
    struct statement items[STATEMENTS_MAX];
    struct statement *end;
};

#define STATEMENTS_FOREACH(each, statements) \
    for (const struct statement *(each) = (statements)->items; (each) < (statements)->end; (each)++)

/* What a heading that starts at `start` governs. `open` is its brace or its colon. */
struct range statements_find_body(const struct student_code *code, size_t start, size_t open);

void statements_read(struct statements *statements, const struct student_code *code,
                     struct range body);

/* Reads only the statement that starts there, with all that it governs. */
void statements_read_one(struct statements *statements, const struct student_code *code, size_t at);

/* The innermost statement at that offset, or NULL. */
const struct statement *statements_find(const struct statements *statements, size_t at);

/* The first and last statements right under `parent`, which is NULL for the top; or NULL. */
const struct statement *statements_first(const struct statements *statements,
                                         const struct statement *parent);
const struct statement *statements_last(const struct statements *statements,
                                        const struct statement *parent);

/* The statement before it under the same parent, or NULL. */
const struct statement *statements_previous(const struct statements *statements,
                                            const struct statement *statement);
