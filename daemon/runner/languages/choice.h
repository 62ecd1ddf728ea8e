#pragma once

#include "bundle.h"
#include "runner/program.h"

/* Which of a submission's files make the program. */
struct choice {
    const json_t *recipe;
    struct bundle_file *main;  /* where the program starts: the teacher's driver, if there is one */
    struct bundle_file *lead;  /* the student's most important file */
    struct bundle_file *rival; /* another that could as well have been the start, or NULL */
};

/* `allowed` lists names of languages, or is NULL. */
bool choice_make(struct choice *choice, struct bundle *bundle, json_t *recipes,
                 const json_t *allowed, struct program_fault *fault);

/* Marks as chosen the files that the compiler is given. */
void choice_mark_sources(const struct choice *choice, struct bundle *bundle);
