#include "notation/infer/known_lines.h"

#include <stdlib.h>

#include "base/memory.h"
#include "notation/scan/words.h"
#include "notation/weights.h"

enum { CANDIDATE_KINDS = 512 };

static bool is_aside(const struct grammar *grammar, struct span line,
                     const struct mentions *mentions)
{
    if (!mentions->has_words)
        return false;
    if (mentions->count == 1)
        return grammar->patterns->plain_count && !mentions->numbers_a_disk &&
               !grammar_nearly_matches(grammar, line, false);
    return (grammar->names.count && __builtin_popcount(mentions->pegs) > 2) ||
           words_in(lexicon_summary, line);
}

struct kind {
    uint64_t key;
    size_t lines;
    bool is_aside;      /* a trace, or a remark on one peg */
    bool has_route;     /* it names just two pegs, as another list of the moves would */
    size_t first, last; /* how many moves come before its first line, and before its last */
};

/* A damaged move has no more words than a board has, but is never of one kind with it. */
static uint64_t kind_of(const struct grammar *grammar, struct span line,
                        const struct mentions *mentions)
{
    if (grammar->patterns->plain_count)
        return glyph_hash(mentions->key, grammar_nearly_matches(grammar, line, false));
    bool is_heading =
        mentions->count && mentions->link.at < line.end && glyph_in(mentions->link.at, ":=");
    return glyph_hash(mentions->key, is_heading);
}

static void count_kind(struct kind *kinds, const struct grammar *grammar, struct span line,
                       size_t moves)
{
    struct mentions mentions = mentions_find(&grammar->names, line);
    if (!mentions.count)
        return;
    uint64_t key = kind_of(grammar, line, &mentions);
    struct kind *kind = kinds;
    while (kind < kinds + CANDIDATE_KINDS - 1 && kind->lines && kind->key != key)
        kind++;
    if (kind->lines && kind->key != key)
        return;
    if (kind->lines++ == 0) {
        kind->is_aside = is_aside(grammar, line, &mentions);
        kind->has_route = mentions.count == 2;
        kind->first = moves;
    }
    kind->last = moves;
    kind->key = key;
}

/* Lines that all stand in one place do not accompany the moves, however many they are. */
static bool accompanies(const struct kind *kind, size_t moves)
{
    return kind->is_aside || (share_is_reached(kind->lines, moves, SHARE_KNOWN_LINES_OF_MOVES) &&
                              !(kind->has_route && kind->first == kind->last));
}

void known_lines_learn(struct known_lines *known_lines, const struct grammar *grammar,
                       const struct sample *sample)
{
    struct kind *kinds = memory_new(CANDIDATE_KINDS, sizeof *kinds);
    size_t moves = 0;
    for (size_t i = 0; i < sample->line_count; i++) {
        if (grammar_fills(grammar, sample->lines[i]))
            moves++;
        else
            count_kind(kinds, grammar, sample->lines[i], moves);
    }
    known_lines->count = 0;
    for (const struct kind *kind = kinds; kind < kinds + CANDIDATE_KINDS && moves; kind++)
        if (kind->lines >= KNOWN_LINE_TIMES && accompanies(kind, moves) &&
            known_lines->count < KNOWN_LINES_KINDS)
            known_lines->keys[known_lines->count++] = kind->key;
    free(kinds);
}

bool known_lines_has(const struct known_lines *known_lines, const struct grammar *grammar,
                     const struct mentions *line)
{
    if (!known_lines->count)
        return false;
    uint64_t key = kind_of(grammar, line->text, line);
    for (int i = 0; i < known_lines->count; i++)
        if (known_lines->keys[i] == key)
            return true;
    return false;
}
