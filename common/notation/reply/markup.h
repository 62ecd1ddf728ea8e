#pragma once

#include "notation/reply/blocks.h"

/*
 * Cuts a reply into lines, and follows its tags, fences and lists in brackets. The other text goes
 * to blocks.h. The sink gets each block that may be the last.
 */
struct markup;

struct markup *markup_new(const struct names *labels, struct answer_sink sink);
void markup_free(struct markup *markup);

/* UTF-8, in chunks that may end anywhere. */
void markup_feed(struct markup *markup, const char *text, size_t length);
void markup_finish(struct markup *markup, struct reply_outline *outline);
