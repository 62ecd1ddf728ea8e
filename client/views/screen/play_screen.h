#pragma once

#include "base/buffer.h"
#include "views/screen/session_page.h"

/* A player at a session: what each key does. */
struct play_screen {
    struct session_page live;
    bool confirming;     /* a restart */
    struct buffer ahead; /* keys, as ints, that wait for the daemon to come back */

    /* The request whose answer has not come. */
    const char *method; /* NULL if there is none */
    json_t *params;
};

void play_screen_init(struct play_screen *game, struct subscription *subscription);
void play_screen_deinit(struct play_screen *game);

/* Until the player leaves, or the session can be followed no further. */
void play_screen_run(struct play_screen *game, const struct screen *screen);

/* True if the player left before the daemon had confirmed all that was typed. */
bool play_screen_has_unsent(const struct play_screen *game);
