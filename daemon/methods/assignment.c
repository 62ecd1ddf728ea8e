#include "assignment/assignment.h"

#include "assignment/datetime.h"
#include "assignment/lab.h"
#include "assignment/warnings.h"
#include "base/text.h"
#include "course/job_request.h"
#include "exercise/expected.h"
#include "host/clock.h"
#include "host/log.h"
#include "methods/access.h"
#include "methods/course.h"
#include "methods/expect_from.h"
#include "methods/methods.h"
#include "store/expected_rows.h"
#include "store/upload_rows.h"
#include "submission/filename.h"

enum { GROUPS_PER_PAGE = 256 };

/* The assignment as it holds for one student, without its tests. */
static json_t *describe_terms(const struct student_work *work)
{
    const struct grading *grading = &work->grading;
    int64_t due = grading->assignment->due;
    bool extended = due && grading->student->extension > due;
    json_auto_t *encoded = assignment_encode(grading->assignment);
    json_t *terms = value_pick(encoded, "name", "title", "due", "late_penalty", "late_period",
                               "attempts", "count", "reveal", "languages");
    datetime_set_field(terms, "due", extended ? grading->student->extension : due);
    datetime_set_field(terms, "late_until",
                       grading->assignment->late_until
                           ? grade_closing_time(grading->assignment, grading->student)
                           : 0);
    double possible = assignment_possible(grading->assignment, grading->sees_hidden);
    json_object_update_new(terms, json_pack("{sb sb sI so}", "lab", grading->assignment->is_lab,
                                            "extended", extended, "attempts_used",
                                            (json_int_t)student_work_count_attempts(work),
                                            "possible", value_amount(possible)));
    return terms;
}

/* As it holds for the caller. NULL if course_preload_attempts() fails. */
static json_t *describe_own_terms(struct call *call, const struct assignment_row *row)
{
    struct store *store = call->service->store;
    SCOPED(student_row) found = student_rows_find(store, row->id, call->peer->name);
    if (!course_preload_attempts(call, found.student.id, 0))
        return NULL;
    SCOPED(student_work) work = student_work_load(store, row, &found.student, call->peer->staff);
    return describe_terms(&work);
}

static json_t *describe_group(const struct student_work *work, const struct assignment_group *group)
{
    struct job_request request = {
        .store = work->store, .row = work->row, .user = work->grading.student->user};
    SCOPED(assignment_group) own = job_request_group(&request, group);
    if (!work->grading.sees_review && value_has(own.settings, "expect-from"))
        json_object_set_new(own.settings, "expect-from", json_string("the teacher's program"));
    json_auto_t *encoded = assignment_group_encode(&own);
    json_t *described = value_pick(encoded, "name", "possible", "hidden", "personal", "scoring",
                                   "solved_share", "settings");
    if (group->is_puzzle)
        json_object_set_new(described, "hints", json_boolean(group->hints));
    json_object_set_new(described, "tests", assignment_group_describe_tests(&own));
    return described;
}

/* The names of the files that run with a student's. */
static json_t *list_teachers_files(struct store *store, const struct assignment_row *row)
{
    json_t *names = upload_rows_names(store, row->with_files);
    for (size_t i = json_array_size(names); i-- > 0;)
        if (text_starts_with(json_string_value(json_array_get(names, i)), FILENAME_EXPECTED))
            json_array_remove(names, i);
    return names;
}

static json_t *describe(struct call *call, const struct assignment_row *row,
                        const struct student *student)
{
    struct store *store = call->service->store;
    const struct assignment *assignment = &row->assignment;
    SCOPED(student_work) work = student_work_load(store, row, student, call->peer->staff);
    json_t *described = describe_terms(&work), *groups = json_array();
    for (size_t i = 0; i < assignment->group_count; i++)
        if (work.grading.sees_hidden || !assignment->groups[i].hidden)
            json_array_append_new(groups, describe_group(&work, &assignment->groups[i]));
    json_object_set_new(described, "with", list_teachers_files(store, row));
    json_object_set_new(described, "groups", groups);
    json_object_set_new(described, "description", json_pack("s?", assignment->description));
    if (call->peer->staff)
        json_object_update_new(
            described,
            json_pack("{sI sb so}", "stale",
                      (json_int_t)submission_rows_count_stale(store, row->id), "withdrawn",
                      row->withdrawn, "actions",
                      action_rows_list(store, (struct action_subject){.assignment = row->id})));
    return described;
}

static enum call_status get(struct call *call)
{
    SCOPED(assignment_row) row = {0};
    SCOPED(student_row) found = {0};
    if (!course_read_student(call, &row, &found))
        return CALL_FAILED;
    return call_reply(call, describe(call, &row, &found.student));
}

static enum call_status list(struct call *call)
{
    json_auto_t *page = json_array();
    int64_t after = (int64_t)call_integer(call, "after", 0);
    size_t groups = 0;
    do {
        SCOPED(assignment_row) row = {0};
        if (!assignment_rows_find_next(call->service->store, after, &row))
            return call_reply_part(call, "assignments", json_incref(page), false);
        json_t *terms = describe_own_terms(call, &row);
        if (!terms)
            break;
        after = row.id;
        groups += row.assignment.group_count;
        json_object_set_new(terms, "id", json_integer(row.id));
        json_array_append_new(page, terms);
    } while (json_array_size(page) < LIMIT_PAGE_ROWS && groups < GROUPS_PER_PAGE);
    if (json_array_size(page) == 0)
        return CALL_FAILED;
    return call_reply_part(call, "assignments", json_incref(page), true);
}

static json_t *encode_tests(const struct assignment *assignment)
{
    json_auto_t *encoded = assignment_encode(assignment);
    return value_pick(encoded, "groups", "languages");
}

/* Files that are replaced stay too, since jobs that still wait may need them. */
static void store_assignment(struct store *store, const struct assignment_row *old,
                             struct assignment_row *new)
{
    json_auto_t *before = encode_tests(&old->assignment);
    json_auto_t *after = encode_tests(&new->assignment);
    bool same_files = new->with_files == old->with_files;
    if (!same_files)
        upload_rows_keep(store, new->with_files);
    new->revision = old->revision + !(same_files && json_equal(before, after));
    new->id = assignment_rows_put(store, new);
    lab_rows_put_puzzles(store, new);
}

static void set_withdrawn(struct call *call, struct assignment_row *row, bool withdrawn,
                          const char *why)
{
    if (row->withdrawn == withdrawn)
        return;
    const char *action = withdrawn ? "withdraw" : "restore";
    row->withdrawn = withdrawn;
    assignment_rows_set_withdrawn(call->service->store, row->id, withdrawn);
    course_record_action(call, (struct action_subject){.assignment = row->id},
                         (struct action){.name = action, .why = why});
    log_line("%s: %s %s", call->peer->name, action, row->assignment.name);
}

/* Work of the one kind would count for nothing in the other. */
static bool check_same_kind(struct call *call, const struct assignment_row *old,
                            const struct assignment *new)
{
    struct store *store = call->service->store;
    if (new->is_lab ? !submission_rows_any(store, old->id) : !lab_rows_any_started(store, old->id))
        return true;
    return error_set(
        call->error, ERROR_USAGE,
        new->is_lab ? "%s already has submissions, so it cannot become a lab; choose another name"
                    : "%s is a lab that students have begun, so it cannot ask for a program; "
                      "choose another name",
        old->assignment.name);
}

static void warn_of_lost_finishes(struct store *store, const struct assignment_row *old,
                                  const struct assignment *new, json_t *warnings)
{
    for (size_t i = 0; i < old->assignment.group_count; i++) {
        const struct assignment_group *group = &old->assignment.groups[i];
        if (group->is_puzzle && !lab_find_group(new, group->fingerprint) &&
            lab_rows_any_finished(store, old->id, group->fingerprint))
            json_array_append_new(
                warnings, json_sprintf("[puzzle %s] is changed or gone, so its finishes no longer "
                                       "count. They count again if you post it as it was.",
                                       group->name));
    }
}

static json_t *list_warnings(struct store *store, const struct assignment_row *old,
                             const struct assignment *new)
{
    json_t *warnings = warnings_find(new, clock_now());
    warn_of_lost_finishes(store, old, new, warnings);
    if (old->assignment.takes_late_work && !new->takes_late_work &&new->due != 0)
        json_array_append_new(
            warnings,
            json_string(
                "Without late-penalty, late work that is already here loses no points. To take no "
                "more late work, keep late-penalty and add late-until."));
    if (old->withdrawn)
        json_array_append_new(warnings, json_string("This assignment was withdrawn. Posting it "
                                                    "brings it back, with all its submissions."));
    return warnings;
}

static void add_change(const struct student_work *work, const void *assignment, json_t *changes)
{
    struct grading proposed = work->grading;
    proposed.assignment = assignment;
    json_auto_t *change = student_work_compare(work, &proposed);
    json_array_extend(changes, change);
}

static enum call_status preview(struct call *call)
{
    SCOPED(assignment_row) row = {0}, old = {0};
    if (!course_read_file(call, &row))
        return CALL_FAILED;
    assignment_rows_find(call->service->store, row.assignment.name, &old);
    if (!check_same_kind(call, &old, &row.assignment))
        return CALL_FAILED;
    return course_reply_class(call, &old,
                              (struct course_page){"changes", true, add_change, &row.assignment});
}

/* A new request with the groups as they are written, before any student has a seed. */
static json_t *encode_all_groups(const struct assignment *assignment)
{
    json_t *request = encode_tests(assignment);
    json_int_t seconds = 0;
    for (size_t i = 0; i < assignment->group_count; i++)
        seconds += assignment->groups[i].seconds;
    json_object_set_new(request, "seconds", json_integer(seconds));
    return request;
}

static bool prepare_expected(struct call *call, const struct assignment_row *row)
{
    json_auto_t *request = encode_all_groups(&row->assignment);
    return expect_from_prepare(call, row->with_files, request);
}

/* Groups may share outputs, so the reply lists each once, and a group has indexes into that. */
static json_t *describe_outputs(struct store *store, const struct assignment_row *row)
{
    json_auto_t *places = json_object();
    json_t *groups = json_array(), *outputs = json_array();
    for (size_t i = 0; i < row->assignment.group_count; i++) {
        const struct assignment_group *group = &row->assignment.groups[i];
        json_auto_t *keys = expected_keys(group->settings);
        json_t *own = json_array();
        for (size_t k = 0; k < json_array_size(keys); k++) {
            const char *key = json_string_value(json_array_get(keys, k));
            if (!json_object_get(places, key)) {
                json_object_set_new(places, key,
                                    json_integer((json_int_t)json_array_size(outputs)));
                json_array_append_new(outputs, expected_rows_find(store, row->with_files, key));
            }
            json_array_append(own, json_object_get(places, key));
        }
        json_array_append_new(groups, json_pack("{ss so}", "name", group->name, "outputs", own));
    }
    return json_pack("{so so}", "groups", groups, "outputs", outputs);
}

static enum call_status expect(struct call *call)
{
    SCOPED(assignment_row) row = {0};
    if (!course_read_file(call, &row) || !access_read_upload(call, "with", &row.with_files) ||
        !prepare_expected(call, &row))
        return CALL_FAILED;
    return call_reply(call, describe_outputs(call->service->store, &row));
}

static enum call_status files(struct call *call)
{
    SCOPED(assignment_row) row = {0};
    return course_read_assignment(call, &row) ? course_reply_files(call, row.with_files)
                                              : CALL_FAILED;
}

static enum call_status post(struct call *call)
{
    struct store *store = call->service->store;
    SCOPED(assignment_row) row = {0}, old = {0};
    if (!course_read_file(call, &row) || !access_read_upload(call, "with", &row.with_files))
        return CALL_FAILED;
    const char *name = row.assignment.name;
    if (!row.with_files && json_array_size(row.assignment.with) > 0)
        return call_fail(call, ERROR_USAGE, "the files that %s names must be sent as 'with'", name);

    bool updated = assignment_rows_find(store, name, &old);
    if (upload_rows_are_equal(store, old.with_files, row.with_files))
        row.with_files = old.with_files; /* which has the outputs that are known */
    if (!check_same_kind(call, &old, &row.assignment) || !prepare_expected(call, &row))
        return CALL_FAILED;
    json_t *warnings = list_warnings(store, &old, &row.assignment);
    store_assignment(store, &old, &row);
    session_cache_note_lab_change(call->service->sessions, NULL);
    set_withdrawn(call, &old, false, NULL);
    SCOPED(student_row) caller = student_rows_find(store, row.id, call->peer->name);
    json_t *reply = describe(call, &row, &caller.student);
    json_object_update_new(reply, json_pack("{sb so}", "updated", updated, "warnings", warnings));
    log_line("%s %s %s", call->peer->name, updated ? "updates" : "posts", name);
    call->peer->wants_sync = true;
    return call_reply(call, reply);
}

/* Leaves `due` alone if the extension is to be taken away. */
static bool read_extension(struct call *call, const struct assignment *assignment, int64_t *due)
{
    char text[DATETIME_SIZE];
    if (!call_has(call, "due"))
        return true;
    if (!datetime_parse(call_text(call, "due"), DATETIME_LAST_SECOND, due, call->error))
        return false;
    if (!assignment->due)
        return error_set(call->error, ERROR_USAGE, "%s has no deadline, so it needs no extension",
                         assignment->name);
    return *due >= assignment->due ||
           error_set(call->error, ERROR_USAGE,
                     "an extension cannot end before the assignment's own deadline, %s",
                     datetime_format(assignment->due, text));
}

static enum call_status extend(struct call *call)
{
    struct store *store = call->service->store;
    SCOPED(assignment_row) row = {0};
    SCOPED(student_row) found = {0};
    int64_t due = 0;
    if (!course_read_student(call, &row, &found) || !read_extension(call, &row.assignment, &due))
        return CALL_FAILED;
    const char *user = found.student.user;
    student_rows_extend(store, student_rows_put(store, row.id, user, NULL), due);
    struct student extended = found.student;
    extended.extension = due;
    SCOPED(student_work) work = student_work_load(store, &row, &found.student, true);
    struct grading proposed = work.grading;
    proposed.student = &extended;
    json_t *changes = student_work_compare(&work, &proposed);
    work.grading = proposed;
    json_t *terms = describe_terms(&work);
    json_object_update_new(terms, json_pack("{ss so}", "user", user, "changes", changes));
    log_line("%s sets the deadline of %s in %s to %s", call->peer->name, user, row.assignment.name,
             value_text(terms, "due_text"));
    call->peer->wants_sync = true;
    return call_reply(call, terms);
}

static enum call_status withdraw(struct call *call)
{
    SCOPED(assignment_row) row = {0};
    char why[COURSE_LINE_SIZE];
    if (!course_read_assignment(call, &row) || !course_read_line(call, "why", why))
        return CALL_FAILED;
    set_withdrawn(call, &row, !call_flag(call, "undo"), why);
    return call_reply(
        call, json_pack("{ss sb}", "name", row.assignment.name, "withdrawn", row.withdrawn));
}

const struct method assignment_methods[] = {
    {
        .name = "assignment.post",
        .handle = post,
        .staff_only = "post an assignment",
        .parameters = {REQUIRED("text", BYTES), OPTIONAL("file", TEXT), OPTIONAL("with", INTEGER),
                       OPTIONAL("no_sandbox", FLAG)},
    },
    {
        .name = "assignment.expect",
        .handle = expect,
        .staff_only = "ask for the outputs of a teacher's program",
        .parameters = {REQUIRED("text", BYTES), OPTIONAL("file", TEXT), OPTIONAL("with", INTEGER),
                       OPTIONAL("no_sandbox", FLAG)},
    },
    {
        .name = "assignment.files",
        .handle = files,
        .staff_only = "fetch an assignment's files",
        .parameters = {REQUIRED("assignment", TEXT), OPTIONAL("after", INTEGER)},
    },
    {
        .name = "assignment.preview",
        .handle = preview,
        .staff_only = "post an assignment",
        .parameters = {REQUIRED("text", BYTES), OPTIONAL("file", TEXT), OPTIONAL("after", INTEGER)},
    },
    {
        .name = "assignment.withdraw",
        .handle = withdraw,
        .staff_only = "withdraw an assignment",
        .parameters = {REQUIRED("assignment", TEXT), REQUIRED("why", TEXT), OPTIONAL("undo", FLAG)},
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
        .staff_only = "give an extension",
        .parameters = {REQUIRED("assignment", TEXT), REQUIRED("user", TEXT), OPTIONAL("due", TEXT)},
    },
    {0},
};
