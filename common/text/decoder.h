#pragma once

#include "text/encoding.h"

/*
 * Turns bytes into text: appends them as UTF-8, without a byte order mark. A NULL encoding is
 * detected. What is invalid is treated as by decoder_convert().
 */
void decoder_read(const char *encoding, const char *bytes, size_t length, struct buffer *text);

/* The same for a stream, a chunk at a time. */
struct decoder;

/* A size of chunk that keeps its buffers small. */
enum { DECODER_CHUNK = 64 * 1024 };

/* NULL, with ERROR_USAGE, if the encoding is unknown. */
struct decoder *decoder_new(const char *encoding, struct error *error);

/* For an encoding that was detected, which iconv may not know. Never NULL. */
struct decoder *decoder_new_or_utf8(const char *encoding);
void decoder_free(struct decoder *decoder);

/*
 * Decodes a chunk, which may end anywhere, and updates `length`. What is invalid becomes U+FFFD,
 * except in UTF-8, which is returned as it is. The result is valid until the next call.
 */
const char *decoder_convert(struct decoder *decoder, const char *bytes, size_t *length);

/* Ends the stream. Some encodings hold back a letter, in case an accent follows it. */
const char *decoder_finish(struct decoder *decoder, size_t *length);
