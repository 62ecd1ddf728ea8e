#include "store/store.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/memory.h"
#include "base/text.h"
#include "store/sql.h"

enum { LOG_PAGES_DUE = 4096, LOG_PAGES_OVERDUE = 4 * LOG_PAGES_DUE };

enum { PAGE_BYTES = 4096 }; /* SQLite's default */

static int on_logged(void *context, sqlite3 *db, const char *name, int pages)
{
    (void)db;
    (void)name;
    struct store *store = context;
    store->log_pages = pages;
    return SQLITE_OK;
}

static bool run(struct store *store, const char *script)
{
    if (sqlite3_exec(store->db, script, NULL, NULL, NULL) != SQLITE_OK)
        sql_fail(store);
    return !store->failed;
}

static bool open_log(struct store *store, const char *path, struct error *error)
{
    /* SQLite takes no locks on the log, so a second descriptor cannot drop any. */
    char *log_path = memory_printf("%s-wal", path);
    store->log_fd = open(log_path, O_RDONLY | O_CLOEXEC);
    bool opened = store->log_fd >= 0 || error_from_errno(error, "cannot open %s", log_path);
    free(log_path);
    return opened;
}

static off_t size_of(const char *path, const char *suffix)
{
    struct stat status;
    char *whole = memory_printf("%s%s", path, suffix);
    off_t size = stat(whole, &status) == 0 ? status.st_size : 0;
    free(whole);
    return size;
}

/*
 * SQLite would fill a last page up with zeros, and delete a log that has lost its file. A journal
 * is there only while the file is first made, and SQLite undoes a torn write from it.
 */
static bool is_cut_short(const char *path)
{
    off_t size = size_of(path, "");
    if (size_of(path, "-wal") > 0)
        return size <= 1;
    return size % PAGE_BYTES != 0 && size_of(path, "-journal") == 0;
}

static bool set_up(struct store *store, const char *path, struct error *error)
{
    if (path[0] && is_cut_short(path))
        return error_set(error, "storage",
                         "the database is damaged: part of the file is missing; it was left "
                         "untouched");
    sqlite3_config(SQLITE_CONFIG_MEMSTATUS, 0); /* its counting takes a lock for each allocation */
    int flags = SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE | SQLITE_OPEN_NOMUTEX;
    if (sqlite3_open_v2(path, &store->db, flags, NULL) != SQLITE_OK)
        return error_set(error, "storage", "cannot be opened: %s",
                         strerror(sqlite3_system_errno(store->db)));

    /* Until the file is known to be ours and sound, not even closing it may write to it. */
    sqlite3_db_config(store->db, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 1, NULL);
    run(store, "PRAGMA locking_mode = EXCLUSIVE");
    if (!schema_check(store, error))
        return false;
    sqlite3_wal_hook(store->db, on_logged, store);
    run(store, "PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL; PRAGMA foreign_keys = ON;"
               "PRAGMA journal_size_limit = 67108864; PRAGMA secure_delete = FAST");
    if (!schema_migrate(store, error))
        return false;
    sqlite3_db_config(store->db, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 0, NULL);
    return !path[0] || open_log(store, path, error);
}

struct store *store_open(const char *directory, struct error *error)
{
    struct store *store = memory_new(1, sizeof *store);
    store->log_fd = -1;
    store->has_dropped_moves = true;
    store->parsed = json_object();
    char *path = directory ? memory_printf("%s/hanoi.db", directory) : memory_string("", 0);
    if (!set_up(store, path, error)) {
        error_prefix(error, "%s", directory ? path : "the temporary database");
        store_close(store);
        store = NULL;
    }
    free(path);
    return store;
}

void store_close(struct store *store)
{
    for (size_t i = 0; i < LENGTH_OF(store->cache); i++)
        sqlite3_finalize(store->cache[i].statement);
    sqlite3_close(store->db);
    if (store->log_fd >= 0)
        close(store->log_fd);
    json_decref(store->parsed);
    free(store);
}

bool store_has_changes(const struct store *store)
{
    return store->writing;
}

bool store_has_failed(const struct store *store)
{
    return store->failed;
}

void store_fail_damaged(struct store *store, const char *what)
{
    if (store->failed)
        return;
    if (!store->damaged)
        text_format(store->damage, sizeof store->damage, "%s", what);
    error_set(&store->failure, "storage",
              "the database is damaged (%s), and must be restored from a backup", what);
    store->failed = store->damaged = true;
    sqlite3_db_config(store->db, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 1, NULL);
}

bool store_is_damaged(const struct store *store)
{
    return store->damaged;
}

static void checkpoint(struct store *store)
{
    if (!store->damaged && sqlite3_wal_checkpoint_v2(store->db, NULL, SQLITE_CHECKPOINT_PASSIVE,
                                                     NULL, NULL) == SQLITE_OK)
        store->log_pages = store->sync_failure = 0;
}

bool store_commit(struct store *store, struct error *error)
{
    if (store->writing)
        sql_integer(store, "COMMIT", NULL);
    store->writing = false;
    if (!store->failed)
        return true;
    *error = store->failure;
    store->failed = false;
    json_object_clear(store->parsed);
    store->has_dropped_moves = true;
    bool full =
        sqlite3_errcode(store->db) == SQLITE_FULL || sqlite3_errcode(store->db) == SQLITE_IOERR;
    if (!sqlite3_get_autocommit(store->db))
        sqlite3_exec(store->db, "ROLLBACK", NULL, NULL, NULL);
    /* An emptied log is written again from its start, which needs no new space. */
    if (full || store->sync_failure)
        checkpoint(store);
    return false;
}

int store_sync(const struct store *store)
{
    return store->log_fd < 0 || fdatasync(store->log_fd) == 0 ? 0 : errno;
}

/*
 * The kernel may give up on what it failed to write and report success the next time, which leaves
 * a hole in the log. So only a checkpoint, which writes it all again, ends the failure.
 */
void store_note_sync(struct store *store, int failure)
{
    if (failure)
        store->sync_failure = failure;
    else if (store->sync_failure && !store->writing)
        checkpoint(store);
}

bool store_checkpoint_is_due(const struct store *store)
{
    /* A snapshot that is being made can be given up at any moment, and that uses the store. */
    return store->log_pages >= LOG_PAGES_DUE && !store->being_copied;
}

bool store_checkpoint_is_overdue(const struct store *store)
{
    return store->log_pages >= LOG_PAGES_OVERDUE;
}

void store_checkpoint(struct store *store)
{
    checkpoint(store);
    /* The first commit to an emptied log syncs its header, so that commit is made here too. */
    if (store->log_pages == 0)
        schema_touch(store);
}
