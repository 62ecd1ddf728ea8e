#include "methods/course.h"

#include <string.h>

#include "assignment/assignment_file.h"
#include "assignment/datetime.h"
#include "base/suggest.h"
#include "base/text.h"
#include "languages/recipe.h"
#include "store/upload_rows.h"

enum { SUBMISSIONS_PER_PAGE = 100, SHORTEST_PAGE = 25, MOST_PRELOAD_TURNS = 32 };

/* A lab's puzzles and finishes take less work than submissions. */
enum { LAB_ROWS_PER_SUBMISSION = 4 };

bool course_read_assignment(struct call *call, struct assignment_row *row)
{
    const char *name = call_text(call, "assignment");
    return (assignment_rows_find(call->service->store, name, row) &&
            (call->peer->staff || !row->withdrawn)) ||
           error_set(call->error, "no-such-assignment",
                     "there is no assignment '%.80s'; 'hanoi assignments' lists them", name);
}

bool course_check_kind(struct call *call, const struct assignment_row *row, bool wants_lab)
{
    const char *name = row->assignment.name;
    if (row->assignment.is_lab == wants_lab)
        return true;
    if (wants_lab)
        return error_set(
            call->error, ERROR_USAGE,
            "%s is not a lab: it asks for a program. Hand one in with 'hanoi submit %s FILE'", name,
            name);
    return error_set(call->error, ERROR_USAGE,
                     "%s is a lab: it takes no programs. Its puzzles are solved with 'hanoi play "
                     "--assignment %s'",
                     name, name);
}

bool course_check_posted(struct call *call, const struct assignment_row *row)
{
    return !row->withdrawn ||
           error_set(call->error, "no-such-assignment", "%s is withdrawn, and takes no more work",
                     row->assignment.name);
}

bool course_check_in_time(struct call *call, const struct grading *grading, int64_t time)
{
    const struct assignment *assignment = grading->assignment;
    int64_t closing = grade_closing_time(assignment, grading->student);
    char text[DATETIME_SIZE];
    if (time <= closing)
        return true;
    return error_set(call->error, "late",
                     assignment->takes_late_work ? "%s took late work only until %s"
                                                 : "%s was due at %s, and takes no late work",
                     assignment->name, datetime_format(closing, text));
}

/* A new object whose keys are the names of this judge's languages. */
static json_t *list_languages(struct call *call)
{
    struct recipe_set set;
    bool loaded = recipe_set_init(&set, call->service->config->recipes_path, call->error);
    json_t *names = loaded ? json_object() : NULL;
    for (size_t i = 0; loaded && i < set.count; i++)
        json_object_set_new(names, set.recipes[i].name, json_true());
    recipe_set_deinit(&set);
    return names;
}

bool course_read_file(struct call *call, struct assignment_row *row)
{
    json_auto_t *recipes = list_languages(call);
    struct slice text = call_bytes(call, "text");
    struct assignment_file file = {
        .name = call_has(call, "file") ? call_text(call, "file") : "text",
        .bytes = text.bytes,
        .length = text.length,
        .languages = recipes,
    };
    return recipes && assignment_file_read(&row->assignment, &file, call->error);
}

static bool refuse_unknown_student(struct call *call, int64_t assignment, const char *user)
{
    struct suggestion suggestion = {.typed = user};
    SCOPED(student_rows) students = student_rows_list(call->service->store, assignment, 0);
    for (size_t i = 0; i < students.count; i++)
        suggest_consider(&suggestion, students.items[i].user);
    return error_set(
        call->error, "no-such-user",
        "there is no student '%.200s': that name has no account, and has handed in no work%s%s%s",
        user, suggestion.best ? "; did you mean '" : "", suggestion.best ? suggestion.best : "",
        suggestion.best ? "'?" : "");
}

static bool find_other_student(struct call *call, int64_t assignment, const char *user,
                               struct student_row *found)
{
    struct store *store = call->service->store;
    struct user account;
    *found = student_rows_find(store, assignment, user);
    if (found->student.id)
        return true;
    if (!users_find(call->service->users, user, &account, call->error))
        return error_is(call->error, "no-such-user") &&
               refuse_unknown_student(call, assignment, user);
    student_row_deinit(found);
    *found = student_rows_find(store, assignment, account.name);
    return true;
}

bool course_preload_attempts(struct call *call, int64_t student, int64_t holder)
{
    struct store *store = call->service->store;
    struct progress *progress = &call->peer->progress;
    bool preloaded =
        progress->preloaded == student && (!holder || progress->preloaded_holder == holder);
    /* Others may push out what we have read, so we do not try for ever. */
    if (preloaded || progress->preload_turns == MOST_PRELOAD_TURNS ||
        !submission_rows_has_many(store, student))
        return true;
    if (submission_rows_preload_attempts(store, student, holder)) {
        progress->preloaded = student;
        progress->preloaded_holder = holder;
        if (!service_is_out_of_time(call->service))
            return true;
    }
    progress->preload_turns++;
    call->service->woken = true;
    return error_set(call->error, CALL_PENDING, "a student's attempts are being read");
}

bool course_read_student(struct call *call, struct assignment_row *row, struct student_row *found)
{
    const char *user = call_text(call, "user");
    if (!course_read_assignment(call, row))
        return false;
    if (!user || strcmp(user, call->peer->name) == 0) {
        *found = student_rows_find(call->service->store, row->id, call->peer->name);
        return course_preload_attempts(call, found->student.id, 0);
    }
    if (!call->peer->staff)
        return error_set(call->error, "forbidden", "only staff may name another student");
    return find_other_student(call, row->id, user, found) &&
           course_preload_attempts(call, found->student.id, 0);
}

bool course_read_line(struct call *call, const char *parameter, char text[COURSE_LINE_SIZE])
{
    const char *given = call_text(call, parameter);
    if (given && (!given[strspn(given, " \t\r\n")] || strlen(given) > COURSE_LINE_BYTES))
        return error_set(call->error, ERROR_USAGE, "%s must have some text, and at most %d bytes",
                         strcmp(parameter, "why") == 0 ? "the reason" : "a comment",
                         COURSE_LINE_BYTES);
    text_format(text, COURSE_LINE_SIZE, "%s", given ? given : "");
    return true;
}

void course_record_action(struct call *call, struct action_subject subject, struct action action)
{
    action.by = call->peer->name;
    action_rows_insert(call->service->store, subject, action);
    call->peer->wants_sync = true;
}

enum call_status course_reply_class(struct call *call, const struct assignment_row *row,
                                    struct course_page page)
{
    struct store *store = call->service->store;
    SCOPED(student_rows)
    students = student_rows_list(store, row->id, (int64_t)call_integer(call, "after", 0));
    json_t *rows = json_array();
    size_t done = 0;
    bool out_of_time = false;
    for (size_t submissions = 0;
         done < students.count && submissions < SUBMISSIONS_PER_PAGE && !out_of_time; done++) {
        if (!course_preload_attempts(call, students.items[done].id, 0))
            break;
        SCOPED(student_work)
        work = student_work_load(store, row, &students.items[done], page.staff_view);
        page.visit(&work, page.context, rows);
        submissions += work.attempts.count;
        if (row->assignment.is_lab)
            submissions +=
                (row->assignment.group_count + work.lab.finish_count) / LAB_ROWS_PER_SUBMISSION;
        out_of_time = done >= SHORTEST_PAGE && service_is_out_of_time(call->service);
    }
    if (done == 0 && students.count > 0) {
        json_decref(rows);
        return CALL_FAILED;
    }
    bool more = done < students.count || done == LIMIT_PAGE_ROWS;
    json_t *next = more ? json_integer(students.items[done - 1].id) : NULL;
    return call_reply(call, json_pack("{so? so}", "next", next, page.field, rows));
}

enum call_status course_reply_files(struct call *call, int64_t upload)
{
    json_t *pieces =
        upload_rows_pieces(call->service->store, upload, (int64_t)call_integer(call, "after", 0));
    return call_reply_part(call, "pieces", pieces, true);
}

struct submission_rows course_find_submission(struct call *call, uint64_t id)
{
    struct submission_rows found = submission_rows_find(call->service->store, (int64_t)id);
    if (found.count && !call->peer->staff && strcmp(found.items->user, call->peer->name) != 0)
        found.count = 0;
    return found;
}
