#pragma once

#include "cli/invocation.h"
#include "views/text/board_text.h"

/* --style and --labels, for the commands that show a session's board. */
extern const struct option_spec session_view_options[];

/*
 * Fetches the report of the session that the user means, and reads the options for its puzzle,
 * so that a mistake in them is found before anything changes. NULL on failure.
 */
json_t *session_view_open(struct invocation *invocation, struct board_text *drawing);

/* The puzzle and position of a session's report. */
bool session_view_board(struct invocation *invocation, const json_t *report, struct puzzle *puzzle,
                        struct board *position);

/* New params that name the session of a report. */
json_t *session_view_params(const json_t *report);

/* As JSON or for a person, as the user asked. */
void session_view_print(const struct invocation *invocation, const json_t *report,
                        const struct board_text *drawing);
