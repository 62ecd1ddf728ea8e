/* Takes in a submission. A full practice queue, or full practice storage, never prevents that. */
#include <stdlib.h>
#include <string.h>

#include "assignment/datetime.h"
#include "base/text.h"
#include "course/job_request.h"
#include "methods/access.h"
#include "methods/course.h"
#include "methods/methods.h"
#include "store/judgement_rows.h"
#include "store/upload_rows.h"
#include "submission/size_limits.h"
#include "wire/value.h"

enum { SITE_ID_BYTES = 32, SITE_TIME_BYTES = 32 };

static bool check_plain_text(struct call *call, const char *parameter, const char *noun,
                             size_t most)
{
    const char *text = call_text(call, parameter);
    char clean[LIMIT_STUDENT_NAME_BYTES + 1];
    size_t length = text ? strlen(text) : 0;
    if (!text || (length > 0 && length <= most && text[0] != ' ' && text[length - 1] != ' ' &&
                  strcmp(text_clean(clean, sizeof clean, text, length), text) == 0))
        return true;
    return error_set(call->error, ERROR_USAGE,
                     "%s must be 1 to %zu bytes of plain text, without spaces around it", noun,
                     most);
}

static bool check_staff_parameters(struct call *call)
{
    bool details = call_has(call, "site_id") || call_has(call, "at") || call_flag(call, "late") ||
                   call_flag(call, "import");
    if (!call->peer->staff && (details || call_has(call, "user")))
        return error_set(call->error, "forbidden", "only staff may submit for someone else");
    if (details && !call_has(call, "user"))
        return error_set(call->error, ERROR_USAGE, "site_id, at, late and import need a 'user'");
    return check_plain_text(call, "user", "a student's name", LIMIT_STUDENT_NAME_BYTES) &&
           check_plain_text(call, "site_id", "'site_id'", SITE_ID_BYTES) &&
           check_plain_text(call, "site_time", "'site_time'", SITE_TIME_BYTES);
}

/* A site's number says who it is. If two have the same name, the second gets it after theirs. */
static struct student_row identify(struct call *call, int64_t assignment)
{
    struct store *store = call->service->store;
    const char *site_id = call_text(call, "site_id");
    const char *user = call_has(call, "user") ? call_text(call, "user") : call->peer->name;
    struct student_row found = student_rows_find_by_site(store, assignment, site_id);
    if (found.student.id)
        return found;
    student_row_deinit(&found);
    found = student_rows_find(store, assignment, user);
    while (site_id && found.student.site_id && strcmp(found.student.site_id, site_id) != 0) {
        char *longer = memory_printf("%s (%s)", found.student.user, site_id);
        student_row_deinit(&found);
        found = student_rows_find(store, assignment, longer);
        free(longer);
    }
    return found;
}

/* The length of a name without the " (SITE_ID)" that may follow it. */
static size_t length_of_name(const char *user, const char *site_id)
{
    char *suffix = memory_printf(" (%s)", site_id);
    const char *end = strstr(user, suffix);
    free(suffix);
    return end ? (size_t)(end - user) : strlen(user);
}

/* A number never joins two names: a site numbers its groups apart, and another site does too. */
static bool check_same_name(struct call *call, const struct student *student)
{
    const char *site_id = call_text(call, "site_id"), *user = call_text(call, "user");
    size_t length = site_id ? length_of_name(user, site_id) : 0;
    if (!site_id || (length == length_of_name(student->user, site_id) &&
                     strncmp(user, student->user, length) == 0))
        return true;
    return error_set(call->error, "other-name",
                     "%s has the site's number %s, which is already that of %s; say whose work "
                     "this is with 'hanoi submit --as'",
                     user, site_id, student->user);
}

static bool read_time(struct call *call, struct attempt *attempt)
{
    attempt->received = call->peer->arrived;
    if (call_has(call, "at"))
        return datetime_parse(call_text(call, "at"), DATETIME_FIRST_SECOND, &attempt->handed_in,
                              call->error);
    if (!call_has(call, "user"))
        attempt->handed_in = attempt->received;
    attempt->marked_late = call_flag(call, "late");
    return true;
}

static bool check_limits_of_student(struct call *call, const struct student_work *work)
{
    const struct assignment *assignment = work->grading.assignment;
    uint64_t attempts = (uint64_t)assignment->attempts;
    uint64_t room = call->service->config->quota.stored_bytes;
    if (work->attempts.count >= LIMIT_ATTEMPTS)
        return error_set(call->error, "limit", "a student may hand in at most %d times",
                         LIMIT_ATTEMPTS);
    if (attempts && !call_has(call, "user") && student_work_count_attempts(work) >= attempts)
        return error_set(call->error, "no-attempts",
                         "you have used the %ju attempt%s that %s allows", (uintmax_t)attempts,
                         text_plural(attempts), assignment->name);
    if (!call->peer->staff && upload_rows_bytes(call->service->store, call->peer->uid, true) > room)
        return error_set(call->error, "limit",
                         "your submissions are over the limit of %ju bytes; staff can submit "
                         "for you",
                         (uintmax_t)room);
    return true;
}

/* Where a site dates each attempt, the same files at another time are another attempt. */
static int64_t find_duplicate(const struct student_work *work, const struct submission *submission)
{
    const char *site_time = submission->site_time;
    for (size_t i = 0; i < work->attempts.count; i++) {
        const struct attempt_source *source = &work->attempts.sources[i];
        if (source->imported && (!site_time || strcmp(source->site_time, site_time) == 0) &&
            upload_rows_are_equal(work->store, source->files, submission->files))
            return work->attempts.items[i].id;
    }
    return 0;
}

static int64_t put_student(struct call *call, const struct student_work *work)
{
    return student_rows_put(work->store, work->row->id, work->grading.student->user,
                            call_text(call, "site_id"));
}

static void record(struct call *call, const struct student_work *work,
                   struct submission *submission)
{
    struct store *store = work->store;
    json_auto_t *request =
        job_request_encode(&(struct job_request){.store = store,
                                                 .row = work->row,
                                                 .user = work->grading.student->user,
                                                 .with_hidden = true,
                                                 .sandbox = !call_flag(call, "no_sandbox")});
    int64_t id =
        jobs_add(call->service->jobs, &(struct job_row){.owner = call->peer->uid,
                                                        .files = submission->files,
                                                        .with_files = work->row->with_files,
                                                        .request = request});
    submission->attempt.id = id;
    upload_rows_keep(store, submission->files);
    submission_rows_insert(store, put_student(call, work), submission);
    judgement_rows_insert(store, &(struct judgement_row){.job = id,
                                                         .submission = id,
                                                         .revision = work->row->revision,
                                                         .by = submission->by});
}

/* A student who went back to earlier files looks like an old download, so staff must decide. */
static bool is_superseded(const struct student_work *work, int64_t id)
{
    const struct attempt_rows *attempts = &work->attempts;
    size_t count = attempts->count;
    while (count > 0 && attempts->items[count - 1].withdrawn)
        count--;
    return work->grading.assignment->counting == COUNTING_LAST && count > 0 &&
           attempts->items[count - 1].id > id;
}

static enum call_status give_receipt(struct call *call, const struct assignment_row *row,
                                     int64_t id, bool duplicate, json_t *changes)
{
    struct store *store = call->service->store;
    SCOPED(submission_rows) stored = submission_rows_find(store, id);
    if (stored.count == 0)
        return call_fail(call, "storage", "the submission could not be stored");
    SCOPED(student_row) found = student_rows_find(store, row->id, stored.items->user);
    SCOPED(student_work) work = student_work_load(store, row, &found.student, call->peer->staff);
    json_auto_t *described = student_work_describe(&work, stored.items);
    json_t *receipt = value_pick(described, "id", "assignment", "user", "path", "attempt",
                                 "received", "received_text", "late", "penalty", "withdrawn");
    json_object_update_new(receipt,
                           json_pack("{so sb sb}", "attempts",
                                     value_nullable_integer(row->assignment.attempts), "duplicate",
                                     duplicate, "superseded", is_superseded(&work, id)));
    json_object_set_new(receipt, "redated", json_boolean(changes));
    if (changes)
        json_object_set(receipt, "changes", changes);
    call->peer->wants_sync = true;
    return call_reply(call, receipt);
}

/* A site's student has no account, so without this staff could not name them to grant more time. */
static enum call_status refuse_late(struct call *call, const struct student_work *work)
{
    if (call_flag(call, "import"))
        put_student(call, work);
    return CALL_FAILED;
}

/* Staff who hand in the same files again with a time mean to date the copy that has none. */
static const struct attempt *find_undated(struct call *call, const struct student_work *work,
                                          int64_t files)
{
    if (!call_has(call, "at") || call_flag(call, "import"))
        return NULL;
    return student_work_find(
        work, submission_rows_find_undated(work->store, work->grading.student->id, files));
}

static enum call_status give_date(struct call *call, struct student_work *work,
                                  struct attempt undated, int64_t time)
{
    if (!undated.has_result)
        return call_await_job(call);
    undated.handed_in = time;
    json_auto_t *changes = correction_redate(call, work, undated, NULL);
    return give_receipt(call, work->row, undated.id, true, changes);
}

static enum call_status take_in(struct call *call, struct student_work *work,
                                struct submission *submission)
{
    int64_t duplicate = submission->imported ? find_duplicate(work, submission) : 0;
    if (duplicate)
        return give_receipt(call, work->row, duplicate, true, NULL);
    if (!read_time(call, &submission->attempt))
        return CALL_FAILED;
    if (!course_check_in_time(call, &work->grading,
                              grade_time_of(work->grading.assignment, &submission->attempt)))
        return refuse_late(call, work);
    const struct attempt *undated = find_undated(call, work, submission->files);
    if (undated)
        return give_date(call, work, *undated, submission->attempt.handed_in);
    if (!check_limits_of_student(call, work))
        return CALL_FAILED;
    record(call, work, submission);
    return give_receipt(call, work->row, submission->attempt.id, false, NULL);
}

static enum call_status add(struct call *call)
{
    char path[LIMIT_FILE_NAME_BYTES];
    struct slice given = call_bytes(call, "path");
    struct submission submission = {.path =
                                        text_clean(path, sizeof path, given.bytes, given.length),
                                    .by = call->peer->name,
                                    .imported = call_flag(call, "import"),
                                    .site_time = call_text(call, "site_time")};
    SCOPED(assignment_row) row = {0};
    if (!course_read_assignment(call, &row) || !course_check_kind(call, &row, false) ||
        !check_staff_parameters(call) || !access_check_sandbox_choice(call) ||
        !access_read_upload(call, "upload", &submission.files) || !course_check_posted(call, &row))
        return CALL_FAILED;
    SCOPED(student_row) found = identify(call, row.id);
    if (!check_same_name(call, &found.student))
        return CALL_FAILED;
    if (!course_preload_attempts(call, found.student.id, 0))
        return CALL_FAILED;
    SCOPED(student_work)
    work = student_work_load(call->service->store, &row, &found.student, call->peer->staff);
    return take_in(call, &work, &submission);
}

const struct method hand_in_methods[] = {
    {
        .name = "submission.add",
        .handle = add,
        .parameters = {REQUIRED("assignment", TEXT), REQUIRED("upload", INTEGER),
                       OPTIONAL("path", TEXT), OPTIONAL("user", TEXT), OPTIONAL("site_id", TEXT),
                       OPTIONAL("at", TEXT), OPTIONAL("late", FLAG), OPTIONAL("import", FLAG),
                       OPTIONAL("site_time", TEXT), OPTIONAL("no_sandbox", FLAG)},
    },
    {0},
};
