#pragma once

#include "store/assignment_rows.h"
#include "store/lab_rows.h"
#include "store/student_rows.h"
#include "store/submission_rows.h"

/* What one student has handed in for one assignment, as some viewer may know it. */
struct student_work {
    struct store *store;
    const struct assignment_row *row;
    struct grading grading;
    struct attempt_rows attempts;
    struct lab_record lab; /* empty unless the assignment is a lab */
};

/*
 * Borrows its arguments. Hidden groups are seen by staff, and by a student whose time is up.
 * Without `staff_view`, all that is described here is limited by the assignment's `reveal`.
 */
struct student_work student_work_load(struct store *store, const struct assignment_row *row,
                                      const struct student *student, bool staff_view);
void student_work_deinit(struct student_work *work);

struct grade student_work_grade(const struct student_work *work);

/* A new reference to the grade as it is sent, whose review also compares with other students. */
json_t *student_work_describe_grade(const struct student_work *work);

/* The attempt with that id, or NULL. */
struct attempt *student_work_find(const struct student_work *work, int64_t id);

/* These two store nothing, and give what grade_encode_change() does. */
json_t *student_work_amend(struct student_work *work, const struct attempt *amended);
json_t *student_work_compare(const struct student_work *work, const struct grading *proposed);

/* What staff did to one submission or, for 0, to the student; as from action_rows_list(). */
json_t *student_work_list_actions(const struct student_work *work, int64_t submission);

/* How many of the attempts count against the limit. */
size_t student_work_count_attempts(const struct student_work *work);

/* A new {id, assignment, user, path, by, created, attempt, state}, with the attempt's grade. */
json_t *student_work_describe(const struct student_work *work, const struct submission *submission);

/*
 * The same, with the whole result and the `history` of its judgements. `judgement` counts those
 * from 1, and 0 is the one that holds. NULL if there is no such judgement.
 */
json_t *student_work_describe_result(const struct student_work *work,
                                     const struct submission *submission, uint64_t judgement);
