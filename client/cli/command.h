#pragma once

#include <stddef.h>
#include <stdio.h>

#include "base/option.h"

enum { COMMAND_MAX_OPTION_LISTS = 9, COMMAND_ANY_NUMBER = -1 };

/* What `run` returns when it has set the invocation's error; anything else is the exit code. */
enum { COMMAND_FAILED = -1 };

/* Where the overview lists a command. */
enum command_section {
    SECTION_PROGRAMS,
    SECTION_PLAYING,
    SECTION_TEACHING,
    SECTION_SCRIPTS,
    SECTION_RUNNING,
    SECTION_COUNT,
};

struct invocation;

/* Dispatch, help, completion and the manual page are all made from these records. */
struct command {
    const char *name;
    enum command_section section;
    const char *arguments; /* as shown in the usage line */
    int least_arguments;
    int most_arguments;
    const char *summary;
    const char *details;  /* lines of at most 80 columns */
    const char *examples; /* a command on each line */
    const struct option_spec *options[COMMAND_MAX_OPTION_LISTS];
    int failure_exit_code; /* for every failure, where our usual codes would mean something else */
    int (*run)(struct invocation *invocation);
};

/* The options that every command takes. */
extern const struct option_spec command_global_options[];

/* The command's own options and then the global ones, by index; NULL past the end. */
const struct option_spec *command_option(const struct command *command, size_t index);

/* One command's help, or with NULL the list of `commands`. */
void command_print_help(const struct command *const *commands, const struct command *command,
                        FILE *out);
