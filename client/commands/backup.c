#include <limits.h>
#include <stdio.h>
#include <string.h>

#include "base/memory.h"
#include "base/text.h"
#include "cli/invocation.h"
#include "system/output_file.h"
#include "wire/value.h"

/* An SQLite file's header has the id of the program that it belongs to. */
static bool is_database(const char *start, size_t length)
{
    enum { ID_OFFSET = 68, ID_BYTES = 4 };
    return text_starts_with(start, "SQLite format 3") && length >= ID_OFFSET + ID_BYTES &&
           memcmp(start + ID_OFFSET, "HANO", ID_BYTES) == 0;
}

static const struct output_file_kind backup = {
    .noun = "a backup of hanoi", .recognise = is_database, .secret = true};

/* Returns the number of bytes, or -1. */
static json_int_t download(struct invocation *invocation, struct output_file *file)
{
    json_auto_t *params = json_object();
    for (;;) {
        json_auto_t *page = rpc_call(&invocation->rpc, "daemon.backup", json_incref(params));
        size_t length = json_string_length(json_object_get(page, "data"));
        if (!page ||
            !output_file_append(file, value_text(page, "data"), length, &invocation->error))
            return -1;
        if (!value_has(page, "next"))
            return value_integer(params, "after");
        json_object_set(params, "after", json_object_get(page, "next"));
    }
}

static void print_copy(const json_t *copy)
{
    printf("Copied the database to %s (%.1f MiB).\n", value_text(copy, "path"),
           value_number(copy, "bytes") / (1 << 20));
}

static int run(struct invocation *invocation)
{
    const char *path = invocation_argument(invocation, 0);
    SCOPED(output_file) file;
    if (!output_file_init(&file, path, &backup, &invocation->error))
        return COMMAND_FAILED;
    json_int_t bytes = download(invocation, &file);
    if (bytes < 0 || !output_file_commit(&file, &invocation->error))
        return COMMAND_FAILED;
    char shown[PATH_MAX];
    return invocation_show(
        invocation,
        json_pack("{ss sI}", "path", text_format(shown, sizeof shown, "%s", path), "bytes", bytes),
        print_copy);
}

const struct command backup_command = {
    .name = "backup",
    .section = SECTION_RUNNING,
    .arguments = "FILE",
    .least_arguments = 1,
    .most_arguments = 1,
    .summary = "Copy everything that the daemon stores, while it runs (staff)",
    .details = "To restore it, stop the daemon, and make FILE the only file in the state\n"
               "directory, named hanoi.db.\n",
    .examples = "hanoi backup course.db\n",
    .run = run,
};
