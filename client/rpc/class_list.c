#include "rpc/class_list.h"

#include <ctype.h>
#include <grp.h>
#include <pwd.h>
#include <stdlib.h>

#include "assignment/grade.h"
#include "base/suggest.h"
#include "base/text.h"
#include "text/fold.h"
#include "wire/value.h"

/* Shorter names are all close to each other. */
enum { SHORTEST_COMPARED = 3 };

/* student1 and student2 are two people, not a typo. */
static bool differ_only_in_digits(const char *one, const char *other)
{
    bool differ = strcmp(one, other) != 0;
    while (*one || *other) {
        if (isdigit((unsigned char)*one))
            one++;
        else if (isdigit((unsigned char)*other))
            other++;
        else if (*one++ != *other++)
            return false;
    }
    return differ;
}

/* How many typos lie between two names, apart from capitals and accents; SIZE_MAX if too many. */
static size_t count_typos(const char *typed, const char *known)
{
    char *one = fold_words(typed), *other = fold_words(known);
    struct suggestion suggestion = {.typed = one};
    if (strlen(one) >= SHORTEST_COMPARED && !differ_only_in_digits(one, other))
        suggest_consider(&suggestion, other);
    free(one);
    free(other);
    return suggestion.best ? suggestion.distance : SIZE_MAX;
}

/* NULL if the name is known, or like none that is. */
static const char *find_meant(const json_t *students, const char *name)
{
    const char *meant = NULL;
    size_t i, fewest = SIZE_MAX;
    const json_t *student;
    json_array_foreach (students, i, student) {
        const char *known = value_text(student, "user");
        if (strcmp(known, name) == 0)
            return NULL;
        size_t typos = count_typos(name, known);
        meant = typos < fewest ? known : meant;
        fewest = typos < fewest ? typos : fewest;
    }
    return meant;
}

bool class_list_check_name(struct rpc *rpc, const char *name)
{
    if (!text_is_utf8(name, strlen(name)) || getpwnam(name))
        return true;
    json_auto_t *students = rpc_call_pages(rpc, "student.list", NULL, "students");
    if (!students)
        return error_is(rpc->error, "forbidden"); /* handing in refuses that in better words */
    const char *meant = find_meant(students, name);
    return !meant || error_set(rpc->error, "no-such-user",
                               "there is no student '%s'; did you mean '%s'? If this is someone "
                               "else, add --new-student",
                               name, meant);
}

bool class_list_read_group(const char *name, struct string_list *users, struct error *error)
{
    const struct group *group = getgrnam(name);
    if (!group)
        return error_set(error, ERROR_USAGE, "there is no group '%s' on this machine", name);
    gid_t gid = group->gr_gid;
    for (char *const *member = group->gr_mem; *member; member++)
        string_list_add(users, *member);
    for (const struct passwd *account; (account = getpwent());)
        if (account->pw_gid == gid)
            string_list_add(users, account->pw_name);
    endpwent();
    return true;
}

json_t *class_list_fetch_grades(struct rpc *rpc, const char *assignment, const char *user)
{
    json_t *params = json_pack("{so so*}", "assignment", json_string_nocheck(assignment), "user",
                               user ? json_string_nocheck(user) : NULL);
    json_auto_t *grades = rpc_call_pages(rpc, "grade.list", params, "grades");
    if (!grades && !error_is(rpc->error, "no-such-user") && !error_is(rpc->error, "forbidden"))
        return NULL;
    json_t *by_user = json_object(), *grade;
    size_t i;
    json_array_foreach (grades, i, grade)
        json_object_set(by_user, value_text(grade, "user"), grade);
    return by_user;
}

static json_t *list_change(const json_t *before, const json_t *after)
{
    struct grade old, new;
    struct error unused;
    if (!value_has(before, "score") || !grade_decode(&old, before, &unused) ||
        !grade_decode(&new, after, &unused))
        return json_array();
    return grade_encode_change(&old, &new);
}

bool class_list_add_changes(struct rpc *rpc, const char *assignment, const char *user,
                            const json_t *before, json_t *rows)
{
    json_auto_t *after = class_list_fetch_grades(rpc, assignment, user);
    /* From the end, so that a student's change stands once, on their last row. */
    for (size_t i = json_array_size(rows); after && i-- > 0;) {
        json_t *row = json_array_get(rows, i);
        const char *name = value_text(row, "user");
        if (value_has(row, "error") || value_has(row, "changes"))
            continue;
        json_object_set_new(
            row, "changes",
            list_change(json_object_get(before, name), json_object_get(after, name)));
        json_object_del(after, name);
    }
    return after != NULL;
}
