#pragma once

#include "program/refusal.h"
#include "program/source.h"

/* Which of a submission's files make the program. */
struct selection {
    const struct recipe *recipe;
    struct source_file *main; /* where the program starts: the teacher's driver, if there is one */
    struct source_file *student_main;  /* the student's most important file */
    struct source_file *other_program; /* another that could as well have been the start, or NULL */
    bool is_called;                    /* a function is wanted, so no file is a driver */
    bool is_driven; /* a driver calls the student's code, and does more than start it */
};

/* `allowed` lists names of languages, or is empty to allow all. */
bool selection_make(struct selection *selection, struct source_set *sources,
                    const struct recipe_set *recipes, const struct string_list *allowed,
                    bool is_called, struct refusal *refusal);

bool selection_has_driver(const struct selection *selection);

/* Marks as chosen the files that the compiler is given. */
void selection_mark_sources(const struct selection *selection, struct source_set *sources);
