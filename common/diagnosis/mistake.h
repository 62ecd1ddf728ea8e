#pragma once

#include "puzzle/report.h"

/* Every mistake that a diagnosis can name. mistake.c has the code and the sentence of each. */
enum mistake {
    MISTAKE_NONE,
    MISTAKE_FIRST_CALL,
    MISTAKE_SECOND_CALL,
    MISTAKE_BOTH_CALLS,
    MISTAKE_NO_FIRST_CALL,
    MISTAKE_NO_SECOND_CALL,
    MISTAKE_EVERY_MOVE_PEGS,
    MISTAKE_MIDDLE_MOVE_PEGS,
    MISTAKE_BASE_CASE_PEGS,
    MISTAKE_BASE_CASE_SILENT,
    MISTAKE_BASE_CASE_GOES_ON,
    MISTAKE_ONE_DISK_OFF,
    MISTAKE_TWO_DISKS_DOWN,
    MISTAKE_STARTING_PEGS,
    MISTAKE_WRONG_PEG,
    MISTAKE_MOVE_MISPLACED,
    MISTAKE_MOVE_TWICE,
    MISTAKE_SAME_PEGS,
    MISTAKE_ONE_CALL,
    MISTAKE_ENDLESS,
    MISTAKE_SAME_SIZE,
    MISTAKE_PARITY,
    MISTAKE_WRONG_WAY,
    MISTAKE_EMPTY_SOLVER,
    MISTAKE_OTHER_PUZZLE,
    MISTAKE_COUNT_ONLY,
    MISTAKE_SHOWS_NO_MOVES,
    MISTAKE_CRASH,
    MISTAKE_DOES_NOT_COMPILE,
    MISTAKE_WARNING,
    MISTAKE_FIXED_SIZE,
    MISTAKE_ASKS_FOR_MORE,
    MISTAKE_STARTS_AGAIN,
    MISTAKE_ASKS_WITHOUT_END,
    MISTAKE_NO_MAIN,
    MISTAKE_ONLY_DEFINES,
    MISTAKE_NO_FUNCTION,
    MISTAKE_IGNORES_PEGS,
    MISTAKE_COUNT,
};

/* What scripts know it by. Mistakes of one kind share a code. */
const char *mistake_code(enum mistake mistake);

/* Writes its sentence. `words` has one for each {} there, and may be NULL if there is none. */
void mistake_describe(enum mistake mistake, const char *const *words,
                      char message[REPORT_TEXT_SIZE]);

/* Makes it the report's diagnosis, with no line yet. */
void mistake_report(enum mistake mistake, const char *const *words, struct report *report);
