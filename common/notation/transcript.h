#pragma once

#include "notation/explanation.h"
#include "notation/setup.h"

/* Judges a solver's output as it streams by, in constant memory. */
struct transcript;

/*
 * Learns the reading of a text from its start; `whole` says that there is no more. NULL if it
 * shows no moves, or if the options are wrong. It serves any puzzle with the same pegs.
 */
struct reading *reading_learn(const struct puzzle *puzzle, const struct reader_options *options,
                              const char *bytes, size_t length, bool whole);
void reading_free(struct reading *reading);

/* Does it start with a line, such as "Xyz: A -> C", that may be a title or the first move? */
bool reading_doubts_title(const struct reading *reading);

/* Ends that doubt, for a caller who has seen more of the program's texts. */
void reading_settle_title(struct reading *reading, bool is_title);

/*
 * NULL, with ERROR_USAGE, if the options are wrong. The option strings need not outlive the call.
 */
struct transcript *transcript_new(const struct transcript_setup *setup, struct error *error);
void transcript_free(struct transcript *transcript);

/* Returns false once no further text can matter. */
bool transcript_feed(struct transcript *transcript, const char *bytes, size_t length);

/*
 * Says that the writer waits for an answer: the listener hears the moves of all complete lines.
 * A reading settled so early may still be refined, but never so as to change a move that was
 * heard; the text is ambiguous instead. The moves of a reply are heard only at its end.
 * Returns as transcript_feed() does.
 */
bool transcript_flush(struct transcript *transcript);

/* True if the pegs of the moves being heard are a guess. Valid from the listener's first call. */
bool transcript_is_guessing(const struct transcript *transcript);

/* Ends the text. Call it once. */
void transcript_finish(struct transcript *transcript, struct report *report);

/* Where the judged text starts: at line 1, or at the answer of a reply. */
uint64_t transcript_first_line(const struct transcript *transcript);

/* Copies one of its first lines, decoded and safe to print. False past the last. */
bool transcript_line(const struct transcript *transcript, uint64_t line, char *out, size_t size);

/* Says which rules chose the reading, and which judged the text besides moves. */
void transcript_explain(const struct transcript *transcript, struct explanation *explanation);
