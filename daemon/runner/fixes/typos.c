#include "fixes/typos.h"

#include <ctype.h>
#include <stdlib.h>
#include <strings.h>

#include "base/memory.h"
#include "base/suggest.h"
#include "languages/regexp.h"

enum { MOST_MATCHES = 8, MOST_UNKNOWN_NAMES = 3, MOST_SPELLINGS = 6 };

/* How compilers and interpreters say that they do not know a name. Quote marks vary. */
static const char *const unknown_names[] = {
    "(\\w+)[^ ]* (is not defined|is not a function|undeclared|was not declared)",
    ("(symbol: +(variable|method|class)|undefined:|undefined reference to) "
     "[^[:alnum:]_]*(\\w+\\.)?(\\w+)"),
    "(cannot find (value|function|macro)|has no attribute|no member named) [^[:alnum:]_]*(\\w+)",
};

/* Names that a program may mean without having spelt them rightly anywhere. */
static const char *const library_names[] = {
    "print",  "printf", "println", "Println", "Printf", "scanf",  "cout",   "cin",  "endl",
    "input",  "int",    "range",   "len",     "append", "pop",    "push",   "log",  "console",
    "System", "String", "Scanner", "nextInt", "format", "length", "return", "True", "False",
};

static void replace_match(struct finder *finder, struct range match, const char *pattern,
                          const char *replacement)
{
    char *text = student_code_copy(finder->code, match);
    char *after = regexp_first_replacement(pattern, text, replacement);
    if (after)
        draft_replace(&finder->draft, match, "%s", after);
    free(after);
    free(text);
}

void typos_replace(struct finder *finder, const char *pattern, const char *replacement,
                   enum rank rank)
{
    const struct student_code *code = finder->code;
    struct range matches[MOST_MATCHES];
    size_t count = 0;
    struct regexp_search search;
    for (regexp_begin(&search, pattern, code->plain);
         count < MOST_MATCHES && regexp_next(&search);) {
        struct range match = {(size_t)search.groups[0].rm_so, (size_t)search.groups[0].rm_eo};
        if (code->masked[match.start] == code->plain[match.start])
            matches[count++] = match;
    }
    regexp_end(&search);

    /* One change that is enough comes before several, of which some may be needless. */
    for (size_t i = 0; i < count; i++) {
        replace_match(finder, matches[i], pattern, replacement);
        finder_offer(finder, count > 2 ? rank + 1 : rank);
    }
    for (size_t i = 0; i < count; i++)
        replace_match(finder, matches[i], pattern, replacement);
    finder_offer(finder, rank + 1);
}

static int count_uses(const struct student_code *code, const char *name)
{
    int count = 0;
    for (struct range word = {0}; student_code_next_word(code, code->all, &word);)
        count += student_code_is(code, word, name);
    return count;
}

static void rename_all(struct finder *finder, const char *wrong, const char *right, enum rank rank)
{
    for (struct range word = {0}; student_code_next_word(finder->code, finder->code->all, &word);)
        if (student_code_is(finder->code, word, wrong))
            draft_replace(&finder->draft, word, "%s", right);
    finder_offer_with(finder, rank, wrong);
}

static void consider(struct finder *finder, struct string_list *tried, const char *unknown,
                     const char *known)
{
    struct suggestion suggestion = {.typed = unknown};
    if (tried->count == MOST_SPELLINGS || strcmp(unknown, known) == 0 ||
        isdigit((unsigned char)*known) || string_list_has(tried, known))
        return;
    suggest_consider(&suggestion, known);
    bool differs_in_case = strcasecmp(unknown, known) == 0;
    if (!suggestion.best && !differs_in_case)
        return;
    string_list_add(tried, known);
    enum rank rank = RANK_SURE + (differs_in_case ? 0 : (int)suggestion.distance);
    /* If the known name is the rare one, then it was misspelt where it was declared. */
    if (count_uses(finder->code, known) == 1 && count_uses(finder->code, unknown) > 1)
        rename_all(finder, known, unknown, RANK_FIRST);
    rename_all(finder, unknown, known, rank);
}

static void respell(struct finder *finder, const char *unknown)
{
    SCOPED(string_list) tried = {0};
    for (struct range word = {0}; student_code_next_word(finder->code, finder->code->all, &word);) {
        char *known = student_code_copy(finder->code, word);
        consider(finder, &tried, unknown, known);
        free(known);
    }
    for (size_t i = 0; i < LENGTH_OF(library_names); i++)
        consider(finder, &tried, unknown, library_names[i]);
}

void typos_respell(struct finder *finder)
{
    SCOPED(string_list) names = {0};
    for (size_t i = 0; i < LENGTH_OF(unknown_names); i++) {
        struct regexp_search search;
        regexp_begin(&search, unknown_names[i], finder->messages);
        while (names.count < MOST_UNKNOWN_NAMES && regexp_next(&search)) {
            regmatch_t name = i == 0 ? search.groups[1] : regexp_last_group(&search);
            char *text =
                memory_string(finder->messages + name.rm_so, (size_t)(name.rm_eo - name.rm_so));
            if (!string_list_has(&names, text))
                string_list_add(&names, text);
            free(text);
        }
        regexp_end(&search);
    }
    for (size_t i = 0; i < names.count; i++)
        respell(finder, names.items[i]);
}

/* A compiler points at the line that lacks it, or at the next line of code. */
void typos_add_semicolon(struct finder *finder)
{
    const struct student_code *code = finder->code;
    int line = finder->clues->line;
    size_t start = 0;
    for (; line > 1 && start < code->all.end; line--)
        start = student_code_line(code, start).end + 1;
    if (line != 1 || start >= code->all.end)
        return;
    size_t ends[] = {student_code_line(code, start).end, start};
    for (size_t i = 0; i < LENGTH_OF(ends); i++) {
        size_t end = student_code_trim(code, (struct range){0, ends[i]}).end;
        /* A number by itself is a stray key, and no statement. */
        bool is_stray = student_code_matches(
            code, (struct range){student_code_line(code, end).start, end}, "(^|;) *[0-9]+$");
        if (end > 0 && !strchr(";{},>", code->masked[end - 1]) && !is_stray) {
            draft_replace(&finder->draft, (struct range){end, end}, ";");
            finder_offer(finder, RANK_SURE);
        }
    }
}
