/* Decides, from names alone, which files make up which submission. */
#include "submissions/submissions.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "base/memory.h"
#include "submission/filename.h"
#include "submissions/submission_list.h"

struct given {
    const char *path;
    char *name; /* the last part of the path */
    struct file_list list;
};

struct submissions {
    enum submissions_kind kind;
    struct given *given;
    size_t given_count;
    struct submission_list found;
    struct file_list *reading;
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
    for (struct file_list_item *item = list->items; item < list->items + list->count; item++)
        collect_add(&submission->collected, (struct collect_file){list, item, item->name});
}

static void take(struct submission *submission, enum site site, struct collect_file file)
{
    submission->collected.repeat_marks = site == SITE_CANVAS;
    collect_add(&submission->collected, file);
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

static void add_stray(struct submissions *submissions, const struct given *given, const char *name)
{
    char *path = locate(given, name, strlen(name));
    struct error error;
    error_set(&error, "stray", "%s is not named as any student's file", name);
    submission_list_fail(submission_list_add(&submissions->found, path), &error);
    free(path);
}

/* With no site, the students' names start `top` bytes into each path. */
static void split(struct submissions *submissions, struct given *given, enum site site, size_t top)
{
    struct file_list *list = &given->list;
    for (struct file_list_item *item = list->items; item < list->items + list->count; item++) {
        struct site_names_match owner;
        if (site == SITE_NONE && strlen(item->name) > top) {
            owner = match_plain(item->name + top);
        } else if (!site_names_match(site, item->name, &owner)) {
            if (!S_ISDIR(item->mode))
                add_stray(submissions, given, item->name);
            continue;
        }
        char *folder = locate(given, item->name, (size_t)(owner.name - item->name));
        take(submission_list_of(&submissions->found, folder, &owner, NULL), site,
             (struct collect_file){list, item, owner.file});
        free(folder);
    }
}

static enum site find_site(const struct file_list *list)
{
    struct site_names_counts counts = {0};
    for (size_t i = 0; i < list->count; i++)
        if (!S_ISDIR(list->items[i].mode))
            site_names_count(&counts, list->items[i].name);
    return site_names_detect(&counts);
}

/* The length of the folders that wrap a plain class. A lone student's folder is not one of them. */
static size_t length_of_wrapping(const struct file_list *list)
{
    struct shared_folder shared = {0};
    size_t files = 0;
    for (size_t i = 0; i < list->count; i++)
        if (!S_ISDIR(list->items[i].mode)) {
            filename_share_folder(&shared, list->items[i].name);
            files++;
        }
    if (files == 1 && shared.length > 0) {
        shared.length--; /* without its slash, the last folder no longer counts */
        filename_share_folder(&shared, shared.path);
    }
    return shared.length;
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
    bool holds_files = listed && (given->list.archive || has_type(given->path, S_IFDIR));
    enum site site = holds_files ? find_site(&given->list) : SITE_NONE;
    if (site != SITE_NONE)
        split(submissions, given, site, 0);
    else if (holds_files && submissions->kind == SUBMISSIONS_CLASS && submissions->given_count == 1)
        split(submissions, given, SITE_NONE, length_of_wrapping(&given->list));
    if (submissions->found.count == before)
        add_whole(submissions, given, listed ? NULL : &error);
}

/* A path that is one student's file or folder from a download. False if it is not. */
static bool add_piece(struct submissions *submissions, struct given *given, enum site site)
{
    struct site_names_match owner;
    if (!site_names_match(site, given->name, &owner))
        return false;
    char *folder = memory_string(given->path, filename_parent_length(given->path));
    struct submission *submission =
        submission_list_of(&submissions->found, folder, &owner, given->path);
    free(folder);
    struct error error;
    struct file_list *list = &given->list;
    if (!list_given(submissions, given, true, &error))
        submission_list_fail(submission, &error);
    for (struct file_list_item *item = list->items; item < list->items + list->count; item++)
        if (site_names_match(site, item->name, &owner))
            take(submission, site, (struct collect_file){list, item, owner.file});
    return true;
}

/* Paths that were given apart are only put together as Canvas's if they show several students. */
static enum site find_site_of_paths(const struct submissions *submissions)
{
    struct site_names_counts counts = {0};
    for (size_t i = 0; i < submissions->given_count; i++)
        site_names_count(&counts, submissions->given[i].name);
    enum site site = site_names_detect(&counts);
    bool doubtful = site == SITE_CANVAS && !counts.of[site].varied && counts.paths > 1;
    return doubtful ? SITE_NONE : site;
}

static void group_by_student(struct submissions *submissions)
{
    enum site site = find_site_of_paths(submissions);
    for (size_t i = 0; i < submissions->given_count; i++)
        if (!add_piece(submissions, &submissions->given[i], site))
            add_path(submissions, &submissions->given[i]);
    submission_list_tell_namesakes_apart(&submissions->found);
}

static void group_as_one(struct submissions *submissions)
{
    struct submission *submission =
        submission_list_add(&submissions->found, submissions->given[0].path);
    for (size_t i = 0; i < submissions->given_count; i++) {
        struct error error;
        if (list_given(submissions, &submissions->given[i], false, &error))
            take_all(submission, &submissions->given[i].list);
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
        file_list_deinit(&submissions->given[i].list);
    }
    submission_list_deinit(&submissions->found);
    free(submissions->given);
    free(submissions);
}

size_t submissions_count(const struct submissions *submissions)
{
    return submissions->found.count;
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
static void turn_to(struct submissions *submissions, struct file_list *list)
{
    if (submissions->reading && submissions->reading != list)
        file_list_close(submissions->reading);
    submissions->reading = list;
}

bool submissions_read(struct submissions *submissions, size_t index, struct file_set *set,
                      struct error *error)
{
    const struct submission *submission = &submissions->found.all[index];
    if (submission->fault) {
        *error = *submission->fault;
        return false;
    }
    if (submission->collected.count > 0)
        turn_to(submissions, submission->collected.files[0].list);
    return collect_read(&submission->collected, set, error) &&
           (set->files || error_set(error, "empty", "there are no files in %s", submission->path));
}
