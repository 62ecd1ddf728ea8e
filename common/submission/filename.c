#include "submission/filename.h"

#include <limits.h>
#include <string.h>
#include <strings.h>

#include "base/memory.h"
#include "base/text.h"
#include "submission/size_limits.h"

static const char *const archives[] = {".zip",    ".7z",  ".rar",     ".tar",  ".tar.gz", ".tgz",
                                       ".tar.xz", ".txz", ".tar.bz2", ".tbz2", ".tar.zst"};

/* The recipes' own, and those of languages that a site may well add. */
static const char *const sources[] = {
    ".c",   ".h",   ".cpp",    ".cc",  ".cxx", ".c++",  ".cp",    ".hpp",  ".hh",  ".hxx",
    ".inl", ".tpp", ".py",     ".pyw", ".py3", ".java", ".js",    ".mjs",  ".cjs", ".go",
    ".rs",  ".cs",  ".kt",     ".ts",  ".rb",  ".php",  ".swift", ".hs",   ".ml",  ".pas",
    ".pl",  ".lua", ".rkt",    ".scm", ".sh",  ".s",    ".asm",   ".mips", ".lhs", ".lpr",
    ".dpr", ".pp",  ".prolog", ".pro", ".ss",  ".ipynb"};

/* The name is any path on the teacher's machine, so it cannot be a folder's as it stands. */
char *filename_expect_from_folder(const char *name)
{
    return memory_printf(FILENAME_EXPECTED "%016jx/",
                         (uintmax_t)text_digest(TEXT_DIGEST_START, name, strlen(name)));
}

bool filename_check(const char *name, struct error *error)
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

bool filename_leads_outside(const char *path)
{
    return path[0] == '/' || strstr(path, "/../") || text_starts_with(path, "../") ||
           strcmp(filename_base(path), "..") == 0;
}

static bool has_extension(const char *path, const char *const *extensions, size_t count)
{
    const char *extension = filename_extension(path);
    for (size_t i = 0; i < count; i++)
        if (strcasecmp(extension, extensions[i]) == 0)
            return true;
    return false;
}

bool filename_is_archive(const char *path)
{
    return has_extension(path, archives, LENGTH_OF(archives));
}

bool filename_is_source(const char *path)
{
    return has_extension(path, sources, LENGTH_OF(sources));
}

bool filename_refuse_clash(const char *name, const char *other, struct error *error)
{
    return error_set(error, "file-name", "%.400s is the name of both a file and a folder",
                     strlen(name) < strlen(other) ? name : other);
}

const char *filename_base(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

const char *filename_extension(const char *path)
{
    const char *base = filename_base(path), *dot = strrchr(base, '.');
    if (!dot || dot == base)
        return base + strlen(base);
    return dot - base > 4 && strncasecmp(dot - 4, ".tar", 4) == 0 ? dot - 4 : dot;
}

size_t filename_parent_length(const char *path)
{
    size_t length = strlen(path);
    while (length > 0 && path[length - 1] == '/')
        length--;
    while (length > 0 && path[length - 1] != '/')
        length--;
    return length;
}

void filename_share_folder(struct shared_folder *folder, const char *path)
{
    if (!folder->path)
        *folder = (struct shared_folder){path, strlen(path)};
    size_t shared = 0;
    for (size_t i = 0; i < folder->length && folder->path[i] == path[i]; i++)
        if (path[i] == '/')
            shared = i + 1;
    folder->length = shared;
}
