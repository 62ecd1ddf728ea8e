/* Taking work in, and showing it. Full practice queues and storage never stand in its way. */
#include "methods/submission.h"

#include <string.h>

#include "assignment/datetime.h"
#include "base/text.h"
#include "course/job_request.h"
#include "host/clock.h"
#include "methods/course.h"
#include "methods/methods.h"
#include "methods/upload.h"
#include "store/judgement_rows.h"
#include "store/student_rows.h"
#include "store/submission_rows.h"
#include "store/upload_rows.h"
#include "submission/size_limits.h"

enum { SITE_ID_BYTES = 32 };

static bool check_plain(struct call *call, const char *parameter, size_t most)
{
    const char *text = call_text(call, parameter);
    char clean[LIMIT_STUDENT_NAME_BYTES + 1];
    size_t length = text ? strlen(text) : 0;
    if (!text || (length > 0 && length <= most && text[0] != ' ' && text[length - 1] != ' ' &&
                  strcmp(text_clean(clean, sizeof clean, text, length), text) == 0))
        return true;
    return error_set(call->error, ERROR_USAGE,
                     "'%s' must be 1 to %zu bytes of plain text, without spaces around it",
                     parameter, most);
}

static bool check_proxy(struct call *call)
{
    bool details = call_has(call, "site_id") || call_has(call, "at") || call_flag(call, "late") ||
                   call_flag(call, "import");
    if (!call->peer->staff && (details || call_has(call, "user")))
        return error_set(call->error, "forbidden", "only staff may submit for someone else");
    if (details && !call_has(call, "user"))
        return error_set(call->error, ERROR_USAGE, "site_id, at, late and import need a 'user'");
    return check_plain(call, "user", LIMIT_STUDENT_NAME_BYTES) &&
           check_plain(call, "site_id", SITE_ID_BYTES);
}

/* A site's number says who it is. The second of two namesakes gets it after their name. */
static json_t *identify(struct call *call, const json_t *assignment)
{
    struct store *store = call->service->store;
    const char *site_id = call_text(call, "site_id");
    const char *user = call_has(call, "user") ? call_text(call, "user") : call->peer->name;
    json_t *known = student_rows_find_by_site(store, value_integer(assignment, "id"), site_id);
    json_t *student = known ? known : student_work_find_student(store, assignment, user);
    while (site_id && value_has(student, "site_id") && !value_is(student, "site_id", site_id)) {
        json_auto_t *longer = json_sprintf("%s (%s)", value_text(student, "user"), site_id);
        json_decref(student);
        student = student_work_find_student(store, assignment, json_string_value(longer));
    }
    return student;
}

static bool read_time(struct call *call, struct submission_row *row)
{
    row->received = clock_now();
    if (call_has(call, "at"))
        return datetime_parse(call_text(call, "at"), DATETIME_FIRST_SECOND, &row->handed_in,
                              call->error);
    if (!call_has(call, "user"))
        row->handed_in = row->received;
    row->marked_late = call_flag(call, "late");
    return true;
}

static bool check_in_time(struct call *call, const struct student_work *work,
                          const struct submission_row *row)
{
    const json_t *definition = work->grading.assignment;
    int64_t deadline = grade_deadline(definition, work->student);
    int64_t handed_in = row->marked_late ? grade_marked_time(definition) : row->handed_in;
    char due[DATETIME_SIZE];
    return handed_in <= deadline || value_has(definition, "late_penalty") ||
           error_set(call->error, "late", "%s was due at %s, and takes no late work",
                     value_text(definition, "name"), datetime_format(deadline, due));
}

static bool check_allowance(struct call *call, const struct student_work *work)
{
    const json_t *definition = work->grading.assignment;
    uint64_t attempts = (uint64_t)value_integer(definition, "attempts");
    uint64_t room = call->service->config->quota.stored_bytes;
    if (json_array_size(work->attempts) >= LIMIT_ATTEMPTS)
        return error_set(call->error, "limit", "a student may hand in at most %d times",
                         LIMIT_ATTEMPTS);
    if (attempts && !call_has(call, "user") && grade_count_attempts(work->attempts) >= attempts)
        return error_set(call->error, "no-attempts",
                         "you have used the %ju attempt%s that %s allows", (uintmax_t)attempts,
                         text_plural(attempts), value_text(definition, "name"));
    if (!call->peer->staff && upload_rows_bytes(call->service->store, call->peer->uid, true) > room)
        return error_set(call->error, "limit",
                         "your submissions have passed the limit of %ju bytes; staff can submit "
                         "for you",
                         (uintmax_t)room);
    return true;
}

static int64_t find_duplicate(const struct student_work *work, int64_t files)
{
    size_t i;
    const json_t *attempt;
    json_array_foreach (work->attempts, i, attempt)
        if (value_flag(attempt, "imported") &&
            upload_rows_are_equal(work->store, value_integer(attempt, "files"), files))
            return value_integer(attempt, "id");
    return 0;
}

static void record(struct call *call, const struct student_work *work, struct submission_row *row)
{
    struct store *store = work->store;
    const json_t *assignment = work->assignment;
    const char *user = value_text(work->student, "user");
    json_auto_t *request =
        job_request_encode(&(struct job_request){.store = store,
                                                 .assignment = assignment,
                                                 .user = user,
                                                 .with_hidden = true,
                                                 .sandbox = !call_flag(call, "no_sandbox")});
    row->student =
        student_rows_put(store, value_integer(assignment, "id"), user, call_text(call, "site_id"));
    row->id = jobs_add(call->service->jobs,
                       &(struct job_row){.owner = call->peer->uid,
                                         .files = row->files,
                                         .with_files = value_integer(assignment, "with_files"),
                                         .request = request});
    upload_rows_keep(store, row->files);
    submission_rows_insert(store, row);
    judgement_rows_insert(store,
                          &(struct judgement_row){.job = row->id,
                                                  .submission = row->id,
                                                  .revision = value_integer(assignment, "revision"),
                                                  .by = row->by});
}

/* A student who went back to earlier files looks like an old download, so staff must decide. */
static bool is_superseded(const struct student_work *work, int64_t id)
{
    const json_t *newest = json_array_get(work->attempts, json_array_size(work->attempts) - 1);
    return value_is(work->grading.assignment, "count", "last") && value_integer(newest, "id") != id;
}

static enum call_status give_receipt(struct call *call, int64_t id, bool duplicate)
{
    struct student_work work;
    json_auto_t *submission = submission_rows_find(call->service->store, id);
    student_work_init_for(&work, call->service->store, submission, call->peer->staff);
    json_auto_t *described = student_work_describe(&work, submission);
    json_t *receipt = value_pick(described, "id", "assignment", "user", "path", "attempt",
                                 "received", "received_text", "late", "penalty");
    json_object_update_new(receipt, value_pick(work.grading.assignment, "attempts"));
    json_object_set_new(receipt, "duplicate", json_boolean(duplicate));
    json_object_set_new(receipt, "superseded", json_boolean(is_superseded(&work, id)));
    student_work_deinit(&work);
    call->peer->wants_sync = true;
    return call_reply(call, receipt);
}

/* A site's student has no account, so without this staff could not name them to grant more time. */
static enum call_status refuse_late(struct call *call, const struct student_work *work)
{
    if (call_flag(call, "import"))
        student_rows_put(work->store, value_integer(work->assignment, "id"),
                         value_text(work->student, "user"), call_text(call, "site_id"));
    return CALL_FAILED;
}

static enum call_status take_in(struct call *call, const struct student_work *work,
                                struct submission_row *row)
{
    int64_t duplicate = row->imported ? find_duplicate(work, row->files) : 0;
    if (duplicate)
        return give_receipt(call, duplicate, true);
    if (!read_time(call, row))
        return CALL_FAILED;
    if (!check_in_time(call, work, row))
        return refuse_late(call, work);
    if (!check_allowance(call, work))
        return CALL_FAILED;
    record(call, work, row);
    return give_receipt(call, row->id, false);
}

static enum call_status add(struct call *call)
{
    char path[LIMIT_FILE_NAME_BYTES];
    struct bytes given = call_bytes(call, "path");
    struct submission_row row = {.path = text_clean(path, sizeof path, given.data, given.length),
                                 .by = call->peer->name,
                                 .imported = call_flag(call, "import")};
    json_auto_t *assignment = course_read_assignment(call);
    if (!assignment || !check_proxy(call) || !course_check_sandbox_choice(call) ||
        !upload_read_argument(call, "upload", &row.files))
        return CALL_FAILED;
    struct student_work work;
    student_work_init(&work, call->service->store, assignment, identify(call, assignment),
                      call->peer->staff);
    enum call_status status = take_in(call, &work, &row);
    student_work_deinit(&work);
    return status;
}

enum call_status submission_get(struct call *call, const json_t *submission)
{
    uint64_t judgement = call_integer(call, "judgement", 0);
    if (call_flag(call, "wait") && !value_has(submission, "summary"))
        return course_await_job(call);
    struct student_work work;
    student_work_init_for(&work, call->service->store, submission,
                          call->peer->staff && !call_flag(call, "student_view"));
    json_t *result = student_work_describe_result(&work, submission, judgement);
    student_work_deinit(&work);
    if (!result)
        return call_fail(call, "no-such-job", "submission %lld has no judgement %ju",
                         value_integer(submission, "id"), (uintmax_t)judgement);
    return call_reply(call, result);
}

static enum call_status list(struct call *call)
{
    struct store *store = call->service->store;
    json_auto_t *assignment = call_has(call, "assignment") ? course_read_assignment(call) : NULL;
    json_auto_t *student = assignment ? course_read_student(call, assignment) : NULL;
    if (call_has(call, "assignment") && !student)
        return CALL_FAILED;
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
        struct student_work work;
        student_work_init_for(&work, store, row, call->peer->staff);
        json_array_set_new(rows, i, student_work_describe(&work, row));
        student_work_deinit(&work);
    }
    return call_reply_page(call, "submissions", rows);
}

static enum call_status files(struct call *call)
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
        .name = "submission.add",
        .handle = add,
        .parameters = {REQUIRED("assignment", TEXT), REQUIRED("upload", INTEGER),
                       OPTIONAL("path", TEXT), OPTIONAL("user", TEXT), OPTIONAL("site_id", TEXT),
                       OPTIONAL("at", TEXT), OPTIONAL("late", FLAG), OPTIONAL("import", FLAG),
                       OPTIONAL("no_sandbox", FLAG)},
    },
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
