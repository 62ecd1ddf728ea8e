/*
 * An entry is a flat folder, LANGUAGE-KEY. It has one empty file whose name holds a checksum of the
 * other files' names, sizes and times. That file is made last, so the checksum never fits an entry
 * that is half made, half deleted or changed. Readers take no lock.
 */
#include "program/cache_entry.h"

#include <dirent.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdlib.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <time.h>
#include <unistd.h>

#include "base/memory.h"
#include "base/text.h"
#include "languages/regexp.h"
#include "system/io.h"
#include "system/paths.h"

#define FAILED_MARK ".failed"

/* The database may be on the same disk, and needs the room more. */
enum { LEAST_FREE_BYTES = 1 << 30, RETRY_SECONDS = 3600, MARK_SIZE = 32 };

/* Under root, the sandbox is started as nobody, who must reach the files. */
enum { FOLDER_MODE = 0755, FILE_MODE = 0444 };

/* Whoever else could write there could change what submissions are compiled with. */
static bool is_safe(const char *directory)
{
    struct stat status;
    return stat(directory, &status) == 0 && status.st_uid == geteuid() && !(status.st_mode & 022);
}

bool cache_entry_init(struct cache_entry *entry, const char *language, uint64_t key)
{
    *entry = (struct cache_entry){.root = paths_cache(), .lock = -1};
    if (!entry->root)
        return false;
    entry->language = language;
    entry->path = memory_printf("%s/%s-%016" PRIx64, entry->root, language, key);
    return true;
}

void cache_entry_deinit(struct cache_entry *entry)
{
    if (entry->lock >= 0)
        close(entry->lock);
    free(entry->root);
    free(entry->path);
}

uint64_t cache_entry_digest_file(int directory, const char *name)
{
    struct stat status = {0};
    fstatat(directory, name, &status, 0);
    int64_t facts[] = {status.st_size, status.st_ctim.tv_sec, status.st_ctim.tv_nsec};
    return text_digest(text_digest(TEXT_DIGEST_START, name, strlen(name)), (const char *)facts,
                       sizeof facts);
}

/* The digest is a sum, since files are listed in any order. */
static const char *name_checksum(uint64_t sum, char name[MARK_SIZE])
{
    return text_format(name, MARK_SIZE, ".checksum-%" PRIx64, sum);
}

bool cache_entry_is_whole(const struct cache_entry *entry)
{
    DIR *folder = is_safe(entry->root) ? opendir(entry->path) : NULL;
    if (!folder)
        return false;
    uint64_t sum = 0;
    for (const struct dirent *file; (file = readdir(folder));)
        if (file->d_name[0] != '.')
            sum += cache_entry_digest_file(dirfd(folder), file->d_name);
    char checksum[MARK_SIZE];
    bool is_whole = faccessat(dirfd(folder), name_checksum(sum, checksum), F_OK, 0) == 0;
    closedir(folder);
    return is_whole;
}

static bool write_file(DIR *folder, const char *name, const char *bytes, size_t size)
{
    int fd = openat(dirfd(folder), name, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, FILE_MODE);
    if (fd < 0)
        return false;
    bool written =
        fchmod(fd, FILE_MODE) == 0 && io_write_all(fd, bytes, size) && (!size || fsync(fd) == 0);
    return close(fd) == 0 && written;
}

static void empty(DIR *folder)
{
    rewinddir(folder);
    for (const struct dirent *file; (file = readdir(folder));)
        unlinkat(dirfd(folder), file->d_name, 0);
}

/* True if it is new. */
static bool make_folder(const char *path)
{
    return mkdir(path, FOLDER_MODE) == 0 && chmod(path, FOLDER_MODE) == 0;
}

static bool has_room(const struct cache_entry *entry)
{
    struct statvfs disk;
    return access(entry->path, W_OK) == 0 && statvfs(entry->path, &disk) == 0 &&
           (uint64_t)disk.f_bavail * disk.f_frsize >= LEAST_FREE_BYTES;
}

static bool was_wanted_before(const struct cache_entry *entry)
{
    bool is_new = make_folder(entry->path);
    DIR *folder = opendir(entry->path);
    if (!folder)
        return false;
    char ours[MARK_SIZE];
    text_format(ours, sizeof ours, ".wanted-by-%d", getpid());
    if (is_new)
        write_file(folder, ours, "", 0);
    bool wanted = !is_new && faccessat(dirfd(folder), ours, F_OK, 0) != 0;
    closedir(folder);
    return wanted;
}

static bool failed_lately(const struct cache_entry *entry)
{
    struct stat status;
    char *mark = memory_printf("%s/" FAILED_MARK, entry->path);
    bool failed = stat(mark, &status) == 0 && time(NULL) - status.st_mtime < RETRY_SECONDS;
    free(mark);
    return failed;
}

bool cache_entry_claim(struct cache_entry *entry, bool at_once)
{
    struct error unused;
    paths_make_parents(entry->root, geteuid() ? 0700 : FOLDER_MODE, &unused);
    make_folder(entry->root);
    if (!is_safe(entry->root) || !(was_wanted_before(entry) || at_once) || !has_room(entry))
        return false;
    entry->lock = open(entry->root, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    return entry->lock >= 0 && flock(entry->lock, LOCK_EX | LOCK_NB) == 0 &&
           !failed_lately(entry) && !cache_entry_is_whole(entry);
}

static bool is_of_language(const char *name, const char *language)
{
    return text_skip_prefix(&name, language) && regexp_find("^-[0-9a-f]{16}$", name) == 0;
}

static void delete_folder(const char *path)
{
    DIR *folder = opendir(path);
    if (!folder)
        return;
    empty(folder);
    closedir(folder);
    rmdir(path);
}

static void delete_others(const struct cache_entry *entry)
{
    DIR *root = opendir(entry->root);
    if (!root)
        return;
    for (const struct dirent *other; (other = readdir(root));) {
        char *path = memory_printf("%s/%s", entry->root, other->d_name);
        if (is_of_language(other->d_name, entry->language) && strcmp(path, entry->path) != 0)
            delete_folder(path);
        free(path);
    }
    closedir(root);
}

/* Each file joins the checksum as it is written, so it is noticed if one is deleted meanwhile. */
static bool write_files(DIR *folder, struct buffer *files)
{
    uint64_t sum = 0;
    char *at = buffer_string(files), *end = at + files->length;
    while (at < end) {
        const char *digits = strsep(&at, " "), *name = strsep(&at, "\n");
        uint64_t size;
        if (!at || !text_to_number(digits, (uint64_t)(end - at), &size) || strchr(name, '/') ||
            !write_file(folder, name, at, size))
            return false;
        sum += cache_entry_digest_file(dirfd(folder), name);
        at += size;
    }
    char checksum[MARK_SIZE];
    return files->length > 0 && write_file(folder, name_checksum(sum, checksum), "", 0);
}

void cache_entry_fill(const struct cache_entry *entry, struct buffer *files)
{
    delete_others(entry);
    DIR *folder = opendir(entry->path);
    if (!folder)
        return;
    empty(folder);
    if (!files || !write_files(folder, files)) {
        empty(folder);
        write_file(folder, FAILED_MARK, "", 0);
    }
    closedir(folder);
}
