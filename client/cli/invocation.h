#pragma once

#include <jansson.h>
#include <stdint.h>

#include "base/error.h"
#include "cli/command.h"
#include "rpc/rpc.h"

struct given_option {
    const struct option_spec *spec;
    const char *value;
};

/* One run of the client: its command line, its connection, and why it failed. */
struct invocation {
    const struct command *const *commands; /* all that there are; ends with NULL */
    const struct command *command;         /* NULL if none was named */
    struct given_option *options;
    size_t option_count;
    char **arguments;
    size_t argument_count;
    bool json;
    struct rpc rpc;
    struct error error;
};

/* Deinit whether or not it succeeds. */
bool invocation_init(struct invocation *invocation, const struct command *const *commands, int argc,
                     char **argv);
void invocation_deinit(struct invocation *invocation);

/* Sets `command`, or fails with a suggestion. */
bool invocation_find_command(struct invocation *invocation, const char *name,
                             const struct command **command);

/* An option's last value, by its long name; "" for a flag, and NULL if it was not given. */
const char *invocation_value(const struct invocation *invocation, const char *name);
bool invocation_has(const struct invocation *invocation, const char *name);

/* Leaves `number` alone if the option was not given. */
bool invocation_number(struct invocation *invocation, const char *name, uint64_t least,
                       uint64_t most, uint64_t *number);

/* These fail if both options were given, and if the first was given without the second. */
bool invocation_check_not_both(struct invocation *invocation, const char *one, const char *other);
bool invocation_check_needs(struct invocation *invocation, const char *name, const char *needed);

/* Reads the first argument, which must be there, as the number of `noun`, such as "a job". */
bool invocation_id(struct invocation *invocation, const char *noun, json_int_t *id);

/* NULL past the last. */
const char *invocation_argument(const struct invocation *invocation, size_t index);

/* Takes over a result, and prints it as JSON or for a person. NULL gives COMMAND_FAILED, else 0. */
int invocation_show(const struct invocation *invocation, json_t *result,
                    void (*print)(const json_t *result));

/* As error_set(), for a command to return. */
#define invocation_fail(invocation, ...) \
    (error_set(&(invocation)->error, __VA_ARGS__), COMMAND_FAILED)
