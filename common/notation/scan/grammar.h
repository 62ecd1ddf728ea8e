#pragma once

#include "notation/notation.h"
#include "notation/scan/naming.h"
#include "notation/scan/pattern.h"
#include "notation/scan/sample.h"

/* The wordings of a notation, with the names of the pegs: all that it takes to find a move. */
struct grammar {
    int count;
    struct pattern patterns[NOTATION_WORDINGS];
    struct names names;
    bool spans_lines;
    bool has_lettered_disks; /* "disk a" and "disk b" are wordings, so those are names */
};

/* Leaves the names alone. */
void grammar_compile(struct grammar *grammar, const struct notation *notation);

/* The wording with the longest match at the very start of `text`, or NULL. */
const struct pattern *grammar_match(const struct grammar *grammar, struct span text,
                                    struct match *match);

/* The first match anywhere in `text` that names real pegs and cuts no word, or NULL. */
const struct pattern *grammar_find(const struct grammar *grammar, struct span text,
                                   struct match *match);

/* As pattern_nearly_matches(), for any wording that is distinct enough. */
bool grammar_nearly_matches(const struct grammar *grammar, struct span text, bool open_end);

/* Does the line hold moves, and nothing else but symbols or what {text} allows? */
bool grammar_fills(const struct grammar *grammar, struct span line);

/* Roughly counts the moves of a sample that have known pegs, and how often each peg is named. */
size_t grammar_count(const struct grammar *grammar, const struct sample *sample,
                     struct usage *usage);
