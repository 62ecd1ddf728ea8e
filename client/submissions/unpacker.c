#include "submissions/unpacker.h"

#include <locale.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "base/error.h"
#include "base/memory.h"
#include "submissions/libarchive.h"

enum { BLOCK_BYTES = 64 << 10 };

struct unpacker {
    struct libarchive call;
    struct archive *archive;
    locale_t utf8; /* libarchive gives names in the locale's encoding, or not at all */
};

static bool refuse(const struct unpacker *unpacker, struct error *error)
{
    const char *cause = unpacker->call.error_string(unpacker->archive);
    if (cause && strcasestr(cause, "encrypt"))
        return error_set(error, "encrypted", "the archive is encrypted");
    return error_set(error, "damaged",
                     "the archive is damaged, or of a kind that cannot be read (%.*s)",
                     cause ? (int)strcspn(cause, "\n") : -1, cause ? cause : "it ends too soon");
}

/* A zip is only read by its index, which is at its end: so one that was cut short is refused. */
static void choose_formats(const struct libarchive *call, struct archive *archive)
{
    call->read_support_format_zip_seekable(archive);
    call->read_support_format_7zip(archive);
    call->read_support_format_rar(archive);
    call->read_support_format_rar5(archive);
    call->read_support_format_tar(archive);
    call->read_support_filter_bzip2(archive);
    call->read_support_filter_gzip(archive);
    call->read_support_filter_xz(archive);
    call->read_support_filter_zstd(archive);
}

static bool start(struct unpacker *unpacker, const char *path, const struct buffer *bytes,
                  struct error *error)
{
    const struct libarchive *call = &unpacker->call;
    if (bytes && bytes->length == 0)
        return error_set(error, "damaged", "the archive is an empty file");
    choose_formats(call, unpacker->archive);
    int status = bytes ? call->read_open_memory(unpacker->archive, bytes->data, bytes->length)
                       : call->read_open_filename(unpacker->archive, path, BLOCK_BYTES);
    return status == ARCHIVE_OK || refuse(unpacker, error);
}

struct unpacker *unpacker_new(const char *path, const struct buffer *bytes, struct error *error)
{
    struct libarchive call;
    if (!libarchive_load(&call, error))
        return NULL;
    struct unpacker *unpacker = memory_new(1, sizeof *unpacker);
    *unpacker = (struct unpacker){
        .call = call, .archive = call.read_new(), .utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", 0)};
    if (start(unpacker, path, bytes, error))
        return unpacker;
    unpacker_free(unpacker);
    return NULL;
}

void unpacker_free(struct unpacker *unpacker)
{
    if (!unpacker)
        return;
    unpacker->call.read_free(unpacker->archive);
    if (unpacker->utf8)
        freelocale(unpacker->utf8);
    free(unpacker);
}

static struct unpacker_member describe(const struct unpacker *unpacker, struct archive_entry *entry)
{
    const struct libarchive *call = &unpacker->call;
    mode_t type = call->entry_hardlink(entry) ? S_IFLNK : call->entry_filetype(entry);
    return (struct unpacker_member){
        .name = call->entry_pathname(entry),
        .mode = type | call->entry_perm(entry),
        .size = (uint64_t)call->entry_size(entry),
        .encrypted = call->entry_is_encrypted(entry),
        .costs_to_skip = call->format(unpacker->archive) != ARCHIVE_FORMAT_ZIP,
    };
}

bool unpacker_next(struct unpacker *unpacker, struct unpacker_member *member, struct error *error)
{
    struct archive_entry *entry;
    locale_t before = uselocale(unpacker->utf8);
    int status = unpacker->call.read_next_header(unpacker->archive, &entry);
    bool found = status == ARCHIVE_OK || status == ARCHIVE_WARN;
    *member = found ? describe(unpacker, entry) : (struct unpacker_member){0};
    uselocale(before);
    return member->name || status == ARCHIVE_EOF || refuse(unpacker, error);
}

bool unpacker_read(struct unpacker *unpacker, struct buffer *out, size_t most, struct error *error)
{
    while (out->length <= most) {
        ssize_t got = unpacker->call.read_data(unpacker->archive, buffer_reserve(out, BLOCK_BYTES),
                                               BLOCK_BYTES);
        if (got <= 0)
            return got == 0 || refuse(unpacker, error);
        out->length += (size_t)got;
    }
    return true;
}
