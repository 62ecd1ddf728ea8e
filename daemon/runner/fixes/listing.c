#include "fixes/listing.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "languages/regexp.h"
#include "program/code.h"

static bool is_space(char letter)
{
    return isspace((unsigned char)letter);
}

static void mark_strings(struct listing *listing)
{
    bool is_in_braces = false;
    for (size_t at = 0; at < listing->all.end; at++) {
        char letter = listing->plain[at];
        if (listing->code[at] == letter) {
            is_in_braces &= letter == ' ';
            continue;
        }
        is_in_braces = letter == '{' || (is_in_braces && letter != '}');
        listing->code[at] = is_in_braces && code_is_word_part(letter) ? letter : '"';
    }
}

static void pair_brackets(struct listing *listing)
{
    size_t *open = memory_new(listing->all.end + 1, sizeof *open), depth = 0;
    for (size_t at = 0; at < listing->all.end; at++) {
        listing->closes[at] = listing->all.end;
        if (strchr("([{", listing->code[at]))
            open[depth++] = at;
        else if (strchr(")]}", listing->code[at]) && depth > 0)
            listing->closes[open[--depth]] = at;
    }
    free(open);
}

void listing_init(struct listing *listing, const struct student_file *file,
                  const struct recipe *recipe)
{
    const char *comments = recipe_value(recipe, RECIPE_COMMENTS);
    size_t length = strlen(file->text);
    *listing = (struct listing){
        .file = file,
        .recipe = recipe,
        .dialect = dialect_find(recipe->name),
        .text = file->text,
        .plain = code_without_comments(file->text, comments),
        .code = code_mask(file->text, comments),
        .closes = memory_new(length + 1, sizeof *listing->closes),
        .all = {0, length},
    };
    mark_strings(listing);
    pair_brackets(listing);
}

void listing_deinit(struct listing *listing)
{
    free(listing->plain);
    free(listing->code);
    free(listing->closes);
}

char *listing_copy(const struct listing *listing, struct span span)
{
    return memory_string(listing->text + span.start, span.end - span.start);
}

size_t listing_skip_space(const struct listing *listing, size_t at)
{
    while (at < listing->all.end && is_space(listing->code[at]))
        at++;
    return at < listing->all.end ? at : listing->all.end;
}

struct span listing_trim(const struct listing *listing, struct span span)
{
    while (span.start < span.end && is_space(listing->code[span.end - 1]))
        span.end--;
    while (span.start < span.end && is_space(listing->code[span.start]))
        span.start++;
    return span;
}

struct span listing_word_at(const struct listing *listing, size_t at)
{
    size_t start = listing_skip_space(listing, at), end = start;
    while (code_is_word_part(listing->code[end]))
        end++;
    return (struct span){start, end};
}

struct span listing_word_before(const struct listing *listing, size_t at)
{
    while (at > 0 && strchr(" \t", listing->code[at - 1]))
        at--;
    size_t start = at;
    while (start > 0 && code_is_word_part(listing->code[start - 1]))
        start--;
    return (struct span){start, at};
}

bool listing_next_word(const struct listing *listing, struct span within, struct span *word)
{
    size_t at = word->end > within.start ? word->end : within.start;
    while (at < within.end && !code_is_word_part(listing->code[at]))
        at++;
    if (at >= within.end)
        return false;
    *word = listing_word_at(listing, at);
    return true;
}

bool listing_is(const struct listing *listing, struct span span, const char *words)
{
    for (size_t length; *words; words += length + (words[length] == ' ')) {
        length = strcspn(words, " ");
        if (length == span.end - span.start &&
            memcmp(words, listing->text + span.start, length) == 0)
            return true;
    }
    return false;
}

bool listing_has(const struct listing *listing, struct span within, const char *words)
{
    for (struct span word = {0}; listing_next_word(listing, within, &word);)
        if (listing_is(listing, word, words))
            return true;
    return false;
}

bool listing_same(const struct listing *listing, struct span one, struct span other)
{
    for (;; one.start++, other.start++) {
        one = listing_trim(listing, one);
        other = listing_trim(listing, other);
        if (span_is_empty(one) || span_is_empty(other))
            return span_is_empty(one) && span_is_empty(other);
        if (listing->plain[one.start] != listing->plain[other.start])
            return false;
    }
}

int listing_count(const struct listing *listing, struct span within, struct span name)
{
    int count = 0;
    for (struct span word = {0}; listing_next_word(listing, within, &word);)
        count += listing_same(listing, word, name);
    return count;
}

bool listing_matches(const struct listing *listing, struct span within, const char *expression)
{
    char *code = memory_string(listing->code + within.start, within.end - within.start);
    bool matches = regexp_find(expression, code) >= 0;
    free(code);
    return matches;
}

size_t listing_find(const struct listing *listing, struct span within, const char *stops)
{
    for (size_t at = within.start; at < within.end; at++) {
        if (strchr(stops, listing->code[at]))
            return at;
        if (strchr("([{", listing->code[at]))
            at = listing->closes[at];
    }
    return within.end;
}

struct span listing_inside(const struct listing *listing, size_t open)
{
    return (struct span){open + 1, listing->closes[open]};
}

int listing_split(const struct listing *listing, struct span within, struct span *parts, int most)
{
    int count = 0;
    while (!span_is_empty(within = listing_trim(listing, within))) {
        if (count == most)
            return 0;
        size_t comma = listing_find(listing, within, ",");
        parts[count++] = listing_trim(listing, (struct span){within.start, comma});
        within.start = comma + 1;
    }
    return count;
}

int listing_line_number(const struct listing *listing, size_t at)
{
    int line = 1;
    for (size_t i = 0; i < at; i++)
        line += listing->text[i] == '\n';
    return line;
}

struct span listing_line(const struct listing *listing, size_t at)
{
    const char *before = memrchr(listing->text, '\n', at);
    return (struct span){before ? (size_t)(before - listing->text) + 1 : 0,
                         at + strcspn(listing->text + at, "\n")};
}

struct span listing_indent(const struct listing *listing, size_t at)
{
    size_t start = listing_line(listing, at).start;
    return (struct span){start, start + strspn(listing->text + start, " \t")};
}
