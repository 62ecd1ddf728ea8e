#pragma once

#include "fixes/student_code.h"

/* The statements of a function or a loop, in the order in which they are written. */

enum { BLOCK_MAX_STATEMENTS = 96 };

struct statement {
    struct span span;               /* with its semicolon, or with all that it governs */
    const struct statement *parent; /* NULL at the top */

    bool is_head; /* an if, an else or a loop. Only those have the fields below */
    struct span test;
    size_t head_end;
    bool is_bare; /* it governs one statement, for want of braces */
};

/* It points into itself, so it cannot be copied. */
struct block {
    struct statement statements[BLOCK_MAX_STATEMENTS];
    struct statement *end;
};

#define BLOCK_FOREACH(each, block) \
    for (const struct statement *(each) = (block)->statements; (each) < (block)->end; (each)++)

/* What a heading that starts at `start` governs. `open` is its brace or its colon. */
struct span block_body(const struct student_code *code, size_t start, size_t open);

void block_read(struct block *block, const struct student_code *code, struct span body);

/* Reads only the statement that starts there, with all that it governs. */
void block_read_one(struct block *block, const struct student_code *code, size_t at);

/* The innermost statement at that offset, or NULL. */
const struct statement *block_find(const struct block *block, size_t at);

/* The first and last statements right under `parent`, which is NULL for the top; or NULL. */
const struct statement *block_first(const struct block *block, const struct statement *parent);
const struct statement *block_last(const struct block *block, const struct statement *parent);

/* The statement before it under the same parent, or NULL. */
const struct statement *block_previous(const struct block *block,
                                       const struct statement *statement);
