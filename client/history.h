#pragma once

#include "invocation.h"
#include "puzzle/rules.h"

/* Hears a session's moves in order, each with its disk. Returns false to stop early. */
typedef bool history_listener(void *context, struct move move);

/* Fetches, page by page, the moves that led to `report`. Fails if the session changes meanwhile. */
bool history_fetch(struct invocation *invocation, const json_t *report, history_listener *hear,
                   void *context);
