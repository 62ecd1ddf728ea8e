#pragma once

#include "methods/call.h"

/* What a user may do with a session. Each level includes those before it. */
enum access { ACCESS_NONE, ACCESS_WATCH, ACCESS_PLAY, ACCESS_OWN };

#define SESSION_PARAMETER OPTIONAL("session", TEXT)
#define EXPECT_PARAMETER OPTIONAL("expect", INTEGER)

/*
 * The session that the call names, or else the caller's newest. NULL, with the call's error, if
 * the caller lacks the `needed` access; one that they may not see looks like one that is not there.
 */
struct session *access_find_session(struct call *call, enum access needed);

/* The same for a change: needs ACCESS_PLAY, and the revision to be the one in `expect`. */
struct session *access_find_session_to_change(struct call *call);

/* The session's report, with its name as this peer would write it. A new reference. */
json_t *access_describe_session(const struct peer *peer, const struct session *session);
