#pragma once

#include "session.h"

/*
 * The sessions in use, cached in front of the store. However many requests change a session in
 * one turn of the loop, its row is written once. A session pointer lasts until the turn ends.
 */
struct sessions;

struct sessions *sessions_new(struct store *store, struct accounts *accounts);
void sessions_free(struct sessions *sessions);

/* NULL if there is none. */
struct session *sessions_find(struct sessions *sessions, uint32_t owner, const char *name);

/* The name must be free. NULL makes one up. */
struct session *sessions_create(struct sessions *sessions, uint32_t owner, const char *name,
                                const struct puzzle *puzzle, const struct search *search);

void sessions_remove(struct sessions *sessions, struct session *session);

/* Raises the revision, and has the row written before the turn's replies go out. */
void sessions_mark_changed(struct sessions *sessions, struct session *session);

/* Writes the changed rows, so that the store can be committed or queried. */
void sessions_flush(struct sessions *sessions);

/* Between turns: drops the least recently used sessions beyond `keep`. */
void sessions_trim(struct sessions *sessions, size_t keep);
