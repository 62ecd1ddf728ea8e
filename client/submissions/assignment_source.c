#include "submissions/assignment_source.h"

#include <stdlib.h>
#include <string.h>

#include "assignment/keys.h"
#include "assignment/sections.h"
#include "base/memory.h"
#include "submission/filename.h"
#include "system/io.h"
#include "wire/protocol.h"
#include "wire/value.h"

/* A path in the file is relative to the file. */
static bool add_named(struct assignment_source *source, const char *name, struct error *error)
{
    int folder = name[0] == '/' ? 0 : (int)(filename_base(source->path) - source->path);
    char *path = memory_printf("%.*s%s", folder, source->path, name);
    for (char *backslash = path + folder; (backslash = strchr(backslash, '\\'));)
        *backslash = '/';
    bool added = file_set_add_path(&source->with, path, error);
    free(path);
    return added;
}

static bool add_line(struct assignment_source *source, const json_t *entry, struct error *error)
{
    SCOPED(assignment) line = {.with = json_array()};
    const json_t *names = line.with;
    bool added = keys_read(KEYS_ASSIGNMENT, "with", value_text(entry, "value"), &line, NULL, error);
    for (size_t i = 0; added && i < json_array_size(names); i++)
        added = add_named(source, json_string_value(json_array_get(names, i)), error);
    if (added)
        return true;
    struct error cause = *error;
    return error_set(error, ERROR_USAGE, "%s:%lld: %s", source->path, value_integer(entry, "line"),
                     cause.message);
}

bool assignment_source_init(struct assignment_source *source, const char *path, struct error *error)
{
    *source = (struct assignment_source){.path = path};
    if (!io_read_file(path, &source->text, LIMIT_ASSIGNMENT_BYTES, error))
        return false;
    json_auto_t *sections = sections_read(path, source->text.data, source->text.length, error);
    size_t i;
    const json_t *entry;
    json_array_foreach (json_object_get(json_object_get(sections, "assignment"), "entries"), i,
                        entry)
        if (value_is(entry, "key", "with") && !add_line(source, entry, error))
            return false;
    return sections != NULL;
}

void assignment_source_deinit(struct assignment_source *source)
{
    buffer_deinit(&source->text);
    file_set_deinit(&source->with);
}
