#pragma once

#include <jansson.h>
#include <stdbool.h>
#include <stdint.h>

/*
 * From attempts to a grade. Nothing here is stored, so an extension or a new deadline applies to
 * what was already handed in.
 *
 * A student is {user, site_id, extension, override}. An attempt is {id, received, handed_in,
 * marked_late, summary}: `handed_in` is null for one that staff brought in without a date, and
 * `summary` is from result_summarize(), or null while it is being judged.
 */
struct grading {
    const json_t *assignment;
    const json_t *student;
    bool sees_hidden;
};

/* The student's own deadline, or INT64_MAX. */
int64_t grade_deadline(const json_t *assignment, const json_t *student);

/* When work that a site marked late is taken to have come: as little late as can be. Or 0. */
int64_t grade_marked_time(const json_t *assignment);

/* How many count against the limit: our own failures do not. */
size_t grade_count_attempts(const json_t *attempts);

/*
 * A new {verdict, diagnosis, passed, total, score, possible, earned, late, penalty, received,
 * received_text}. A NULL attempt, or one without a result, has no score.
 */
json_t *grade_attempt(const struct grading *grading, const json_t *attempt);

/* The same for the attempt that counts, with the student's own fields, and any override applied. */
json_t *grade_student(const struct grading *grading, const json_t *attempts);
