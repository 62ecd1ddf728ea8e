#include "store/snapshot.h"

#include <fcntl.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/memory.h"
#include "store/sql.h"

#define SNAPSHOT_PATH "%s/snapshot.db"

enum { PAGES_PER_STEP = 256 };

struct snapshot {
    struct store *store;
    char *path;
    sqlite3 *db;
    sqlite3_backup *backup; /* NULL once it has ended */
    int fd;                 /* the removed file, while it is being freed */
    int status;             /* SQLITE_DONE if that was well */
};

void snapshot_remove_leftover(const char *directory)
{
    char *path = memory_printf(SNAPSHOT_PATH, directory);
    unlink(path);
    free(path);
}

static void end_copying(struct snapshot *snapshot)
{
    sqlite3_backup_finish(snapshot->backup);
    sqlite3_close(snapshot->db);
    snapshot->backup = NULL;
    snapshot->db = NULL;
    snapshot->store->being_copied = false;
}

static void release(void *context)
{
    struct snapshot *snapshot = context;
    free(snapshot->path);
    free(snapshot);
}

struct snapshot *snapshot_new(struct store *store, const char *directory, struct error *error)
{
    struct snapshot *snapshot = memory_new(1, sizeof *snapshot);
    snapshot->store = store;
    store->being_copied = true;
    snapshot->path = memory_printf(SNAPSHOT_PATH, directory);
    if (sqlite3_open(snapshot->path, &snapshot->db) == SQLITE_OK &&
        sqlite3_exec(snapshot->db, "PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF", NULL,
                     NULL, NULL) == SQLITE_OK)
        snapshot->backup = sqlite3_backup_init(snapshot->db, "main", store->db, "main");
    if (snapshot->backup)
        return snapshot;
    error_set(error, "storage", "cannot make a copy: %s", sqlite3_errmsg(snapshot->db));
    end_copying(snapshot);
    unlink(snapshot->path);
    release(snapshot);
    return NULL;
}

static void close_copy(void *context)
{
    const struct snapshot *snapshot = context;
    if (snapshot->fd >= 0)
        close(snapshot->fd);
}

void snapshot_free(struct snapshot *snapshot, const struct executor *executor)
{
    /* A file's pages are dropped when it is last closed, and for a large one that is slow. */
    end_copying(snapshot);
    snapshot->fd = open(snapshot->path, O_RDONLY | O_CLOEXEC);
    unlink(snapshot->path);
    executor->start_task(executor->context,
                         (struct task){.run = close_copy, .finish = release, .context = snapshot});
}

void snapshot_step(struct snapshot *snapshot)
{
    snapshot->status = sqlite3_backup_step(snapshot->backup, PAGES_PER_STEP);
    if (snapshot->status != SQLITE_OK)
        end_copying(snapshot);
}

bool snapshot_is_finished(const struct snapshot *snapshot)
{
    return !snapshot->backup;
}

bool snapshot_read(struct snapshot *snapshot, uint64_t offset, size_t length, struct buffer *out,
                   struct error *error)
{
    if (snapshot->status != SQLITE_DONE)
        return error_set(error, "storage", "cannot make a copy: %s",
                         sqlite3_errstr(snapshot->status));
    int fd = open(snapshot->path, O_RDONLY | O_CLOEXEC);
    ssize_t got = fd < 0 ? -1 : pread(fd, buffer_reserve(out, length), length, (off_t)offset);
    if (got < 0)
        error_from_errno(error, "cannot read the copy");
    else
        out->length += (size_t)got;
    if (fd >= 0)
        close(fd);
    return got >= 0;
}
