#pragma once

#include <stdint.h>

#include "base/buffer.h"
#include "host/executor.h"
#include "store/store.h"

/*
 * A consistent copy of the database, made a slice at a time between turns. SQLite carries later
 * commits into it, so it shows the moment at which it is finished. One may exist at a time.
 */
struct snapshot;

struct snapshot *snapshot_new(struct store *store, const char *directory, struct error *error);

/* The file is gone at once. The slow part of that is left to a task. */
void snapshot_free(struct snapshot *snapshot, const struct executor *executor);

/* Removes what a killed daemon left. */
void snapshot_remove_leftover(const char *directory);

/* Copies a slice. Call it outside a transaction. */
void snapshot_step(struct snapshot *snapshot);
bool snapshot_is_finished(const struct snapshot *snapshot);

/* Appends up to `length` bytes of the finished copy. False if it could not be made or read. */
bool snapshot_read(struct snapshot *snapshot, uint64_t offset, size_t length, struct buffer *out,
                   struct error *error);
