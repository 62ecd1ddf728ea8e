#include <string.h>

#include "base/text.h"
#include "host/log.h"
#include "methods/course.h"
#include "methods/methods.h"

enum { LONGEST_REASON = 1000, MOST_TIMES_POSSIBLE = 2 };

static json_t *grade_of(struct call *call, const struct assignment_row *row,
                        const struct student *student, bool staff_view)
{
    SCOPED(student_work) work = student_work_load(call->service->store, row, student, staff_view);
    struct grade grade = student_work_grade(&work);
    return grade_encode(&grade);
}

static enum call_status reply_grades(struct call *call, const struct assignment_row *row,
                                     const struct student *students, size_t count)
{
    bool staff_view = call->peer->staff && !call_flag(call, "student_view");
    json_t *grades = json_array();
    for (size_t i = 0; i < count; i++)
        json_array_append_new(grades, grade_of(call, row, &students[i], staff_view));
    json_t *next = count == LIMIT_PAGE_ROWS ? json_integer(students[count - 1].id) : NULL;
    return call_reply(call, json_pack("{so? so}", "next", next, "grades", grades));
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
        return course_await_job(call);
    if (!whole_class)
        return reply_grades(call, &row, &found.student, found.student.id ? 1 : 0);
    SCOPED(student_rows)
    students = student_rows_list(store, row.id, (int64_t)call_integer(call, "after", 0));
    return reply_grades(call, &row, students.items, students.count);
}

static bool check_override(struct call *call, const struct assignment *assignment)
{
    const char *why = call_text(call, "why");
    double score = call_number(call, "score");
    double possible = value_round(assignment_possible(assignment, true));
    if (!why[strspn(why, " \t\r\n")] || strlen(why) > LONGEST_REASON)
        return error_set(call->error, ERROR_USAGE, "say why, in at most %d bytes", LONGEST_REASON);
    /* There is room for extra credit, but not for a slipped digit. */
    if (score < 0 || score > MOST_TIMES_POSSIBLE * possible)
        return error_set(call->error, ERROR_USAGE,
                         "%s is worth %.10g points, so a score is from 0 to twice that",
                         assignment->name, possible);
    return true;
}

static enum call_status override(struct call *call)
{
    struct store *store = call->service->store;
    SCOPED(assignment_row) row = {0};
    SCOPED(student_row) found = {0};
    if (!course_read_student(call, &row, &found) || !check_override(call, &row.assignment))
        return CALL_FAILED;
    const char *user = found.student.user;
    char why[LONGEST_REASON + 4];
    int64_t id = student_rows_put(store, row.id, user, NULL);
    student_rows_override(
        store, id, call_has(call, "score") ? value_round(call_number(call, "score")) : -1,
        text_format(why, sizeof why, "%s", call_text(call, "why")), call->peer->name);

    SCOPED(student_row) changed = student_rows_find(store, row.id, user);
    json_t *grade = grade_of(call, &row, &changed.student, true);
    json_object_set_new(grade, "overrides", student_rows_overrides(store, id));
    log_line("%s overrides the score of %s in %s", call->peer->name, user,
             call_text(call, "assignment"));
    call->peer->wants_sync = true;
    return call_reply(call, grade);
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
    {0},
};
