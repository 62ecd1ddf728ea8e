#include "submissions/file_set.h"

#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "base/memory.h"
#include "base/text.h"
#include "submission/filename.h"
#include "submission/size_limits.h"
#include "submissions/file_list.h"
#include "wire/value.h"

enum { NOTE_SIZE = 1024 };

void file_set_deinit(struct file_set *set)
{
    json_decref(set->files);
    json_decref(set->notes);
    *set = (struct file_set){0};
}

void file_set_add_note(struct file_set *set, const char *format, ...)
{
    char note[NOTE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(note, sizeof note, format, arguments);
    va_end(arguments);
    set->notes = set->notes ? set->notes : json_array();
    json_array_append_new(set->notes, value_clean_text(note, strlen(note)));
}

/* What a name may not hold is written as %XX, so that different names stay different. */
static void escape_name(const char *name, struct buffer *out)
{
    for (size_t left = strlen(name); left > 0;) {
        uint32_t code = 0;
        size_t size = text_decode(name, left, &code);
        if (size > 0 && !text_drives_terminal(code)) {
            buffer_append(out, name, size);
        } else {
            buffer_printf(out, "%%%02X", (unsigned char)*name);
            size = 1;
        }
        name += size;
        left -= size;
    }
}

json_t *file_set_find(const struct file_set *set, const char *name)
{
    size_t i;
    json_t *file;
    json_array_foreach (set->files, i, file)
        if (value_is(file, "name", name))
            return file;
    return NULL;
}

static bool is_in(const json_t *file, const char *folder)
{
    return text_starts_with(value_text(file, "name"), folder);
}

/*
 * The name that is in this one's way, or NULL. What is in `ignored`, if not NULL, does not count.
 */
static const char *find_clash(const struct file_set *set, const char *name, const char *ignored)
{
    size_t i;
    const json_t *file;
    json_array_foreach (set->files, i, file) {
        const char *other = value_text(file, "name");
        size_t length = strnlen(other, strlen(name));
        if (!(ignored && is_in(file, ignored)) && strncmp(name, other, length) == 0 &&
            strchr("/", name[length]) && strchr("/", other[length]))
            return other;
    }
    return NULL;
}

bool file_set_is_taken(const struct file_set *set, const char *name)
{
    return find_clash(set, name, NULL) != NULL;
}

static bool check_is_new(const struct file_set *set, const char *name, struct error *error)
{
    const char *other = find_clash(set, name, NULL);
    if (other && strcmp(name, other) == 0)
        return error_set(error, "exists", "two files are both named %s", name);
    return !other || filename_refuse_clash(name, other, error);
}

bool file_set_add_file(struct file_set *set, const char *name, const char *data, size_t length,
                       bool executable, struct error *error)
{
    struct buffer escaped = {0};
    escape_name(name, &escaped);
    name = buffer_string(&escaped);
    bool fits = filename_check(name, error) && check_is_new(set, name, error) &&
                size_limits_check(json_array_size(set->files) + 1, set->bytes + length, error);
    if (fits) {
        set->files = set->files ? set->files : json_array();
        set->bytes += length;
        json_array_append_new(set->files,
                              json_pack("{ss so sb}", "name", name, "data",
                                        value_bytes(data, length), "executable", executable));
    }
    buffer_deinit(&escaped);
    return fits;
}

static bool add_item(struct file_set *set, struct file_list *list, struct file_list_item *item,
                     struct error *error)
{
    struct buffer data = {0};
    bool added =
        file_list_read(list, item, &data, error) &&
        file_set_add_file(set, item->name, data.data, data.length, item->mode & S_IXUSR, error);
    buffer_deinit(&data);
    return added;
}

bool file_set_add_path(struct file_set *set, const char *path, struct error *error)
{
    struct file_list list = {0};
    uint64_t budget = FILE_LIST_SUBMISSION_BUDGET;
    size_t before = json_array_size(set->files);
    bool added = file_list_from_path(&list, path, false, &budget, error);
    for (size_t i = 0; added && i < list.count; i++)
        added = S_ISDIR(list.items[i].mode) || add_item(set, &list, &list.items[i], error);
    file_list_deinit(&list);
    return added && (json_array_size(set->files) > before ||
                     error_set(error, "empty", "there are no files in %s", path));
}

static bool add_in_folder(struct file_set *set, const char *folder, const char *path,
                          struct error *error)
{
    SCOPED(file_set) found = {0};
    bool added = file_set_add_path(&found, path, error);
    for (size_t i = 0; added && i < json_array_size(found.files); i++) {
        const json_t *file = json_array_get(found.files, i), *data = json_object_get(file, "data");
        char *name = memory_printf("%s%s", folder, value_text(file, "name"));
        added = file_set_add_file(set, name, json_string_value(data), json_string_length(data),
                                  value_flag(file, "executable"), error);
        free(name);
    }
    return added;
}

static bool has_folder(const struct file_set *set, const char *folder)
{
    size_t i;
    const json_t *file;
    json_array_foreach (set->files, i, file)
        if (is_in(file, folder))
            return true;
    return false;
}

bool file_set_add_teacher_path(struct file_set *set, const char *option, const char *name,
                               const char *path, struct error *error)
{
    if (strcmp(option, "expect-from") != 0)
        return add_in_folder(set, strcmp(option, "helper") == 0 ? FILENAME_HELPERS : "", path,
                             error);
    if (!name[0])
        return error_set(error, ERROR_USAGE, "expect-from needs the name of your program");
    char *folder = filename_expect_from_folder(name);
    bool added = has_folder(set, folder) || add_in_folder(set, folder, path, error);
    free(folder);
    return added;
}

/* The length of the deepest folder that holds all that `folder` holds. */
static size_t length_of_wrapping(const struct file_set *set, const char *folder)
{
    struct shared_folder shared = {0};
    size_t i;
    const json_t *file;
    json_array_foreach (set->files, i, file)
        if (is_in(file, folder))
            filename_share_folder(&shared, value_text(file, "name"));
    return shared.length;
}

void file_set_unwrap_folder(struct file_set *set, const char *folder)
{
    size_t wrapping = length_of_wrapping(set, folder), i;
    json_auto_t *names = json_array();
    json_t *file;
    json_array_foreach (set->files, i, file) {
        const char *old = value_text(file, "name");
        json_t *name =
            is_in(file, folder)
                ? json_sprintf("%.*s%s", (int)filename_parent_length(folder), old, old + wrapping)
                : json_string(old);
        json_array_append_new(names, name);
        if (is_in(file, folder) && find_clash(set, json_string_value(name), folder))
            return;
    }
    json_array_foreach (set->files, i, file)
        json_object_set(file, "name", json_array_get(names, i));
}
