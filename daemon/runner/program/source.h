#pragma once

#include "base/buffer.h"
#include "languages/recipe.h"

/* The files of one submission, on their way to becoming a program. */

/* What a driver calls the student's file, whatever the student or the course site called it. */
#define SOURCE_ALIAS "submission"

/* A file as it was handed in. It borrows its name and bytes. */
struct source_upload {
    const char *name;
    const char *bytes;
    size_t length;
    bool executable;
    const struct recipe *converted_to; /* NULL unless the bytes are from convert_files() */
    const char *convert_error;         /* why that failed, to follow the name; or NULL */
};

struct source_uploads {
    struct source_upload *files;
    size_t count;
};

struct source_file {
    char *name;
    const char *uploaded_name; /* borrowed; NULL unless the student handed it in */
    struct buffer data;
    bool executable;
    const struct recipe *converted_to; /* these two are the upload's */
    const char *convert_error;
    bool from_teacher;
    bool is_helper; /* a teacher's file where no program starts, even if it has a main */
    bool is_text;   /* and made plain by code_normalize() */
    const struct recipe *recipe; /* NULL unless it is source code, or ready to run */
    bool included;               /* by another file, so it is not compiled on its own */
    bool chosen;                 /* as one of {sources} */
    bool dropped;
    bool compile_only; /* tests do not get it */

    /* What source_scan() found, for a file with a recipe. */
    bool has_entry;
    char *code;               /* see code_mask() */
    char *references;         /* text in which the names of the files that it uses appear */
    struct string_list names; /* by which other files refer to it */
    char *namespace;          /* or NULL */
};

struct source_set {
    struct source_file **files;
    size_t count;
};

void source_set_deinit(struct source_set *sources);

struct source_file *source_set_add(struct source_set *sources, const char *name, const char *bytes,
                                   size_t length);

/* Adds them without what editors, archivers and build tools leave. */
void source_set_add_all(struct source_set *sources, const struct source_uploads *uploads,
                        bool from_teacher);

/* NULL if there is none. A dropped file is not found. */
struct source_file *source_set_find(const struct source_set *sources, const char *name);

/* Gives a file another name in its directory. False, with no change, if that one is taken. */
bool source_set_rename(struct source_set *sources, struct source_file *file, const char *base);

/* Reads a file by its recipe. Call it again if the recipe changes. */
void source_scan(struct source_file *file);

/* Whether the code of `user` refers to `used`. */
bool source_uses(const struct source_file *user, const struct source_file *used);

/* Whether it can be part of a program in that language, as a source file or as a header. */
bool source_fits(const struct source_file *file, const struct recipe *recipe);

/* These point into the name. The extension has no dot, and may be empty. */
const char *source_base(const struct source_file *file);
const char *source_extension(const struct source_file *file);

/* Its first line if that starts with #!, or else NULL. The caller frees it. */
char *source_shebang(struct source_file *file);

/* The caller frees these: the base without its extension, and a path in the file's directory. */
char *source_stem(const struct source_file *file);
char *source_beside(const struct source_file *file, const char *base);

/* A recipe's sample, as if it had been handed in. */
struct source_sample {
    struct source_upload file;
    struct buffer name, text;
};

void source_sample_init(struct source_sample *sample, const struct recipe *recipe);
void source_sample_deinit(struct source_sample *sample);
