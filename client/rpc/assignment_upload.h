#pragma once

#include "base/buffer.h"
#include "rpc/upload.h"

/* An assignment's file, and the teacher's files that it names. */
struct assignment_upload {
    const char *path;
    struct buffer text;
    struct upload with;
};

/* Only the daemon checks all of the text, since times are in its zone. Deinit either way. */
bool assignment_upload_init(struct assignment_upload *source, const char *path,
                            struct error *error);
void assignment_upload_deinit(struct assignment_upload *source);

/* Reads one, uploads the teacher's files, and returns new params: {text, file, with}. */
json_t *assignment_upload_send(struct invocation *invocation, const char *path);
