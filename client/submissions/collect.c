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
#include "submissions/pasted.h"
#include "submissions/selection.h"
#include "wire/value.h"

enum { MOST_ARCHIVES_DEEP = 3 };

struct collector {
    struct file_set *set;
    uint64_t budget;
    int depth;
    struct selection_size planned;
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

void collect_add_list(struct collect *collected, struct file_list *list)
{
    for (struct file_list_item *item = list->items; item < list->items + list->count; item++)
        collect_add(collected,
                    (struct collect_file){.list = list, .item = item, .name = item->name});
}

void collect_list_keys(json_t *names, size_t most, struct buffer *out)
{
    size_t count = 0;
    for (void *at = json_object_iter(names); at; at = json_object_iter_next(names, at))
        if (count++ < most)
            buffer_printf(out, "%s%s", count > 1 ? ", " : "", json_object_iter_key(at));
    if (count > most)
        buffer_printf(out, " and %zu more", count - most);
}

static bool add_files(struct collector *collector, const struct collect *collected,
                      const char *folder);

struct site_scheme collect_find_scheme(const struct file_list *list)
{
    const char **paths = memory_new(list->count + 1, sizeof *paths);
    size_t count = 0;
    for (size_t i = 0; i < list->count; i++)
        if (!S_ISDIR(list->items[i].mode))
            paths[count++] = list->items[i].name;
    struct site_scheme scheme = site_names_detect(paths, count);
    free((void *)paths);
    return scheme;
}

bool collect_check_is_no_download(struct site_scheme scheme, struct error *error)
{
    return !scheme.several ||
           error_set(error, "several-students",
                     "this is the download of a whole class; give it directly to 'hanoi judge' or "
                     "'hanoi submit --import'");
}

static bool add_archive(struct collector *collector, const char *name, const struct buffer *bytes)
{
    if (collector->depth == MOST_ARCHIVES_DEEP)
        return error_set(collector->error, "limit", "archives may be nested at most %d deep",
                         MOST_ARCHIVES_DEEP);
    struct file_list list = {0};
    struct collect members = {0};
    bool added = file_list_spend(&collector->budget, bytes->length, collector->error) &&
                 file_list_from_archive(&list, name, bytes, &collector->budget, collector->error) &&
                 collect_check_is_no_download(collect_find_scheme(&list), collector->error);
    collect_add_list(&members, &list);
    char *folder = memory_printf("%s/", name);
    collector->depth++;
    added = added && add_files(collector, &members, folder);
    collector->depth--;
    free(folder);
    collect_deinit(&members);
    file_list_deinit(&list);
    return added;
}

/* Canvas once marked a second hw.tar.gz as hw.tar-1.gz. */
bool collect_is_archive(const struct collect_file *file)
{
    char *unmarked = site_names_without_repeat_mark(file->name);
    bool found = filename_is_archive(unmarked ? unmarked : file->name);
    free(unmarked);
    return found;
}

/* The runner looks into a .txt only if there is no source, so a remark never displaces a file. */
static bool add_pasted(struct collector *collector, const char *name, char *text)
{
    bool added = true;
    if (text && !file_set_is_taken(collector->set, name))
        added =
            file_set_add_file(collector->set, name, text, strlen(text), false, collector->error);
    free(text);
    return added;
}

static bool add_page(struct collector *collector, const char *page, struct buffer *html)
{
    char *name = memory_printf("%.*s.txt", (int)(filename_extension(page) - page), page);
    bool added = add_pasted(collector, name, pasted_from_page(buffer_string(html)));
    free(name);
    return added;
}

static bool add_data(struct collector *collector, const struct collect_file *file, const char *name,
                     struct buffer *data)
{
    if (file->content == SITE_CONTENT_RECEIPT)
        return add_pasted(collector, "submission-field.txt",
                          pasted_from_receipt(buffer_string(data)));
    if (collect_is_archive(file))
        return add_archive(collector, name, data) ||
               error_prefix(collector->error, "%s", file->name);
    return file_set_add_file(collector->set, name, data->data, data->length,
                             file->item->mode & S_IXUSR, collector->error) &&
           (file->content != SITE_CONTENT_PAGE || add_page(collector, name, data));
}

static bool add_file(struct collector *collector, const struct collect_file *file, const char *name)
{
    SCOPED(buffer) data = {0};
    return file_list_read(file->list, file->item, &data, collector->error) &&
           add_data(collector, file, name, &data);
}

static bool add_files(struct collector *collector, const struct collect *collected,
                      const char *folder)
{
    size_t archives = 0;
    char *first_archive = NULL;
    bool added = true;
    SCOPED(collect) kept = selection_make(collected, &collector->planned, collector->set);
    for (size_t i = 0; added && i < kept.count; i++) {
        const struct collect_file *file = &kept.files[i];
        char *name = memory_printf("%s%s", folder, file->name);
        added = add_file(collector, file, name);
        if (collect_is_archive(file) && archives++ == 0)
            first_archive = memory_printf("%s/", name);
        free(name);
    }
    if (added && archives == 1)
        file_set_unwrap_folder(collector->set, first_archive);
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
    if (unmarked && !file_set_is_taken(set, unmarked) && !is_mentioned(set, file))
        json_object_set_new(file, "name", json_string(unmarked));
    free(unmarked);
}

bool collect_read(const struct collect *collected, struct file_set *set, struct error *error)
{
    struct collector collector = {
        .set = set, .budget = FILE_LIST_SUBMISSION_BUDGET, .error = error};
    bool read = add_files(&collector, collected, "");
    for (size_t i = 0; i < collected->count; i++) {
        collected->files[i].item->done = true;
        if (read && collected->repeat_marks)
            remove_repeat_mark(set, collected->files[i].name);
    }
    if (read && collected->wrapped)
        file_set_unwrap_folder(set, "");
    return read;
}
