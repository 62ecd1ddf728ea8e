#pragma once

#include "assignment/grade.h"
#include "store/store.h"

/* How one student stands in one assignment, as some viewer may know it. */
struct student_work {
    struct store *store;
    json_t *assignment; /* a row */
    json_t *student;    /* a row; it has only `user` if nothing is stored about them yet */
    json_t *attempts;
    struct grading grading;
};

/* Takes over `student`. Hidden groups are seen by staff, and by a student whose time is up. */
void student_work_init(struct student_work *work, struct store *store, json_t *assignment,
                       json_t *student, bool staff_view);

/* The same for the student and the assignment of a stored submission. */
void student_work_init_for(struct student_work *work, struct store *store, const json_t *submission,
                           bool staff_view);
void student_work_deinit(struct student_work *work);

/* A new row for student_work_init(), whether or not the student is stored. */
json_t *student_work_find_student(struct store *store, const json_t *assignment, const char *user);

/* A new {id, assignment, user, path, by, attempt, state}, with the fields of grade_attempt(). */
json_t *student_work_describe(const struct student_work *work, const json_t *submission);

/*
 * The same, with the whole outcome and the `history` of its judgements. `judgement` counts those
 * from 1, and 0 is the one that holds. NULL if there is no such judgement.
 */
json_t *student_work_describe_result(const struct student_work *work, const json_t *submission,
                                     uint64_t judgement);
