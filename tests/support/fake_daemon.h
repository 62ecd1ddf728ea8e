#pragma once

#include "methods/service.h"

/*
 * The real methods and the real store, with no loop, socket, thread or process. Requests and
 * replies pass through MessagePack, and each request has a turn of its own. The test plays the
 * runner, and sets the clock. A breach of these contracts aborts.
 */
struct fake_daemon;

enum { FAKE_DAEMON_FIRST_TIME = 1798761600 }; /* 2027-01-01 00:00 UTC */

/* The code of a request that waits for a job. It has changed nothing, and may be made again. */
#define FAKE_DAEMON_DEFERRED "deferred"

/*
 * `config` must outlast it. NULL gives a shared daemon with one worker, small quotas and a database
 * that vanishes. To restart one, give a state directory, free it and make another.
 */
struct fake_daemon *fake_daemon_new(const struct config *config);

/* Hangs up on the peers that are left, and cancels the runners. */
void fake_daemon_free(struct fake_daemon *daemon);

struct service *fake_daemon_service(struct fake_daemon *daemon);

/* The clock is the whole program's, and stands still unless it is set. */
void fake_daemon_set_time(int64_t seconds);

struct peer *fake_daemon_connect(struct fake_daemon *daemon, struct user user);
void fake_daemon_disconnect(struct fake_daemon *daemon, struct peer *peer);

/* Takes over `params`. Gives a new reference to the result, or NULL with `error`. */
json_t *fake_daemon_call(struct fake_daemon *daemon, struct peer *peer, const char *method,
                         json_t *params, struct error *error);

/* A new array of the events that the peer has been sent since this was last asked. */
json_t *fake_daemon_take_events(struct peer *peer);

/* Runs tasks and turns until nothing but the runners is left to wait for. */
void fake_daemon_settle(struct fake_daemon *daemon);

/* What the oldest runner was asked, with its files, until that job ends; or NULL if none runs. */
const json_t *fake_daemon_job(const struct fake_daemon *daemon);

/* That runner prints `result`, which is taken over. With NULL, it crashes. */
void fake_daemon_end_job(struct fake_daemon *daemon, json_t *result);

/* While it is hidden, no runner can be started. */
void fake_daemon_hide_runner(struct fake_daemon *daemon, bool hidden);
