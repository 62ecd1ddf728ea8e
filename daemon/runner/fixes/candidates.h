#pragma once

#include "diagnosis/diagnosis.h"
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
    int signal; /* 0 unless one killed the program */
    const char *output, *errors, *compiler_output;
    const struct puzzle *puzzle; /* NULL if no test was run */
    const struct move *moves;
    size_t move_count;
    const struct diagnosis_evidence *outputs; /* of each test that was read to its end */
    size_t output_count;
    int fixed_size;
    bool is_called;
};

/* A program that has failed. */
struct suspect {
    const struct recipe *recipe;
    const struct student_file *files;
    size_t file_count;
    struct clues evidence;
};

/* The fixes that are worth trying, the likeliest first. */
struct candidates {
    struct fix *fixes;
    size_t count;
};

void candidates_init(struct candidates *candidates, const struct suspect *suspect);
void candidates_deinit(struct candidates *candidates);
