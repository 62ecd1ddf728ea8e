#include "export/package.h"

#include <stdarg.h>
#include <string.h>

#include "assignment/assignment_file.h"
#include "assignment/warnings.h"
#include "rpc/upload.h"
#include "system/embedded.h"
#include "system/output_file.h"
#include "wire/value.h"

extern const struct embedded_file package_assets[];

bool package_init(struct package *package, const char *path, const char *folder,
                  struct error *error)
{
    *package = (struct package){.folder = folder, .files = json_object()};
    if (!assignment_source_init(&package->source, path, error))
        return false;
    const struct buffer *text = &package->source.text;
    struct assignment_file file = {.name = path, .bytes = text->data, .length = text->length};
    if (!assignment_file_read(&package->assignment, &file, error))
        return false;
    if (package->assignment.is_lab)
        return error_set(error, ERROR_USAGE,
                         "%s is a lab, which is solved by hand; only programs can be exported",
                         path);
    /* The deadline is the host's, so there is nothing to say about ours. */
    struct assignment timeless = package->assignment;
    timeless.due = INT64_MAX;
    package->warnings = warnings_find(&timeless, 0);
    return output_file_check_folder(folder, error);
}

void package_deinit(struct package *package)
{
    assignment_source_deinit(&package->source);
    assignment_deinit(&package->assignment);
    json_decref(package->files);
    json_decref(package->warnings);
    json_decref(package->expected);
}

bool package_fetch_expected(struct package *package, struct rpc *rpc, bool no_sandbox)
{
    bool wanted = false;
    for (size_t i = 0; i < package->assignment.group_count; i++)
        wanted |= value_has(package->assignment.groups[i].settings, "expect-from");
    if (!wanted)
        return true;
    json_t *params = upload_assignment(rpc, package->source.path);
    if (!params)
        return false;
    if (no_sandbox)
        json_object_set_new(params, "no_sandbox", json_true());
    package->expected = rpc_call(rpc, "assignment.expect", params);
    return package->expected != NULL;
}

json_t *package_expected(const struct package *package, const struct assignment_group *group,
                         int test)
{
    const json_t *own = json_array_get(json_object_get(package->expected, "groups"),
                                       (size_t)(group - package->assignment.groups));
    const json_t *place = json_array_get(json_object_get(own, "outputs"), (size_t)test);
    const json_t *output = json_array_get(json_object_get(package->expected, "outputs"),
                                          (size_t)json_integer_value(place));
    return json_object_get(output, "data");
}

void package_add(struct package *package, const char *path, const char *bytes, size_t length,
                 bool executable)
{
    json_object_set_new(
        package->files, path,
        json_pack("{so sb}", "data", value_bytes(bytes, length), "executable", executable));
}

static bool is_script(const char *text)
{
    return strncmp(text, "#!", 2) == 0;
}

void package_add_text(struct package *package, const char *path, struct buffer *text)
{
    const char *bytes = buffer_string(text);
    package_add(package, path, bytes, text->length, is_script(bytes));
    buffer_deinit(text);
}

void package_add_asset(struct package *package, const char *path, const char *asset)
{
    const struct embedded_file *file = embedded_find(package_assets, asset);
    package_add(package, path, file->bytes, file->length, is_script(file->bytes));
}

void package_warn(struct package *package, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    json_auto_t *warnings = json_pack("[o]", json_vsprintf(format, arguments));
    va_end(arguments);
    value_extend_distinct(package->warnings, warnings);
}

void package_warn_of_deadlines(struct package *package, const char *host)
{
    const struct assignment *assignment = &package->assignment;
    if (assignment->due)
        package_warn(package, "The deadline is not exported: set it in %s.", host);
    if (assignment->takes_late_work)
        package_warn(package, "The late-penalty is not exported: late work gets its full score.");
    if (assignment->attempts)
        package_warn(package, "The limit on attempts is not exported.");
    if (assignment->counting != COUNTING_BEST)
        package_warn(package, "'count' is not exported: %s decides which submission counts.", host);
}

bool package_write(const struct package *package, struct error *error)
{
    const char *name;
    const json_t *file;
    json_object_foreach (package->files, name, file) {
        const json_t *data = json_object_get(file, "data");
        if (!output_file_add(package->folder, name, value_flag(file, "executable"),
                             json_string_value(data), json_string_length(data), error))
            return false;
    }
    return true;
}

json_t *package_list(const struct package *package)
{
    json_t *paths = json_array();
    const char *path;
    const json_t *file;
    json_object_foreach (package->files, path, file)
        json_array_append_new(paths, json_string(path));
    return paths;
}
