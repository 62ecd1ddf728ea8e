#include "handout.h"

#include <stdlib.h>
#include <string.h>

#include "assignment/keys.h"
#include "assignment/sections.h"
#include "base/memory.h"
#include "system/io.h"
#include "wire/protocol.h"
#include "wire/value.h"

/* A path in the file is relative to the file. */
static bool add_named(struct handout *handout, const char *name, struct error *error)
{
    const char *slash = strrchr(handout->path, '/');
    int folder = slash && name[0] != '/' ? (int)(slash + 1 - handout->path) : 0;
    char *path = memory_printf("%.*s%s", folder, handout->path, name);
    for (char *backslash = path + folder; (backslash = strchr(backslash, '\\'));)
        *backslash = '/';
    bool added = bundle_add_path(&handout->with, path, error);
    free(path);
    return added;
}

static bool add_line(struct handout *handout, const json_t *entry, struct error *error)
{
    json_auto_t *terms = json_pack("{s[]}", "with");
    const json_t *names = json_object_get(terms, "with");
    bool added = keys_read(KEYS_ASSIGNMENT, "with", value_text(entry, "value"), terms, NULL, error);
    for (size_t i = 0; added && i < json_array_size(names); i++)
        added = add_named(handout, json_string_value(json_array_get(names, i)), error);
    if (added)
        return true;
    struct error cause = *error;
    return error_set(error, ERROR_USAGE, "%s:%lld: %s", handout->path, value_integer(entry, "line"),
                     cause.message);
}

bool handout_init(struct handout *handout, const char *path, struct error *error)
{
    *handout = (struct handout){.path = path};
    if (!io_read_file(path, &handout->text, LIMIT_ASSIGNMENT_BYTES, error))
        return false;
    json_auto_t *sections = sections_read(path, handout->text.data, handout->text.length, error);
    size_t i;
    const json_t *entry;
    json_array_foreach (json_object_get(json_object_get(sections, "assignment"), "entries"), i,
                        entry)
        if (value_is(entry, "key", "with") && !add_line(handout, entry, error))
            return false;
    return sections != NULL;
}

void handout_deinit(struct handout *handout)
{
    buffer_deinit(&handout->text);
    bundle_deinit(&handout->with);
}

json_t *handout_upload(struct invocation *invocation, const char *path)
{
    struct handout handout;
    json_int_t with;
    json_t *params = NULL;
    if (handout_init(&handout, path, &invocation->error) &&
        bundle_upload(&handout.with, invocation, &with))
        params = json_pack(
            "{so so so?}", "text", value_bytes(handout.text.data, handout.text.length), "file",
            value_clean_text(path, strlen(path)), "with", with ? json_integer(with) : NULL);
    handout_deinit(&handout);
    return params;
}
