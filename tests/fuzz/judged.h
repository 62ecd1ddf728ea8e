#pragma once

#include "fuzz.h"
#include "notation/transcript.h"

/* Insists that the puzzle is a valid one. */
struct referee judged_referee(struct puzzle_spec spec);

/*
 * Judges a text that comes `chunk` bytes at a time, and returns the encoded report; or NULL if the
 * options are refused. Insists that it is printable.
 */
json_t *judged_text(const struct transcript_setup *setup, struct input text, size_t chunk);

/* Insists that two reports are equal, and shows them if they are not. */
void judged_compare(const json_t *first, const json_t *second);
