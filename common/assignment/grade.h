#pragma once

#include "assignment/result.h"
#include "puzzle/review.h"

/*
 * From attempts to a grade. No grade is stored, so an extension or a new deadline applies to what
 * was already handed in. Texts in these structs belong to what they were decoded from.
 */

/* A score that staff gave, in place of the judged one. */
struct override {
    bool given;
    double score;
    const char *why;
    const char *by;
    int64_t created;
};

/* Someone in one assignment. */
struct student {
    int64_t id; /* 0 while nothing is stored about them */
    const char *user;
    const char *site_id;       /* or NULL */
    int64_t extension;         /* their own deadline, or 0 */
    const char *comment;       /* from staff, or NULL */
    const char *site_lateness; /* such as "2 days late", or NULL */
    struct override override;
};

/* What a grade needs of a submission. */
struct attempt {
    int64_t id;
    int64_t received;
    int64_t handed_in; /* what is held against the deadline; 0 if staff gave it no date */
    bool marked_late;  /* by a site that does not say when: just past whatever is due */
    bool withdrawn;    /* by staff: it counts for nothing */
    bool has_result;   /* false while it is being judged */
    struct result_summary all;
    struct result_summary visible; /* without the hidden groups */
};

/* One student in one assignment, as some viewer may know them. */
struct grading {
    const struct assignment *assignment;
    const struct student *student;
    bool sees_hidden;
    bool sees_review; /* all of it, as staff do */
};

/* What one attempt is worth. Amounts have two decimals. */
struct attempt_grade {
    struct result_summary result; /* its score is the one after the penalty */
    bool judged;                  /* false while it waits, and if we could not judge it */
    double earned;                /* before the penalty, if it was judged */
    bool late;
    double penalty;   /* in per cent */
    int64_t received; /* 0 if there is no attempt */
};

struct grade {
    struct student student;
    struct attempt_grade counted; /* with the override's score, if there is one */
    int64_t submission;           /* the one that counts, or 0 */
    size_t attempts;              /* those that count against the limit */
    size_t unjudged;              /* those on which we failed */
    size_t pending;
    struct review review;
    size_t finished;       /* of a lab's puzzles */
    const json_t *puzzles; /* in a lab's grade that was decoded, its `puzzles`; else NULL */
};

/* The grades of a class. */
struct grade_list {
    const char *assignment;
    const char *title; /* or NULL */
    double possible;
    size_t count;
    struct grade *items; /* owned */
};

/* The student's own deadline, or INT64_MAX. An extension never makes it earlier. */
int64_t grade_deadline(const struct assignment *assignment, const struct student *student);

/* The last moment at which the student's work is taken, late or not; or INT64_MAX. */
int64_t grade_closing_time(const struct assignment *assignment, const struct student *student);

/* When it counts as handed in. 0 for work that is on time whatever the deadline. */
int64_t grade_time_of(const struct assignment *assignment, const struct attempt *attempt);

/* How many count against the limit: those that were withdrawn or that we could not run do not. */
size_t grade_count_attempts(const struct attempt *attempts, size_t count);

/* `attempt` may be NULL. */
struct attempt_grade grade_attempt(const struct grading *grading, const struct attempt *attempt);

/* From all of the student's attempts, oldest first. */
struct grade grade_student(const struct grading *grading, const struct attempt *attempts,
                           size_t count);

/* Puts the student's override, if they have one, in place of the score. */
void grade_apply_override(struct grade *grade, const struct assignment *assignment);

/* As they are sent. Encoding gives a new reference. */
json_t *grade_encode_attempt(const struct attempt_grade *grade);
json_t *grade_encode(const struct grade *grade);
bool grade_decode(struct grade *grade, const json_t *encoded, struct error *error);

/* A new [{user, before, after}] if the scores differ, and else an empty array. */
json_t *grade_encode_change(const struct grade *before, const struct grade *after);

/* From {assignment, title, possible, grades}. Deinit either way. */
bool grade_list_decode(struct grade_list *list, const json_t *encoded, struct error *error);
void grade_list_deinit(struct grade_list *list);

/* From anything that has a student's fields, such as a grade. The id is left 0. */
bool grade_decode_student(struct student *student, const json_t *encoded, struct error *error);

/* Gives an attempt its result: one from result_summarize(), or NULL while there is none. */
bool grade_decode_summaries(struct attempt *attempt, const json_t *encoded, struct error *error);
