#include "command.h"

extern const struct command play_command, watch_command, replay_command, share_command,
    judge_command, results_command, doctor_command, check_command, solve_command, optimum_command,
    hint_command, new_command, move_command, status_command, undo_command, reset_command,
    history_command, list_command, rm_command, stop_command, help_command;

/* In the order in which the help shows them. */
const struct command *const command_table[] = {
    &judge_command,   &results_command,
    &check_command,   &solve_command,
    &optimum_command, &play_command,
    &new_command,     &move_command,
    &status_command,  &hint_command,
    &undo_command,    &reset_command,
    &history_command, &list_command,
    &rm_command,      &share_command,
    &watch_command,   &replay_command,
    &doctor_command,  &stop_command,
    &help_command,    NULL,
};
