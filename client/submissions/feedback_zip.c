#include "submissions/feedback_zip.h"

#include <locale.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>

#include "base/memory.h"
#include "submission/filename.h"
#include "submissions/collect.h"
#include "submissions/libarchive.h"
#include "system/output_file.h"
#include "text/unicode.h"
#include "wire/value.h"

#define STEM "hanoi-feedback"

/* Of a zip's first header. */
enum { NAME_LENGTH_AT = 26, NAME_AT = 30 };

static json_t *text_of(const char *bytes, size_t length)
{
    char *text = unicode_from_file_name(bytes, length);
    json_t *value = json_string(text);
    free(text);
    return value;
}

/* What was pasted into Canvas is no file, so it has no number. */
static bool can_take_feedback(enum site site, const struct site_names_match *match)
{
    const char *end =
        match->id_length ? match->id + match->id_length : match->name + match->name_length;
    return site == SITE_MOODLE || match->file > end + 1;
}

static void add_entry(json_t *entries, enum site site, const struct site_names_match *match)
{
    char *entry = memory_printf("%.*s" STEM ".%s", (int)(match->file - match->part), match->part,
                                site == SITE_CANVAS ? "txt" : "html");
    json_array_append_new(
        entries, json_pack("{so so so}", "name", text_of(match->name, match->name_length),
                           "site_id", text_of(match->id_length ? match->id : "", match->id_length),
                           "entry", text_of(entry, strlen(entry))));
    free(entry);
}

static json_t *find_entries(const struct file_list *list, enum site *site)
{
    struct site_scheme scheme = collect_find_scheme(list);
    *site = scheme.site;
    if (*site != SITE_MOODLE && *site != SITE_CANVAS)
        return NULL;
    json_t *entries = json_array();
    struct site_names_match match;
    for (const struct file_list_item *item = list->items; item < list->items + list->count; item++)
        if (!S_ISDIR(item->mode) && site_names_match(&scheme, item->name, &match) &&
            can_take_feedback(*site, &match))
            add_entry(entries, *site, &match);
    return entries;
}

json_t *feedback_zip_list_entries(const char *download, enum site *site, struct error *error)
{
    SCOPED(file_list) list = {0};
    uint64_t budget = FILE_LIST_CLASS_BUDGET;
    if (!(filename_is_archive(download)
              ? file_list_from_archive(&list, download, NULL, &budget, error) ||
                    error_prefix(error, "%s", download)
              : file_list_from_path(&list, download, false, &budget, error)))
        return NULL;
    json_t *entries = find_entries(&list, site);
    if (!entries)
        error_set(error, ERROR_USAGE, "%s is not a download from Moodle or Canvas", download);
    return entries;
}

static bool is_feedback_zip(const char *start, size_t length)
{
    if (length < NAME_AT || memcmp(start, "PK\3\4", 4) != 0)
        return false;
    const unsigned char *bytes = (const unsigned char *)start;
    size_t name_length = bytes[NAME_LENGTH_AT] + 256U * bytes[NAME_LENGTH_AT + 1];
    return NAME_AT + name_length <= length &&
           memmem(start + NAME_AT, name_length, STEM ".", strlen(STEM "."));
}

static const struct output_file_kind feedback_zip = {.noun = "a feedback zip that hanoi wrote",
                                                     .recognise = is_feedback_zip};

static la_ssize_t append(struct archive *archive, void *out, const void *bytes, size_t length)
{
    (void)archive;
    buffer_append(out, bytes, length);
    return (la_ssize_t)length;
}

static bool pack_file(const struct libarchive *call, struct archive *archive, const char *name,
                      const json_t *text)
{
    la_ssize_t length = (la_ssize_t)json_string_length(text);
    struct archive_entry *entry = call->entry_new();
    call->entry_set_pathname(entry, name);
    call->entry_set_mode(entry, S_IFREG | 0644);
    call->entry_set_mtime(entry, time(NULL), 0);
    call->entry_set_size(entry, length);
    bool packed = call->write_header(archive, entry) >= ARCHIVE_WARN &&
                  call->write_data(archive, json_string_value(text), (size_t)length) == length;
    call->entry_free(entry);
    return packed;
}

static bool pack(const struct libarchive *call, const json_t *files, struct buffer *out,
                 struct error *error)
{
    struct archive *archive = call->write_new();
    call->write_set_format_zip(archive);
    call->write_set_bytes_per_block(archive, 0);
    bool packed = call->write_open(archive, out, NULL, append, NULL) == ARCHIVE_OK;
    const char *name;
    const json_t *text;
    json_object_foreach ((json_t *)files, name, text)
        packed = packed && pack_file(call, archive, name, text);
    packed = packed && call->write_close(archive) == ARCHIVE_OK;
    if (!packed)
        error_set(error, "io", "the zip could not be made");
    call->write_free(archive);
    return packed;
}

bool feedback_zip_write(const char *path, const json_t *files, struct error *error)
{
    struct libarchive call;
    if (!libarchive_load(&call, error))
        return false;
    SCOPED(buffer) zip = {0};
    /* libarchive marks the names as UTF-8 only if the locale's are. */
    locale_t utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", 0), before = uselocale(utf8);
    bool packed = pack(&call, files, &zip, error);
    uselocale(before);
    if (utf8)
        freelocale(utf8);
    return packed && output_file_write(path, &feedback_zip, zip.data, zip.length, error);
}
