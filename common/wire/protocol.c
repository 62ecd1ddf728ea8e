#include "wire/protocol.h"

#include <limits.h>
#include <string.h>

#include "base/text.h"

bool protocol_check_name(const char *kind, const char *name, struct error *error)
{
    static const char allowed[] =
        "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789_-.";
    size_t length = strspn(name, allowed);
    if (length > 0 && length <= LIMIT_NAME_BYTES && !name[length] && !strchr("-.", name[0]))
        return true;
    return error_set(error, ERROR_USAGE,
                     "'%.80s' cannot name %s: use 1 to %d letters, digits, '_', '-' or '.', and "
                     "start with neither of the last two",
                     name, kind, LIMIT_NAME_BYTES);
}

bool protocol_check_file_name(const char *name, struct error *error)
{
    char clean[LIMIT_FILE_NAME_BYTES + 1];
    bool sound = strcmp(text_clean(clean, sizeof clean, name, strlen(name)), name) == 0;
    for (const char *part = name; sound; part++) {
        size_t length = strcspn(part, "/");
        sound = length > 0 && length <= NAME_MAX && !(length <= 2 && strspn(part, ".") == length);
        part += length;
        if (!*part)
            break;
    }
    return sound || error_set(error, "file-name",
                              "'%.200s' cannot name a file in a submission: it must be a plain "
                              "relative path of at most %d bytes",
                              name, LIMIT_FILE_NAME_BYTES);
}

bool protocol_check_submission(size_t files, size_t bytes, struct error *error)
{
    if (files > LIMIT_SUBMISSION_FILES)
        return error_set(error, "limit", "a submission may hold at most %d files",
                         LIMIT_SUBMISSION_FILES);
    if (bytes > LIMIT_SUBMISSION_BYTES)
        return error_set(error, "limit", "a submission may hold at most %d MiB",
                         LIMIT_SUBMISSION_BYTES >> 20);
    return true;
}
