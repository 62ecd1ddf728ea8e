#pragma once

#include "base/buffer.h"
#include "puzzle/referee.h"
#include "rpc/rpc.h"

/*
 * Sends moves to a session in batches that fit. It follows the board itself, because a packed
 * move has lost its claim of a disk: the first illegal move goes as typed, for the daemon to
 * refuse.
 */
struct move_sender {
    struct rpc *rpc;
    const json_t *before; /* the session's report when we began; borrowed */
    struct puzzle puzzle;
    struct board board;
    json_int_t revision;
    struct buffer packed;

    uint64_t applied;
    bool stopped; /* by a refusal or a failure */
    bool failed;  /* the connection's error says why */
    struct move refused;
    uint64_t refused_line;
    json_t *illegal; /* the daemon's {reason, rule, message}, or NULL */
};

bool move_sender_init(struct move_sender *sender, struct rpc *rpc, const json_t *report);
void move_sender_deinit(struct move_sender *sender);

/* `lines` may be NULL. Does nothing once stopped. */
void move_sender_add(struct move_sender *sender, const struct move *moves, const uint64_t *lines,
                     size_t count);

/* Sends whatever is waiting. */
void move_sender_flush(struct move_sender *sender);
