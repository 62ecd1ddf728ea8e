#pragma once

#include <jansson.h>

#include "base/buffer.h"

/*
 * Appends HTML or XML. The format is markup and every %s is text, escaped for an element or a
 * quoted attribute, so no caller can forget to. Also knows %d, %lld, %zu, and %g for at most two
 * decimals.
 */
void markup_add(struct buffer *out, const char *format, ...) PRINTF_LIKE(2);

/* The class that colours the verdict of a report, result, group or grade. */
const char *markup_tone(const json_t *judged);

/* That verdict, or what stands in its place. */
const char *markup_verdict(const json_t *judged);
void markup_badge(struct buffer *out, const json_t *judged);

/* For a table that page.js sorts and filters: the field above it, and a cell. */
#define MARKUP_FILTER "<input type='search' placeholder='Filter' aria-label='Filter the rows'>"
void markup_number_cell(struct buffer *out, json_int_t number);

/* These add nothing where the text is empty. A fact belongs in a <dl>. */
void markup_fact(struct buffer *out, const char *label, const char *text);
void markup_quote(struct buffer *out, const char *label, const char *text);

/* Why a person should look, if there is a reason. */
void markup_review(struct buffer *out, const json_t *reviewed);

/* The same for a row of a table: only the codes. */
void markup_review_badges(struct buffer *out, const json_t *reviewed);

/* The assignment's description, if it has one. */
void markup_description(struct buffer *out, const json_t *assignment);

/* An array of sentences, less those that the review has. */
void markup_notes(struct buffer *out, const json_t *notes, const json_t *reviewed);
