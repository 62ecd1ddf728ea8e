#pragma once

#include "cli/invocation.h"
#include "views/screen/timeline.h"

/* Each fills an empty film from what the command line names. Deinit it whether or not they fail. */

bool replay_load_session(struct timeline *timeline, struct invocation *invocation);
bool replay_load_transcript(struct timeline *timeline, struct invocation *invocation);
bool replay_load_result(struct timeline *timeline, struct invocation *invocation);
bool replay_load_solution(struct timeline *timeline, struct invocation *invocation);
