/*
 * The output of a solver for three disks is that of seven print statements, so only the source can
 * tell them apart. It is not parsed: an answer counts as stored only where two signs agree.
 */
#include "judge/stored_answer.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "languages/regexp.h"

/* Every solver chooses or counts down somewhere. The usual test for `__main__` is no choice. */
#define DECISION                                                                               \
    "\\bif\\b *([^_ ]|_[^_])|\\b(while|unless|when|cond|case|match|and|or)\\b|[?%]|&&|\\|\\||" \
    "- *1\\b|--|\\*\\*"
#define LOOP "\\b(for|loop|goto|forEach|each|map|join)\\b"

/* Whether as many of the output's lines as it has moves stand in the source, in their order. */
static bool has_lines(const char *source, const struct test_run *test)
{
    uint64_t found = 0;
    const struct buffer *output = &test->execution.opening;
    char *lines = memory_string(output->data, output->length), *rest;
    for (char *line = strtok_r(lines, "\r\n", &rest); line; line = strtok_r(NULL, "\r\n", &rest)) {
        const char *at = strstr(source, line);
        if (at && strlen(line) > 1) {
            found++;
            source = at + strlen(line);
        }
    }
    free(lines);
    return found >= test->log->count;
}

/* Appends the words of the source that are one or two of these names, with nothing between. */
static void collect_pegs(const char *source, const char *names, struct buffer *pegs)
{
    while (*source) {
        size_t length = 0;
        while (isalnum((unsigned char)source[length]) || source[length] == '_')
            length++;
        if (length <= 2 && strspn(source, names) == length)
            buffer_append(pegs, source, length);
        source += length ? length : 1;
    }
}

/* Whether the source lists the pegs of every move, as in [("A", "C"), ("A", "B"), ...]. */
static bool has_pegs(const char *source, const char *names, const struct move_log *log)
{
    struct buffer listed = {0}, moved = {0};
    collect_pegs(source, names, &listed);
    for (uint64_t i = 0; i < log->count && i < MOVE_LOG_OPENING_MOVES; i++)
        buffer_printf(&moved, "%c%c", names[log->opening[i].from % MAX_PEGS],
                      names[log->opening[i].to % MAX_PEGS]);
    bool found = strstr(buffer_string(&listed), buffer_string(&moved));
    buffer_deinit(&listed);
    buffer_deinit(&moved);
    return found;
}

static bool spells_moves(const char *source, const struct test_run *test)
{
    static const char *const namings[] = {"ABCDEFGH", "abcdefgh", "12345678", "01234567"};
    for (size_t i = 0; i < LENGTH_OF(namings); i++)
        if (has_pegs(source, namings[i], test->log))
            return true;
    return has_lines(source, test);
}

enum stored_answer stored_answer_detect(const struct program *program, const struct test_run *test)
{
    if (!program->text.length)
        return STORED_NO;
    bool spelt = spells_moves(program->text.data, test);
    if (regexp_find(DECISION, program->code.data) >= 0)
        return spelt ? STORED_PERHAPS : STORED_NO;
    return spelt || regexp_find(LOOP, program->code.data) < 0 ? STORED_YES : STORED_PERHAPS;
}
