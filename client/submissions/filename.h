#pragma once

#include <stdbool.h>
#include <stddef.h>

/* A new string of UTF-8 from a path in an archive, which may have Windows' slashes or start with
 * "./". */
char *filename_decode_member(const char *path);

/* The first part of a path that a system or a tool left there, such as __MACOSX; or NULL. */
const char *filename_find_clutter(const char *path);

/* True if the path is absolute, or has a "..". */
bool filename_leads_outside(const char *path);

bool filename_is_archive(const char *path);

/* What follows the last slash. */
const char *filename_base(const char *path);

/* Where the extension starts, which is at the end if there is none. ".tar.gz" counts as one. */
const char *filename_extension(const char *path);

/* The length of what precedes the last part. Slashes at the end belong to that part. */
size_t filename_parent_length(const char *path);

/* The length of the folders, within the first `length` bytes of `path`, that also hold `other`. */
size_t filename_shared_folder(const char *path, size_t length, const char *other);
