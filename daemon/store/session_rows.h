#pragma once

#include "base/buffer.h"
#include "puzzle/referee.h"
#include "store/store.h"
#include "wire/protocol.h"

enum { SESSION_TAIL_MOVES = 64 };

/* Enough to go on with a session without reading its history. */
struct session_row {
    int64_t id;
    uint32_t owner;
    char name[LIMIT_NAME_BYTES + 1];
    int64_t created;
    int64_t updated;
    struct referee referee; /* it has a search only while a change is being made */
    unsigned remaining;     /* as the search last said, so that showing a session needs none */
    uint64_t rejected;
    uint64_t undos;
    uint64_t hints;
    uint64_t revision;
    int64_t lab_start; /* see lab_rows.h; 0 outside a lab */
    size_t tail_length;
    uint8_t tail[SESSION_TAIL_MOVES];
};

/* What finds a session. */
struct session_key {
    int64_t id;
    uint32_t owner;
    char name[LIMIT_NAME_BYTES + 1];
};

/* What a user may do with a session. Each level includes those before it. These are stored. */
enum access { ACCESS_NONE = 0, ACCESS_WATCH = 1, ACCESS_PLAY = 2, ACCESS_OWN = 3 };

struct share {
    uint32_t user;
    enum access access;
};

bool session_rows_find(struct store *store, uint32_t owner, const char *name,
                       struct session_row *row);

/* Sets the row's id. */
void session_rows_insert(struct store *store, struct session_row *row);
void session_rows_update(struct store *store, const struct session_row *row);
void session_rows_delete(struct store *store, int64_t id);

int64_t session_rows_last_id(struct store *store);
void session_rows_usage(struct store *store, uint32_t owner, uint64_t *sessions, uint64_t *moves);

/* Stores the row's `lab_start`, and the hints and undos that came with it. */
void session_rows_join_lab(struct store *store, const struct session_row *row);
bool session_rows_find_in_lab(struct store *store, uint32_t owner, int64_t lab_start,
                              struct session_key *key);

/* Makes it count as its owner's newest, until they create or resume another. */
void session_rows_resume(struct store *store, const struct session_row *row);

/* The session that a user created or resumed last. */
bool session_rows_newest(struct store *store, uint32_t owner, struct session_key *key);

/*
 * These fill a page, oldest first, and return how many there are: the sessions that a user owns or
 * shares, or everyone's.
 */
size_t session_rows_list(struct store *store, uint32_t user, int64_t since, int64_t after_id,
                         struct session_key page[LIMIT_PAGE_ROWS]);
size_t session_rows_list_all(struct store *store, int64_t since, int64_t after_id,
                             struct session_key page[LIMIT_PAGE_ROWS]);

/* What users other than its owner may do with a session. */
enum access session_rows_access(struct store *store, int64_t id, uint32_t user);
void session_rows_share(struct store *store, int64_t id, struct share share);
size_t session_rows_shares(struct store *store, int64_t id,
                           struct share shares[LIMIT_SESSION_SHARES]);

/* A session's earlier moves. `skip` is the number of moves that come before. */
void session_rows_add_moves(struct store *store, int64_t id, uint64_t skip, const uint8_t *packed,
                            size_t count);
void session_rows_read_moves(struct store *store, int64_t id, uint64_t skip, size_t count,
                             struct buffer *packed);
void session_rows_keep_moves(struct store *store, int64_t id, uint64_t count);

/* Deletes a slice of the moves that were not kept, which nothing reads. False if none was left. */
bool session_rows_sweep(struct store *store);
