#pragma once

#include <sys/queue.h>
#include <uv.h>

#include "methods/service.h"
#include "server/syncer.h"
#include "wire/framing.h"
#include "wire/message.h"

TAILQ_HEAD(connection_queue, connection);

/* What all connections share. */
struct connections {
    uv_loop_t *loop;
    struct service *service;
    struct syncer *syncer;
    LIST_HEAD(, connection) all;
    size_t count;
    size_t room;                   /* how many we have descriptors for */
    size_t students;               /* those admitted that are not staff's */
    struct connection_queue ready; /* those with something to do in the next turn */
    msgpack_zone *zone;
    char read_buffer[64 << 10]; /* all reads go here, so that an idle connection holds no buffer */
};

struct connection {
    uv_pipe_t pipe;
    struct connections *connections;
    LIST_ENTRY(connection) link;
    TAILQ_ENTRY(connection) ready_link;
    struct peer peer;
    struct account *account; /* NULL until admitted */

    struct buffer input;
    struct framing framing;
    size_t settled;        /* how much of the peer's output belongs to turns that were stored */
    struct buffer sending; /* what libuv is still writing */
    uv_write_t write;
    uint64_t awaited_commit; /* nothing is sent until this one is on the disk */

    bool is_ready;
    bool reading;
    bool needs_input; /* the input holds no whole request */
    bool deferred;    /* the first request waits for the service to wake */
    bool ended;       /* no more input will come */
    uint64_t stalled_seconds;
    size_t last_unsent;
};

/* The caller then accepts or opens a socket on its pipe, and calls connection_admit(). */
struct connection *connection_new(struct connections *connections);

/* Starts reading, or says why not and hangs up: at once, or when we know who it is. */
void connection_admit(struct connection *connection);

/* Safe to call twice. The connection is freed by the loop, later. */
void connection_close(struct connection *connection);

/* Lets go of the service and falls silent, but stays open if nothing is being written. */
void connection_halt(struct connection *connection);

void connection_mark_ready(struct connection *connection);

/* First half of a turn: answers a fair share of the requests, without sending anything. */
void connection_serve(struct connection *connection);

/* In its place, if the turn has no time left: the requests wait for the next one. */
void connection_postpone(struct connection *connection);

/* Second half: sends the answers, or `failure` in their place if the turn could not be stored. */
void connection_settle(struct connection *connection, const struct error *failure);

/* Once a second: hangs up on a peer that has stalled or gone. */
void connection_check(struct connection *connection);
