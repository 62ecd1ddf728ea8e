#include "fixes/student_code.h"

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

static void mark_strings(struct student_code *code)
{
    bool is_in_braces = false;
    for (size_t at = 0; at < code->all.end; at++) {
        char letter = code->plain[at];
        if (code->masked[at] == letter) {
            is_in_braces &= letter == ' ';
            continue;
        }
        is_in_braces = letter == '{' || (is_in_braces && letter != '}');
        code->masked[at] = is_in_braces && code_is_word_part(letter) ? letter : '"';
    }
}

static void pair_brackets(struct student_code *code)
{
    size_t *open = memory_new(code->all.end + 1, sizeof *open), depth = 0;
    for (size_t at = 0; at < code->all.end; at++) {
        code->closes[at] = code->all.end;
        if (strchr("([{", code->masked[at]))
            open[depth++] = at;
        else if (strchr(")]}", code->masked[at]) && depth > 0)
            code->closes[open[--depth]] = at;
    }
    free(open);
}

void student_code_init(struct student_code *code, const struct student_file *file,
                       const struct recipe *recipe)
{
    const char *comments = recipe_value(recipe, RECIPE_COMMENTS);
    size_t length = strlen(file->text);
    *code = (struct student_code){
        .file = file,
        .recipe = recipe,
        .dialect = dialect_find(recipe->name),
        .text = file->text,
        .plain = code_without_comments(file->text, comments),
        .masked = code_mask(file->text, comments),
        .closes = memory_new(length + 1, sizeof *code->closes),
        .all = {0, length},
    };
    mark_strings(code);
    pair_brackets(code);
}

void student_code_deinit(struct student_code *code)
{
    free(code->plain);
    free(code->masked);
    free(code->closes);
}

char *student_code_copy(const struct student_code *code, struct range range)
{
    return memory_string(code->text + range.start, range.end - range.start);
}

size_t student_code_skip_space(const struct student_code *code, size_t at)
{
    while (at < code->all.end && is_space(code->masked[at]))
        at++;
    return at < code->all.end ? at : code->all.end;
}

struct range student_code_trim(const struct student_code *code, struct range range)
{
    while (range.start < range.end && is_space(code->masked[range.end - 1]))
        range.end--;
    while (range.start < range.end && is_space(code->masked[range.start]))
        range.start++;
    return range;
}

struct range student_code_word_at(const struct student_code *code, size_t at)
{
    size_t start = student_code_skip_space(code, at), end = start;
    while (code_is_word_part(code->masked[end]))
        end++;
    return (struct range){start, end};
}

struct range student_code_word_before(const struct student_code *code, size_t at)
{
    while (at > 0 && strchr(" \t", code->masked[at - 1]))
        at--;
    size_t start = at;
    while (start > 0 && code_is_word_part(code->masked[start - 1]))
        start--;
    return (struct range){start, at};
}

bool student_code_next_word(const struct student_code *code, struct range within,
                            struct range *word)
{
    size_t at = word->end > within.start ? word->end : within.start;
    while (at < within.end && !code_is_word_part(code->masked[at]))
        at++;
    if (at >= within.end)
        return false;
    *word = student_code_word_at(code, at);
    return true;
}

bool student_code_is(const struct student_code *code, struct range range, const char *words)
{
    for (size_t length; *words; words += length + (words[length] == ' ')) {
        length = strcspn(words, " ");
        if (length == range.end - range.start &&
            memcmp(words, code->text + range.start, length) == 0)
            return true;
    }
    return false;
}

bool student_code_has(const struct student_code *code, struct range within, const char *words)
{
    for (struct range word = {0}; student_code_next_word(code, within, &word);)
        if (student_code_is(code, word, words))
            return true;
    return false;
}

bool student_code_same(const struct student_code *code, struct range one, struct range other)
{
    for (;; one.start++, other.start++) {
        one = student_code_trim(code, one);
        other = student_code_trim(code, other);
        if (range_is_empty(one) || range_is_empty(other))
            return range_is_empty(one) && range_is_empty(other);
        if (code->plain[one.start] != code->plain[other.start])
            return false;
    }
}

int student_code_count(const struct student_code *code, struct range within, struct range name)
{
    int count = 0;
    for (struct range word = {0}; student_code_next_word(code, within, &word);)
        count += student_code_same(code, word, name);
    return count;
}

bool student_code_matches(const struct student_code *code, struct range within,
                          const char *expression)
{
    char *masked = memory_string(code->masked + within.start, within.end - within.start);
    bool matches = regexp_find(expression, masked) >= 0;
    free(masked);
    return matches;
}

size_t student_code_find(const struct student_code *code, struct range within, const char *stops)
{
    for (size_t at = within.start; at < within.end; at++) {
        if (strchr(stops, code->masked[at]))
            return at;
        if (strchr("([{", code->masked[at]))
            at = code->closes[at];
    }
    return within.end;
}

struct range student_code_inside(const struct student_code *code, size_t open)
{
    return (struct range){open + 1, code->closes[open]};
}

int student_code_split(const struct student_code *code, struct range within, struct range *parts,
                       int most)
{
    int count = 0;
    while (!range_is_empty(within = student_code_trim(code, within))) {
        if (count == most)
            return 0;
        size_t comma = student_code_find(code, within, ",");
        parts[count++] = student_code_trim(code, (struct range){within.start, comma});
        within.start = comma + 1;
    }
    return count;
}

int student_code_line_number(const struct student_code *code, size_t at)
{
    int line = 1;
    for (size_t i = 0; i < at; i++)
        line += code->text[i] == '\n';
    return line;
}

struct range student_code_line(const struct student_code *code, size_t at)
{
    const char *before = memrchr(code->text, '\n', at);
    return (struct range){before ? (size_t)(before - code->text) + 1 : 0,
                          at + strcspn(code->text + at, "\n")};
}

struct range student_code_indent(const struct student_code *code, size_t at)
{
    size_t start = student_code_line(code, at).start;
    return (struct range){start, start + strspn(code->text + start, " \t")};
}
