#pragma once

#include "course/student_work.h"
#include "methods/call.h"

/* Each noun's file lists its methods, and ends the list with an empty entry. */
extern const struct method assignment_methods[];
extern const struct method correction_methods[];
extern const struct method daemon_methods[];
extern const struct method grade_methods[];
extern const struct method job_methods[];
extern const struct method move_methods[];
extern const struct method rejudge_methods[];
extern const struct method session_methods[];
extern const struct method submission_methods[];
extern const struct method upload_methods[];

/* Gives a submission another time, on the record. Returns the change of score, as a new array. */
json_t *correction_redate(struct call *call, struct student_work *work, struct attempt amended,
                          const char *why);

/* Answers job.get for a stored submission. */
enum call_status submission_get(struct call *call, const struct submission *submission);
