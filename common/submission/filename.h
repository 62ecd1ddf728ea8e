#pragma once

#include <stdbool.h>
#include <stddef.h>

#include "base/error.h"

/* Among a teacher's files, those in this folder are helpers. They run as if it were not there. */
#define FILENAME_HELPERS "hanoi-helpers/"

/* Those in this one are the programs of `expect-from`, which no student's program may see. */
#define FILENAME_EXPECTED "hanoi-expected/"

/* The folder in there for the program that `expect-from` calls `name`. The caller frees it. */
char *filename_expect_from_folder(const char *name);

/* A file in a submission has a relative path that stays inside it, and is safe to print. */
bool filename_check(const char *name, struct error *error);

/* True if the path is absolute, or has a "..". */
bool filename_leads_outside(const char *path);

bool filename_is_archive(const char *path);

/* Whether its extension is that of a program's text, or of a header. */
bool filename_is_source(const char *path);

/* Fails, for two files of which one's name is the other's folder. */
bool filename_refuse_clash(const char *name, const char *other, struct error *error);

/* What follows the last slash. */
const char *filename_base(const char *path);

/* Where the extension starts, which is at the end if there is none. ".tar.gz" counts as one. */
const char *filename_extension(const char *path);

/* The length of what precedes the last part. Slashes at the end belong to that part. */
size_t filename_parent_length(const char *path);

/* The deepest folder that holds some files: the first `length` bytes of each one's path. */
struct shared_folder {
    const char *path; /* the first file's; NULL before there is one */
    size_t length;
};

/* Narrows it to hold one more file. The first path must outlive it. */
void filename_share_folder(struct shared_folder *folder, const char *path);
