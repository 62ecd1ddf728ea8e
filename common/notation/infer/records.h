#pragma once

#include "notation/infer/shape.h"
#include "notation/scan/sample.h"

/* A sample as tokens, and the ways to cut it into records that may each be a move. */
struct records {
    const struct sample *sample;
    const struct names *names;
    struct token *tokens;
    size_t token_count;
    size_t *line_starts; /* the first token of each line, and then the end */
};

/* Each way writes to an array with room for `token_count` records, and returns how many. */

void records_init(struct records *records, const struct sample *sample, const struct names *names);
void records_deinit(struct records *records);

/* A record for each line, without the decoration at its ends. A move may take two lines. */
size_t records_by_line(const struct records *records, struct record *out);

/* The start of each line, if most lines go on to list the disks on each peg. */
size_t records_before_state(const struct records *records, struct record *out);

/* The longest stretch that repeats every `period` tokens, whatever the lines. */
size_t records_by_period(const struct records *records, int period, struct record *out);

/* Every two neighbouring pegs on a line, or after keys on two lines, with the text between. */
size_t records_by_link(const struct records *records, struct record *out);

/* Grows links with one skeleton both ways while nearly all agree, and drops those that do not. */
size_t records_widen(const struct records *records, struct record *links, size_t count);

/* The record without a prompt at its start. */
struct record records_drop_prompt(struct record record);

/* Brings records with one skeleton together, in the order of the text. */
void records_sort(struct record *list, size_t count);

/* How many records at the start of a sorted list share a skeleton. */
size_t records_group_size(const struct record *list, size_t count);

/* From its first token to whatever follows its last. */
struct span records_text(const struct record *record);
