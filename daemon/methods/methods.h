#pragma once

#include "course/student_work.h"
#include "methods/call.h"

/* Each file has a table of its methods, which ends with an empty row. */
extern const struct method assignment_methods[];
extern const struct method correction_methods[];
extern const struct method daemon_methods[];
extern const struct method finish_methods[];
extern const struct method grade_methods[];
extern const struct method hand_in_methods[];
extern const struct method job_methods[];
extern const struct method lab_methods[];
extern const struct method move_methods[];
extern const struct method rejudge_methods[];
extern const struct method session_methods[];
extern const struct method submission_methods[];
extern const struct method upload_methods[];

/* Gives a submission another time, on the record. Returns the change of score, as a new array. */
json_t *correction_redate(struct call *call, struct student_work *work, struct attempt amended,
                          const char *why);

/*
 * Before moves are played in a lab's session: fills in `finish` if they make one that is to be
 * kept, and fails if the lab takes no more work. Such a finish is recorded once they are played.
 */
bool finish_prepare(struct call *call, const struct session *session, const struct move *moves,
                    size_t count, struct finish *finish);
void finish_record(struct call *call, struct session *session, const struct finish *finish);

/* Whether the call's `wait` or `wait_for_fix` asks for what a job does not have yet. */
bool job_is_awaited(struct call *call, int64_t job, bool is_done, bool with_hidden);

/* Resets a session, and tells those who watch it. */
void move_reset(struct call *call, struct session *session);

/* Checks that the caller may have one more session, and gets its search. It may defer the call. */
bool session_prepare_new(struct call *call, const struct puzzle *puzzle,
                         const struct search **search);

/* Answers job.get for a stored submission. */
enum call_status submission_get(struct call *call, const struct submission *submission);
