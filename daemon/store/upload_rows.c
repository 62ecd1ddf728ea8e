#include "store/upload_rows.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "store/sql.h"
#include "wire/protocol.h"

/* Each piece is charged for its row too, so that a flood of empty ones is not free. */
enum { PIECE_OVERHEAD = 64 };

enum { PIECES_PER_PAGE = 4, PIECES_PER_READ = 4, SMALL_PIECE_BYTES = 16 << 10 };

int64_t upload_rows_insert(struct store *store, uint32_t owner, int64_t holder)
{
    return sql_insert(store, "INSERT INTO uploads (owner, holder) VALUES (?, ?)",
                      VALUES(INTEGER(owner), INTEGER(holder)));
}

bool upload_rows_is_held(struct store *store, int64_t id, int64_t holder)
{
    return sql_integer(store, "SELECT 1 FROM uploads WHERE id = ? AND holder = ?",
                       VALUES(INTEGER(id), INTEGER(holder)));
}

struct upload_size upload_rows_size_with(struct store *store, int64_t id,
                                         const struct upload_piece *piece)
{
    struct upload_size size = {.files = 1, .bytes = piece->length};
    sqlite3_stmt *row = sql_query(
        store,
        "SELECT files - EXISTS (SELECT 1 FROM pieces WHERE upload = ?1 AND name = ?2), bytes"
        " FROM uploads WHERE id = ?1",
        VALUES(INTEGER(id), TEXT(piece->name)));
    while (sql_next(store, row)) {
        size.files += (size_t)sqlite3_column_int64(row, 0);
        size.bytes += (size_t)sqlite3_column_int64(row, 1);
    }
    return size;
}

json_t *upload_rows_find_clash(struct store *store, int64_t id, const char *name)
{
    /* '0' is the character after '/'. */
    json_t *clash = sql_row(store,
                            "SELECT name FROM pieces WHERE upload = ?1"
                            " AND name > ?2 || '/' AND name < ?2 || '0' LIMIT 1",
                            VALUES(INTEGER(id), TEXT(name)));
    for (const char *slash = name; !clash && (slash = strchr(slash, '/')); slash++) {
        char *folder = memory_string(name, (size_t)(slash - name));
        clash = sql_row(store, "SELECT name FROM pieces WHERE upload = ? AND name = ? LIMIT 1",
                        VALUES(INTEGER(id), TEXT(folder)));
        free(folder);
    }
    return clash;
}

/* Small pieces are joined, so that an upload has few rows however it was sent. */
static bool extend_last_piece(struct store *store, int64_t id, const struct upload_piece *piece)
{
    return piece->length < SMALL_PIECE_BYTES &&
           sql_write(store,
                     "UPDATE pieces SET data = CAST(data || ? AS BLOB) WHERE length(data) < ?"
                     " AND id = (SELECT max(id) FROM pieces WHERE upload = ? AND name = ?)",
                     VALUES(BLOB(piece->data, piece->length), INTEGER(SMALL_PIECE_BYTES),
                            INTEGER(id), TEXT(piece->name))) > 0;
}

void upload_rows_append(struct store *store, int64_t id, const struct upload_piece *piece)
{
    sql_write(
        store,
        "UPDATE uploads SET bytes = bytes + ?3, charge = charge + ?3 + length(?2) + ?4,"
        " files = files + NOT EXISTS (SELECT 1 FROM pieces WHERE upload = ?1 AND name = ?2)"
        " WHERE id = ?1",
        VALUES(INTEGER(id), TEXT(piece->name), INTEGER(piece->length), INTEGER(PIECE_OVERHEAD)));
    sql_write(store,
              "INSERT INTO digests (upload, name, digest) VALUES (?1, ?2, digest(NULL, x''))"
              " ON CONFLICT (upload, name) DO NOTHING",
              VALUES(INTEGER(id), TEXT(piece->name)));
    sql_write(store, "UPDATE digests SET digest = digest(digest, ?) WHERE upload = ? AND name = ?",
              VALUES(BLOB(piece->data, piece->length), INTEGER(id), TEXT(piece->name)));
    if (extend_last_piece(store, id, piece))
        return;
    /* Cut so that a few of them always fit in a reply. */
    size_t done = 0;
    do {
        size_t left = piece->length - done,
               part = left < LIMIT_PAGE_BYTES ? left : LIMIT_PAGE_BYTES;
        sql_write(store, "INSERT INTO pieces (upload, name, executable, data) VALUES (?, ?, ?, ?)",
                  VALUES(INTEGER(id), TEXT(piece->name), INTEGER(piece->executable),
                         BLOB(piece->data + done, part)));
        done += part;
    } while (done < piece->length);
}

bool upload_rows_read_next(struct store *store, int64_t id, struct upload_cursor *cursor,
                           upload_visitor *visit, void *context)
{
    struct upload_cursor start = *cursor;
    sqlite3_stmt *row = sql_query(
        store,
        "SELECT id, name, executable, data FROM pieces WHERE upload = ? AND (name, id) > (?, ?)"
        " ORDER BY name, id LIMIT ?",
        VALUES(INTEGER(id), TEXT(start.name), INTEGER(start.piece), INTEGER(PIECES_PER_READ)));
    while (sql_next(store, row)) {
        struct upload_piece piece = {.name = sql_column_text(store, row, 1),
                                     .executable = sqlite3_column_int(row, 2),
                                     .data = sqlite3_column_blob(row, 3)};
        piece.length = (size_t)sqlite3_column_bytes(row, 3);
        if (!piece.name || strlen(piece.name) >= sizeof cursor->name) {
            store_fail_damaged(store, "a stored file has no proper name");
            continue;
        }
        visit(context, &piece, strcmp(piece.name, cursor->name) != 0);
        memcpy(cursor->name, piece.name, strlen(piece.name) + 1);
        cursor->piece = sqlite3_column_int64(row, 0);
    }
    return cursor->piece != start.piece;
}

json_t *upload_rows_names(struct store *store, int64_t id)
{
    json_t *names = json_array();
    sqlite3_stmt *row =
        sql_query(store, "SELECT DISTINCT name FROM pieces WHERE upload = ? ORDER BY name",
                  VALUES(INTEGER(id)));
    while (sql_next(store, row))
        json_array_append_new(names, json_string((const char *)sqlite3_column_text(row, 0)));
    return names;
}

json_t *upload_rows_pieces(struct store *store, int64_t id, int64_t after_piece)
{
    return sql_rows(store,
                    "SELECT id, name, executable AS \"executable?\", data FROM pieces"
                    " INDEXED BY pieces_in_order WHERE upload = ? AND id > ? ORDER BY id LIMIT ?",
                    VALUES(INTEGER(id), INTEGER(after_piece), INTEGER(PIECES_PER_PAGE)));
}

/* An archive and its unpacked folder need not agree on what is executable. */
bool upload_rows_are_equal(struct store *store, int64_t one, int64_t other)
{
    return one == other ||
           !sql_integer(store,
                        "SELECT 1 FROM digests a WHERE upload IN (?1, ?2) AND NOT EXISTS"
                        " (SELECT 1 FROM digests WHERE upload = ?1 + ?2 - a.upload"
                        " AND name = a.name AND digest = a.digest) LIMIT 1",
                        VALUES(INTEGER(one), INTEGER(other)));
}

void upload_rows_keep(struct store *store, int64_t id)
{
    sql_write(store, "UPDATE uploads SET holder = NULL WHERE id = ?", VALUES(INTEGER(id)));
}

uint64_t upload_rows_bytes(struct store *store, uint32_t owner, bool kept)
{
    return (uint64_t)sql_integer(store, "SELECT bytes FROM usage WHERE owner = ? AND kind = ?",
                                 VALUES(INTEGER(owner), TEXT(kept ? "kept" : "held")));
}

bool upload_rows_release_one(struct store *store, int64_t holder)
{
    return sql_write(store,
                     "DELETE FROM uploads WHERE id = (SELECT id FROM uploads WHERE holder = ?)",
                     VALUES(INTEGER(holder))) > 0;
}
