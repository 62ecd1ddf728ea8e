#pragma once

#include "base/memory.h"
#include "course/student_work.h"
#include "methods/call.h"

/* Arguments that the course's methods share. The rows start empty, and need deinit either way. */

/* The one that `assignment` names. */
bool course_read_assignment(struct call *call, struct assignment_row *row);

/* A row, without an id, for the assignment file in the parameter `text`; `file` names it. */
bool course_read_file(struct call *call, struct assignment_row *row);

/*
 * The assignment, and in it the student that `user` names, or else the caller. Only staff may name
 * another, who must have an account or be known to the assignment.
 */
bool course_read_student(struct call *call, struct assignment_row *row, struct student_row *found);

/* A stored submission if the caller may see it, or else none. Sets no error. */
struct submission_rows course_find_submission(struct call *call, uint64_t id);

/* For a handler to return while a job is not done: defers the call, unless no job can end. */
enum call_status course_await_job(struct call *call);

/* Whether the caller may have what the parameter `no_sandbox` asks. */
bool course_check_sandbox_choice(struct call *call);
