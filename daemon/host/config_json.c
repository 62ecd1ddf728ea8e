/* Prints hanoid's options as JSON, for docs/reference. Only the build runs it. */
#include <jansson.h>
#include <stdio.h>
#include <stdlib.h>

#include "host/config.h"

static json_t *describe_option(const struct config_option *option)
{
    return json_pack("{ss ss* ss sb}", "name", option->name, "value", option->value, "help",
                     option->help, "in_file", option->in_file);
}

int main(void)
{
    json_t *options = json_array();
    struct config_option option;
    for (size_t i = 0; (option = config_option(i)).name; i++)
        json_array_append_new(options, describe_option(&option));
    option = (struct config_option){.name = "help", .help = "show help"};
    json_array_append_new(options, describe_option(&option));
    json_auto_t *program = json_pack("{ss so}", "name", "hanoid", "options", options);
    return json_dumpf(program, stdout, 0) == 0 && fflush(stdout) == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
