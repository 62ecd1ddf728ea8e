#include "assignment/assignment.h"

#include "assignment/datetime.h"
#include "course/job_request.h"
#include "host/clock.h"
#include "host/log.h"
#include "methods/course.h"
#include "methods/methods.h"
#include "methods/upload.h"
#include "store/assignment_rows.h"
#include "store/student_rows.h"
#include "store/submission_rows.h"
#include "store/upload_rows.h"

/* The terms as they hold for one student. */
static json_t *describe_terms(const struct student_work *work)
{
    const json_t *definition = work->grading.assignment;
    bool extended = value_has(work->student, "extension");
    double possible =
        assignment_possible(json_object_get(definition, "groups"), work->grading.sees_hidden);
    json_t *terms = value_pick(definition, "name", "title", "due", "late_penalty", "late_period",
                               "attempts", "count", "languages");
    datetime_set_field(terms, "due",
                       extended ? json_object_get(work->student, "extension")
                                : json_object_get(definition, "due"));
    json_object_update_new(terms, json_pack("{sb sI so}", "extended", extended, "attempts_used",
                                            (json_int_t)grade_count_attempts(work->attempts),
                                            "possible", value_amount(possible)));
    return terms;
}

static json_t *describe_group(const json_t *group)
{
    json_t *described = value_pick(group, "name", "possible", "hidden", "personal", "scoring",
                                   "solved_share", "settings");
    json_object_set_new(described, "tests", assignment_describe_tests(group));
    return described;
}

static json_t *describe(struct call *call, json_t *assignment, json_t *student)
{
    struct store *store = call->service->store;
    struct student_work work;
    student_work_init(&work, store, assignment, student, call->peer->staff);
    json_auto_t *groups =
        job_request_groups(&(struct job_request){.store = store,
                                                 .assignment = assignment,
                                                 .user = value_text(student, "user"),
                                                 .with_hidden = work.grading.sees_hidden});
    size_t i;
    json_t *group, *described = describe_terms(&work);
    json_array_foreach (groups, i, group)
        json_array_set_new(groups, i, describe_group(group));
    json_object_update_new(
        described, json_pack("{so sO}", "with",
                             upload_rows_names(store, value_integer(assignment, "with_files")),
                             "groups", groups));
    if (call->peer->staff)
        json_object_set_new(
            described, "stale",
            json_integer(submission_rows_count_stale(store, value_integer(assignment, "id"))));
    student_work_deinit(&work);
    return described;
}

static enum call_status get(struct call *call)
{
    json_auto_t *assignment = course_read_assignment(call);
    json_t *student = assignment ? course_read_student(call, assignment) : NULL;
    return student ? call_reply(call, describe(call, assignment, student)) : CALL_FAILED;
}

static enum call_status list(struct call *call)
{
    struct store *store = call->service->store;
    json_t *rows = assignment_rows_list(store, (int64_t)call_integer(call, "after", 0)), *row;
    size_t i;
    json_array_foreach (rows, i, row) {
        struct student_work work;
        student_work_init(&work, store, row,
                          student_work_find_student(store, row, call->peer->name),
                          call->peer->staff);
        json_t *terms = describe_terms(&work);
        json_object_set(terms, "id", json_object_get(row, "id"));
        json_array_set_new(rows, i, terms);
        student_work_deinit(&work);
    }
    return call_reply_page(call, "assignments", rows);
}

static bool judge_alike(const json_t *one, const json_t *other)
{
    json_auto_t *ones = value_pick(json_object_get(one, "definition"), "groups", "languages");
    json_auto_t *others = value_pick(json_object_get(other, "definition"), "groups", "languages");
    return json_equal(ones, others);
}

/* Files that are replaced stay too, since jobs that still wait may need them. */
static void store_assignment(struct store *store, const json_t *old, const json_t *new,
                             int64_t with)
{
    int64_t old_with = value_integer(old, "with_files");
    bool same_files = upload_rows_are_equal(store, old_with, with);
    if (!same_files)
        upload_rows_keep(store, with);
    assignment_rows_put(store, json_object_get(new, "definition"), same_files ? old_with : with,
                        value_integer(old, "revision") + !(same_files && judge_alike(old, new)));
}

static enum call_status post(struct call *call)
{
    struct store *store = call->service->store;
    json_auto_t *posted = course_read_file(call);
    int64_t with;
    if (!posted || !upload_read_argument(call, "with", &with))
        return CALL_FAILED;
    const json_t *definition = json_object_get(posted, "definition");
    const char *name = value_text(definition, "name");
    if (!with && json_array_size(json_object_get(definition, "with")) > 0)
        return call_fail(call, ERROR_USAGE, "the files that %s names must be sent as 'with'", name);

    json_auto_t *old = assignment_rows_find(store, name);
    store_assignment(store, old, posted, with);
    json_auto_t *stored = assignment_rows_find(store, name);
    json_t *reply =
        describe(call, stored, student_work_find_student(store, stored, call->peer->name));
    json_object_update_new(reply, json_pack("{sb so}", "updated", old != NULL, "warnings",
                                            assignment_warnings(definition, clock_now())));
    log_line("%s %s %s", call->peer->name, old ? "updates" : "posts", name);
    call->peer->wants_sync = true;
    return call_reply(call, reply);
}

static enum call_status extend(struct call *call)
{
    struct store *store = call->service->store;
    json_auto_t *assignment = course_read_assignment(call);
    json_auto_t *student = assignment ? course_read_student(call, assignment) : NULL;
    const json_t *definition = json_object_get(assignment, "definition");
    int64_t due = 0;
    char text[DATETIME_SIZE];
    if (!student ||
        (call_has(call, "due") &&
         !datetime_parse(call_text(call, "due"), DATETIME_LAST_SECOND, &due, call->error)))
        return CALL_FAILED;
    if (due && !value_has(definition, "due"))
        return call_fail(call, ERROR_USAGE, "%s has no deadline", value_text(definition, "name"));
    if (due && due < value_integer(definition, "due"))
        return call_fail(call, ERROR_USAGE, "that is before everyone's deadline, %s",
                         datetime_format(value_integer(definition, "due"), text));

    const char *user = value_text(student, "user");
    student_rows_extend(store, student_rows_put(store, value_integer(assignment, "id"), user, NULL),
                        due);
    struct student_work work;
    student_work_init(&work, store, assignment, student_work_find_student(store, assignment, user),
                      true);
    json_t *terms = describe_terms(&work);
    json_object_set_new(terms, "user", json_string(user));
    student_work_deinit(&work);
    log_line("%s sets the deadline of %s in %s to %s", call->peer->name, user,
             value_text(terms, "name"), value_text(terms, "due_text"));
    call->peer->wants_sync = true;
    return call_reply(call, terms);
}

const struct method assignment_methods[] = {
    {
        .name = "assignment.post",
        .handle = post,
        .staff_only = true,
        .parameters = {REQUIRED("text", BYTES), OPTIONAL("file", TEXT), OPTIONAL("with", INTEGER)},
    },
    {.name = "assignment.list", .handle = list, .parameters = {OPTIONAL("after", INTEGER)}},
    {
        .name = "assignment.get",
        .handle = get,
        .parameters = {REQUIRED("assignment", TEXT), OPTIONAL("user", TEXT)},
    },
    {
        .name = "assignment.extend",
        .handle = extend,
        .staff_only = true,
        .parameters = {REQUIRED("assignment", TEXT), REQUIRED("user", TEXT), OPTIONAL("due", TEXT)},
    },
    {0},
};
