#include <stdlib.h>

#include "cli/invocation.h"

static int run(struct invocation *invocation)
{
    const char *name = invocation_argument(invocation, 0);
    const struct command *command = NULL;
    if (name && !invocation_find_command(invocation, name, &command))
        return COMMAND_FAILED;
    command_print_help(invocation->commands, command, stdout);
    return EXIT_SUCCESS;
}

const struct command help_command = {
    .name = "help",
    .section = SECTION_RUNNING,
    .arguments = "[COMMAND]",
    .most_arguments = 1,
    .summary = "Show the commands, or explain one",
    .examples = "hanoi help check\n",
    .run = run,
};
