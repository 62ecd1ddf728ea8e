#pragma once

#include "fixes/fix.h"
#include "program/program.h"

/* What the smallest failing test showed. No string is NULL. */
struct clues {
    enum verdict verdict;
    const char *reason;
    const char *diagnosis; /* the code that the judging gave, or "" */
    const char *file;      /* and where it pointed, or "" and 0 */
    int line;
    enum program_symptom symptom;
    const char *errors, *compiler_output;
};

/* What the exercise asks for. A count is the fewest moves. */
enum asked { ASKED_MOVES, ASKED_COUNT, ASKED_OTHER };

/* A program that has failed. */
struct failed_program {
    const struct recipe *recipe;
    const struct student_file *files;
    size_t file_count;
    struct clues clues;
    enum asked asked;
};

/* The fixes that are worth trying, the likeliest first. */
struct candidates {
    struct fix *fixes;
    size_t count;
};

void candidates_init(struct candidates *candidates, const struct failed_program *program);
void candidates_deinit(struct candidates *candidates);
