/* A language model's reply: prose, plans and drafts, and one block of moves that is its answer. */
#pragma once

#include "notation/reply/blocks.h"
#include "notation/setup.h"
#include "puzzle/report.h"

/* Finds the answer in a stream of bytes, and sends its text to a sink. */
struct reply;

struct reply *reply_new(const struct reader_settings *settings, int pegs, const char *encoding,
                        struct answer_sink sink);
void reply_free(struct reply *reply);
void reply_feed(struct reply *reply, const char *bytes, size_t length);
void reply_finish(struct reply *reply, struct reply_outline *outline);

/* A quick look, so that a program's plain output need not be outlined. */
bool reply_may_be_marked(const char *bytes, size_t length);

/* Adds to the report on an answer what was passed over. `is_chosen` says that --last was given. */
void reply_report(const struct reply_outline *outline, bool is_chosen, struct report *report);

/* For a text that was judged whole, and failed: a plan or a draft is no illegal move. */
void reply_check_for_drafts(const struct reply_outline *outline, struct report *report);
