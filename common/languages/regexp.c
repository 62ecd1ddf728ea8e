#include "languages/regexp.h"

#include <string.h>

#include "base/memory.h"

enum { FLAGS = REG_EXTENDED | REG_NEWLINE, LONGEST_MATCH = 2048 };

bool regexp_check(const char *expression, struct error *error)
{
    regex_t compiled;
    int problem = regcomp(&compiled, expression, FLAGS);
    if (problem == 0) {
        regfree(&compiled);
        return true;
    }
    char reason[128];
    regerror(problem, &compiled, reason, sizeof reason);
    return error_set(error, ERROR_USAGE, "bad regular expression: %s", reason);
}

void regexp_begin(struct regexp_search *search, const char *expression, const char *text)
{
    *search = (struct regexp_search){.text = text, .length = strlen(text)};
    search->valid = expression && regcomp(&search->compiled, expression, FLAGS) == 0;
}

/* Windows overlap by half, and a match counts in the window whose first half it starts in. */
bool regexp_next(struct regexp_search *search)
{
    regmatch_t *match = search->groups;
    for (; search->valid && search->at < search->length; search->at += LONGEST_MATCH) {
        size_t end = search->at + (size_t)2 * LONGEST_MATCH;
        bool last = end >= search->length;
        match->rm_so = (regoff_t)search->at;
        match->rm_eo = (regoff_t)(last ? search->length : end);
        int flags = REG_STARTEND | (last ? 0 : REG_NOTEOL);
        if (regexec(&search->compiled, search->text, REGEXP_GROUPS, match, flags) == 0 &&
            (size_t)match->rm_so < search->at + LONGEST_MATCH) {
            search->at = (size_t)match->rm_eo + (match->rm_eo == match->rm_so);
            return true;
        }
    }
    return false;
}

void regexp_end(struct regexp_search *search)
{
    if (search->valid)
        regfree(&search->compiled);
}

regmatch_t regexp_last_group(const struct regexp_search *search)
{
    size_t last = REGEXP_GROUPS - 1;
    while (last > 0 && search->groups[last].rm_so < 0)
        last--;
    return search->groups[last];
}

char *regexp_capture(const struct regexp_search *search)
{
    regmatch_t group = regexp_last_group(search);
    return memory_string(search->text + group.rm_so, (size_t)(group.rm_eo - group.rm_so));
}

long regexp_find(const char *expression, const char *text)
{
    struct regexp_search search;
    regexp_begin(&search, expression, text);
    long offset = regexp_next(&search) ? search.groups[0].rm_so : -1;
    regexp_end(&search);
    return offset;
}

char *regexp_first_capture(const char *expression, const char *text)
{
    struct regexp_search search;
    regexp_begin(&search, expression, text);
    char *capture = regexp_next(&search) ? regexp_capture(&search) : NULL;
    regexp_end(&search);
    return capture;
}

static void substitute(struct buffer *out, const struct regexp_search *search, const char *with)
{
    for (; *with; with++) {
        if (with[0] != '\\' || with[1] < '1' || with[1] > '9') {
            buffer_append(out, with, 1);
            continue;
        }
        regmatch_t group = search->groups[*++with - '0'];
        if (group.rm_so >= 0)
            buffer_append(out, search->text + group.rm_so, (size_t)(group.rm_eo - group.rm_so));
    }
}

/* A search looks at no empty text, but here that stands for a missing type. */
static bool matches_nothing(struct regexp_search *search)
{
    return search->valid && regexec(&search->compiled, "", REGEXP_GROUPS, search->groups, 0) == 0;
}

char *regexp_first_replacement(const char *expression, const char *text, const char *replacement)
{
    struct buffer out = {0};
    struct regexp_search search;
    regexp_begin(&search, expression, text);
    bool found = text[0] ? regexp_next(&search) : matches_nothing(&search);
    if (found)
        substitute(&out, &search, replacement);
    regexp_end(&search);
    return found ? buffer_string(&out) : NULL;
}

void regexp_replace(struct buffer *text, const char *expression, const char *replacement)
{
    struct buffer out = {0};
    struct regexp_search search;
    size_t copied = 0;
    for (regexp_begin(&search, expression, buffer_string(text)); regexp_next(&search);) {
        buffer_append(&out, text->data + copied, (size_t)search.groups[0].rm_so - copied);
        substitute(&out, &search, replacement);
        copied = (size_t)search.groups[0].rm_eo;
    }
    regexp_end(&search);
    buffer_append(&out, text->data + copied, text->length - copied);
    buffer_deinit(text);
    *text = out;
}
