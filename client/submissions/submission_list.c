#include "submissions/submission_list.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/text.h"
#include "submission/filename.h"
#include "text/unicode.h"
#include "wire/value.h"

enum { NAME_SIZE = 160 }; /* leaves room for a hash and the site's number */

void submission_list_deinit(struct submission_list *found)
{
    for (size_t i = 0; i < found->count; i++) {
        struct submission *submission = &found->all[i];
        free(submission->path);
        free((char *)submission->student.name);
        free((char *)submission->student.site_id);
        free((char *)submission->student.time);
        free(submission->unread_time);
        free(submission->fault);
        collect_deinit(&submission->collected);
    }
    free(found->all);
    json_decref(found->by_owner);
    *found = (struct submission_list){0};
}

struct submission *submission_list_add(struct submission_list *found, const char *path)
{
    if (found->count == found->capacity) {
        found->capacity = 2 * found->capacity + 1;
        found->all = memory_resize(found->all, found->capacity, sizeof *found->all);
    }
    char clean[PATH_MAX];
    text_clean(clean, sizeof clean, path, strlen(path));
    found->all[found->count] = (struct submission){
        .path = memory_strdup(clean), .index = found->count, .place = found->count};
    return &found->all[found->count++];
}

/* Names that cleaning would make the same are kept apart by a hash. */
static char *new_clean_name(const char *name)
{
    char clean[NAME_SIZE];
    text_clean(clean, sizeof clean, name, strlen(name));
    return clean[0] && strcmp(clean, name) == 0 ? memory_strdup(name)
                                                : memory_printf("%s#%08x", clean, text_hash(name));
}

static void add_for_student(struct submission_list *found, const char *folder,
                            const struct site_names_match *owner, const char *name,
                            const char *path)
{
    char *attempt =
        owner->attempt_length ? memory_string(owner->attempt, owner->attempt_length) : NULL;
    char *inside = attempt ? memory_printf("%s%s/%s", folder, name, attempt)
                           : memory_printf("%s%s", folder, name);
    struct submission *submission = submission_list_add(found, path ? path : inside);
    submission->student = (struct submissions_student){
        .name = new_clean_name(name),
        .site_id = owner->id_length ? memory_string(owner->id, owner->id_length) : NULL,
        .time = owner->time[0] ? memory_strdup(owner->time) : NULL,
    };
    submission->plain = !owner->part;
    submission->unread_time = attempt && !owner->time[0] ? attempt : NULL;
    if (!submission->unread_time)
        free(attempt);
    free(inside);
}

struct submission *submission_list_of(struct submission_list *found, const char *folder,
                                      const struct site_names_match *owner, const char *path)
{
    char *name = unicode_from_file_name(owner->name, owner->name_length);
    char *key = memory_printf("%s%s/%.*s/%.*s", folder, name, (int)owner->id_length,
                              owner->id_length ? owner->id : "", (int)owner->attempt_length,
                              owner->attempt_length ? owner->attempt : "");
    if (!found->by_owner)
        found->by_owner = json_object();
    if (!value_has(found->by_owner, key)) {
        json_object_set_new_nocheck(found->by_owner, key, json_integer((json_int_t)found->count));
        add_for_student(found, folder, owner, name, path);
    }
    struct submission *submission = &found->all[value_integer(found->by_owner, key)];
    submission->student.late |= owner->late;
    free(key);
    free(name);
    return submission;
}

void submission_list_fail(struct submission *submission, const struct error *error)
{
    if (!submission->fault) {
        submission->fault = memory_new(1, sizeof *submission->fault);
        *submission->fault = *error;
    }
}

static void append_site_id(struct submission *submission)
{
    struct submissions_student *student = &submission->student;
    char *name = memory_printf("%s (%s)", student->name, student->site_id);
    if (strcmp(filename_base(submission->path), student->name) == 0) {
        char *path = memory_printf("%s (%s)", submission->path, student->site_id);
        free(submission->path);
        submission->path = path;
    }
    free((char *)student->name);
    student->name = name;
}

static void tell_namesakes_apart(struct submission_list *found)
{
    json_auto_t *ids_by_name = json_object();
    for (size_t i = 0; i < found->count; i++) {
        const struct submissions_student *student = &found->all[i].student;
        if (student->name && !value_has(ids_by_name, student->name))
            json_object_set_new(ids_by_name, student->name, json_object());
        if (student->name)
            value_count(json_object_get(ids_by_name, student->name),
                        student->site_id ? student->site_id : "");
    }
    for (size_t i = 0; i < found->count; i++) {
        const struct submissions_student *student = &found->all[i].student;
        if (student->name && student->site_id &&
            json_object_size(json_object_get(ids_by_name, student->name)) > 1)
            append_site_id(&found->all[i]);
    }
}

static void fail_namesake(struct submission *submission, const struct submission *other)
{
    struct error error;
    error_set(&error, "same-name",
              "both %s and %s have the student's name %s; rename one, or use 'hanoi submit --as'",
              submission->path, other->path, submission->student.name);
    submission_list_fail(submission, &error);
}

/* Two folders of one name, from two sections perhaps, need not be one student's attempts. */
static void link_attempts(struct submission_list *found)
{
    json_auto_t *firsts = json_object();
    for (size_t i = 0; i < found->count; i++) {
        struct submission *submission = &found->all[i];
        const char *name = submission->student.name;
        if (name && !value_has(firsts, name))
            json_object_set_new(firsts, name, json_integer((json_int_t)i));
        struct submission *first = name ? &found->all[value_integer(firsts, name)] : submission;
        submission->place = first->place;
        if (first != submission && (first->plain || submission->plain)) {
            fail_namesake(first, submission);
            fail_namesake(submission, first);
        }
    }
}

/* Undated attempts stay in the order in which they were found. */
static int compare_attempts(const void *one, const void *other)
{
    const struct submission *left = one, *right = other;
    if (left->place != right->place)
        return left->place < right->place ? -1 : 1;
    int order = strcmp(left->student.time ? left->student.time : "",
                       right->student.time ? right->student.time : "");
    return order ? order : (left->index > right->index) - (left->index < right->index);
}

void submission_list_finish(struct submission_list *found)
{
    tell_namesakes_apart(found);
    link_attempts(found);
    if (found->count > 0)
        qsort(found->all, found->count, sizeof *found->all, compare_attempts);
}
