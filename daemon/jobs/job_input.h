#pragma once

#include "base/buffer.h"
#include "host/config.h"
#include "store/job_rows.h"
#include "store/upload_rows.h"

/* What a runner gets on stdin. Its files can be 32 MiB, so it is made a slice at a time. */
struct job_input {
    struct buffer bytes;
    int64_t uploads[2]; /* the submission's files, then the teacher's */
    size_t done;        /* how many of them are whole */
    struct upload_cursor cursor;
    size_t count_at; /* where the bytes have the number of this upload's files */
    size_t size_at;  /* and the size of the last file */
};

/* Adds to `outputs` what an upload's programs printed for a request. False if any is missing. */
bool job_input_find_expected(struct store *store, int64_t upload, const json_t *request,
                             json_t *outputs);

void job_input_init(struct job_input *input, struct store *store, const struct job_row *job,
                    const struct config *config);
void job_input_deinit(struct job_input *input);

/* Adds about a MiB. True once the bytes are whole. */
bool job_input_fill(struct job_input *input, struct store *store);
