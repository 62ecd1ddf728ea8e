#pragma once

#include "sessions/session.h"

/*
 * The sessions in use, cached in front of the store. However many requests change a session in
 * one turn of the loop, its row is written once. A session pointer lasts until the turn ends.
 */
struct session_cache;

struct session_cache *session_cache_new(struct store *store, struct accounts *accounts);
void session_cache_free(struct session_cache *cache);

/* NULL if there is none. */
struct session *session_cache_find(struct session_cache *cache, uint32_t owner, const char *name);

/* The name must be free. NULL makes one up. */
struct session *session_cache_create(struct session_cache *cache, uint32_t owner, const char *name,
                                     const struct puzzle *puzzle, const struct search *search);

/* Makes a new session that of a lab's puzzle. It goes on from the start's hints and undos. */
void session_cache_join_lab(struct session_cache *cache, struct session *session,
                            const struct lab_start *start);

/* After a finish or a post. `session`, which may be NULL, learns of it now; others when found. */
void session_cache_note_lab_change(struct session_cache *cache, struct session *session);

void session_cache_remove(struct session_cache *cache, struct session *session);

/* Raises the revision, and has the row written before the turn's replies go out. */
void session_cache_mark_changed(struct session_cache *cache, struct session *session);

/* Writes the changed rows, so that the store can be committed or queried. */
void session_cache_flush(struct session_cache *cache);

/* Between turns: drops the least recently used sessions beyond `keep`. */
void session_cache_trim(struct session_cache *cache, size_t keep);
