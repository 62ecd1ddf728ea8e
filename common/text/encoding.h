#pragma once

#include <stddef.h>

/* Names the likeliest encoding of the start of a text, as decoder_new() takes it. */
const char *encoding_detect(const char *bytes, size_t length);
