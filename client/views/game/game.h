#pragma once

#include "base/buffer.h"
#include "views/game/live.h"

/* A player at a session: what each key does. */
struct game {
    struct live live;
    bool confirming;     /* a restart */
    struct buffer ahead; /* keys, as ints, that wait for the daemon to come back */

    /* The request whose answer has not come. */
    const char *method; /* NULL if there is none */
    json_t *params;
};

void game_init(struct game *game, struct follower *follower);
void game_deinit(struct game *game);

/* Until the player leaves, or the session can be followed no further. */
void game_run(struct game *game, const struct screen *screen);

/* True if the player left before the daemon had confirmed all that was typed. */
bool game_has_unsent(const struct game *game);
