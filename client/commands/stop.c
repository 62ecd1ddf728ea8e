#include <stdio.h>
#include <stdlib.h>

#include "cli/invocation.h"
#include "rpc/rpc.h"
#include "views/text/terminal.h"

/* The daemon closes its connections last of all, so after this a new one can start. */
static void wait_for_exit(struct rpc *rpc)
{
    for (json_t *event; rpc_next_event(rpc, -1, &event);)
        json_decref(event);
}

static int run(struct invocation *invocation)
{
    struct rpc *rpc = &invocation->rpc;
    rpc->choice.never_start = true;
    bool running = rpc_connect(rpc);
    if (!running && !error_is(&invocation->error, "not-running"))
        return COMMAND_FAILED;
    json_auto_t *result =
        running ? rpc_call(rpc, "daemon.stop", NULL) : json_pack("{sb}", "stopped", false);
    if (!result)
        return COMMAND_FAILED;
    if (running)
        wait_for_exit(rpc);
    if (invocation->json)
        terminal_print_json(result);
    else
        puts(running ? "stopped the daemon" : "no daemon was running");
    return EXIT_SUCCESS;
}

const struct command stop_command = {
    .name = "stop",
    .section = SECTION_RUNNING,
    .summary = "Stop the daemon; sessions are kept",
    .details = "A private daemon also stops by itself when it is not used for ten minutes.\n",
    .examples = "hanoi stop\n",
    .run = run,
};
