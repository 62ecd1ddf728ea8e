/* Decides, from names alone, which files make up which submission. */
#include "roster/roster.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "base/memory.h"
#include "roster/filename.h"
#include "roster/submissions.h"

struct given {
    const char *path;
    char *name; /* the last part of the path */
    struct source source;
};

struct roster {
    enum roster_kind kind;
    struct given *given;
    size_t given_count;
    struct submissions submissions;
    struct source *reading;
};

static bool has_type(const char *path, mode_t type)
{
    struct stat status;
    return stat(path, &status) == 0 && (status.st_mode & S_IFMT) == type;
}

/* Lists what is in a folder or an archive or, if `named`, the thing itself. */
static bool list(const struct roster *roster, struct given *given, bool named, struct error *error)
{
    uint64_t budget = roster->kind == ROSTER_ONE ? SOURCE_SUBMISSION_BUDGET : SOURCE_CLASS_BUDGET;
    if (named || !filename_is_archive(given->path) || !has_type(given->path, S_IFREG))
        return source_list_path(&given->source, given->path, named, &budget, error);
    return source_list_archive(&given->source, given->path, NULL, &budget, error) ||
           error_prefix(error, "%s", given->path);
}

static void take_all(struct submission *submission, struct source *source)
{
    submission->contents.wrapped = source->archive != NULL;
    for (struct source_item *item = source->items; item < source->items + source->count; item++)
        contents_add(&submission->contents, (struct contents_file){source, item, item->name});
}

static void take(struct submission *submission, enum scheme scheme, struct contents_file file)
{
    submission->contents.repeat_marks = scheme == SCHEME_CANVAS;
    contents_add(&submission->contents, file);
}

/* The owner of a path in a plain class: its first folder, or a file's name without extension. */
static struct scheme_match match_plain(const char *path)
{
    const char *slash = strchr(path, '/'), *end = slash ? slash : filename_extension(path);
    return (struct scheme_match){
        .name = path, .name_length = (size_t)(end - path), .file = slash ? slash + 1 : path};
}

/* A new string: where in a folder or an archive the first `length` bytes of a name lead. */
static char *locate(const struct given *given, const char *name, size_t length)
{
    return memory_printf("%s%s%.*s", given->path, *filename_base(given->path) ? "/" : "",
                         (int)length, name);
}

static void add_stray(struct roster *roster, const struct given *given, const char *name)
{
    char *path = locate(given, name, strlen(name));
    struct error error;
    error_set(&error, "stray", "%s is not named as any student's file", name);
    submissions_fail(submissions_add(&roster->submissions, path), &error);
    free(path);
}

/* With no scheme, the students' names start `top` bytes into each path. */
static void split(struct roster *roster, struct given *given, enum scheme scheme, size_t top)
{
    struct source *source = &given->source;
    for (struct source_item *item = source->items; item < source->items + source->count; item++) {
        struct scheme_match owner;
        if (scheme == SCHEME_NONE && strlen(item->name) > top) {
            owner = match_plain(item->name + top);
        } else if (!scheme_match(scheme, item->name, &owner)) {
            if (!S_ISDIR(item->mode))
                add_stray(roster, given, item->name);
            continue;
        }
        char *folder = locate(given, item->name, (size_t)(owner.name - item->name));
        take(submissions_of(&roster->submissions, folder, &owner, NULL), scheme,
             (struct contents_file){source, item, owner.file});
        free(folder);
    }
}

static enum scheme find_scheme(const struct source *source)
{
    struct scheme_survey survey = {0};
    for (size_t i = 0; i < source->count; i++)
        if (!S_ISDIR(source->items[i].mode))
            scheme_survey_add(&survey, source->items[i].name);
    return scheme_survey_result(&survey);
}

/* The length of the folders that wrap a plain class. A lone student's folder is not one of them. */
static size_t length_of_wrapping(const struct source *source)
{
    const char *first = NULL;
    size_t length = 0, files = 0;
    for (size_t i = 0; i < source->count; i++) {
        const char *name = source->items[i].name;
        if (!S_ISDIR(source->items[i].mode))
            length = files++ ? filename_shared_folder(first, length, name)
                             : (size_t)(filename_base(first = name) - name);
    }
    if (files == 1 && length > 0)
        return filename_shared_folder(first, length - 1, first);
    return length;
}

static void add_whole(struct roster *roster, struct given *given, const struct error *fault)
{
    struct scheme_match owner = match_plain(given->name);
    if (has_type(given->path, S_IFDIR))
        owner.name_length = strlen(given->name);
    struct submission *submission =
        roster->kind == ROSTER_CLASS && (!fault || roster->given_count > 1)
            ? submissions_of(&roster->submissions, given->path, &owner, given->path)
            : submissions_add(&roster->submissions, given->path);
    if (fault)
        submissions_fail(submission, fault);
    else
        take_all(submission, &given->source);
}

static void add_path(struct roster *roster, struct given *given)
{
    struct error error;
    size_t before = roster->submissions.count;
    bool listed = list(roster, given, false, &error);
    bool holds_files = listed && (given->source.archive || has_type(given->path, S_IFDIR));
    enum scheme scheme = holds_files ? find_scheme(&given->source) : SCHEME_NONE;
    if (scheme != SCHEME_NONE)
        split(roster, given, scheme, 0);
    else if (holds_files && roster->kind == ROSTER_CLASS && roster->given_count == 1)
        split(roster, given, SCHEME_NONE, length_of_wrapping(&given->source));
    if (roster->submissions.count == before)
        add_whole(roster, given, listed ? NULL : &error);
}

/* A path that is one student's file or folder from a download. False if it is not. */
static bool add_piece(struct roster *roster, struct given *given, enum scheme scheme)
{
    struct scheme_match owner;
    if (!scheme_match(scheme, given->name, &owner))
        return false;
    char *folder = memory_string(given->path, filename_parent_length(given->path));
    struct submission *submission =
        submissions_of(&roster->submissions, folder, &owner, given->path);
    free(folder);
    struct error error;
    struct source *source = &given->source;
    if (!list(roster, given, true, &error))
        submissions_fail(submission, &error);
    for (struct source_item *item = source->items; item < source->items + source->count; item++)
        if (scheme_match(scheme, item->name, &owner))
            take(submission, scheme, (struct contents_file){source, item, owner.file});
    return true;
}

/* Paths that were given apart are only put together as Canvas's if they show several students. */
static enum scheme find_scheme_of_paths(const struct roster *roster)
{
    struct scheme_survey survey = {0};
    for (size_t i = 0; i < roster->given_count; i++)
        scheme_survey_add(&survey, roster->given[i].name);
    enum scheme scheme = scheme_survey_result(&survey);
    bool doubtful = scheme == SCHEME_CANVAS && !survey.of[scheme].varied && survey.paths > 1;
    return doubtful ? SCHEME_NONE : scheme;
}

static void group_by_student(struct roster *roster)
{
    enum scheme scheme = find_scheme_of_paths(roster);
    for (size_t i = 0; i < roster->given_count; i++)
        if (!add_piece(roster, &roster->given[i], scheme))
            add_path(roster, &roster->given[i]);
    submissions_tell_namesakes_apart(&roster->submissions);
}

static void group_as_one(struct roster *roster)
{
    struct submission *submission = submissions_add(&roster->submissions, roster->given[0].path);
    for (size_t i = 0; i < roster->given_count; i++) {
        struct error error;
        if (list(roster, &roster->given[i], false, &error))
            take_all(submission, &roster->given[i].source);
        else
            submissions_fail(submission, &error);
    }
}

struct roster *roster_new(char *const *paths, size_t count, enum roster_kind kind,
                          struct error *error)
{
    if (count == 0) {
        error_set(error, ERROR_USAGE, "name a file, a folder or an archive");
        return NULL;
    }
    struct roster *roster = memory_new(1, sizeof *roster);
    *roster = (struct roster){
        .kind = kind, .given = memory_new(count, sizeof *roster->given), .given_count = count};
    for (size_t i = 0; i < count; i++) {
        const char *name = paths[i] + filename_parent_length(paths[i]);
        roster->given[i].path = paths[i];
        roster->given[i].name = memory_string(name, strcspn(name, "/"));
    }
    (kind == ROSTER_ONE ? group_as_one : group_by_student)(roster);
    return roster;
}

void roster_free(struct roster *roster)
{
    if (!roster)
        return;
    for (size_t i = 0; i < roster->given_count; i++) {
        free(roster->given[i].name);
        source_deinit(&roster->given[i].source);
    }
    submissions_deinit(&roster->submissions);
    free(roster->given);
    free(roster);
}

size_t roster_count(const struct roster *roster)
{
    return roster->submissions.count;
}

const char *roster_path(const struct roster *roster, size_t index)
{
    return roster->submissions.all[index].path;
}

const struct roster_student *roster_student(const struct roster *roster, size_t index)
{
    const struct roster_student *student = &roster->submissions.all[index].student;
    return student->name ? student : NULL;
}

/* Only one archive is open at a time, however many paths there are. */
static void turn_to(struct roster *roster, struct source *source)
{
    if (roster->reading && roster->reading != source)
        source_rest(roster->reading);
    roster->reading = source;
}

bool roster_read(struct roster *roster, size_t index, struct bundle *bundle, struct error *error)
{
    const struct submission *submission = &roster->submissions.all[index];
    if (submission->fault) {
        *error = *submission->fault;
        return false;
    }
    if (submission->contents.count > 0)
        turn_to(roster, submission->contents.files[0].source);
    return contents_read(&submission->contents, bundle, error) &&
           (bundle->files ||
            error_set(error, "empty", "there are no files in %s", submission->path));
}
