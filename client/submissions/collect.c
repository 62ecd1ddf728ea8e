/*
 * An archive's members go into a folder that has the archive's name, where they cannot clash with
 * anything. If it was the only archive, they then move up to where it was.
 */
#include "submissions/collect.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "base/memory.h"
#include "submission/filename.h"
#include "submissions/site_names.h"
#include "wire/value.h"

enum { MOST_ARCHIVES_DEEP = 3 };

struct filling {
    struct file_set *set;
    uint64_t budget;
    int depth;
    struct error *error;
};

void collect_add(struct collect *collected, struct collect_file file)
{
    if (collected->count == collected->capacity) {
        collected->capacity = 2 * collected->capacity + 1;
        collected->files =
            memory_resize(collected->files, collected->capacity, sizeof *collected->files);
    }
    collected->files[collected->count++] = file;
}

void collect_deinit(struct collect *collected)
{
    free(collected->files);
    *collected = (struct collect){0};
}

static bool add_files(struct filling *filling, const struct collect *collected, const char *folder);

static bool check_is_one_students(const struct file_list *list, struct error *error)
{
    struct site_names_counts counts = {0};
    for (size_t i = 0; i < list->count; i++)
        if (S_ISREG(list->items[i].mode))
            site_names_count(&counts, list->items[i].name);
    return !counts.of[site_names_detect(&counts)].varied ||
           error_set(error, "several-students",
                     "this is a whole class's download; give it as a path of its own");
}

static bool add_archive(struct filling *filling, const char *name, const struct buffer *bytes)
{
    if (filling->depth == MOST_ARCHIVES_DEEP)
        return error_set(filling->error, "limit", "archives may be nested at most %d deep",
                         MOST_ARCHIVES_DEEP);
    struct file_list list = {0};
    struct collect members = {0};
    bool added = file_list_spend(&filling->budget, bytes->length, filling->error) &&
                 file_list_from_archive(&list, name, bytes, &filling->budget, filling->error) &&
                 check_is_one_students(&list, filling->error);
    for (size_t i = 0; added && i < list.count; i++)
        collect_add(&members, (struct collect_file){&list, &list.items[i], list.items[i].name});
    char *folder = memory_printf("%s/", name);
    filling->depth++;
    added = added && add_files(filling, &members, folder);
    filling->depth--;
    free(folder);
    collect_deinit(&members);
    file_list_deinit(&list);
    return added;
}

/* Canvas once marked a second hw.tar.gz as hw.tar-1.gz. */
static bool is_archive(const struct collect_file *file)
{
    char *unmarked = site_names_without_repeat_mark(file->name);
    bool found = filename_is_archive(unmarked ? unmarked : file->name);
    free(unmarked);
    return found;
}

static bool add_file(struct filling *filling, const struct collect_file *file, const char *name)
{
    struct buffer data = {0};
    bool added = file_list_read(file->list, file->item, &data, filling->error);
    if (added && is_archive(file))
        added = add_archive(filling, name, &data) || error_prefix(filling->error, "%s", file->name);
    else if (added)
        added = file_set_add_file(filling->set, name, data.data, data.length,
                                  file->item->mode & S_IXUSR, filling->error);
    buffer_deinit(&data);
    return added;
}

static bool add_files(struct filling *filling, const struct collect *collected, const char *folder)
{
    size_t archives = 0;
    char *first_archive = NULL;
    bool added = true;
    for (size_t i = 0; added && i < collected->count; i++) {
        const struct collect_file *file = &collected->files[i];
        if (S_ISDIR(file->item->mode))
            continue;
        char *name = memory_printf("%s%s", folder, file->name);
        added = add_file(filling, file, name);
        if (is_archive(file) && archives++ == 0)
            first_archive = memory_printf("%s/", name);
        free(name);
    }
    if (added && archives == 1)
        file_set_dissolve_folder(filling->set, first_archive);
    free(first_archive);
    return added;
}

static bool is_mentioned(const struct file_set *set, const json_t *subject)
{
    const char *name = filename_base(value_text(subject, "name"));
    size_t i;
    const json_t *file;
    json_array_foreach (set->files, i, file)
        if (file != subject &&
            memmem(value_text(file, "data"), json_string_length(json_object_get(file, "data")),
                   name, strlen(name)))
            return true;
    return false;
}

/* The student chose the name part-1.h if another file includes it, or is called part.h. */
static void remove_repeat_mark(struct file_set *set, const char *name)
{
    json_t *file = file_set_find(set, name);
    char *unmarked = file ? site_names_without_repeat_mark(name) : NULL;
    if (unmarked && !file_set_find(set, unmarked) && !is_mentioned(set, file))
        json_object_set_new(file, "name", json_string(unmarked));
    free(unmarked);
}

bool collect_read(const struct collect *collected, struct file_set *set, struct error *error)
{
    struct filling filling = {.set = set, .budget = FILE_LIST_SUBMISSION_BUDGET, .error = error};
    bool read = add_files(&filling, collected, "");
    for (size_t i = 0; i < collected->count; i++) {
        collected->files[i].item->done = true;
        if (read && collected->repeat_marks)
            remove_repeat_mark(set, collected->files[i].name);
    }
    if (read && collected->wrapped)
        file_set_dissolve_folder(set, "");
    return read;
}
