#pragma once

#include <jansson.h>

#include "base/buffer.h"

/* One report: of a transcript, or of one test of a program. */

/* The verdict with its place, and the message. Also takes a result, or {path, error}. */
void report_html_add_verdict(struct buffer *out, const json_t *judged);

/* "3 disks, A to C", as text. */
void report_html_add_puzzle(struct buffer *out, const json_t *report);

/* The board and the moves, the figures, how the text was read, and a test's input and stderr. */
void report_html_add_evidence(struct buffer *out, const json_t *report);
