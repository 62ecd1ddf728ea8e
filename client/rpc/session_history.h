#pragma once

#include "cli/invocation.h"
#include "puzzle/solver.h"

/*
 * Fetches, page by page, the moves that led to a session's `report`, and gives them to the
 * listener with their disks. Fails if the session changes meanwhile.
 */
bool session_history_fetch(struct invocation *invocation, const json_t *report,
                           const struct solver_listener *listener);
