#pragma once

#include "notation/explanation.h"
#include "notation/scan/glyph.h"
#include "puzzle/rules.h"

enum { NAMES_MOST = 16 };

struct name {
    uint32_t folds[LABEL_SIZE];
    int length;
    char text[LABEL_SIZE];
    uint8_t peg; /* MOVE_NO_SUCH_PEG for a word such as "None" */
};

/* What a text calls the pegs: words, numbers, or (in typed moves) both. */
struct names {
    int count;
    struct name words[NAMES_MOST];
    bool glued;      /* the words are single letters, which may be glued to any other word */
    bool alphabet;   /* they are A, B, C, so that D is the fourth peg even where there is none */
    bool is_partial; /* the words are a guess, and more of them stand where pegs do */
    int number_count;
    uint32_t numbers[MAX_PEGS];     /* by peg */
    const struct reader_rule *rule; /* that gave each name its peg; NULL until one has */
};

struct names names_letters(int pegs);
struct names names_numbers(int pegs, uint32_t first);
struct names names_from_labels(const struct labels *labels, int pegs);

/* Adds a word, whose peg is its place in the list, unless it is there or there is no room. */
void names_add(struct names *names, struct span word);

/* The longest word that `text` starts with, or NULL. It may be the start of a longer word. */
const struct name *names_find(const struct names *names, struct span text);

/* The peg with this number, or MOVE_NO_SUCH_PEG. */
uint8_t names_peg_of_number(const struct names *names, uint32_t number);

/* Pegs without a name keep their letter. Returns whether all have one. */
bool names_to_labels(const struct names *names, struct labels *labels, int pegs);

/* Then only the start peg is known, and the others may be mixed up. */
static inline bool names_are_guessed(const struct names *names)
{
    return names->rule && names->rule->evidence == EVIDENCE_GUESSED;
}
