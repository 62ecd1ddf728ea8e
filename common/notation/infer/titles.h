/* "Goal: A -> C" looks just like a first move with a prompt glued on, as in "Disks: A -> C". */
#pragma once

#include "notation/infer/known_lines.h"

enum title_words { TITLE_WORDS_UNKNOWN, TITLE_WORDS_PROMPT, TITLE_WORDS_TITLE };

/* What the words before a peg make of it. */
enum title_words titles_read_words(struct span before);

enum { TITLES_MOST = 16 };

/* A bit stands for each of the first lines that titles_may_be(), in the order of the text. */
struct titles {
    unsigned certain;
    unsigned doubted;    /* read as the first move, but it could be a title that hides its lack */
    bool moves_are_bare; /* words beside a move are the exception */
};

void titles_learn(struct titles *titles, const struct grammar *grammar,
                  const struct known_lines *known_lines, const struct sample *sample,
                  const struct puzzle *puzzle);

/* Does the line have one move and some words, and is it of no recurring kind? */
bool titles_may_be(const struct grammar *grammar, const struct known_lines *known_lines,
                   struct span line);

/* Does a move go from the peg where the tower starts to one where it may end? */
bool titles_is_whole_way(const struct puzzle *puzzle, int from, int to);

/* Whether the text around a match makes it stand out: words, or the marks of a heading. */
bool titles_is_set_apart(struct span before, struct span after);
