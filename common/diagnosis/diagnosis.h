#pragma once

#include "diagnosis/mistake.h"
#include "puzzle/move_log.h"

/* How far to read on after an illegal move; 0 where no diagnosis is possible. */
uint64_t diagnosis_moves_wanted(const struct puzzle *puzzle);

/*
 * Sets the report's diagnosis if the logged moves are exactly what one small mistake in the
 * standard recursion prints, or if the tower ended on the wrong peg. `whole` says that the
 * log holds every move that was printed.
 */
void diagnosis_add(struct report *report, const struct move_log *log, bool whole);

/*
 * For a program, whose sizes can be compared: a mistake is named only if it explains every one of
 * `count` whole outputs. Otherwise the report is left as it is, and MISTAKE_NONE returned.
 */
struct diagnosis_evidence {
    const struct puzzle *puzzle;
    const struct move *moves;
    size_t count;
};
enum mistake diagnosis_of_program(const struct diagnosis_evidence *outputs, size_t count,
                                  struct report *report);
