#include "methods/submission.h"

#include "methods/course.h"
#include "methods/job.h"
#include "methods/methods.h"
#include "store/submission_rows.h"
#include "store/upload_rows.h"

enum outcome submission_get(struct call *call, const json_t *submission)
{
    uint64_t judgement = call_integer(call, "judgement", 0);
    if (call_flag(call, "wait") && !value_has(submission, "summary"))
        return job_await(call);
    struct standing standing;
    standing_init_for(&standing, call->service->store, submission,
                      call->peer->staff && !call_flag(call, "student_view"));
    json_t *result = standing_describe_result(&standing, submission, judgement);
    standing_deinit(&standing);
    if (!result)
        return call_fail(call, "no-such-job", "submission %lld has no judgement %ju",
                         value_integer(submission, "id"), (uintmax_t)judgement);
    return call_reply(call, result);
}

static enum outcome list(struct call *call)
{
    struct store *store = call->service->store;
    json_auto_t *assignment = call_has(call, "assignment") ? course_read_assignment(call) : NULL;
    json_auto_t *student = assignment ? course_read_student(call, assignment) : NULL;
    if (call_has(call, "assignment") && !student)
        return OUTCOME_FAILED;
    if (call_has(call, "user") && !assignment)
        return call_fail(call, ERROR_USAGE, "'user' needs an 'assignment'");
    bool whole_class = assignment && call->peer->staff && !call_has(call, "user");
    const char *user = student ? value_text(student, "user") : call->peer->name;
    json_t *rows =
        submission_rows_list(store, call_text(call, "assignment"), whole_class ? NULL : user,
                             (int64_t)call_integer(call, "after", 0));
    size_t i;
    json_t *row;
    json_array_foreach (rows, i, row) {
        struct standing standing;
        standing_init_for(&standing, store, row, call->peer->staff);
        json_array_set_new(rows, i, standing_describe(&standing, row));
        standing_deinit(&standing);
    }
    return call_reply_page(call, "submissions", rows);
}

static enum outcome files(struct call *call)
{
    uint64_t id = call_integer(call, "id", 0);
    json_auto_t *submission = course_find_submission(call, id);
    if (!submission)
        return call_fail(call, "no-such-job", "there is no submission %ju", (uintmax_t)id);
    json_t *pieces = upload_rows_pieces(call->service->store, value_integer(submission, "files"),
                                        (int64_t)call_integer(call, "after", 0));
    json_t *last = json_array_get(pieces, json_array_size(pieces) - 1);
    return call_reply(call,
                      json_pack("{sO? so}", "next", json_object_get(last, "id"), "pieces", pieces));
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
