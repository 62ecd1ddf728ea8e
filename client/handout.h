#pragma once

#include "base/buffer.h"
#include "bundle.h"

/* An assignment's file, and the teacher's files that it names. */
struct handout {
    const char *path;
    struct buffer text;
    struct bundle with;
};

/* Only the daemon checks all of the text, since times are in its zone. Deinit either way. */
bool handout_init(struct handout *handout, const char *path, struct error *error);
void handout_deinit(struct handout *handout);

/* Reads one, uploads the teacher's files, and returns new params: {text, file, with}. */
json_t *handout_upload(struct invocation *invocation, const char *path);
