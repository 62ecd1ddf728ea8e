/* Decides, from names alone, which files make up which submission. */
#include "submissions/submissions.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "base/memory.h"
#include "base/text.h"
#include "submission/filename.h"
#include "submissions/plain_class.h"
#include "submissions/submission_list.h"
#include "wire/value.h"

enum { NOTE_SIZE = 1024 };

struct given {
    const char *path;
    char *name; /* the last part of the path */
    struct file_list list;
    bool is_site_path;   /* a site has named it as one student's */
    struct error *fault; /* why such a path could not be listed, or NULL */
};

struct submissions {
    enum submissions_kind kind;
    struct given *given;
    size_t given_count;
    struct submission_list found;
    struct file_list *reading;
    struct string_list notes;
};

static bool has_type(const char *path, mode_t type)
{
    struct stat status;
    return stat(path, &status) == 0 && (status.st_mode & S_IFMT) == type;
}

/* Lists what is in a folder or an archive or, if `named`, the thing itself. */
static bool list_given(const struct submissions *submissions, struct given *given, bool named,
                       struct error *error)
{
    uint64_t budget =
        submissions->kind == SUBMISSIONS_ONE ? FILE_LIST_SUBMISSION_BUDGET : FILE_LIST_CLASS_BUDGET;
    if (named || !filename_is_archive(given->path) || !has_type(given->path, S_IFREG))
        return file_list_from_path(&given->list, given->path, named, &budget, error);
    return file_list_from_archive(&given->list, given->path, NULL, &budget, error) ||
           error_prefix(error, "%s", given->path);
}

static void take_all(struct submission *submission, struct file_list *list)
{
    submission->collected.wrapped = list->archive != NULL;
    collect_add_list(&submission->collected, list);
}

static void take(struct submission *submission, enum site site, struct file_list *list,
                 struct file_list_item *item, const struct site_names_match *owner)
{
    submission->collected.repeat_marks = site == SITE_CANVAS;
    collect_add(&submission->collected,
                (struct collect_file){list, item, owner->file, owner->content});
}

/* The owner of a path in a plain class: its first folder, or a file's name without extension. */
static struct site_names_match match_plain(const char *path)
{
    const char *slash = strchr(path, '/'), *end = slash ? slash : filename_extension(path);
    return (struct site_names_match){
        .name = path, .name_length = (size_t)(end - path), .file = slash ? slash + 1 : path};
}

/* A new string: where in a folder or an archive the first `length` bytes of a name lead. */
static char *locate(const struct given *given, const char *name, size_t length)
{
    return memory_printf("%s%s%.*s", given->path, *filename_base(given->path) ? "/" : "",
                         (int)length, name);
}

/* A file that is no student's. Only one that may be somebody's work is an error. */
static void add_stray(struct submissions *submissions, const struct given *given, const char *name)
{
    char *path = locate(given, name, strlen(name));
    struct error error;
    error_set(&error, "stray", "%s was skipped, because its name does not say whose work it is",
              name);
    if (plain_class_is_teacher_file(filename_base(name)))
        string_list_add(&submissions->notes, error.message);
    else
        submission_list_fail(submission_list_add(&submissions->found, path), &error);
    free(path);
}

static void add_to_student(struct submissions *submissions, struct given *given, enum site site,
                           struct file_list_item *item, const struct site_names_match *owner)
{
    const char *start = owner->part ? owner->part : owner->name;
    char *folder = locate(given, item->name, (size_t)(start - item->name));
    take(submission_list_of(&submissions->found, folder, owner, NULL), site, &given->list, item,
         owner);
    free(folder);
}

/* True if the item is one of Blackboard's receipts. */
static bool learn_title(struct site_scheme *scheme, struct file_list *list,
                        struct file_list_item *item)
{
    struct site_names_match match;
    if (!site_names_match(scheme, item->name, &match) || match.content != SITE_CONTENT_RECEIPT)
        return false;
    SCOPED(buffer) receipt = {0};
    struct error error;
    if (file_list_read(list, item, &receipt, &error))
        site_names_learn_title(scheme, item->name, buffer_string(&receipt));
    file_list_close(list);
    item->done = false;
    return true;
}

static void split_download(struct submissions *submissions, struct given *given,
                           struct site_scheme scheme)
{
    struct file_list *list = &given->list;
    for (size_t i = 0; i < list->count && !learn_title(&scheme, list, &list->items[i]); i++)
        continue;
    for (struct file_list_item *item = list->items; item < list->items + list->count; item++) {
        struct site_names_match owner;
        if (site_names_match(&scheme, item->name, &owner))
            add_to_student(submissions, given, scheme.site, item, &owner);
        else if (!S_ISDIR(item->mode))
            add_stray(submissions, given, item->name);
    }
}

static void split_plain(struct submissions *submissions, struct given *given,
                        const struct collect *all)
{
    struct shared_folder top = plain_class_find_top(all);
    for (size_t i = 0; top.path && i < all->count; i++) {
        struct file_list_item *item = all->files[i].item;
        bool inside = strncmp(item->name, top.path, top.length) == 0 && item->name[top.length];
        if (inside && !plain_class_is_teacher_file(item->name + top.length)) {
            struct site_names_match owner = match_plain(item->name + top.length);
            add_to_student(submissions, given, SITE_NONE, item, &owner);
        } else if (!S_ISDIR(item->mode)) {
            add_stray(submissions, given, item->name);
        }
    }
}

static bool is_plain_class(struct submissions *submissions, const struct given *given,
                           const struct collect *all)
{
    if (submissions->kind == SUBMISSIONS_CLASS)
        return submissions->given_count == 1;
    SCOPED(string_list) paths = {0};
    for (size_t i = 0; i < all->count; i++)
        string_list_add(&paths, all->files[i].name);
    SCOPED(buffer) names = {0};
    char note[NOTE_SIZE];
    if (plain_class_weigh(&paths, &names) != PLAIN_CLASS_LIKELY)
        return false;
    text_format(note, sizeof note,
                "%s is treated as a class (%s); if it is one person's work, add --single",
                given->path, buffer_string(&names));
    string_list_add(&submissions->notes, note);
    return true;
}

static void split(struct submissions *submissions, struct given *given)
{
    struct site_scheme scheme = collect_find_scheme(&given->list);
    SCOPED(collect) all = {0};
    collect_add_list(&all, &given->list);
    if (scheme.site != SITE_NONE)
        split_download(submissions, given, scheme);
    else if (is_plain_class(submissions, given, &all))
        split_plain(submissions, given, &all);
}

static void add_whole(struct submissions *submissions, struct given *given,
                      const struct error *fault)
{
    struct site_names_match owner = match_plain(given->name);
    if (has_type(given->path, S_IFDIR))
        owner.name_length = strlen(given->name);
    struct submission *submission =
        submissions->kind == SUBMISSIONS_CLASS && (!fault || submissions->given_count > 1)
            ? submission_list_of(&submissions->found, given->path, &owner, given->path)
            : submission_list_add(&submissions->found, given->path);
    if (fault)
        submission_list_fail(submission, fault);
    else
        take_all(submission, &given->list);
}

static void add_path(struct submissions *submissions, struct given *given)
{
    struct error error;
    size_t before = submissions->found.count;
    bool listed = list_given(submissions, given, false, &error);
    if (listed && (given->list.archive || has_type(given->path, S_IFDIR)))
        split(submissions, given);
    if (submissions->found.count == before)
        add_whole(submissions, given, listed ? NULL : &error);
}

/* Lists a path that is one student's file or folder from a download. */
static void list_site_path(struct submissions *submissions, struct given *given,
                           struct site_scheme *scheme)
{
    struct site_names_match owner;
    given->is_site_path = site_names_match(scheme, given->name, &owner);
    if (!given->is_site_path)
        return;
    struct error error;
    if (!list_given(submissions, given, true, &error))
        *(given->fault = memory_new(1, sizeof error)) = error;
    if (given->list.count > 0)
        learn_title(scheme, &given->list, given->list.items);
}

static void add_site_path(struct submissions *submissions, struct given *given,
                          const struct site_scheme *scheme)
{
    struct site_names_match owner;
    if (!site_names_match(scheme, given->name, &owner)) {
        add_stray(submissions, &(struct given){.path = ""}, given->path);
        return;
    }
    char *folder = memory_string(given->path, filename_parent_length(given->path));
    struct submission *submission =
        submission_list_of(&submissions->found, folder, &owner, given->path);
    free(folder);
    struct file_list *list = &given->list;
    if (given->fault)
        submission_list_fail(submission, given->fault);
    for (struct file_list_item *item = list->items; item < list->items + list->count; item++)
        if (site_names_match(scheme, item->name, &owner))
            take(submission, scheme->site, list, item, &owner);
}

/* Paths that were given apart are only put together by their numbers if they show several names. */
static struct site_scheme find_scheme_of_paths(const struct submissions *submissions)
{
    size_t count = submissions->given_count;
    const char **names = memory_new(count, sizeof *names);
    for (size_t i = 0; i < count; i++)
        names[i] = submissions->given[i].name;
    struct site_scheme scheme = site_names_detect(names, count);
    free((void *)names);
    bool by_numbers = scheme.site == SITE_CANVAS || scheme.site == SITE_ROLL_NUMBERS;
    return by_numbers && !scheme.several && count > 1 ? (struct site_scheme){0} : scheme;
}

static void check_plain_name(struct submission *submission)
{
    const char *name = submission->student.name;
    struct error error;
    if (!plain_class_is_project_name(name))
        return;
    error_set(&error, "stray",
              "'%s' looks like a part of a program, not like a student's name; rename it or, to "
              "hand in one student's work, use 'hanoi submit --as'",
              name);
    submission_list_fail(submission, &error);
}

static void group_by_student(struct submissions *submissions)
{
    struct site_scheme scheme = find_scheme_of_paths(submissions);
    for (size_t i = 0; i < submissions->given_count; i++)
        list_site_path(submissions, &submissions->given[i], &scheme);
    for (size_t i = 0; i < submissions->given_count; i++) {
        struct given *given = &submissions->given[i];
        if (given->is_site_path)
            add_site_path(submissions, given, &scheme);
        else if (scheme.site != SITE_NONE && plain_class_is_teacher_file(given->name))
            add_stray(submissions, &(struct given){.path = ""}, given->path);
        else
            add_path(submissions, given);
    }
    for (size_t i = 0; i < submissions->found.count; i++)
        if (submissions->found.all[i].plain && submissions->kind == SUBMISSIONS_CLASS)
            check_plain_name(&submissions->found.all[i]);
    submission_list_finish(&submissions->found);
}

static void group_as_one(struct submissions *submissions)
{
    struct submission *submission =
        submission_list_add(&submissions->found, submissions->given[0].path);
    struct error error;
    if (!collect_check_is_no_download(find_scheme_of_paths(submissions), &error))
        submission_list_fail(submission, &error);
    for (size_t i = 0; i < submissions->given_count; i++) {
        struct file_list *list = &submissions->given[i].list;
        if (list_given(submissions, &submissions->given[i], false, &error) &&
            collect_check_is_no_download(collect_find_scheme(list), &error))
            take_all(submission, list);
        else
            submission_list_fail(submission, &error);
    }
}

struct submissions *submissions_new(char *const *paths, size_t count, enum submissions_kind kind,
                                    struct error *error)
{
    if (count == 0) {
        error_set(error, ERROR_USAGE, "name a file, a folder or an archive");
        return NULL;
    }
    struct submissions *submissions = memory_new(1, sizeof *submissions);
    *submissions = (struct submissions){
        .kind = kind, .given = memory_new(count, sizeof *submissions->given), .given_count = count};
    for (size_t i = 0; i < count; i++) {
        const char *name = paths[i] + filename_parent_length(paths[i]);
        submissions->given[i].path = paths[i];
        submissions->given[i].name = memory_string(name, strcspn(name, "/"));
    }
    (kind == SUBMISSIONS_ONE ? group_as_one : group_by_student)(submissions);
    return submissions;
}

void submissions_free(struct submissions *submissions)
{
    if (!submissions)
        return;
    for (size_t i = 0; i < submissions->given_count; i++) {
        free(submissions->given[i].name);
        free(submissions->given[i].fault);
        file_list_deinit(&submissions->given[i].list);
    }
    submission_list_deinit(&submissions->found);
    string_list_deinit(&submissions->notes);
    free(submissions->given);
    free(submissions);
}

size_t submissions_count(const struct submissions *submissions)
{
    return submissions->found.count;
}

const struct string_list *submissions_notes(const struct submissions *submissions)
{
    return &submissions->notes;
}

const char *submissions_path(const struct submissions *submissions, size_t index)
{
    return submissions->found.all[index].path;
}

const struct submissions_student *submissions_student(const struct submissions *submissions,
                                                      size_t index)
{
    const struct submissions_student *student = &submissions->found.all[index].student;
    return student->name ? student : NULL;
}

/* Only one archive is open at a time, however many paths there are. */
static void switch_archive(struct submissions *submissions, struct file_list *list)
{
    if (submissions->reading && submissions->reading != list)
        file_list_close(submissions->reading);
    submissions->reading = list;
}

static enum plain_class_evidence weigh_files(const struct file_set *set, struct buffer *names)
{
    SCOPED(string_list) paths = {0};
    size_t i;
    const json_t *file;
    json_array_foreach (set->files, i, file)
        string_list_add(&paths, value_text(file, "name"));
    return plain_class_weigh(&paths, names);
}

/*
 * Unless a site or the user has said so, a folder's name is weak proof that one person made all
 * that it holds. This comes after reading, since its archives may hide a whole section.
 */
static bool check_is_one_persons(const struct submissions *submissions,
                                 const struct submission *submission, struct file_set *set,
                                 struct error *error)
{
    enum submissions_kind kind = submissions->kind;
    if (kind == SUBMISSIONS_ONE || (submission->student.name && !submission->plain))
        return true;
    SCOPED(buffer) names = {0};
    enum plain_class_evidence evidence = weigh_files(set, &names);
    if (evidence == PLAIN_CLASS_MANY_FILES)
        evidence = kind == SUBMISSIONS_ANY && submissions->found.count == 1 ? PLAIN_CLASS_POSSIBLE
                                                                            : PLAIN_CLASS_UNLIKELY;
    if (evidence == PLAIN_CLASS_POSSIBLE && kind == SUBMISSIONS_ANY) {
        file_set_add_note(
            set, "these are treated as one person's work: %s; if it is a class, add --class",
            buffer_string(&names));
        return true;
    }
    return evidence == PLAIN_CLASS_UNLIKELY ||
           error_set(error, "several-students",
                     "%s may hold several people's programs (%s); give each as a separate path "
                     "or, if it is one person's work, use 'judge --single' or 'submit --as'",
                     submission->path, buffer_string(&names));
}

bool submissions_read(struct submissions *submissions, size_t index, struct file_set *set,
                      struct error *error)
{
    const struct submission *submission = &submissions->found.all[index];
    if (submission->fault) {
        *error = *submission->fault;
        return false;
    }
    if (submission->unread_time)
        file_set_add_note(set, "the site's date, '%s', could not be read, so the work has no time",
                          submission->unread_time);
    if (submission->collected.count > 0)
        switch_archive(submissions, submission->collected.files[0].list);
    return collect_read(&submission->collected, set, error) &&
           (set->files ||
            error_set(error, "empty", "there are no files in %s", submission->path)) &&
           check_is_one_persons(submissions, submission, set, error);
}
