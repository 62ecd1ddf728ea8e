#pragma once

#include "base/buffer.h"

enum { ENCODING_SIZE = 40 };

/* Turns chunks of some encoding into UTF-8. With HANOI_NO_ICONV, only UTF-8 and UTF-16. */
struct decoder;

/* NULL, with ERROR_USAGE, if the encoding is unknown. */
struct decoder *decoder_new(const char *encoding, struct error *error);
void decoder_free(struct decoder *decoder);

/*
 * Decodes a chunk, which may end anywhere, and updates `length`. What is invalid becomes U+FFFD,
 * except in UTF-8, which is returned as it is. The result is valid until the next call.
 */
const char *decoder_convert(struct decoder *decoder, const char *bytes, size_t *length);
