#pragma once

#include <jansson.h>
#include <stdint.h>

#include "base/buffer.h"

enum { JSON_LINES_MAX_MIB = 16 }; /* of one line */

/* The code for a line that cannot be judged. */
#define ERROR_BAD_ROW "bad-row"

/* Splits a stream into lines, and parses each as an object. Set the first two and zero the rest. */
struct json_lines {
    /* Hears each line that is not blank: a borrowed object, or else NULL and the reason. */
    void (*on_row)(void *context, uint64_t line, const json_t *row, const struct error *error);
    void *context;

    struct buffer line; /* at most a byte more than the limit */
    uint64_t lines;
    uint64_t rows;
    bool is_one_value; /* the text is one value over many lines, so no more are read */
};

void json_lines_deinit(struct json_lines *lines);

/* Takes UTF-8, which may end anywhere. */
void json_lines_feed(struct json_lines *lines, const char *text, size_t length);

/* Takes a last line that has no end. */
void json_lines_finish(struct json_lines *lines);

/* Feeds a whole file and finishes. A NULL encoding is UTF-8, or UTF-16 after its mark. */
bool json_lines_read(struct json_lines *lines, int fd, const char *encoding, struct error *error);
