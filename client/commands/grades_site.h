#pragma once

#include "assignment/grade.h"
#include "cli/invocation.h"

/*
 * The options of `hanoi grades` that deal with a course site. `feedback` is the class's grades with
 * their results, as each student may see them. Each function gives a new report, or NULL.
 */

extern const struct option_spec grades_site_options[];

bool grades_site_check_options(struct invocation *invocation);

/* --into, and --comments if there is `feedback`. */
json_t *grades_site_fill(struct invocation *invocation, const struct grade_list *list,
                         const json_t *feedback);

/* Tells the daemon who is late according to the file of --into, for their grades' review. */
bool grades_site_note_lateness(struct invocation *invocation, const struct grade_list *list);

/* --feedback-zip: {written, left_out: [users]}. */
json_t *grades_site_write_zip(struct invocation *invocation, const json_t *feedback);

/* --times: {assignment, applied, dated: [submissions], changes, warnings}. */
json_t *grades_site_take_times(struct invocation *invocation, const struct grade_list *list);
