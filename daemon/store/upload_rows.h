#pragma once

#include <jansson.h>
#include <stdint.h>

#include "store/store.h"
#include "submission/size_limits.h"

/*
 * An upload is a set of files, stored in pieces. It goes when the connection
 * that holds it does, unless it has been kept.
 */

struct upload_piece {
    const char *name;
    bool executable;
    const char *data;
    size_t length;
};

struct upload_size {
    size_t files;
    size_t bytes;
};

/* How far an upload has been read. All zeros is its start. */
struct upload_cursor {
    char name[LIMIT_FILE_NAME_BYTES + 1];
    int64_t piece;
};

typedef void upload_visitor(void *context, const struct upload_piece *piece, bool starts_file);

int64_t upload_rows_insert(struct store *store, uint32_t owner, int64_t holder);

bool upload_rows_is_held(struct store *store, int64_t id, int64_t holder);

/* What the upload would hold with one more piece. 0 is an upload without files. */
struct upload_size upload_rows_size_with(struct store *store, int64_t id,
                                         const struct upload_piece *piece);

/* {name} of a file that makes one name both a file and a folder, as "a" and "a/b" do; or NULL. */
json_t *upload_rows_find_clash(struct store *store, int64_t id, const char *name);

/* A piece with a name that is already there goes on the end of that file. */
void upload_rows_append(struct store *store, int64_t id, const struct upload_piece *piece);

/* Visits the next few pieces, file by file in order of name. False at the end. */
bool upload_rows_read_next(struct store *store, int64_t id, struct upload_cursor *cursor,
                           upload_visitor *visit, void *context);

/* For a reply: the files' names alone. */
json_t *upload_rows_names(struct store *store, int64_t id);

/* For a reply: the next few pieces as [{id, name, executable, data}]; none at the end. */
json_t *upload_rows_pieces(struct store *store, int64_t id, int64_t after_piece);

/* Whether they hold the same names and bytes. 0 is an upload without files. */
bool upload_rows_are_equal(struct store *store, int64_t one, int64_t other);

/* From now on it outlasts its connection, and cannot change. */
void upload_rows_keep(struct store *store, int64_t id);

/* What a user's uploads take up: those that are held, or those that are kept. */
uint64_t upload_rows_bytes(struct store *store, uint32_t owner, bool kept);

/* Drops one of a connection's uploads. False if none was left. */
bool upload_rows_release_one(struct store *store, int64_t holder);
