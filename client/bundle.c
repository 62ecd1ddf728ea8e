#include "bundle.h"

#include <errno.h>
#include <fts.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "base/memory.h"
#include "base/text.h"
#include "system/io.h"
#include "wire/protocol.h"
#include "wire/value.h"

static const char *const clutter[] = {".git",  ".hg",  ".svn",        ".idea",        ".vs",
                                      ".venv", "venv", "__pycache__", "node_modules", "__MACOSX"};

void bundle_deinit(struct bundle *bundle)
{
    json_decref(bundle->files);
    *bundle = (struct bundle){0};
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

static bool check_is_new(const struct bundle *bundle, const char *name, struct error *error)
{
    size_t i;
    const json_t *file;
    json_array_foreach (bundle->files, i, file)
        if (value_is(file, "name", name))
            return error_set(error, "exists", "two files are both named %s", name);
    return true;
}

bool bundle_add_file(struct bundle *bundle, const char *name, const char *data, size_t length,
                     bool executable, struct error *error)
{
    struct buffer escaped = {0};
    escape_name(name, &escaped);
    name = buffer_string(&escaped);
    bool fits = protocol_check_file_name(name, error) && check_is_new(bundle, name, error) &&
                protocol_check_submission(json_array_size(bundle->files) + 1,
                                          bundle->bytes + length, error);
    if (fits) {
        bundle->files = bundle->files ? bundle->files : json_array();
        bundle->bytes += length;
        json_array_append_new(bundle->files,
                              json_pack("{ss so sb}", "name", name, "data",
                                        value_bytes(data, length), "executable", executable));
    }
    buffer_deinit(&escaped);
    return fits;
}

static bool add_regular(struct bundle *bundle, const FTSENT *entry, const char *name,
                        struct error *error)
{
    struct buffer data = {0};
    bool added =
        protocol_check_submission(1, bundle->bytes + (size_t)entry->fts_statp->st_size, error) &&
        io_read_file(entry->fts_path, &data, LIMIT_SUBMISSION_BYTES, error) &&
        bundle_add_file(bundle, name, data.data, data.length, entry->fts_statp->st_mode & S_IXUSR,
                        error);
    buffer_deinit(&data);
    return added;
}

static bool is_clutter(const char *name)
{
    for (size_t i = 0; i < LENGTH_OF(clutter); i++)
        if (strcmp(name, clutter[i]) == 0)
            return true;
    return false;
}

static bool add_entry(struct bundle *bundle, FTS *walk, FTSENT *entry, const char *top,
                      struct error *error)
{
    const char *inside = entry->fts_path + strlen(top), *slash = strrchr(top, '/');
    const char *name = entry->fts_level > 0 ? inside + strspn(inside, "/")
                       : slash              ? slash + 1
                                            : top;
    switch (entry->fts_info) {
    case FTS_F:
        return add_regular(bundle, entry, name, error);
    case FTS_D:
        if (entry->fts_level > 0 && is_clutter(entry->fts_name))
            fts_set(walk, entry, FTS_SKIP);
        return true;
    case FTS_DP:
        return true;
    case FTS_SL:
    case FTS_SLNONE:
        return error_set(error, "symbolic-link",
                         "%s is a symbolic link, which a submission may not hold", entry->fts_path);
    case FTS_DEFAULT:
    case FTS_DC:
        return error_set(error, "not-a-file", "%s is neither a file nor a folder", entry->fts_path);
    default:
        errno = entry->fts_errno;
        return error_from_errno(error, "cannot read %s", entry->fts_path);
    }
}

bool bundle_add_path(struct bundle *bundle, const char *path, struct error *error)
{
    FTS *walk =
        fts_open((char *[]){(char *)path, NULL}, FTS_PHYSICAL | FTS_COMFOLLOW | FTS_NOCHDIR, NULL);
    if (!walk)
        return error_from_errno(error, "cannot read '%s'", path);
    size_t before = json_array_size(bundle->files);
    bool added = true;
    for (FTSENT *entry; added && (entry = fts_read(walk));)
        added = add_entry(bundle, walk, entry, path, error);
    fts_close(walk);
    return added && (json_array_size(bundle->files) > before ||
                     error_set(error, "empty", "there are no files in %s", path));
}

static bool upload_file(const json_t *file, struct invocation *invocation, json_int_t *upload)
{
    size_t length = json_string_length(json_object_get(file, "data")), sent = 0;
    do {
        size_t part = length - sent < LIMIT_PAGE_BYTES ? length - sent : LIMIT_PAGE_BYTES;
        json_t *params = json_copy((json_t *)file);
        json_object_set_new(params, "data", value_bytes(value_text(file, "data") + sent, part));
        if (*upload)
            json_object_set_new(params, "upload", json_integer(*upload));
        json_auto_t *result = invocation_call(invocation, "upload.add", params);
        if (!result)
            return false;
        *upload = value_integer(result, "upload");
        sent += part;
    } while (sent < length);
    return true;
}

bool bundle_upload(const struct bundle *bundle, struct invocation *invocation, json_int_t *upload)
{
    size_t i;
    const json_t *file;
    *upload = 0;
    json_array_foreach (bundle->files, i, file)
        if (!upload_file(file, invocation, upload))
            return false;
    return true;
}
