#include <limits.h>
#include <stdio.h>

#include "base/text.h"
#include "cli/invocation.h"
#include "system/io.h"
#include "wire/value.h"

/* Returns the number of bytes, or -1. */
static json_int_t download(struct invocation *invocation, struct io_draft *draft)
{
    json_auto_t *params = json_object();
    for (;;) {
        json_auto_t *page = rpc_call(&invocation->rpc, "daemon.backup", json_incref(params));
        size_t length = json_string_length(json_object_get(page, "data"));
        if (!page || !io_draft_write(draft, value_text(page, "data"), length, &invocation->error))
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
    struct io_draft draft;
    if (!io_draft_begin(&draft, path, 0600, &invocation->error))
        return COMMAND_FAILED;
    json_int_t bytes = download(invocation, &draft);
    if (bytes < 0)
        io_draft_discard(&draft);
    if (bytes < 0 || !io_draft_commit(&draft, true, &invocation->error))
        return COMMAND_FAILED;
    char shown[PATH_MAX];
    return invocation_show(
        invocation,
        json_pack("{ss sI}", "path", text_format(shown, sizeof shown, "%s", path), "bytes", bytes),
        print_copy);
}

const struct command backup_command = {
    .name = "backup",
    .arguments = "FILE",
    .least_arguments = 1,
    .most_arguments = 1,
    .summary = "Copy everything that the daemon stores, while it runs (staff)",
    .details = "To restore it, stop the daemon, and make FILE the only file in the state\n"
               "directory, named hanoi.db.\n",
    .examples = "hanoi backup course.db\n",
    .run = run,
};
