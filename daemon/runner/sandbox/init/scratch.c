#include "sandbox/init/scratch.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <fts.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/sendfile.h>
#include <sys/stat.h>
#include <unistd.h>

#include "sandbox/init_protocol.h"

static const struct dirent *next_entry(DIR *directory)
{
    const struct dirent *entry = readdir(directory);
    while (entry && (strcmp(entry->d_name, ".") == 0 || strcmp(entry->d_name, "..") == 0))
        entry = readdir(directory);
    return entry;
}

static DIR *open_directory(int parent, const char *name)
{
    int fd = openat(parent, name, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
    return fd < 0 ? NULL : fdopendir(fd);
}

/* False for a directory that holds something, which is then at least ours to enter. */
static bool remove_entry(int parent, const char *name)
{
    if (unlinkat(parent, name, 0) == 0 || errno == ENOENT)
        return true;
    return errno == EISDIR && fchmodat(parent, name, 0700, 0) == 0 &&
           unlinkat(parent, name, AT_REMOVEDIR) == 0;
}

static bool move_to_top(int parent, const char *name, int top, unsigned long *serial)
{
    char unused[32];
    do
        snprintf(unused, sizeof unused, "%lu", (*serial)++);
    while (faccessat(top, unused, F_OK, AT_SYMLINK_NOFOLLOW) == 0);
    return renameat(parent, name, top, unused) == 0;
}

/* Moving subdirectories up in place of descending makes a tree of any depth cost the same. */
static bool flatten(int top, const char *name, unsigned long *serial)
{
    DIR *directory = open_directory(top, name);
    if (!directory)
        return false;
    bool done = true;
    for (const struct dirent *entry; done && (entry = next_entry(directory));)
        done = remove_entry(dirfd(directory), entry->d_name) ||
               (errno == ENOTEMPTY && move_to_top(dirfd(directory), entry->d_name, top, serial));
    closedir(directory);
    return done;
}

static bool empty_directory(const char *path)
{
    DIR *top = chmod(path, 0700) == 0 ? open_directory(AT_FDCWD, path) : NULL;
    if (!top)
        return false;
    unsigned long serial = 0;
    bool done = true;
    for (bool found = true; done && found; rewinddir(top)) {
        found = false;
        for (const struct dirent *entry; done && (entry = next_entry(top)); found = true)
            done = remove_entry(dirfd(top), entry->d_name) ||
                   (errno == ENOTEMPTY && flatten(dirfd(top), entry->d_name, &serial));
    }
    closedir(top);
    return done;
}

bool scratch_init(struct scratch *scratch, bool confined, int archive)
{
    *scratch = (struct scratch){.archive = archive};
    if (!confined) {
        const char *base = getenv("TMPDIR");
        char pattern[sizeof scratch->root];
        snprintf(pattern, sizeof pattern, "%s/hanoi-job-XXXXXX",
                 base && base[0] == '/' ? base : "/tmp");
        if (!mkdtemp(pattern))
            return false;
        memcpy(scratch->root, pattern, sizeof pattern);
    }
    snprintf(scratch->work, sizeof scratch->work, "%s" SANDBOX_WORK, scratch->root);
    snprintf(scratch->temporary, sizeof scratch->temporary, "%s" SANDBOX_TEMPORARY, scratch->root);
    if (!confined && (mkdir(scratch->work, 0700) < 0 || mkdir(scratch->temporary, 0700) < 0))
        return false;
    return chdir(scratch->work) == 0;
}

void scratch_deinit(struct scratch *scratch)
{
    if (scratch->root[0] && empty_directory(scratch->root))
        rmdir(scratch->root);
}

static bool copy_bytes(int to, int from, uint64_t size)
{
    while (size > 0) {
        ssize_t copied = sendfile(to, from, NULL, size);
        if (copied <= 0)
            return false;
        size -= (uint64_t)copied;
    }
    return true;
}

/* Reads as far as the next file's bytes. At the end of the archive, errno is 0. */
static bool next_file(int archive, struct archive_entry *file, char name[PATH_MAX])
{
    errno = 0;
    if (read(archive, file, sizeof *file) != sizeof *file)
        return false;
    errno = ENAMETOOLONG;
    if (file->name_length >= PATH_MAX ||
        read(archive, name, file->name_length) != (ssize_t)file->name_length)
        return false;
    name[file->name_length] = '\0';
    return true;
}

static bool skip_file(int archive, const struct archive_entry *file)
{
    return lseek(archive, (off_t)file->size, SEEK_CUR) >= 0;
}

static int create_file(char *name, mode_t mode)
{
    enum { FLAGS = O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC };
    int fd = open(name, FLAGS, mode);
    if (fd >= 0)
        return fd;
    for (char *slash = strchr(name, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        mkdir(name, 0700);
        *slash = '/';
    }
    return open(name, FLAGS, mode);
}

static bool unpack_file(int archive, const struct archive_entry *file, char *name)
{
    int fd = create_file(name, file->executable ? 0700 : 0600);
    if (fd < 0)
        return false;
    bool copied = copy_bytes(fd, archive, file->size);
    return close(fd) == 0 && copied;
}

bool scratch_reset(const struct scratch *scratch, bool compiling)
{
    int archive = scratch->archive;
    if (!empty_directory(scratch->work) || !empty_directory(scratch->temporary) ||
        lseek(archive, 0, SEEK_SET) < 0)
        return false;
    char name[PATH_MAX];
    for (struct archive_entry file; next_file(archive, &file, name);) {
        bool is_wanted = compiling || !file.compile_only;
        if (!(is_wanted ? unpack_file(archive, &file, name) : skip_file(archive, &file)))
            return false;
    }
    return errno == 0;
}

static bool add_file(int archive, const struct archive_entry *file, const char *name, int from)
{
    return write(archive, file, sizeof *file) == sizeof *file &&
           write(archive, name, file->name_length) == (ssize_t)file->name_length &&
           copy_bytes(archive, from, file->size);
}

/* Removes them from `work`, so that they are not packed as ordinary files too. */
static bool keep_compile_only(int archive, int old)
{
    if (lseek(old, 0, SEEK_SET) < 0)
        return false;
    char name[PATH_MAX];
    for (struct archive_entry file; next_file(old, &file, name);) {
        bool is_kept = file.compile_only && unlink(name) == 0;
        if (!(is_kept ? add_file(archive, &file, name, old) : skip_file(old, &file)))
            return false;
    }
    return errno == 0;
}

static bool pack_file(int archive, const FTSENT *entry)
{
    struct archive_entry file = {
        .executable = entry->fts_statp->st_mode & S_IXUSR,
        .name_length = entry->fts_pathlen,
        .size = (uint64_t)entry->fts_statp->st_size,
    };
    int fd = open(entry->fts_path, O_RDONLY | O_NOFOLLOW | O_CLOEXEC);
    if (fd < 0)
        return false;
    bool packed = add_file(archive, &file, entry->fts_path, fd);
    close(fd);
    return packed;
}

bool scratch_keep(struct scratch *scratch)
{
    /* Held in a descriptor, since our own memory would count towards that of each child. */
    int old = scratch->archive;
    scratch->archive = memfd_create("archive", MFD_CLOEXEC);
    bool packed = scratch->archive >= 0 && keep_compile_only(scratch->archive, old);
    close(old);
    char here[] = ".";
    FTS *tree = fts_open((char *[]){here, NULL}, FTS_PHYSICAL | FTS_NOCHDIR, NULL);
    if (!tree)
        return false;
    for (const FTSENT *entry; packed && (entry = fts_read(tree));)
        packed = entry->fts_info != FTS_F || pack_file(scratch->archive, entry);
    fts_close(tree);
    return packed;
}
