#pragma once

#include <jansson.h>

#include "base/buffer.h"
#include "puzzle/report.h"

struct program_file {
    char *name; /* relative, and free of ".." */
    struct buffer data;
    bool executable;
};

/* A submission with its language worked out: all that is needed to build and run it. */
struct program {
    char *language;
    struct program_file *files; /* the student's, the teacher's, and our own shims */
    size_t file_count;
    /* Each list ends with NULL. A command's first word is absolute, or starts with "./". */
    char **compile; /* may write in the directory; NULL if there is nothing to do */
    char **run;     /* the number of disks is to be added as one more argument */
    char **environment;
    char **mounts; /* host paths that the language needs to read, beyond /usr and its links */
    uint64_t compile_seconds;
    char note[REPORT_TEXT_SIZE]; /* for the report, if we had to pick one of several programs */

    /* Private. */
    json_t *recipe;
    bool has_entry;
};

/* Why a submission cannot be judged, or what its failure means. Codes are constants. */
struct program_fault {
    enum verdict verdict;
    const char *diagnosis_code; /* may be NULL */
    char message[REPORT_TEXT_SIZE];
};

struct program_request {
    const json_t *files;     /* [{name, data, executable?}] */
    const json_t *with;      /* the teacher's, in the same form; they win a clash of names */
    const json_t *languages; /* the names that are allowed, or NULL for all */
    const char *recipes;     /* the path of the site's own recipes, or NULL */
    uint64_t memory_bytes;   /* for runtimes that must be told the size of their heap */
};

/* False with VERDICT_UNSUPPORTED, VERDICT_COMPILE_ERROR or VERDICT_JUDGE_ERROR. Deinit either way.
 */
bool program_init(struct program *program, const struct program_request *request,
                  struct program_fault *fault);
void program_deinit(struct program *program);

/* Makes sense of a failed compile: a compile error, perhaps "no-main", or unsupported Python 2. */
void program_explain_compile(const struct program *program, const char *output,
                             struct program_fault *fault);

/* What the end of a failed run's stderr shows. */
enum program_symptom {
    SYMPTOM_NONE,
    SYMPTOM_OUT_OF_MEMORY,
    SYMPTOM_END_OF_INPUT,
    SYMPTOM_TOO_DEEP
};
enum program_symptom program_symptom(const struct program *program, const char *stderr_tail);

/* False if the source plainly only defines things, so that printing nothing is "no-main". */
bool program_has_entry(const struct program *program);

/*
 * For `hanoi doctor`: a new array of {name, package, files}, where `files` is a small program in
 * that language that prints "A -> C" and a line feed. NULL, with `error`, if the recipes are bad.
 */
json_t *program_samples(const char *recipes, struct error *error);
