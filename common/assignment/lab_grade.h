#pragma once

#include "assignment/grade.h"

/*
 * From finishes to a grade. Each finish is graded as an attempt at its one puzzle, with its own
 * penalty, and the best of each puzzle counts. No score is stored, so new points apply at once.
 */

/* A puzzle of a lab, as it was when a student began it. */
struct lab_puzzle {
    char name[LIMIT_NAME_BYTES + 1];
    int64_t fingerprint; /* that of its group */
};

/* One student's work on one puzzle, through all resets and all sessions. */
struct lab_start {
    int64_t id;
    struct lab_puzzle puzzle;
    int64_t started;
    int64_t hints;
    int64_t undos;
};

struct finish {
    int64_t id;
    struct lab_puzzle puzzle;
    enum verdict verdict;
    int64_t moves;
    int64_t optimum; /* 0 if it is not known */
    int64_t hints;   /* these three run from the start */
    int64_t undos;
    int64_t seconds;
    int64_t received;
};

/* One student's record in one lab. It owns its lists. A puzzle's finishes come oldest first. */
struct lab_record {
    size_t start_count;
    struct lab_start *starts;
    size_t finish_count;
    struct finish *finishes;
};

void lab_record_deinit(struct lab_record *record);

/* Each is NULL if there is none. */
const struct lab_start *lab_record_find_start(const struct lab_record *record, int64_t fingerprint);
const struct finish *lab_grade_find_counted(const struct grading *grading,
                                            const struct lab_record *record, int64_t fingerprint);

struct grade lab_grade_student(const struct grading *grading, const struct lab_record *record);

/* New references: a finish with what it is worth, and the `puzzles` of a grade. */
json_t *lab_grade_encode_finish(const struct grading *grading, const struct finish *finish);
json_t *lab_grade_encode_puzzles(const struct grading *grading, const struct lab_record *record);
