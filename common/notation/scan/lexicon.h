#pragma once

/* The lists of words_by_language.h, each with the words of every language. */

extern const char lexicon_from[];       /* stands before the source */
extern const char lexicon_from_after[]; /* stands after the source */
extern const char lexicon_to[];         /* stands between source and target */
extern const char lexicon_right_arrows[];
extern const char lexicon_left_arrows[];
extern const char lexicon_disk[];     /* one disk */
extern const char lexicon_number[];   /* may stand between "disk" and its number */
extern const char lexicon_step[];     /* marks a counter, and never a disk */
extern const char lexicon_endings[];  /* glued to a number or label, and varying with it */
extern const char lexicon_numerals[]; /* English only: in order, from 1 */
extern const char lexicon_prompt[];
extern const char lexicon_summary[];    /* speaks of a whole tower or a call, not of one move */
extern const char lexicon_banner[];     /* greets the user, or offers a choice */
extern const char lexicon_title[];      /* names the puzzle, its goal or its end */
extern const char lexicon_disks[];      /* several disks. These are summaries and not moves, too */
extern const char lexicon_not_moves[];  /* what a number counts, if not moves */
extern const char lexicon_moves[];      /* several moves. The totals have these too */
extern const char lexicon_answer[];     /* names the answer of a reply */
extern const char lexicon_correction[]; /* takes back a draft */
extern const char lexicon_check[];      /* introduces a check or an explanation of an answer */
extern const char lexicon_part[];       /* heads one part of an answer */
extern const char lexicon_total[];
extern const char lexicon_poles[];      /* what a drawing shows where a peg has no disk */
extern const char lexicon_nothing[];    /* what a program prints for a missing value */
extern const char lexicon_source_key[]; /* labels the source, besides FROM and START */
extern const char lexicon_target_key[]; /* labels the target, besides TO and GOAL */
extern const char lexicon_pop[];        /* takes a disk off a stack */
extern const char lexicon_push[];       /* puts a disk on a stack */
extern const char lexicon_move[];       /* a verb whose object is the disk */
extern const char lexicon_ordinal[];    /* makes "the third disk" of "3 disk" */
extern const char lexicon_of[];         /* joins "disk" to a word such as "size" */
extern const char lexicon_measure[];    /* stands before a number that is no disk */
extern const char lexicon_unit[];       /* stands after such a number */
extern const char lexicon_no_number[];  /* besides NOTHING, what is printed for a disk by mistake */

/* Three names that go together. A word may be in several lists. */
struct lexicon_trio {
    const char *words[3];
    const char *weak[3]; /* these name a peg only where the text shows that they do */
};

extern const struct lexicon_trio lexicon_roles;  /* start, spare, goal */
extern const struct lexicon_trio lexicon_places; /* left, middle, right */
