#pragma once

#include "puzzle/move_log.h"
#include "wire/value.h"

/* Puzzles and reports as they are sent, stored and printed. Each encoder gives a new reference. */

/* {pegs, from, to, allow} */
json_t *codec_encode_puzzle(const struct puzzle *puzzle);
json_t *codec_encode_report(const struct report *report);

/* {disk, from, to}, with pegs as letters */
json_t *codec_encode_move(struct move move);

/* {skipped, position, moves, refused}: moves as people type them, and the illegal one after. */
json_t *codec_encode_excerpt(const struct move_log *log, const struct report *report);

/* [{code, message}] */
json_t *codec_encode_review(const struct review *review);

/* Adds the entries of such a list whose codes we know. What was stored by 1.0.0 has none: NULL. */
void codec_decode_review(const json_t *entries, struct review *review);

/* {code, message} */
json_t *codec_encode_error(const struct error *error);

/* Reads the puzzle and position of an encoded report. False if it has none. */
bool codec_decode_puzzle(const json_t *report, struct puzzle *puzzle);
bool codec_decode_board(const json_t *report, struct puzzle *puzzle, struct board *position);

/* Read the `excerpt` of a test's report. False if it has none, or no illegal move. */
bool codec_decode_excerpt(const json_t *report, struct excerpt *excerpt);
bool codec_decode_refused(const json_t *report, struct move *move);

/* The `verdict` field of anything that has one. */
enum verdict codec_decode_verdict(const json_t *report);
