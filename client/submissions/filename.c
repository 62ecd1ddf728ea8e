#include "submissions/filename.h"

#include <fnmatch.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/memory.h"
#include "base/text.h"
#include "text/unicode.h"

static const char *const clutter[] = {
    ".git",        ".hg",          ".svn",     ".idea", ".vs",       ".venv",     "venv",
    "__pycache__", "node_modules", "__MACOSX", "._*",   ".DS_Store", "Thumbs.db", "desktop.ini",
};

static const char *const archives[] = {".zip",    ".7z",  ".rar",     ".tar",  ".tar.gz", ".tgz",
                                       ".tar.xz", ".txz", ".tar.bz2", ".tbz2", ".tar.zst"};

char *filename_decode_member(const char *path)
{
    while (path[0] == '.' && (path[1] == '/' || path[1] == '\\'))
        path += 2;
    char *name = unicode_from_file_name(path, strlen(path));
    for (char *slash = name; (slash = strchr(slash, '\\'));)
        *slash = '/';
    return name;
}

static bool is_clutter(const char *part, size_t length)
{
    char name[NAME_MAX + 1];
    snprintf(name, sizeof name, "%.*s", (int)length, part);
    for (size_t i = 0; i < LENGTH_OF(clutter); i++)
        if (clutter[i][0] == name[0] && fnmatch(clutter[i], name, 0) == 0)
            return true;
    return false;
}

static bool is_parent(const char *part, size_t length)
{
    return length == 2 && strncmp(part, "..", 2) == 0;
}

static const char *find_part(const char *path, bool (*matches)(const char *, size_t))
{
    while (*path) {
        size_t length = strcspn(path, "/");
        if (matches(path, length))
            return path;
        path += length + (path[length] == '/');
    }
    return NULL;
}

const char *filename_find_clutter(const char *path)
{
    return find_part(path, is_clutter);
}

bool filename_leads_outside(const char *path)
{
    return path[0] == '/' || find_part(path, is_parent);
}

bool filename_is_archive(const char *path)
{
    const char *extension = filename_extension(path);
    for (size_t i = 0; i < LENGTH_OF(archives); i++)
        if (strcasecmp(extension, archives[i]) == 0)
            return true;
    return false;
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

size_t filename_shared_folder(const char *path, size_t length, const char *other)
{
    size_t shared = 0;
    for (size_t i = 0; i < length && path[i] == other[i]; i++)
        if (path[i] == '/')
            shared = i + 1;
    return shared;
}
