#pragma once

#include <stddef.h>

#include "base/error.h"

/*
 * How every command writes a file. It replaces only an empty file or one of the same kind, so
 * `--junit *.py` cannot destroy a program. The bytes go to a draft beside the file, which takes its
 * place once it is whole. A symbolic link stays, and the file that it names is replaced. The new
 * file has the old one's owner and permissions. A pipe or a terminal is simply written to.
 */

struct output_file_kind {
    const char *noun; /* ends the sentence "FILE is not ..." */

    /*
     * Whether a file is of this kind, by its first 4 KiB, which have a NUL after them. Without
     * this function, the file must be new.
     */
    bool (*recognise)(const char *start, size_t length);

    bool secret; /* for the writer alone, whoever could read the old file */
    bool executable;
};

/* The kind for a file that the caller has just read and understood, and now writes back. */
extern const struct output_file_kind output_file_edited;

/* Refuses a file of another kind as writing would, so that a command can say so before it works. */
bool output_file_check(const char *path, const struct output_file_kind *kind, struct error *error);

bool output_file_write(const char *path, const struct output_file_kind *kind, const void *bytes,
                       size_t length, struct error *error);

/* The same in parts. Deinit in any case: it removes a draft that was not committed. */
struct output_file {
    const char *path;
    char *target, *draft; /* NULL when writing straight to `path` */
    int fd;
    bool must_sync;
};

bool output_file_init(struct output_file *file, const char *path,
                      const struct output_file_kind *kind, struct error *error);
bool output_file_append(struct output_file *file, const void *bytes, size_t length,
                        struct error *error);
bool output_file_commit(struct output_file *file, struct error *error);
void output_file_deinit(struct output_file *file);

/* For a command that fills a folder: it must be missing or empty. */
bool output_file_check_folder(const char *folder, struct error *error);

/* Writes FOLDER/NAME, which must be new, and makes the folders that lead to it. */
bool output_file_add(const char *folder, const char *name, bool executable, const void *bytes,
                     size_t length, struct error *error);
