#include "store/upload_rows.h"

#include "store/sql.h"
#include "wire/protocol.h"
#include "wire/value.h"

/* Each piece is charged for its row too, so that a flood of empty ones is not free. */
enum { PIECE_OVERHEAD = 64 };

enum { PIECES_PER_PAGE = 4 };

int64_t upload_rows_insert(struct store *store, uint32_t owner, int64_t holder)
{
    return sql_insert(store, "INSERT INTO uploads (owner, holder) VALUES (?, ?)",
                      VALUES(INTEGER(owner), INTEGER(holder)));
}

json_t *upload_rows_find_held(struct store *store, int64_t id, int64_t holder, const char *name)
{
    return sql_row(
        store,
        "SELECT bytes, files, EXISTS (SELECT 1 FROM pieces WHERE upload = ?1 AND name = ?3)"
        " AS \"has_name?\" FROM uploads WHERE id = ?1 AND holder = ?2",
        VALUES(INTEGER(id), INTEGER(holder), TEXT(name)));
}

void upload_rows_append(struct store *store, int64_t id, const struct upload_piece *piece)
{
    sql_write(
        store,
        "UPDATE uploads SET bytes = bytes + ?3, charge = charge + ?3 + length(?2) + ?4,"
        " files = files + NOT EXISTS (SELECT 1 FROM pieces WHERE upload = ?1 AND name = ?2)"
        " WHERE id = ?1",
        VALUES(INTEGER(id), TEXT(piece->name), INTEGER(piece->length), INTEGER(PIECE_OVERHEAD)));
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

static void end_file(json_t *files, struct buffer *data)
{
    if (json_array_size(files) > 0)
        json_object_set_new(json_array_get(files, json_array_size(files) - 1), "data",
                            value_bytes(data->data, data->length));
    data->length = 0;
}

json_t *upload_rows_files(struct store *store, int64_t id)
{
    json_t *files = json_array(), *file = NULL;
    struct buffer data = {0};
    sqlite3_stmt *piece = sql_query(
        store, "SELECT name, executable, data FROM pieces WHERE upload = ? ORDER BY name, id",
        VALUES(INTEGER(id)));
    while (sql_next(store, piece)) {
        const char *name = (const char *)sqlite3_column_text(piece, 0);
        if (name && (!file || !value_is(file, "name", name))) {
            end_file(files, &data);
            file = json_pack("{ss sb}", "name", name, "executable", sqlite3_column_int(piece, 1));
            json_array_append_new(files, file);
        }
        const void *bytes = sqlite3_column_blob(piece, 2);
        buffer_append(&data, bytes, (size_t)sqlite3_column_bytes(piece, 2));
    }
    end_file(files, &data);
    buffer_deinit(&data);
    return files;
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
                    "SELECT id, name, executable AS \"executable?\", data FROM pieces WHERE id IN"
                    " (SELECT id FROM pieces WHERE upload = ? AND +id > ? ORDER BY +id LIMIT ?)"
                    " ORDER BY id",
                    VALUES(INTEGER(id), INTEGER(after_piece), INTEGER(PIECES_PER_PAGE)));
}

/* An archive and its unpacked folder need not agree on what is executable. */
static json_t *read_contents(struct store *store, int64_t id)
{
    json_t *files = upload_rows_files(store, id), *file;
    size_t i;
    json_array_foreach (files, i, file)
        json_object_del(file, "executable");
    return files;
}

bool upload_rows_are_equal(struct store *store, int64_t one, int64_t other)
{
    if (sql_integer(store, "SELECT min(bytes) < max(bytes) FROM uploads WHERE id IN (?, ?)",
                    VALUES(INTEGER(one), INTEGER(other))))
        return false;
    json_auto_t *ones = read_contents(store, one);
    json_auto_t *others = read_contents(store, other);
    return json_equal(ones, others);
}

void upload_rows_keep(struct store *store, int64_t id)
{
    sql_write(store, "UPDATE uploads SET holder = NULL WHERE id = ?", VALUES(INTEGER(id)));
}

uint64_t upload_rows_bytes(struct store *store, uint32_t owner, bool kept)
{
    return (uint64_t)sql_integer(
        store, "SELECT sum(charge) FROM uploads WHERE owner = ? AND (holder IS NULL) = ?",
        VALUES(INTEGER(owner), INTEGER(kept)));
}

void upload_rows_release(struct store *store, int64_t holder)
{
    sql_write(store, "DELETE FROM uploads WHERE holder = ?", VALUES(INTEGER(holder)));
}
