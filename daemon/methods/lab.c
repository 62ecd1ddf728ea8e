/* The methods that lead a student through a lab's puzzles. What they finish is in finish.c. */
#include "assignment/lab.h"

#include <strings.h>

#include "base/suggest.h"
#include "course/job_request.h"
#include "methods/course.h"
#include "methods/methods.h"

enum { MOST_NAME_TRIES = 9 };

/* The first puzzle that is not finished, or NULL. */
static const struct assignment_group *find_next(const struct student_work *work)
{
    const struct assignment *lab = work->grading.assignment;
    for (size_t i = 0; i < lab->group_count; i++)
        if (!lab_grade_find_counted(&work->grading, &work->lab, lab->groups[i].fingerprint))
            return &lab->groups[i];
    return NULL;
}

static json_t *describe_progress(struct call *call, const struct assignment_row *row,
                                 const char *user)
{
    struct store *store = call->service->store;
    SCOPED(student_row) found = student_rows_find(store, row->id, user);
    SCOPED(student_work) work = student_work_load(store, row, &found.student, call->peer->staff);
    const struct assignment_group *next = find_next(&work);
    json_t *progress = student_work_describe_grade(&work);
    json_object_update_new(progress,
                           json_pack("{ss ss? ss?}", "assignment", row->assignment.name, "title",
                                     row->assignment.title, "next", next ? next->name : NULL));
    return progress;
}

static enum call_status get(struct call *call)
{
    SCOPED(assignment_row) row = {0};
    SCOPED(student_row) found = {0};
    if (!course_read_student(call, &row, &found) || !course_check_kind(call, &row, true))
        return CALL_FAILED;
    return call_reply(call, describe_progress(call, &row, found.student.user));
}

static const struct assignment_group *find_named(struct call *call, const struct assignment *lab)
{
    struct suggestion suggestion = {.typed = call_text(call, "puzzle")};
    for (size_t i = 0; i < lab->group_count; i++) {
        if (strcasecmp(lab->groups[i].name, suggestion.typed) == 0)
            return &lab->groups[i];
        suggest_consider(&suggestion, lab->groups[i].name);
    }
    if (suggestion.best)
        error_set(call->error, "no-such-puzzle", "%s has no puzzle '%.80s'; did you mean '%s'?",
                  lab->name, suggestion.typed, suggestion.best);
    else
        error_set(call->error, "no-such-puzzle",
                  "%s has no puzzle '%.80s'; 'hanoi assignments %s' lists them", lab->name,
                  suggestion.typed, lab->name);
    return NULL;
}

/* Such as "lab1-warmup", or "lab1-warmup-2" if that is taken. NULL if no such name will do. */
static const char *choose_name(struct call *call, const char *lab, const char *puzzle,
                               struct buffer *name)
{
    struct error unused;
    for (int number = 1; number <= MOST_NAME_TRIES; number++) {
        name->length = 0;
        buffer_printf(name, "%s-%s", lab, puzzle);
        if (number > 1)
            buffer_printf(name, "-%d", number);
        const char *text = buffer_string(name);
        if (protocol_check_name("a session", text, &unused) &&
            !session_cache_find(call->service->sessions, call->peer->uid, text))
            return text;
    }
    return NULL;
}

static struct lab_start put_start(struct call *call, const struct student_work *work,
                                  const struct assignment_group *group, const struct puzzle *puzzle)
{
    const struct lab_start *earlier = lab_record_find_start(&work->lab, group->fingerprint);
    if (earlier)
        return *earlier;
    struct lab_start start = {.puzzle.fingerprint = group->fingerprint,
                              .started = call->peer->arrived};
    snprintf(start.puzzle.name, sizeof start.puzzle.name, "%s", group->name);
    int64_t student = student_rows_put(work->store, work->row->id, call->peer->name, NULL);
    lab_rows_insert_start(work->store, student, &start, puzzle);
    return start;
}

static struct session *create_session(struct call *call, const struct student_work *work,
                                      const struct assignment_group *group)
{
    struct service *service = call->service;
    struct job_request request = {.store = work->store, .row = work->row, .user = call->peer->name};
    SCOPED(assignment_group) own = job_request_group(&request, group);
    struct puzzle puzzle;
    const struct search *search;
    if (!lab_read_puzzle(&own, &puzzle, call->error) ||
        !session_prepare_new(call, &puzzle, &search))
        return NULL;
    SCOPED(buffer) name = {0};
    struct lab_start start = put_start(call, work, group, &puzzle);
    struct session *session = session_cache_create(
        service->sessions, call->peer->uid,
        choose_name(call, work->row->assignment.name, group->name, &name), &puzzle, search);
    session_cache_join_lab(service->sessions, session, &start);
    subscriptions_notify(&service->subscriptions, session,
                         &(struct event){.name = "new", .by = call->peer});
    return session;
}

/* The caller's session of that puzzle, or NULL. */
static struct session *find_session(struct call *call, const struct student_work *work,
                                    const struct assignment_group *group)
{
    const struct lab_start *start = lab_record_find_start(&work->lab, group->fingerprint);
    struct session_key key;
    if (!start || !session_rows_find_in_lab(work->store, call->peer->uid, start->id, &key))
        return NULL;
    return session_cache_find(call->service->sessions, key.owner, key.name);
}

static bool resume(struct call *call, struct session *session)
{
    struct service *service = call->service;
    if (!accounts_name(session->account, service->users, call->error))
        return false;
    session_rows_resume(service->store, &session->row);
    if (puzzle_is_goal(&session->row.referee.puzzle, &session->row.referee.board))
        move_reset(call, session);
    return true;
}

static enum call_status reply_started(struct call *call, const struct assignment_row *row,
                                      const struct session *session, bool resumed)
{
    return call_reply(call, json_pack("{so? sb so}", "session",
                                      session ? session_describe(session, call->peer) : NULL,
                                      "resumed", resumed, "progress",
                                      describe_progress(call, row, call->peer->name)));
}

static enum call_status start(struct call *call)
{
    struct store *store = call->service->store;
    SCOPED(assignment_row) row = {0};
    if (!course_read_assignment(call, &row) || !course_check_kind(call, &row, true))
        return CALL_FAILED;
    SCOPED(student_row) found = student_rows_find(store, row.id, call->peer->name);
    SCOPED(student_work) work = student_work_load(store, &row, &found.student, call->peer->staff);
    bool named = call_has(call, "puzzle");
    const struct assignment_group *group =
        named ? find_named(call, &row.assignment) : find_next(&work);
    if (!group)
        return named ? CALL_FAILED : reply_started(call, &row, NULL, false);
    if (!course_check_posted(call, &row) ||
        !course_check_in_time(call, &work.grading, call->peer->arrived))
        return CALL_FAILED;
    struct session *session = find_session(call, &work, group);
    if (session)
        return resume(call, session) ? reply_started(call, &row, session, true) : CALL_FAILED;
    session = create_session(call, &work, group);
    return session ? reply_started(call, &row, session, false) : CALL_FAILED;
}

const struct method lab_methods[] = {
    {
        .name = "lab.start",
        .handle = start,
        .parameters = {REQUIRED("assignment", TEXT), OPTIONAL("puzzle", TEXT)},
    },
    {
        .name = "lab.get",
        .handle = get,
        .parameters = {REQUIRED("assignment", TEXT), OPTIONAL("user", TEXT)},
    },
    {0},
};
