#pragma once

#include "film.h"
#include "invocation.h"

/* Each fills an empty film from what the command line names. Deinit it whether or not they fail. */

bool footage_of_session(struct film *film, struct invocation *invocation);
bool footage_of_transcript(struct film *film, struct invocation *invocation);
bool footage_of_result(struct film *film, struct invocation *invocation);
bool footage_of_solution(struct film *film, struct invocation *invocation);
