#pragma once

#include <stdint.h>
#include <sys/types.h>

#include "base/buffer.h"

/* Reads an archive's members in order, into memory: nothing is ever unpacked onto the disk. */
struct unpacker;

struct unpacker_member {
    const char *name; /* in any encoding; NULL at the end. Valid until the next member */
    mode_t mode;      /* a hard link counts as S_IFLNK */
    uint64_t size;    /* as the archive claims */
    bool encrypted;
    bool costs_to_skip; /* the next member is only found by unpacking this one */
};

/* Reads `bytes`, which must outlive it, or the file at `path` if they are NULL. */
struct unpacker *unpacker_new(const char *path, const struct buffer *bytes, struct error *error);
void unpacker_free(struct unpacker *unpacker);

/* After either of these has failed, the unpacker can only be freed. */
bool unpacker_next(struct unpacker *unpacker, struct unpacker_member *member, struct error *error);

/* Stops once it has more than `most` bytes, which is for the caller to refuse. */
bool unpacker_read(struct unpacker *unpacker, struct buffer *out, size_t most, struct error *error);
