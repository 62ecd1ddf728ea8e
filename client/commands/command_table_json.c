/* Prints the command table as JSON, for docs/reference. Only the build runs it. */
#include <stdio.h>
#include <stdlib.h>

#include "commands/command_table.h"
#include "views/text/terminal.h"

static json_t *describe_option(const struct option_spec *option)
{
    const char letter[] = {option->letter, '\0'};
    return json_pack("{ss ss ss* ss}", "name", option->name, "letter", letter, "value",
                     option->value, "help", option->help);
}

static json_t *describe_options(const struct command *command)
{
    json_t *options = json_array();
    const struct option_spec *option;
    for (size_t i = 0; (option = command_option(command, i)); i++)
        json_array_append_new(options, describe_option(option));
    return options;
}

static json_t *describe_command(const struct command *command)
{
    return json_pack("{ss ss* ss ss* ss* so}", "name", command->name, "arguments",
                     command->arguments, "summary", command->summary, "details", command->details,
                     "examples", command->examples, "options", describe_options(command));
}

int main(void)
{
    json_t *commands = json_array();
    for (const struct command *const *command = command_table; *command; command++)
        json_array_append_new(commands, describe_command(*command));
    json_auto_t *program = json_pack("{ss ss so so}", "name", "hanoi", "arguments", "COMMAND",
                                     "options", describe_options(NULL), "commands", commands);
    terminal_print_json(program);
    return fflush(stdout) == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
