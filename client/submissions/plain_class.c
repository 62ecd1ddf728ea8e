#include "submissions/plain_class.h"

#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "base/memory.h"
#include "submission/clutter.h"
#include "wire/value.h"

static const char *const teachers_files[] = {"readme", "readme.*", "index.html", ".*",
                                             "*.csv",  "*.xlsx",   "*.ini"};

static const char *const project_names[] = {
    "src",  "source", "include", "lib",    "app",   "build", "docs",  "examples",
    "test", "tests",  "main",    "solver", "hanoi", "util",  "utils",
};

/* One program has these in many of its folders. */
static const char *const package_files[] = {"__init__.py", "mod.rs", "index.js",
                                            "package-info.java"};

static bool fits_any(const char *name, const char *const *patterns, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (fnmatch(patterns[i], name, FNM_CASEFOLD) == 0)
            return true;
    return false;
}

bool plain_class_is_teachers(const char *name)
{
    return !strchr(name, '/') && fits_any(name, teachers_files, LENGTH_OF(teachers_files));
}

bool plain_class_is_project_name(const char *name, size_t length)
{
    char *whole = memory_string(name, length);
    bool found = fits_any(whole, project_names, LENGTH_OF(project_names));
    free(whole);
    return found;
}

/* A lone student's folder does not wrap the class. */
struct shared_folder plain_class_find_top(const struct collect *collected)
{
    struct shared_folder top = {0};
    size_t files = 0;
    for (const struct collect_file *file = collected->files;
         file < collected->files + collected->count; file++)
        if (!S_ISDIR(file->item->mode) && !plain_class_is_teachers(filename_base(file->name))) {
            filename_share_folder(&top, file->name);
            files++;
        }
    if (files == 1 && top.length > 0) {
        top.length--; /* without its slash, the last folder no longer counts */
        filename_share_folder(&top, top.path);
    }
    return top;
}

/* The sources and archives. */
static struct collect find_work(const struct collect *collected)
{
    struct collect work = {0};
    for (size_t i = 0; i < collected->count; i++) {
        const struct collect_file *file = &collected->files[i];
        if ((filename_is_source(file->name) || filename_is_archive(file->name)) &&
            !clutter_find(file->name, CLUTTER_NOT_BUILT))
            collect_add(&work, *file);
    }
    return work;
}

struct survey {
    json_t *owners;         /* the keys are the folders and archives at the top */
    json_t *owners_by_file; /* the first to have a file of that name */
    bool repeats;
};

/* False if the file shows that this is one project. `path` starts at the top. */
static bool add_to_survey(struct survey *survey, const char *path)
{
    size_t length = strcspn(path, "/");
    bool archive = filename_is_archive(path);
    if ((!path[length] && !archive) || plain_class_is_project_name(path, length))
        return false;
    char *owner = memory_string(path, length);
    const char *file = archive ? "" : filename_base(path);
    json_object_set_new_nocheck(survey->owners, owner, json_true());
    if (!value_has(survey->owners_by_file, file))
        json_object_set_new_nocheck(survey->owners_by_file, file, json_string_nocheck(owner));
    survey->repeats |= !value_is(survey->owners_by_file, file, owner) &&
                       !fits_any(file, package_files, LENGTH_OF(package_files));
    free(owner);
    return true;
}

/* Java's packages, for one, are side by side somewhere under src/. */
static bool is_under_src(const struct shared_folder *top)
{
    char *path = memory_printf("/%.*s", (int)top->length, top->path);
    bool found = strstr(path, "/src/") != NULL;
    free(path);
    return found;
}

enum plain_class_evidence plain_class_weigh(const struct collect *collected, struct buffer *names)
{
    SCOPED(collect) work = find_work(collected);
    struct shared_folder top = {0};
    for (size_t i = 0; i < work.count; i++)
        filename_share_folder(&top, work.files[i].name);
    json_auto_t *owners = json_object(), *owners_by_file = json_object();
    struct survey survey = {.owners = owners, .owners_by_file = owners_by_file};
    for (size_t i = 0; i < work.count; i++)
        if (!add_to_survey(&survey, work.files[i].name + top.length))
            return PLAIN_CLASS_UNLIKELY;
    if (json_object_size(owners) < 2 || is_under_src(&top))
        return PLAIN_CLASS_UNLIKELY;
    collect_list_keys(owners, names);
    return survey.repeats ? PLAIN_CLASS_LIKELY : PLAIN_CLASS_POSSIBLE;
}
