#include <stdio.h>
#include <stdlib.h>

#include "cli/invocation.h"
#include "rpc/rpc.h"
#include "views/text/json.h"

/* The daemon closes its connections last of all, so after this a new one can start. */
static void wait_for_exit(struct rpc *rpc)
{
    struct error gone;
    for (json_t *event; rpc_next_event(rpc, -1, &event, &gone);)
        json_decref(event);
}

static int run(struct invocation *invocation)
{
    struct daemon_choice choice = {.socket = invocation_value(invocation, "socket"),
                                   .temporary = invocation_has(invocation, "temp"),
                                   .never_start = true};
    invocation->rpc = rpc_new(&choice, &invocation->error);
    if (!invocation->rpc && !error_is(&invocation->error, "not-running"))
        return COMMAND_FAILED;

    json_auto_t *result = invocation->rpc ? invocation_call(invocation, "daemon.stop", NULL)
                                          : json_pack("{sb}", "stopped", false);
    if (!result)
        return COMMAND_FAILED;
    if (invocation->rpc)
        wait_for_exit(invocation->rpc);
    if (invocation->json)
        json_print_line(result);
    else
        puts(invocation->rpc ? "stopped the daemon" : "no daemon was running");
    return EXIT_SUCCESS;
}

const struct command stop_command = {
    .name = "stop",
    .summary = "Stop the daemon; sessions are kept",
    .details = "A private daemon also leaves by itself after ten idle minutes.\n",
    .examples = "hanoi stop\n",
    .run = run,
};
