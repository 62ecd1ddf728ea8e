#include "submissions/plain_class.h"

#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "base/memory.h"
#include "submission/clutter.h"
#include "wire/value.h"

enum { MANY_FILES = 6 };

static const char *const teachers_files[] = {"readme", "readme.*", "index.html", ".*",
                                             "*.csv",  "*.xlsx",   "*.ini"};

static const char *const project_names[] = {
    "src",  "source", "include", "lib",    "app",   "build", "docs",  "examples",
    "test", "tests",  "main",    "solver", "hanoi", "util",  "utils",
};

/* One program has these in many of its folders. */
static const char *const package_files[] = {
    "__init__.py",   "mod.rs",        "index.js",    "package-info.java",
    "*Assembly*.cs", "*.Designer.cs", "*Usings*.cs", "TemporaryGeneratedFile_*.cs"};

static bool fits_any(const char *name, const char *const *patterns, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (fnmatch(patterns[i], name, FNM_CASEFOLD) == 0)
            return true;
    return false;
}

bool plain_class_is_teacher_file(const char *name)
{
    return !strchr(name, '/') && fits_any(name, teachers_files, LENGTH_OF(teachers_files));
}

bool plain_class_is_project_name(const char *name)
{
    return fits_any(name, project_names, LENGTH_OF(project_names));
}

/* A lone student's folder does not wrap the class. */
struct shared_folder plain_class_find_top(const struct collect *collected)
{
    struct shared_folder top = {0};
    size_t files = 0;
    for (const struct collect_file *file = collected->files;
         file < collected->files + collected->count; file++)
        if (!S_ISDIR(file->item->mode) && !plain_class_is_teacher_file(filename_base(file->name))) {
            filename_share_folder(&top, file->name);
            files++;
        }
    if (files == 1 && top.length > 0) {
        top.length--; /* without its slash, the last folder no longer counts */
        filename_share_folder(&top, top.path);
    }
    return top;
}

static bool is_work(const char *path)
{
    return (filename_is_source(path) || filename_is_archive(path)) &&
           !clutter_find(path, CLUTTER_NOT_BUILT) && !clutter_find(path, CLUTTER_PACKAGES);
}

/* The objects' keys are names at the top, but for the last, which has those of files. */
struct top_level {
    json_t *owners;         /* folders and archives that may be a student's */
    json_t *repeaters;      /* those of them with a file that an earlier one has too */
    json_t *project_parts;  /* loose sources, and folders such as src */
    json_t *owners_by_file; /* the first to have a file of that name */
};

static void add_owned(struct top_level *top_level, const char *owner, const char *file)
{
    json_object_set_new_nocheck(top_level->owners, owner, json_true());
    if (!value_has(top_level->owners_by_file, file))
        json_object_set_new_nocheck(top_level->owners_by_file, file, json_string_nocheck(owner));
    if (!value_is(top_level->owners_by_file, file, owner) &&
        !fits_any(file, package_files, LENGTH_OF(package_files)))
        json_object_set_new_nocheck(top_level->repeaters, owner, json_true());
}

/* `path` starts at the top. All archives count as one name. */
static void add_path(struct top_level *top_level, const char *path)
{
    size_t length = strcspn(path, "/");
    bool archive = filename_is_archive(path);
    char *owner = memory_string(path, length);
    if ((!path[length] && !archive) || plain_class_is_project_name(owner))
        json_object_set_new_nocheck(top_level->project_parts, owner, json_true());
    else
        add_owned(top_level, owner, archive ? "" : filename_base(path));
    free(owner);
}

/* A few students may have handed in a bare file, but a project has few folders that are alike. */
static enum plain_class_evidence conclude(const struct top_level *top_level)
{
    size_t parts = json_object_size(top_level->project_parts);
    if (json_object_size(top_level->repeaters) > parts)
        return PLAIN_CLASS_LIKELY;
    if (parts >= MANY_FILES && json_object_size(top_level->owners) == 0)
        return PLAIN_CLASS_MANY_FILES;
    return parts == 0 && json_object_size(top_level->owners) > 1 ? PLAIN_CLASS_POSSIBLE
                                                                 : PLAIN_CLASS_UNLIKELY;
}

/* Java's packages, for one, are side by side somewhere under src/. */
static bool is_under_src(const struct shared_folder *top)
{
    char *path = memory_printf("/%.*s", (int)top->length, top->path);
    bool found = strstr(path, "/src/") != NULL;
    free(path);
    return found;
}

enum plain_class_evidence plain_class_weigh(const struct string_list *paths, struct buffer *names)
{
    struct shared_folder top = {0};
    for (size_t i = 0; i < paths->count; i++)
        if (is_work(paths->items[i]))
            filename_share_folder(&top, paths->items[i]);
    if (!top.path || is_under_src(&top))
        return PLAIN_CLASS_UNLIKELY;
    json_auto_t *owners = json_object(), *repeaters = json_object(), *parts = json_object(),
                *owners_by_file = json_object();
    struct top_level top_level = {owners, repeaters, parts, owners_by_file};
    for (size_t i = 0; i < paths->count; i++)
        if (is_work(paths->items[i]))
            add_path(&top_level, paths->items[i] + top.length);
    collect_list_keys(json_object_size(owners) ? owners : parts, COLLECT_NAMES_SHOWN, names);
    return conclude(&top_level);
}
