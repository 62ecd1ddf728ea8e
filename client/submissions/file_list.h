#pragma once

#include <stdio.h>

#include "submissions/unpacker.h"

/* What a folder, a file or an archive holds, without clutter. Files are listed now, read later. */

struct file_list_item {
    char *name; /* relative; a folder's ends in a slash */
    mode_t mode;
    uint64_t size;
    struct error *fault; /* why it cannot be part of a submission, or NULL */
    bool done;           /* it need not be kept for later */

    char *path;      /* on disk */
    size_t position; /* in an archive */
    bool spooled;
    size_t spool_offset;
};

/* All zeros is empty. Deinit it whether or not listing succeeds. */
struct file_list {
    struct file_list_item *items;
    size_t count;
    size_t capacity;

    const char *archive; /* its path or name; NULL for files on disk */
    const struct buffer *bytes;
    struct unpacker *unpacker;
    size_t next_position;
    size_t next_item;
    FILE *spool;
    size_t spool_bytes;
};

/*
 * A budget bounds the work of listing, and so what a bomb can cost. Each entry takes
 * FILE_LIST_ENTRY_COST from it, and so does every byte that must be unpacked on the way.
 */
enum {
    FILE_LIST_ENTRY_COST = 4096,
    FILE_LIST_SUBMISSION_BUDGET = 256 << 20,
    FILE_LIST_CLASS_BUDGET = 1 << 30,
};

bool file_list_spend(uint64_t *budget, uint64_t cost, struct error *error);

/* Lists a file under its own name, or what a folder holds: after its name if `named`. */
bool file_list_from_path(struct file_list *list, const char *path, bool named, uint64_t *budget,
                         struct error *error);

/* Lists the archive in `bytes`, or at `path` if they are NULL. Both must outlive the list. */
bool file_list_from_archive(struct file_list *list, const char *path, const struct buffer *bytes,
                            uint64_t *budget, struct error *error);

void file_list_deinit(struct file_list *list);

/* Fills an empty buffer with a file, unless it is too large for a submission. */
bool file_list_read(struct file_list *list, struct file_list_item *item, struct buffer *out,
                    struct error *error);

/* Closes whatever reading has opened. It is opened again if need be. */
void file_list_close(struct file_list *list);
