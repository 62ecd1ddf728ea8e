#pragma once

#include "puzzle/distance.h"
#include "puzzle/review.h"
#include "puzzle/rules.h"
#include "puzzle/verdict.h"

enum { REPORT_TEXT_SIZE = 512, REPORT_MAX_NOTES = 8 };

/* A notation must never be cut, because it can be given back. */
enum { REPORT_NOTATION_SIZE = 4096 };

/*
 * The one result of judging, whatever the moves came from. Zero, NULL and "" mean that a field
 * does not apply. Codes are string constants. All text is safe to print (see text_clean()).
 */
struct report {
    enum verdict verdict;
    struct puzzle puzzle;
    struct board position; /* the last legal one */
    uint64_t moves;
    struct distance optimum;
    struct distance remaining;
    uint64_t first_wasted;

    const char *reason;
    int rule;
    char message[REPORT_TEXT_SIZE];
    uint64_t at_move;
    uint64_t at_line;
    struct move refused; /* when the verdict is illegal */

    char expected[REPORT_TEXT_SIZE]; /* where a value is asked for */
    char found[REPORT_TEXT_SIZE];

    struct labels labels; /* what the text calls the pegs */
    char notation[REPORT_NOTATION_SIZE];
    uint64_t ignored_lines;
    char ignored_sample[REPORT_TEXT_SIZE];
    bool disks_inferred;

    const char *diagnosis_code;
    char diagnosis_message[REPORT_TEXT_SIZE];
    char diagnosis_file[REPORT_TEXT_SIZE]; /* of the student's source, as it was handed in */
    int diagnosis_line;

    int note_count;
    char notes[REPORT_MAX_NOTES][REPORT_TEXT_SIZE];
    struct review review;
};

bool report_has_reason(const struct report *report, const char *reason);

/* The fault is in the total, the format or the number of cases, and not in how moves are found. */
bool report_is_about_format(const struct report *report);

/* Adds a sentence, unless the notes are full. */
void report_add_note(struct report *report, const char *format, ...) PRINTF_LIKE(2);

/* Adds a note that puts the verdict in doubt, and so also belongs in the review. */
void report_add_doubt(struct report *report, enum review_code code, const char *format, ...)
    PRINTF_LIKE(3);

/* Replaces the verdict, and forgets the rule and place of the old one. `reason` may be NULL. */
void report_overrule(struct report *report, enum verdict verdict, const char *reason,
                     const char *format, ...) PRINTF_LIKE(4);
