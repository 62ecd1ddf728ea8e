#include "host/log.h"
#include "methods/course.h"
#include "methods/methods.h"

enum { MOST_TIMES_POSSIBLE = 2 };

static json_t *grade_of(struct call *call, const struct assignment_row *row, const char *user,
                        bool staff_view)
{
    SCOPED(student_row) found = student_rows_find(call->service->store, row->id, user);
    SCOPED(student_work)
    work = student_work_load(call->service->store, row, &found.student, staff_view);
    return student_work_describe_grade(&work);
}

static void add_grade(const struct student_work *work, const void *context, json_t *rows)
{
    (void)context;
    json_array_append_new(rows, student_work_describe_grade(work));
}

static enum call_status list(struct call *call)
{
    struct store *store = call->service->store;
    SCOPED(assignment_row) row = {0};
    SCOPED(student_row) found = {0};
    if (!course_read_student(call, &row, &found))
        return CALL_FAILED;
    bool whole_class = call->peer->staff && !call_has(call, "user");
    if (call_flag(call, "wait") &&
        submission_rows_any_queued(store, row.id, whole_class ? NULL : found.student.user))
        return call_await_job(call);
    bool staff_view = call->peer->staff && !call_flag(call, "student_view");
    if (whole_class)
        return course_reply_class(call, &row,
                                  (struct course_page){"grades", staff_view, add_grade, NULL});
    json_t *grade = found.student.id ? grade_of(call, &row, found.student.user, staff_view) : NULL;
    return call_reply(call, json_pack("{sn s[o*]}", "next", "grades", grade));
}

static bool check_override(struct call *call, const struct assignment *assignment)
{
    double score = call_number(call, "score");
    double possible = value_round(assignment_possible(assignment, true));
    /* There is room for extra credit, but not for an extra digit typed by mistake. */
    if (score < 0 || score > MOST_TIMES_POSSIBLE * possible)
        return error_set(
            call->error, ERROR_USAGE,
            "%s is worth %.10g points, so the score must be from 0 to %.10g (twice that)",
            assignment->name, possible, MOST_TIMES_POSSIBLE * possible);
    return true;
}

static enum call_status override(struct call *call)
{
    struct store *store = call->service->store;
    SCOPED(assignment_row) row = {0};
    SCOPED(student_row) found = {0};
    char why[COURSE_LINE_SIZE];
    if (!course_read_student(call, &row, &found) || !course_read_line(call, "why", why) ||
        !check_override(call, &row.assignment))
        return CALL_FAILED;
    const char *user = found.student.user;
    int64_t id = student_rows_put(store, row.id, user, NULL);
    student_rows_override(store, id,
                          call_has(call, "score") ? value_round(call_number(call, "score")) : -1,
                          why, call->peer->name);

    json_t *grade = grade_of(call, &row, user, true);
    json_object_set_new(grade, "overrides", student_rows_overrides(store, id));
    log_line("%s overrides the score of %s in %s", call->peer->name, user,
             call_text(call, "assignment"));
    call->peer->wants_sync = true;
    return call_reply(call, grade);
}

static enum call_status comment(struct call *call)
{
    struct store *store = call->service->store;
    SCOPED(assignment_row) row = {0};
    SCOPED(student_row) found = {0};
    char line[COURSE_LINE_SIZE];
    if (!course_read_student(call, &row, &found) || !course_read_line(call, "text", line))
        return CALL_FAILED;
    const char *text = line[0] ? line : NULL;
    struct action_subject subject = {row.id,
                                     student_rows_put(store, row.id, found.student.user, NULL), 0};
    student_rows_comment(store, subject.student, text);
    course_record_action(call, subject, (struct action){.name = "comment", .detail = text});
    json_t *grade = grade_of(call, &row, found.student.user, true);
    json_object_set_new(grade, "actions", action_rows_list(store, subject));
    return call_reply(call, grade);
}

static enum call_status note_lateness(struct call *call)
{
    SCOPED(assignment_row) row = {0};
    SCOPED(student_row) found = {0};
    char text[COURSE_LINE_SIZE];
    if (!course_read_student(call, &row, &found) || !course_read_line(call, "text", text))
        return CALL_FAILED;
    student_rows_note_lateness(call->service->store, found.student.id, text[0] ? text : NULL);
    return call_reply(call, json_object());
}

static enum call_status list_students(struct call *call)
{
    int64_t after = (int64_t)call_integer(call, "after", 0);
    return call_reply_page(call, "students", student_rows_names(call->service->store, after));
}

const struct method grade_methods[] = {
    {
        .name = "grade.list",
        .handle = list,
        .parameters = {REQUIRED("assignment", TEXT), OPTIONAL("user", TEXT), OPTIONAL("wait", FLAG),
                       OPTIONAL("student_view", FLAG), OPTIONAL("after", INTEGER)},
    },
    {
        .name = "grade.override",
        .handle = override,
        .staff_only = "change a grade",
        .parameters = {REQUIRED("assignment", TEXT), REQUIRED("user", TEXT),
                       OPTIONAL("score", NUMBER), REQUIRED("why", TEXT)},
    },
    {
        .name = "grade.comment",
        .handle = comment,
        .staff_only = "comment on a grade",
        .parameters = {REQUIRED("assignment", TEXT), REQUIRED("user", TEXT),
                       OPTIONAL("text", TEXT)},
    },
    {
        .name = "grade.note_lateness",
        .handle = note_lateness,
        .staff_only = "note what a course site says of a student",
        .parameters = {REQUIRED("assignment", TEXT), REQUIRED("user", TEXT),
                       OPTIONAL("text", TEXT)},
    },
    {
        .name = "student.list",
        .handle = list_students,
        .staff_only = "list the students",
        .parameters = {OPTIONAL("after", INTEGER)},
    },
    {0},
};
