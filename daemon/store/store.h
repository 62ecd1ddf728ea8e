#pragma once

#include "base/error.h"

/*
 * The one SQLite file. The first write of a turn opens a transaction, and store_commit() ends it.
 * No other call reports an error: a failure spoils the transaction, later calls do nothing and
 * find nothing, and the commit says what went wrong.
 */
struct store;

/* NULL for `directory` gives a database that vanishes on closing. */
struct store *store_open(const char *directory, struct error *error);
void store_close(struct store *store);

bool store_has_changes(const struct store *store);
bool store_has_failed(const struct store *store);

/* What was read makes no sense. Writing could spread the harm, so all later changes fail too. */
void store_fail_damaged(struct store *store, const char *what);
bool store_is_damaged(const struct store *store);

/* Writes without waiting for the disk: enough to survive our own death, not the machine's. */
bool store_commit(struct store *store, struct error *error);

/* Waits until all commits are on disk, and returns 0 or an errno. Safe on another thread. */
int store_sync(const struct store *store);

/* Takes what store_sync() returned. After a failure, changes fail until the disk is well again. */
void store_note_sync(struct store *store, int failure);

/* A checkpoint empties the write-ahead log. It is quick only when the log has just been synced. */
bool store_checkpoint_is_due(const struct store *store);
bool store_checkpoint_is_overdue(const struct store *store);

/* Between turns. It may run on another thread, while nothing else uses the store. */
void store_checkpoint(struct store *store);
