/* "Goal: A -> C" looks just like a first move with a prompt glued on, as in "Disks: A -> C". */
#pragma once

#include "notation/infer/known_lines.h"

enum title_words { TITLE_WORDS_UNKNOWN, TITLE_WORDS_PROMPT, TITLE_WORDS_TITLE };

/* What the words before a peg make of it. */
enum title_words titles_read_words(struct span before);

enum { TITLES_MOST = 16 };

/* What is known of a line before the moves that titles_may_be(). */
enum title_kind {
    TITLE_UNKNOWN,
    TITLE_CERTAIN,
    TITLE_LIKELY,     /* by its words, but the moves after it lack just such a first move */
    TITLE_UNLIKELY,   /* read as the first move, but it could be a title that hides its lack */
    TITLE_FIRST_MOVE, /* whatever the words before it */
};

struct titles {
    int count;
    enum title_kind kinds[TITLES_MOST]; /* in the order of the text */
    bool moves_are_bare;                /* words beside a move are the exception */
};

static inline bool titles_is_in_doubt(enum title_kind kind)
{
    return kind == TITLE_LIKELY || kind == TITLE_UNLIKELY;
}

void titles_learn(struct titles *titles, const struct grammar *grammar,
                  const struct known_lines *known_lines, const struct sample *sample,
                  const struct puzzle *puzzle);

/* Does the line have one move and some words, and is it of no recurring kind? */
bool titles_may_be(const struct grammar *grammar, const struct known_lines *known_lines,
                   struct span line);

/* Does a move go from the peg where the tower starts to one where it may end? */
bool titles_is_whole_way(const struct puzzle *puzzle, int from, int to);

/* Are the symbols around two pegs those of a heading, as in "# A -> C" or "[A -> C]"? */
bool titles_is_heading(struct span before, struct span after);

/* Whether the text around a match makes it stand out: words, or the marks of a heading. */
bool titles_is_set_apart(struct span before, struct span after);
