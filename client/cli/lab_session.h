#pragma once

#include "cli/invocation.h"

/* The error of lab_session_open() when no puzzle is left. */
#define LAB_SESSION_ALL_FINISHED "lab-finished"

/* --assignment and --puzzle, for the commands that start a session. */
extern const struct option_spec lab_session_options[];

/* Starts or resumes the puzzle that those options mean. Returns its session's report, or NULL. */
json_t *lab_session_open(struct invocation *invocation);
