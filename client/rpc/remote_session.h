#pragma once

#include "puzzle/solver.h"
#include "rpc/rpc.h"

/* Starts a session, and returns its report or NULL. `name` may be NULL. */
json_t *remote_session_create(struct rpc *rpc, const struct puzzle *puzzle, const char *name);

/* New params that name the session of a report. */
json_t *remote_session_params(const json_t *report);

/* The puzzle and position of a session's report. */
bool remote_session_board(const json_t *report, struct puzzle *puzzle, struct board *position,
                          struct error *error);

/*
 * Fetches, page by page, the moves that led to a session's `report`, and gives them to the
 * listener with their disks. Fails if the session changes meanwhile.
 */
bool remote_session_history(struct rpc *rpc, const json_t *report,
                            const struct solver_listener *listener);
