#include "cli/command.h"

const struct option_spec command_global_options[] = {
    {"json", 0, NULL, "print JSON, errors too"},
    {"socket", 0, "PATH", "talk to the daemon at PATH"},
    {"temp", 0, NULL, "use a throwaway daemon for this one command"},
    {"help", 'h', NULL, "show help"},
    {0},
};

static const struct option_spec *option_in(const struct option_spec *list, size_t *index)
{
    for (; list && list->name; list++)
        if ((*index)-- == 0)
            return list;
    return NULL;
}

const struct option_spec *command_option(const struct command *command, size_t index)
{
    const struct option_spec *option = NULL;
    for (size_t i = 0; command && !option && i < COMMAND_MAX_OPTION_LISTS; i++)
        option = option_in(command->options[i], &index);
    return option ? option : option_in(command_global_options, &index);
}
