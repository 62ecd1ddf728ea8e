/* Recording the finishes of a lab's puzzles, and showing them. */
#include <string.h>

#include "assignment/lab.h"
#include "methods/course.h"
#include "methods/methods.h"

/* Plays on to the goal, if the moves get there. A batch counts as its moves would, one by one. */
static bool reach_goal(struct referee *referee, const struct move *moves, size_t count)
{
    for (size_t i = 0; i < count && rules_play(&referee->puzzle, &referee->board, moves + i, 1);
         i++) {
        referee->moves++;
        if (puzzle_is_goal(&referee->puzzle, &referee->board))
            return true;
    }
    return false;
}

static bool check_open(struct call *call, const char *assignment)
{
    struct store *store = call->service->store;
    SCOPED(assignment_row) row = {0};
    assignment_rows_find(store, assignment, &row);
    SCOPED(student_row) found = student_rows_find(store, row.id, call->peer->name);
    struct grading grading = {.assignment = &row.assignment, .student = &found.student};
    return course_check_posted(call, &row) &&
           course_check_in_time(call, &grading, call->peer->arrived);
}

bool finish_prepare(struct call *call, const struct session *session, const struct move *moves,
                    size_t count, struct finish *finish)
{
    struct referee referee = session->row.referee;
    /* One that is no shorter is also later, and has no fewer hints, so it could never count. */
    if (!reach_goal(&referee, moves, count) ||
        (session->lab.best && (int64_t)referee.moves >= session->lab.best))
        return true;
    *finish = (struct finish){
        .verdict = referee_verdict(&referee),
        .moves = (int64_t)referee.moves,
        .optimum = referee.optimum.moves == COUNT_UNKNOWN ? 0 : (int64_t)referee.optimum.moves,
        .hints = (int64_t)session->row.hints,
        .undos = (int64_t)session->row.undos,
        .received = call->peer->arrived,
    };
    return check_open(call, session->lab.assignment);
}

void finish_record(struct call *call, struct session *session, const struct finish *finish)
{
    struct store *store = call->service->store;
    SCOPED(buffer) packed = {0};
    session_read_moves(session, store, 0, (size_t)finish->moves, &packed);
    if (!store_has_failed(store))
        lab_rows_insert_finish(store, &session->row, finish, packed.data);
    session->account->counted = false;
    session_cache_note_lab_change(call->service->sessions, session);
    call->peer->wants_sync = true;
}

static json_t *describe(struct store *store, const struct assignment_row *lab,
                        const struct finish_row *row)
{
    SCOPED(student_row) found = student_rows_find(store, lab->id, row->user);
    SCOPED(lab_record) others = lab_rows_record_of_start(store, row->start);
    struct grading grading = {.assignment = &lab->assignment, .student = &found.student};
    int64_t fingerprint = row->finish.puzzle.fingerprint;
    const struct finish *best = lab_grade_find_counted(&grading, &others, fingerprint);
    bool outdated = !lab_find_group(&lab->assignment, fingerprint);
    json_t *described = lab_grade_encode_finish(&grading, &row->finish);
    json_object_update_new(described, json_pack("{ss sb sb}", "user", row->user, "counts",
                                                !outdated && best && best->id == row->finish.id,
                                                "outdated", outdated));
    return described;
}

static enum call_status list(struct call *call)
{
    struct store *store = call->service->store;
    SCOPED(assignment_row) row = {0};
    SCOPED(student_row) found = {0};
    if (!course_read_student(call, &row, &found) || !course_check_kind(call, &row, true))
        return CALL_FAILED;
    bool whole_class = call->peer->staff && !call_has(call, "user");
    struct finish_row page[FINISH_ROWS_PER_PAGE];
    size_t count = lab_rows_list_finishes(store, row.id, whole_class ? NULL : found.student.user,
                                          (int64_t)call_integer(call, "after", 0), page);
    json_t *finishes = json_array();
    for (size_t i = 0; i < count; i++)
        json_array_append_new(finishes, describe(store, &row, &page[i]));
    return call_reply_part(call, "finishes", finishes, count == FINISH_ROWS_PER_PAGE);
}

static enum call_status get(struct call *call)
{
    struct store *store = call->service->store;
    uint64_t id = call_integer(call, "id", 0);
    struct finish_row found;
    SCOPED(assignment_row) row = {0};
    if (!lab_rows_find_finish(store, (int64_t)id, &found) ||
        (!call->peer->staff && strcmp(found.user, call->peer->name) != 0) ||
        !assignment_rows_find(store, found.assignment, &row))
        return call_fail(call, "no-such-finish", "there is no finish %ju", (uintmax_t)id);
    json_t *described = describe(store, &row, &found);
    json_object_set_new(described, "assignment", json_string(found.assignment));
    json_object_update_new(described, lab_rows_moves(store, found.finish.id));
    return call_reply(call, described);
}

const struct method finish_methods[] = {
    {
        .name = "finish.list",
        .handle = list,
        .parameters = {REQUIRED("assignment", TEXT), OPTIONAL("user", TEXT),
                       OPTIONAL("after", INTEGER)},
    },
    {.name = "finish.get", .handle = get, .parameters = {REQUIRED("id", INTEGER)}},
    {0},
};
