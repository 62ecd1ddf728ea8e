#pragma once

#include "base/memory.h"
#include "course/student_work.h"
#include "methods/call.h"
#include "store/action_rows.h"

enum { COURSE_LINE_BYTES = 1000, COURSE_LINE_SIZE = COURSE_LINE_BYTES + 4 };

/* Arguments that the course's methods share. The rows start empty, and need deinit either way. */

/* The one that `assignment` names. Only staff can read one that is withdrawn. */
bool course_read_assignment(struct call *call, struct assignment_row *row);

/* Fails unless it is a lab, or unless it is for programs. */
bool course_check_kind(struct call *call, const struct assignment_row *row, bool wants_lab);

/* Before work is taken: that the assignment is not withdrawn, and still open at that time. */
bool course_check_posted(struct call *call, const struct assignment_row *row);
bool course_check_in_time(struct call *call, const struct grading *grading, int64_t time);

/* A row, without an id, for the assignment file in the parameter `text`; `file` names it. */
bool course_read_file(struct call *call, struct assignment_row *row);

/*
 * The assignment, and in it the student that `user` names, or else the caller. Only staff may name
 * another, who must have an account or be known to the assignment.
 */
bool course_read_student(struct call *call, struct assignment_row *row, struct student_row *found);

/* Copies a text parameter as one safe line. It may be absent, but not blank or too long. */
bool course_read_line(struct call *call, const char *parameter, char text[COURSE_LINE_SIZE]);

/* Puts what the caller did on the record, and has it synced before the reply. */
void course_record_action(struct call *call, struct action_subject subject, struct action action);

typedef void course_visitor(const struct student_work *work, const void *context, json_t *rows);

/*
 * Replies {FIELD: rows, next} with the rows that `visit` adds for each student on the page that
 * `after` asks for. A page ends early where students have many submissions.
 */
struct course_page {
    const char *field;
    bool staff_view;
    course_visitor *visit;
    const void *context;
};
enum call_status course_reply_class(struct call *call, const struct assignment_row *row,
                                    struct course_page page);

/* Replies {pieces, next} with the page of an upload that `after` asks for. */
enum call_status course_reply_files(struct call *call, int64_t upload);

/* A stored submission if the caller may see it, or else none. Sets no error. */
struct submission_rows course_find_submission(struct call *call, uint64_t id);

/*
 * Before loading a student's work, and before any change. If they have very many attempts, it
 * fails with CALL_PENDING for a few turns, in which it reads them. `holder` is a rejudge's, or 0.
 */
bool course_preload_attempts(struct call *call, int64_t student, int64_t holder);
