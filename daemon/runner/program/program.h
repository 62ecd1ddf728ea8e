#pragma once

#include "program/refusal.h"
#include "program/source.h"
#include "sandbox/sandbox.h"

/* A submission with its language worked out: all that is needed to build and run it. */
struct program {
    const struct recipe *recipe; /* NULL until the language is known */
    bool has_entry;              /* false if the source plainly only defines things */
    bool has_driver;
    bool is_driven;              /* see selection.h */
    bool compiles_teacher_apart; /* so no student's text can cause an error in a teacher's file */
    struct sandbox_file *files;  /* the student's, the teacher's, and our own shims */
    size_t file_count;
    struct string_list uploaded_names; /* of each of those; "" unless it is the student's */
    struct buffer text; /* its source files as they came, without comments; empty if unknown */
    struct buffer code; /* the same, without the insides of strings either */
    /* input.txt and output.txt as that text spells them; empty if it does not name them. */
    char input_file[PROCESS_FILE_NAME_SIZE], output_file[PROCESS_FILE_NAME_SIZE];
    /* A command's first word is absolute, or starts with "./". */
    struct string_list compile; /* may write in the directory; empty if there is nothing to do */
    struct string_list run;     /* a test's arguments are to be added */
    struct string_list environment;
    struct string_list recursion_probe; /* see recursion_probe.h; empty if there is none */
    struct string_list warnings;        /* see inspect.h; either may be empty */
    struct string_list crash_lines;
    struct string_list cache_build, cache_use; /* see cache.h; either may be empty */
    struct string_list teacher_files;          /* their names */
    struct string_list mounts;                 /* host paths that the language needs to read */
    uint64_t compile_seconds;
    char note[REPORT_TEXT_SIZE]; /* for the report, if we had to pick one of several programs */
};

enum program_purpose {
    PROGRAM_RUN,
    PROGRAM_OUTLINE, /* `run` lists the functions, and nothing is compiled */
    PROGRAM_CALL,    /* `run` takes the words of a call */
    PROGRAM_CONVERT, /* `run` turns a file into source, and nothing is compiled */
};

struct function; /* see outline.h */

struct program_request {
    struct source_uploads files;
    struct source_uploads with;       /* the teacher's; they win a clash of names */
    struct string_list languages;     /* the names that are allowed; empty for all */
    const struct recipe_set *recipes; /* must outlive the program */
    uint64_t memory_bytes;            /* for runtimes that must be told the size of their heap */
    bool may_fill_cache;              /* see cache.h */

    enum program_purpose purpose;
    const struct function *function; /* that is to be called */
    size_t call_count;               /* how many of its parameters are passed */
};

/* A refusal is `unsupported`, `compile-error` or `judge-error`. Deinit either way. */
bool program_init(struct program *program, const struct program_request *request,
                  struct refusal *refusal);
void program_deinit(struct program *program);

/* It borrows the program's files. */
struct sandbox_setup program_sandbox_setup(const struct program *program, bool confined);

/*
 * Whether what a compiler or a crashed run said shows that the program needs something that the
 * judge lacks, such as a library. The refusal is set only if so.
 */
bool program_is_unsupported(const struct program *program, const char *messages,
                            struct refusal *refusal);

/* Turns the output of a compiler that failed into a refusal. */
void program_explain_compile(const struct program *program, const char *output,
                             struct refusal *refusal);

/* What the end of a run's stderr shows. `failed` is false if it exited with status 0. */
enum program_symptom {
    SYMPTOM_NONE,
    SYMPTOM_OUT_OF_MEMORY,
    SYMPTOM_END_OF_INPUT,
    SYMPTOM_TOO_DEEP,
    SYMPTOM_UNCAUGHT, /* any other exception, or a failed assertion */
};
enum program_symptom program_symptom(const struct program *program, const char *stderr_tail,
                                     bool failed);
