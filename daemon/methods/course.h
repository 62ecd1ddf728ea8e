#pragma once

#include "course/student_work.h"
#include "methods/call.h"

/* Arguments that the course's methods share. Each gives a new reference, or NULL with the error. */

/* The row that `assignment` names. */
json_t *course_read_assignment(struct call *call);

/* A row, without an id, for the assignment file in the parameter `text`; `file` names it. */
json_t *course_read_file(struct call *call);

/*
 * The student that `user` names, or else the caller. Only staff may name another, who must have an
 * account or be known to the assignment.
 */
json_t *course_read_student(struct call *call, const json_t *assignment);

/* A stored submission's row, if the caller may see it. Sets no error. */
json_t *course_find_submission(struct call *call, uint64_t id);

/* For a handler to return while a job is not done: defers the call, unless no job can end. */
enum call_status course_await_job(struct call *call);

/* Whether the caller may have what the parameter `no_sandbox` asks. */
bool course_check_sandbox_choice(struct call *call);
