#pragma once

#include "methods/call.h"

#define SESSION_PARAMETER OPTIONAL("session", TEXT)
#define EXPECT_PARAMETER OPTIONAL("expect", INTEGER)

/*
 * The session that the call names, or else the caller's newest. NULL, with the call's error, if
 * the caller lacks the `needed` access; one that they may not see looks like one that is not there.
 */
struct session *access_find_session(struct call *call, enum access needed);

/*
 * The same for a change: needs ACCESS_PLAY, and the revision to be the one in `expect`. A lab's
 * session takes changes only from its owner, and while the lab has its puzzle.
 */
struct session *access_find_session_to_change(struct call *call);

/* Fails with "only staff may ACTION". */
bool access_check_staff(struct call *call, const char *action);

/* Whether the caller may have what the parameter `no_sandbox` asks. */
bool access_check_sandbox_choice(struct call *call);

/* Reads an argument that names one of this connection's uploads. An absent one gives 0. */
bool access_read_upload(struct call *call, const char *name, int64_t *upload);
