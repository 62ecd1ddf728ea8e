#include "submissions/assignment_source.h"

#include <stdlib.h>
#include <string.h>

#include "assignment/assignment_file.h"
#include "base/memory.h"
#include "submission/filename.h"
#include "system/io.h"
#include "wire/protocol.h"

/* A path in the file is relative to the file. */
static bool add_named(void *context, const char *key, const char *name, struct error *error)
{
    struct assignment_source *source = context;
    int folder = name[0] == '/' ? 0 : (int)(filename_base(source->path) - source->path);
    char *path = memory_printf("%.*s%s", folder, source->path, name);
    for (char *backslash = path + folder; (backslash = strchr(backslash, '\\'));)
        *backslash = '/';
    bool added = file_set_add_teacher_path(&source->with, key, name, path, error);
    free(path);
    return added;
}

bool assignment_source_init(struct assignment_source *source, const char *path, struct error *error)
{
    *source = (struct assignment_source){.path = path};
    if (!io_read_file(path, &source->text, LIMIT_ASSIGNMENT_BYTES, error))
        return false;
    struct assignment_file file = {
        .name = path, .bytes = source->text.data, .length = source->text.length};
    return assignment_file_each_with(&file, add_named, source, error);
}

void assignment_source_deinit(struct assignment_source *source)
{
    buffer_deinit(&source->text);
    file_set_deinit(&source->with);
}
