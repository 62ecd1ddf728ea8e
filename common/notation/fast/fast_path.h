#pragma once

#include "notation/read/matcher.h"

/* Feeds a matcher, but plays by itself the lines and blocks of lines that it has seen before. */
struct fast_path;

/* The matcher is borrowed. */
struct fast_path *fast_path_new(struct matcher *matcher, bool without_block_match);
void fast_path_free(struct fast_path *path);

/* All text enters here, as UTF-8, in chunks that may end anywhere. */
void fast_path_feed(struct fast_path *path, const char *at, size_t length);

/* Plays the text that was held back in the hope of a whole block. */
void fast_path_flush(struct fast_path *path);
