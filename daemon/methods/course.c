#include "methods/course.h"

#include <string.h>
#include <unistd.h>

#include "assignment/assignment.h"
#include "base/suggest.h"
#include "languages/recipe.h"
#include "store/assignment_rows.h"
#include "store/student_rows.h"
#include "store/submission_rows.h"

json_t *course_read_assignment(struct call *call)
{
    const char *name = call_text(call, "assignment");
    json_t *assignment = assignment_rows_find(call->service->store, name);
    if (!assignment)
        error_set(call->error, "no-such-assignment",
                  "there is no assignment '%.80s'; 'hanoi assignments' lists them", name);
    return assignment;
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

json_t *course_read_file(struct call *call)
{
    json_auto_t *recipes = list_languages(call);
    struct bytes text = call_bytes(call, "text");
    struct assignment_file file = {
        .name = call_has(call, "file") ? call_text(call, "file") : "text",
        .bytes = text.data,
        .length = text.length,
        .languages = recipes,
    };
    json_t *definition = recipes ? assignment_read(&file, call->error) : NULL;
    return definition ? json_pack("{so}", "definition", definition) : NULL;
}

static void refuse_stranger(struct call *call, const json_t *assignment, const char *user)
{
    struct suggestion suggestion = {.typed = user};
    json_auto_t *students =
        student_rows_list(call->service->store, value_integer(assignment, "id"), 0);
    size_t i;
    const json_t *student;
    json_array_foreach (students, i, student)
        suggest_consider(&suggestion, value_text(student, "user"));
    error_set(call->error, "no-such-user",
              "'%.200s' has no account here and has handed in nothing%s%s%s", user,
              suggestion.best ? "; did you mean '" : "", suggestion.best ? suggestion.best : "",
              suggestion.best ? "'?" : "");
}

json_t *course_read_student(struct call *call, const json_t *assignment)
{
    struct store *store = call->service->store;
    const char *user = call_text(call, "user");
    if (!user || strcmp(user, call->peer->name) == 0)
        return student_work_find_student(store, assignment, call->peer->name);
    if (!call->peer->staff) {
        error_set(call->error, "forbidden", "only staff may name another student");
        return NULL;
    }
    json_t *student = student_rows_find(store, value_integer(assignment, "id"), user);
    char login[USER_NAME_SIZE];
    uint32_t uid;
    if (!student && users_find(user, &uid, call->error))
        student = student_work_find_student(store, assignment, users_name(uid, login));
    if (!student)
        refuse_stranger(call, assignment, user);
    return student;
}

json_t *course_find_submission(struct call *call, uint64_t id)
{
    json_auto_t *submission = submission_rows_find(call->service->store, (int64_t)id);
    bool visible = call->peer->staff || value_is(submission, "user", call->peer->name);
    return visible ? json_incref(submission) : NULL;
}

bool course_check_sandbox_choice(struct call *call)
{
    if (call_flag(call, "no_sandbox") &&
        (call->service->config->shared || call->peer->uid != geteuid()))
        return error_set(call->error, "forbidden",
                         "only the owner of a private daemon may judge without the sandbox");
    return true;
}

enum call_status course_await_job(struct call *call)
{
    if (store_is_damaged(call->service->store))
        return call_fail(call, "storage",
                         "the database is damaged: nothing more is judged until it is restored");
    return CALL_DEFERRED;
}
