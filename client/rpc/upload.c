#include "rpc/upload.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "base/memory.h"
#include "base/text.h"
#include "submissions/file_list.h"
#include "submissions/filename.h"
#include "wire/protocol.h"
#include "wire/value.h"

void upload_deinit(struct upload *upload)
{
    json_decref(upload->files);
    *upload = (struct upload){0};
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

json_t *upload_find(const struct upload *upload, const char *name)
{
    size_t i;
    json_t *file;
    json_array_foreach (upload->files, i, file)
        if (value_is(file, "name", name))
            return file;
    return NULL;
}

static bool check_is_new(const struct upload *upload, const char *name, struct error *error)
{
    return !upload_find(upload, name) ||
           error_set(error, "exists", "two files are both named %s", name);
}

bool upload_add_file(struct upload *upload, const char *name, const char *data, size_t length,
                     bool executable, struct error *error)
{
    struct buffer escaped = {0};
    escape_name(name, &escaped);
    name = buffer_string(&escaped);
    bool fits = protocol_check_file_name(name, error) && check_is_new(upload, name, error) &&
                protocol_check_submission(json_array_size(upload->files) + 1,
                                          upload->bytes + length, error);
    if (fits) {
        upload->files = upload->files ? upload->files : json_array();
        upload->bytes += length;
        json_array_append_new(upload->files,
                              json_pack("{ss so sb}", "name", name, "data",
                                        value_bytes(data, length), "executable", executable));
    }
    buffer_deinit(&escaped);
    return fits;
}

static bool add_item(struct upload *upload, struct file_list *source, struct file_list_item *item,
                     struct error *error)
{
    struct buffer data = {0};
    bool added =
        file_list_read(source, item, &data, error) &&
        upload_add_file(upload, item->name, data.data, data.length, item->mode & S_IXUSR, error);
    buffer_deinit(&data);
    return added;
}

bool upload_add_path(struct upload *upload, const char *path, struct error *error)
{
    struct file_list source = {0};
    uint64_t budget = FILE_LIST_SUBMISSION_BUDGET;
    size_t before = json_array_size(upload->files);
    bool added = file_list_list_path(&source, path, false, &budget, error);
    for (size_t i = 0; added && i < source.count; i++)
        added = S_ISDIR(source.items[i].mode) || add_item(upload, &source, &source.items[i], error);
    file_list_deinit(&source);
    return added && (json_array_size(upload->files) > before ||
                     error_set(error, "empty", "there are no files in %s", path));
}

static bool is_in(const json_t *file, const char *folder)
{
    return strncmp(value_text(file, "name"), folder, strlen(folder)) == 0;
}

/* The length of the deepest folder that holds all that `folder` holds. */
static size_t length_of_wrapping(const struct upload *upload, const char *folder)
{
    const char *first = NULL;
    size_t length = SIZE_MAX, i;
    const json_t *file;
    json_array_foreach (upload->files, i, file)
        if (is_in(file, folder)) {
            const char *name = value_text(file, "name");
            length =
                filename_shared_folder(first ? first : name, first ? length : strlen(name), name);
            first = first ? first : name;
        }
    return length;
}

/* True if a file outside `folder` has that name, or one of the two would be the other's folder. */
static bool is_taken(const struct upload *upload, const char *name, const char *folder)
{
    size_t i;
    const json_t *file;
    json_array_foreach (upload->files, i, file) {
        const char *other = value_text(file, "name");
        size_t length = strnlen(other, strlen(name));
        if (!is_in(file, folder) && strncmp(name, other, length) == 0 &&
            strchr("/", name[length]) && strchr("/", other[length]))
            return true;
    }
    return false;
}

void upload_dissolve_folder(struct upload *upload, const char *folder)
{
    size_t wrapping = length_of_wrapping(upload, folder), i;
    json_auto_t *names = json_array();
    json_t *file;
    json_array_foreach (upload->files, i, file) {
        const char *old = value_text(file, "name");
        json_t *name =
            is_in(file, folder)
                ? json_sprintf("%.*s%s", (int)filename_parent_length(folder), old, old + wrapping)
                : json_string(old);
        json_array_append_new(names, name);
        if (is_in(file, folder) && is_taken(upload, json_string_value(name), folder))
            return;
    }
    json_array_foreach (upload->files, i, file)
        json_object_set(file, "name", json_array_get(names, i));
}

static bool upload_file(const json_t *file, struct invocation *invocation, json_int_t *id)
{
    size_t length = json_string_length(json_object_get(file, "data")), sent = 0;
    do {
        size_t part = length - sent < LIMIT_PAGE_BYTES ? length - sent : LIMIT_PAGE_BYTES;
        json_t *params = json_copy((json_t *)file);
        json_object_set_new(params, "data", value_bytes(value_text(file, "data") + sent, part));
        if (*id)
            json_object_set_new(params, "upload", json_integer(*id));
        json_auto_t *result = invocation_call(invocation, "upload.add", params);
        if (!result)
            return false;
        *id = value_integer(result, "upload");
        sent += part;
    } while (sent < length);
    return true;
}

bool upload_send(const struct upload *upload, struct invocation *invocation, json_int_t *id)
{
    size_t i;
    const json_t *file;
    *id = 0;
    json_array_foreach (upload->files, i, file)
        if (!upload_file(file, invocation, id))
            return false;
    return true;
}
