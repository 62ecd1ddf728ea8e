#pragma once

#include <jansson.h>

#include "base/error.h"

/* The files of one submission, within the protocol's limits. All zeros is empty. */
struct file_set {
    json_t *files; /* [{name, data, executable}] */
    size_t bytes;
    json_t *notes; /* sentences on what was left out or assumed; NULL if there are none */
};

void file_set_deinit(struct file_set *set);

/* `name` is relative, and may be in any encoding. */
bool file_set_add_file(struct file_set *set, const char *name, const char *data, size_t length,
                       bool executable, struct error *error);

/* Adds a file under its own name, or what a folder holds apart from version control and caches. */
bool file_set_add_path(struct file_set *set, const char *path, struct error *error);

/*
 * The same for a teacher's, which go into the folder for their `option`: with, helper or
 * expect-from. `name` is the path as that option has it.
 */
bool file_set_add_teacher_path(struct file_set *set, const char *option, const char *name,
                               const char *path, struct error *error);

void file_set_add_note(struct file_set *set, const char *format, ...) PRINTF_LIKE(2);

/* Whether a file has that name, or one of the two would be the other's folder. */
bool file_set_is_taken(const struct file_set *set, const char *name);

/* NULL if no file has that name. */
json_t *file_set_find(const struct file_set *set, const char *name);

/*
 * Moves the files in `folder`, which ends in a slash or is "", up to where that folder is, and out
 * of any folder that wraps them all. Does nothing if two names would then clash.
 */
void file_set_unwrap_folder(struct file_set *set, const char *folder);
