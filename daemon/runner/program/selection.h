#pragma once

#include "program/program.h"
#include "program/source.h"

/* Which of a submission's files make the program. */
struct selection {
    const json_t *recipe;
    struct source_file *main;  /* where the program starts: the teacher's driver, if there is one */
    struct source_file *lead;  /* the student's most important file */
    struct source_file *rival; /* another that could as well have been the start, or NULL */
};

/* `allowed` lists names of languages, or is NULL. */
bool selection_make(struct selection *selection, struct source_set *sources, json_t *recipes,
                    const json_t *allowed, struct program_fault *fault);

/* Marks as chosen the files that the compiler is given. */
void selection_mark_sources(const struct selection *selection, struct source_set *sources);
