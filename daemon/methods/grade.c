#include <string.h>

#include "base/text.h"
#include "host/log.h"
#include "methods/course.h"
#include "methods/methods.h"
#include "store/student_rows.h"
#include "store/submission_rows.h"

enum { LONGEST_REASON = 1000, MOST_TIMES_POSSIBLE = 2 };

/* Takes over `student`. */
static json_t *grade_of(struct call *call, json_t *assignment, json_t *student, bool staff_view)
{
    struct student_work work;
    student_work_init(&work, call->service->store, assignment, student, staff_view);
    json_t *grade = grade_student(&work.grading, work.attempts);
    student_work_deinit(&work);
    return grade;
}

static json_t *read_students(struct call *call, const json_t *assignment, const json_t *only)
{
    if (!only)
        return student_rows_list(call->service->store, value_integer(assignment, "id"),
                                 (int64_t)call_integer(call, "after", 0));
    return value_has(only, "id") ? json_pack("[O]", only) : json_array();
}

static enum call_status list(struct call *call)
{
    struct store *store = call->service->store;
    json_auto_t *assignment = course_read_assignment(call);
    bool whole_class = call->peer->staff && !call_has(call, "user");
    json_auto_t *only = assignment && !whole_class ? course_read_student(call, assignment) : NULL;
    if (!assignment || (!whole_class && !only))
        return CALL_FAILED;
    int64_t id = value_integer(assignment, "id");
    if (call_flag(call, "wait") &&
        submission_rows_any_queued(store, id, value_string(only, "user")))
        return course_await_job(call);

    bool staff_view = call->peer->staff && !call_flag(call, "student_view");
    json_auto_t *students = read_students(call, assignment, only);
    json_t *grades = json_array(), *student;
    size_t i;
    json_array_foreach (students, i, student)
        json_array_append_new(grades, grade_of(call, assignment, json_incref(student), staff_view));
    json_t *next = json_object_get(json_array_get(students, LIMIT_PAGE_ROWS - 1), "id");
    return call_reply(call, json_pack("{sO? so}", "next", next, "grades", grades));
}

static bool check_override(struct call *call, const json_t *definition)
{
    const char *why = call_text(call, "why");
    double score = call_number(call, "score"), possible = value_number(definition, "possible");
    if (!why[strspn(why, " \t\r\n")] || strlen(why) > LONGEST_REASON)
        return error_set(call->error, ERROR_USAGE, "say why, in at most %d bytes", LONGEST_REASON);
    /* There is room for extra credit, but not for a slipped digit. */
    if (score < 0 || score > MOST_TIMES_POSSIBLE * possible)
        return error_set(call->error, ERROR_USAGE,
                         "%s is worth %.10g points, so a score is from 0 to twice that",
                         value_text(definition, "name"), possible);
    return true;
}

static enum call_status override(struct call *call)
{
    struct store *store = call->service->store;
    json_auto_t *assignment = course_read_assignment(call);
    json_auto_t *student = assignment ? course_read_student(call, assignment) : NULL;
    if (!student || !check_override(call, json_object_get(assignment, "definition")))
        return CALL_FAILED;
    const char *user = value_text(student, "user");
    char why[LONGEST_REASON + 4];
    json_auto_t *score = value_amount(call_number(call, "score"));
    int64_t id = student_rows_put(store, value_integer(assignment, "id"), user, NULL);
    student_rows_override(store, id, call_has(call, "score") ? json_number_value(score) : -1,
                          text_format(why, sizeof why, "%s", call_text(call, "why")),
                          call->peer->name);

    json_t *grade =
        grade_of(call, assignment, student_work_find_student(store, assignment, user), true);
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
        .staff_only = true,
        .parameters = {REQUIRED("assignment", TEXT), REQUIRED("user", TEXT),
                       OPTIONAL("score", NUMBER), REQUIRED("why", TEXT)},
    },
    {0},
};
