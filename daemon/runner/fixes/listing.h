#pragma once

#include "fixes/dialect.h"
#include "fixes/fix.h"
#include "languages/recipe.h"

/* One of a student's files, as words and brackets. Every copy of its text has the same offsets. */

struct span {
    size_t start, end;
};

struct listing {
    const struct student_file *file;
    const struct recipe *recipe;
    const struct dialect *dialect;
    const char *text;
    char *plain;    /* without comments */
    char *code;     /* and with strings turned to quote marks, but for the names in their braces */
    size_t *closes; /* for each opening bracket, where it is closed */
    struct span all;
};

/* The arguments for a "%.*s". */
#define LISTING_TEXT(listing, span) (int)((span).end - (span).start), (listing)->text + (span).start

void listing_init(struct listing *listing, const struct student_file *file,
                  const struct recipe *recipe);
void listing_deinit(struct listing *listing);

static inline bool span_is_empty(struct span span)
{
    return span.start >= span.end;
}

static inline bool span_holds(struct span span, size_t at)
{
    return span.start <= at && at < span.end;
}

/* The caller frees it. */
char *listing_copy(const struct listing *listing, struct span span);

size_t listing_skip_space(const struct listing *listing, size_t at);
struct span listing_trim(const struct listing *listing, struct span span);

/* The name or number that starts there, or that ends before it. Spaces are skipped. */
struct span listing_word_at(const struct listing *listing, size_t at);
struct span listing_word_before(const struct listing *listing, size_t at);

/* Steps through the words of a span. Start with a zeroed `word`. */
bool listing_next_word(const struct listing *listing, struct span within, struct span *word);

/* Whether it is, or holds, one of some `words` with spaces between them. */
bool listing_is(const struct listing *listing, struct span span, const char *words);
bool listing_has(const struct listing *listing, struct span within, const char *words);

/* Whether they differ at most in their spaces. */
bool listing_same(const struct listing *listing, struct span one, struct span other);

/* How often a span holds the same word as `name`. */
int listing_count(const struct listing *listing, struct span within, struct span name);

bool listing_matches(const struct listing *listing, struct span within, const char *expression);

/* The first of `stops` that no brackets enclose, or the end of the span. */
size_t listing_find(const struct listing *listing, struct span within, const char *stops);

/* What is between the bracket at `open` and its partner. */
struct span listing_inside(const struct listing *listing, size_t open);

/* Cuts at commas. Returns the number of parts, or 0 if there are more than `most`. */
int listing_split(const struct listing *listing, struct span within, struct span *parts, int most);

int listing_line_number(const struct listing *listing, size_t at);
struct span listing_line(const struct listing *listing, size_t at); /* without its line feed */
struct span listing_indent(const struct listing *listing, size_t at);
