#include "submission/clutter.h"

#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"

enum { BOTH = CLUTTER_NOT_SENT | CLUTTER_NOT_BUILT };

/* Matched against each part of a path. */
static const struct {
    const char *pattern;
    unsigned kinds;
} patterns[] = {
    {".git", BOTH},
    {".hg", BOTH},
    {".svn", BOTH},
    {".idea", BOTH},
    {".vs", BOTH},
    {".venv", BOTH},
    {".ipynb_checkpoints", BOTH},
    {"._*", BOTH},
    {".DS_Store", BOTH},
    {"__MACOSX", BOTH},
    {"__pycache__", BOTH},
    {"venv", BOTH},
    {"node_modules", CLUTTER_PACKAGES},
    {"Thumbs.db", CLUTTER_NOT_SENT},
    {"desktop.ini", CLUTTER_NOT_SENT},
    {"*~", CLUTTER_NOT_BUILT},
    {"*.dSYM", CLUTTER_NOT_BUILT},
    {"CMakeFiles", CLUTTER_NOT_BUILT},
    {"cmake-build-*", CLUTTER_NOT_BUILT},
    {"site-packages", CLUTTER_NOT_BUILT},
    /* These two also match ".." and a leading slash, so no file is built outside its folder. */
    {".*", CLUTTER_NOT_BUILT},
    {"", CLUTTER_NOT_BUILT},
};

/* What Python, Cargo and CMake put in the folders that they make. */
static const char *const folder_marks[] = {"pyvenv.cfg", "CACHEDIR.TAG", "CMakeCache.txt"};

bool clutter_marks_folder(const char *name)
{
    for (size_t i = 0; i < LENGTH_OF(folder_marks); i++)
        if (strcmp(name, folder_marks[i]) == 0)
            return true;
    return false;
}

static bool is_clutter(const char *part, size_t length, enum clutter_kind kind)
{
    char *name = memory_string(part, length);
    bool found = false;
    for (size_t i = 0; i < LENGTH_OF(patterns) && !found; i++) {
        const char *pattern = patterns[i].pattern;
        /* The first letter spares most calls: a class's download has many thousands of names. */
        found = (patterns[i].kinds & kind) && (pattern[0] == name[0] || pattern[0] == '*') &&
                fnmatch(pattern, name, 0) == 0;
    }
    free(name);
    return found;
}

const char *clutter_find(const char *path, enum clutter_kind kind)
{
    for (const char *part = path;; part++) {
        size_t length = strcspn(part, "/");
        if (is_clutter(part, length, kind))
            return part;
        part += length;
        if (!*part)
            return NULL;
    }
}
