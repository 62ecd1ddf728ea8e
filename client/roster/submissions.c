#include "roster/submissions.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/text.h"
#include "roster/filename.h"
#include "wire/value.h"

enum { NAME_SIZE = 160 }; /* leaves room for a hash and the site's number */

void submissions_deinit(struct submissions *submissions)
{
    for (size_t i = 0; i < submissions->count; i++) {
        struct submission *submission = &submissions->all[i];
        free(submission->path);
        free((char *)submission->student.name);
        free((char *)submission->student.site_id);
        free(submission->fault);
        contents_deinit(&submission->contents);
    }
    free(submissions->all);
    json_decref(submissions->by_owner);
    *submissions = (struct submissions){0};
}

struct submission *submissions_add(struct submissions *submissions, const char *path)
{
    if (submissions->count == submissions->capacity) {
        submissions->capacity = 2 * submissions->capacity + 1;
        submissions->all =
            memory_resize(submissions->all, submissions->capacity, sizeof *submissions->all);
    }
    char clean[PATH_MAX];
    text_clean(clean, sizeof clean, path, strlen(path));
    submissions->all[submissions->count] = (struct submission){.path = memory_printf("%s", clean)};
    return &submissions->all[submissions->count++];
}

/* Names that cleaning would make the same are kept apart by a hash. */
static char *new_clean_name(const char *name)
{
    char clean[NAME_SIZE];
    text_clean(clean, sizeof clean, name, strlen(name));
    return clean[0] && strcmp(clean, name) == 0 ? memory_printf("%s", name)
                                                : memory_printf("%s#%08x", clean, text_hash(name));
}

static void add_for_student(struct submissions *submissions, const char *folder,
                            const struct scheme_match *owner, const char *name, const char *path)
{
    char *inside = memory_printf("%s%s", folder, name);
    submissions_add(submissions, path ? path : inside)->student = (struct roster_student){
        .name = new_clean_name(name),
        .site_id = owner->id_length ? memory_string(owner->id, owner->id_length) : NULL,
    };
    free(inside);
}

struct submission *submissions_of(struct submissions *submissions, const char *folder,
                                  const struct scheme_match *owner, const char *path)
{
    char *name = filename_decode(owner->name, owner->name_length);
    char *key = memory_printf("%s%s/%.*s", folder, name, (int)owner->id_length,
                              owner->id_length ? owner->id : "");
    if (!submissions->by_owner)
        submissions->by_owner = json_object();
    if (!value_has(submissions->by_owner, key)) {
        json_object_set_new_nocheck(submissions->by_owner, key,
                                    json_integer((json_int_t)submissions->count));
        add_for_student(submissions, folder, owner, name, path);
    }
    struct submission *submission = &submissions->all[value_integer(submissions->by_owner, key)];
    submission->student.late |= owner->late;
    free(key);
    free(name);
    return submission;
}

void submissions_fail(struct submission *submission, const struct error *error)
{
    if (!submission->fault) {
        submission->fault = memory_new(1, sizeof *submission->fault);
        *submission->fault = *error;
    }
}

static void append_site_id(struct submission *submission)
{
    struct roster_student *student = &submission->student;
    char *name = memory_printf("%s (%s)", student->name, student->site_id);
    if (strcmp(filename_base(submission->path), student->name) == 0) {
        char *path = memory_printf("%s (%s)", submission->path, student->site_id);
        free(submission->path);
        submission->path = path;
    }
    free((char *)student->name);
    student->name = name;
}

void submissions_tell_namesakes_apart(struct submissions *submissions)
{
    json_auto_t *ids_by_name = json_object();
    for (size_t i = 0; i < submissions->count; i++) {
        const struct roster_student *student = &submissions->all[i].student;
        if (student->name && !value_has(ids_by_name, student->name))
            json_object_set_new(ids_by_name, student->name, json_object());
        if (student->name)
            value_count(json_object_get(ids_by_name, student->name),
                        student->site_id ? student->site_id : "");
    }
    for (size_t i = 0; i < submissions->count; i++) {
        const struct roster_student *student = &submissions->all[i].student;
        if (student->name && student->site_id &&
            json_object_size(json_object_get(ids_by_name, student->name)) > 1)
            append_site_id(&submissions->all[i]);
    }
}
