#include "commands/command_table.h"

/* In the order in which the help shows them. */
// clang-format off
#define COMMANDS(X) \
    X(judge) \
    X(assignments) \
    X(submit) \
    X(results) \
    X(grades) \
    X(play) \
    X(new) \
    X(move) \
    X(status) \
    X(hint) \
    X(undo) \
    X(reset) \
    X(history) \
    X(list) \
    X(rm) \
    X(share) \
    X(watch) \
    X(replay) \
    X(assign) \
    X(extend) \
    X(rejudge) \
    X(override) \
    X(comment) \
    X(redate) \
    X(withdraw) \
    X(export) \
    X(check) \
    X(solve) \
    X(optimum) \
    X(checker) \
    X(doctor) \
    X(jobs) \
    X(cancel) \
    X(backup) \
    X(stop) \
    X(help)
// clang-format on

#define DECLARE(name) extern const struct command name##_command;
#define POINT_TO(name) &name##_command,

COMMANDS(DECLARE)

const struct command *const command_table[] = {COMMANDS(POINT_TO) NULL};
