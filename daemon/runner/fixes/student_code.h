#pragma once

#include "fixes/dialect.h"
#include "fixes/fix.h"
#include "languages/recipe.h"

/* One of a student's files, as words and brackets. Every copy of its text has the same offsets. */

struct range {
    size_t start, end;
};

struct student_code {
    const struct student_file *file;
    const struct recipe *recipe;
    const struct dialect *dialect;
    const char *text;
    char *plain;    /* without comments */
    char *masked;   /* and with strings turned to quote marks, but for the names in their braces */
    size_t *closes; /* for each opening bracket, where it is closed */
    struct range all;
};

/* The arguments for a "%.*s". */
#define STUDENT_CODE_TEXT(code, range) \
    (int)((range).end - (range).start), (code)->text + (range).start

void student_code_init(struct student_code *code, const struct student_file *file,
                       const struct recipe *recipe);
void student_code_deinit(struct student_code *code);

static inline bool range_is_empty(struct range range)
{
    return range.start >= range.end;
}

static inline bool range_holds(struct range range, size_t at)
{
    return range.start <= at && at < range.end;
}

/* The caller frees it. */
char *student_code_copy(const struct student_code *code, struct range range);

size_t student_code_skip_space(const struct student_code *code, size_t at);
struct range student_code_trim(const struct student_code *code, struct range range);

/* The name or number that starts there, or that ends before it. Spaces are skipped. */
struct range student_code_word_at(const struct student_code *code, size_t at);
struct range student_code_word_before(const struct student_code *code, size_t at);

/* Steps through the words of a range. Start with a zeroed `word`. */
bool student_code_next_word(const struct student_code *code, struct range within,
                            struct range *word);

/* Whether it is, or holds, one of some `words` with spaces between them. */
bool student_code_is(const struct student_code *code, struct range range, const char *words);
bool student_code_has(const struct student_code *code, struct range within, const char *words);

/* Whether they differ at most in their spaces. */
bool student_code_same(const struct student_code *code, struct range one, struct range other);

/* How often a range holds the same word as `name`. */
int student_code_count(const struct student_code *code, struct range within, struct range name);

bool student_code_matches(const struct student_code *code, struct range within,
                          const char *expression);

/* The first of `stops` that no brackets enclose, or the end of the range. */
size_t student_code_find(const struct student_code *code, struct range within, const char *stops);

/* What is between the bracket at `open` and its partner. */
struct range student_code_inside(const struct student_code *code, size_t open);

/* Cuts at commas. Returns the number of parts, or 0 if there are more than `most`. */
int student_code_split(const struct student_code *code, struct range within, struct range *parts,
                       int most);

int student_code_line_number(const struct student_code *code, size_t at);

/* The line around that offset, without its line feed; and the white space that starts it. */
struct range student_code_line(const struct student_code *code, size_t at);
struct range student_code_indent(const struct student_code *code, size_t at);
