#pragma once

#include <jansson.h>

#include "base/buffer.h"

/* The files of one submission, on their way to becoming a program. */

struct bundle_file {
    char *name;
    struct buffer data;
    bool executable;
    bool from_teacher;
    bool is_text;         /* and made plain by code_normalize() */
    const json_t *recipe; /* NULL unless it is source code, or a program that is ready to run */
    bool included;        /* by another file, so it is not compiled on its own */
    bool chosen;          /* as one of {sources} */
    bool dropped;

    /* What bundle_study() found, for a file with a recipe. */
    bool has_entry;
    char *code;       /* see code_mask() */
    char *references; /* text in which the names of the files that it uses appear */
    json_t *names;    /* by which other files refer to it */
    char *namespace;  /* or NULL */
};

struct bundle {
    struct bundle_file **files;
    size_t count;
};

void bundle_deinit(struct bundle *bundle);

struct bundle_file *bundle_add(struct bundle *bundle, const char *name, const char *bytes,
                               size_t length);

/* Adds [{name, data, executable?}], without what editors, archivers and build tools leave. */
void bundle_add_all(struct bundle *bundle, const json_t *files, bool from_teacher);

/* NULL if there is none. A dropped file is not found. */
struct bundle_file *bundle_find(const struct bundle *bundle, const char *name);

/* Gives a file another name in its directory. False, with no change, if that one is taken. */
bool bundle_rename(struct bundle *bundle, struct bundle_file *file, const char *base);

/* Reads a file by its recipe. Call it again if the recipe changes. */
void bundle_study(struct bundle_file *file);

/* Whether the code of `user` refers to `used`. */
bool bundle_uses(const struct bundle_file *user, const struct bundle_file *used);

/* These point into the name. The extension has no dot, and may be empty. */
const char *bundle_base(const struct bundle_file *file);
const char *bundle_extension(const struct bundle_file *file);

/* The length of the deepest directory, slash and all, in `length` bytes of `path` that holds it. */
size_t bundle_shared_directory(const struct bundle_file *file, const char *path, size_t length);

/* The caller frees these: the base without its extension, and a path in the file's directory. */
char *bundle_stem(const struct bundle_file *file);
char *bundle_beside(const struct bundle_file *file, const char *base);
