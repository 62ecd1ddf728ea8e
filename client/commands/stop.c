#include <stdio.h>

#include "cli/invocation.h"
#include "rpc/rpc.h"
#include "wire/value.h"

/* The daemon closes its connections last of all, so after this a new one can start. */
static void wait_for_exit(struct rpc *rpc)
{
    for (json_t *event; rpc_next_event(rpc, -1, &event);)
        json_decref(event);
}

static void print_stopped(const json_t *result)
{
    puts(value_flag(result, "stopped") ? "stopped the daemon" : "no daemon was running");
}

static int run(struct invocation *invocation)
{
    struct rpc *rpc = &invocation->rpc;
    rpc->choice.never_start = true;
    bool running = rpc_connect(rpc);
    if (!running && !error_is(&invocation->error, "not-running"))
        return COMMAND_FAILED;
    json_t *result =
        running ? rpc_call(rpc, "daemon.stop", NULL) : json_pack("{sb}", "stopped", false);
    if (result && running)
        wait_for_exit(rpc);
    return invocation_show(invocation, result, print_stopped);
}

const struct command stop_command = {
    .name = "stop",
    .section = SECTION_RUNNING,
    .summary = "Stop the daemon; sessions and grades are kept",
    .details = "A private daemon also stops by itself when it is not used for ten minutes.\n",
    .examples = "hanoi stop\n",
    .run = run,
};
