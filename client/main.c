#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "cli/invocation.h"
#include "commands/command_table.h"
#include "views/text/terminal.h"
#include "wire/codec.h"

enum { EXIT_USAGE = 2 };

/* Were one of them closed, the socket would take its number and be sent our output. */
static void fill_standard_descriptors(void)
{
    for (int fd = STDIN_FILENO; fd <= STDERR_FILENO; fd++)
        if (fcntl(fd, F_GETFD) < 0 && open("/dev/null", O_RDONLY) < 0)
            exit(EXIT_FAILURE);
}

static int run(struct invocation *invocation)
{
    if (invocation_has(invocation, "help")) {
        command_print_help(invocation->commands, invocation->command, stdout);
        return EXIT_SUCCESS;
    }
    if (invocation->command)
        return invocation->command->run(invocation);
    if (invocation->json)
        return invocation_fail(invocation, ERROR_USAGE, "name a command; see 'hanoi --help'");
    command_print_help(invocation->commands, NULL, stderr);
    return EXIT_USAGE;
}

static int failure_exit_code(const struct invocation *invocation, int usual)
{
    const struct command *command = invocation->command;
    return command && command->failure_exit_code ? command->failure_exit_code : usual;
}

static int report_failure(const struct invocation *invocation)
{
    if (invocation->json) {
        json_auto_t *failure = json_pack("{so}", "error", codec_encode_error(&invocation->error));
        terminal_print_json(failure);
    } else {
        fflush(stdout);
        fprintf(stderr, "hanoi: %s\n", invocation->error.message);
    }
    return failure_exit_code(invocation,
                             error_is(&invocation->error, ERROR_USAGE) ? EXIT_USAGE : EXIT_FAILURE);
}

int main(int argc, char **argv)
{
    fill_standard_descriptors();
    signal(SIGXFSZ, SIG_IGN); /* a write past the file size limit fails like any other */
    if (argc == 2 && strcmp(argv[1], "--version") == 0)
        return puts("hanoi " HANOI_VERSION) < 0 ? EXIT_FAILURE : EXIT_SUCCESS;

    struct invocation invocation;
    int status =
        invocation_init(&invocation, command_table, argc, argv) ? run(&invocation) : COMMAND_FAILED;
    if (status == COMMAND_FAILED)
        status = report_failure(&invocation);
    if (fflush(stdout) != 0 || ferror(stdout)) {
        perror("hanoi: cannot write the output");
        status = failure_exit_code(&invocation, EXIT_FAILURE);
    }
    invocation_deinit(&invocation);
    return status;
}
