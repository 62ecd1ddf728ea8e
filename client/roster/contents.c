/*
 * An archive's members go into a folder that has the archive's name, where they cannot clash with
 * anything. If it was the only archive, they then move up to where it was.
 */
#include "roster/contents.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "base/memory.h"
#include "roster/filename.h"
#include "roster/scheme.h"
#include "wire/value.h"

enum { MOST_ARCHIVES_DEEP = 3 };

struct filling {
    struct bundle *bundle;
    uint64_t budget;
    int depth;
    struct error *error;
};

void contents_add(struct contents *contents, struct contents_file file)
{
    if (contents->count == contents->capacity) {
        contents->capacity = 2 * contents->capacity + 1;
        contents->files =
            memory_resize(contents->files, contents->capacity, sizeof *contents->files);
    }
    contents->files[contents->count++] = file;
}

void contents_deinit(struct contents *contents)
{
    free(contents->files);
    *contents = (struct contents){0};
}

static bool add_files(struct filling *filling, const struct contents *contents, const char *folder);

static bool check_is_one_students(const struct source *source, struct error *error)
{
    struct scheme_survey survey = {0};
    for (size_t i = 0; i < source->count; i++)
        if (S_ISREG(source->items[i].mode))
            scheme_survey_add(&survey, source->items[i].name);
    return !survey.of[scheme_survey_result(&survey)].varied ||
           error_set(error, "several-students",
                     "this is a whole class's download; give it as a path of its own");
}

static bool add_archive(struct filling *filling, const char *name, const struct buffer *bytes)
{
    if (filling->depth == MOST_ARCHIVES_DEEP)
        return error_set(filling->error, "limit", "archives may be nested at most %d deep",
                         MOST_ARCHIVES_DEEP);
    struct source source = {0};
    struct contents members = {0};
    bool added = source_spend(&filling->budget, bytes->length, filling->error) &&
                 source_list_archive(&source, name, bytes, &filling->budget, filling->error) &&
                 check_is_one_students(&source, filling->error);
    for (size_t i = 0; added && i < source.count; i++)
        contents_add(&members,
                     (struct contents_file){&source, &source.items[i], source.items[i].name});
    char *folder = memory_printf("%s/", name);
    filling->depth++;
    added = added && add_files(filling, &members, folder);
    filling->depth--;
    free(folder);
    contents_deinit(&members);
    source_deinit(&source);
    return added;
}

/* Canvas once marked a second hw.tar.gz as hw.tar-1.gz. */
static bool is_archive(const struct contents_file *file)
{
    char *unmarked = scheme_without_repeat_mark(file->name);
    bool found = filename_is_archive(unmarked ? unmarked : file->name);
    free(unmarked);
    return found;
}

static bool add_file(struct filling *filling, const struct contents_file *file, const char *name)
{
    struct buffer data = {0};
    bool added = source_read(file->source, file->item, &data, filling->error);
    if (added && is_archive(file))
        added = add_archive(filling, name, &data) || error_prefix(filling->error, "%s", file->name);
    else if (added)
        added = bundle_add_file(filling->bundle, name, data.data, data.length,
                                file->item->mode & S_IXUSR, filling->error);
    buffer_deinit(&data);
    return added;
}

static bool add_files(struct filling *filling, const struct contents *contents, const char *folder)
{
    size_t archives = 0;
    char *first_archive = NULL;
    bool added = true;
    for (size_t i = 0; added && i < contents->count; i++) {
        const struct contents_file *file = &contents->files[i];
        if (S_ISDIR(file->item->mode))
            continue;
        char *name = memory_printf("%s%s", folder, file->name);
        added = add_file(filling, file, name);
        if (is_archive(file) && archives++ == 0)
            first_archive = memory_printf("%s/", name);
        free(name);
    }
    if (added && archives == 1)
        bundle_dissolve_folder(filling->bundle, first_archive);
    free(first_archive);
    return added;
}

static bool is_mentioned(const struct bundle *bundle, const json_t *subject)
{
    const char *name = filename_base(value_text(subject, "name"));
    size_t i;
    const json_t *file;
    json_array_foreach (bundle->files, i, file)
        if (file != subject &&
            memmem(value_text(file, "data"), json_string_length(json_object_get(file, "data")),
                   name, strlen(name)))
            return true;
    return false;
}

/* The student chose the name part-1.h if another file includes it, or is called part.h. */
static void remove_repeat_mark(struct bundle *bundle, const char *name)
{
    json_t *file = bundle_find(bundle, name);
    char *unmarked = file ? scheme_without_repeat_mark(name) : NULL;
    if (unmarked && !bundle_find(bundle, unmarked) && !is_mentioned(bundle, file))
        json_object_set_new(file, "name", json_string(unmarked));
    free(unmarked);
}

bool contents_read(const struct contents *contents, struct bundle *bundle, struct error *error)
{
    struct filling filling = {.bundle = bundle, .budget = SOURCE_SUBMISSION_BUDGET, .error = error};
    bool read = add_files(&filling, contents, "");
    for (size_t i = 0; i < contents->count; i++) {
        contents->files[i].item->done = true;
        if (read && contents->repeat_marks)
            remove_repeat_mark(bundle, contents->files[i].name);
    }
    if (read && contents->wrapped)
        bundle_dissolve_folder(bundle, "");
    return read;
}
