/* Shows stored submissions. They are taken in by hand_in.c. */
#include <stdlib.h>

#include "methods/course.h"
#include "methods/methods.h"

enum call_status submission_get(struct call *call, const struct submission *submission)
{
    struct store *store = call->service->store;
    uint64_t judgement = call_integer(call, "judgement", 0);
    if (job_is_awaited(call, submission->job, submission->attempt.has_result, false))
        return call_await_job(call);
    if (!course_preload_attempts(call, submission->student, 0))
        return CALL_FAILED;
    SCOPED(assignment_row) row = {0};
    assignment_rows_find(store, submission->assignment, &row);
    SCOPED(student_row) found = student_rows_find(store, row.id, submission->user);
    bool staff_view = call->peer->staff && !call_flag(call, "student_view");
    SCOPED(student_work) work = student_work_load(store, &row, &found.student, staff_view);
    if (work.grading.sees_hidden &&
        job_is_awaited(call, submission->job, submission->attempt.has_result, true))
        return call_await_job(call);
    json_t *result = student_work_describe_result(&work, submission, judgement);
    if (!result)
        return call_fail(call, "no-such-job", "submission %lld has no judgement %ju",
                         (long long)submission->attempt.id, (uintmax_t)judgement);
    return call_reply(call, result);
}

enum { LOADED_PER_PAGE = 400 };

/* What describing one student's submissions needs. A page loads it once for all of them. */
struct loaded_work {
    struct assignment_row row;
    struct student_row found;
    struct student_work work;
};

struct page_work {
    size_t count;
    struct loaded_work *items;
    size_t loaded; /* their attempts, and their assignments' groups */
};

static void page_work_deinit(struct page_work *page_work)
{
    for (size_t i = 0; i < page_work->count; i++) {
        student_work_deinit(&page_work->items[i].work);
        student_row_deinit(&page_work->items[i].found);
        assignment_row_deinit(&page_work->items[i].row);
    }
    free(page_work->items);
}

/* NULL if it has yet to be loaded and the page has had its share of that. */
static const struct student_work *work_for(struct call *call, struct page_work *page_work,
                                           const struct submission *submission)
{
    struct store *store = call->service->store;
    struct loaded_work *item = page_work->items;
    for (; item < page_work->items + page_work->count; item++)
        if (item->found.student.id == submission->student)
            return &item->work;
    if (page_work->loaded >= LOADED_PER_PAGE ||
        !course_preload_attempts(call, submission->student, 0))
        return NULL;
    page_work->count++;
    assignment_rows_find(store, submission->assignment, &item->row);
    item->found = student_rows_find(store, item->row.id, submission->user);
    item->work = student_work_load(store, &item->row, &item->found.student, call->peer->staff);
    page_work->loaded += item->work.attempts.count + item->row.assignment.group_count;
    return &item->work;
}

static enum call_status reply_described(struct call *call, const struct submission_rows *rows)
{
    SCOPED(page_work) page_work = {.items = memory_new(rows->count, sizeof *page_work.items)};
    const struct student_work *work;
    json_auto_t *page = json_array();
    size_t i = 0;
    for (; i < rows->count && (work = work_for(call, &page_work, &rows->items[i])); i++)
        json_array_append_new(page, student_work_describe(work, &rows->items[i]));
    if (i == 0 && rows->count > 0)
        return CALL_FAILED;
    return call_reply_part(call, "submissions", json_incref(page),
                           i < rows->count || i == SUBMISSION_ROWS_PER_PAGE);
}

static enum call_status list(struct call *call)
{
    const char *assignment = call_text(call, "assignment");
    SCOPED(assignment_row) row = {0};
    SCOPED(student_row) found = {0};
    if (assignment && !course_read_student(call, &row, &found))
        return CALL_FAILED;
    if (call_has(call, "user") && !assignment)
        return call_fail(call, ERROR_USAGE, "'user' needs an 'assignment'");
    bool whole_class = assignment && call->peer->staff && !call_has(call, "user");
    const char *user = assignment ? found.student.user : call->peer->name;
    SCOPED(submission_rows)
    rows = submission_rows_list(call->service->store, assignment, whole_class ? NULL : user,
                                (int64_t)call_integer(call, "after", 0));
    return reply_described(call, &rows);
}

static enum call_status files(struct call *call)
{
    uint64_t id = call_integer(call, "id", 0);
    SCOPED(submission_rows) found = course_find_submission(call, id);
    if (found.count == 0)
        return call_fail(call, "no-such-job", "there is no submission %ju", (uintmax_t)id);
    return course_reply_files(call, found.items->files);
}

const struct method submission_methods[] = {
    {
        .name = "submission.list",
        .handle = list,
        .parameters = {OPTIONAL("assignment", TEXT), OPTIONAL("user", TEXT),
                       OPTIONAL("after", INTEGER)},
    },
    {
        .name = "submission.files",
        .handle = files,
        .parameters = {REQUIRED("id", INTEGER), OPTIONAL("after", INTEGER)},
    },
    {0},
};
