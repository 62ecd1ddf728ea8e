#pragma once

#include "base/buffer.h"

/* What is around every page's content: the policy, the stylesheet and the script. */

void document_begin(struct buffer *out, const char *title);

/* Ends the page, writes it, and frees the buffer. */
bool document_finish(struct buffer *out, const char *path, struct error *error);
