#pragma once

#include "follower.h"
#include "views/game/scene.h"

/* A scene that keeps up with a session. Set `follower` and the scene's legend; zero the rest. */
struct live {
    struct follower *follower;
    struct scene scene;
    json_t *report; /* the latest event that had one */
    json_t *ending; /* the event after which there are no more, or NULL */
};

void live_deinit(struct live *live);

/* Takes in the events that have come. False once the session can be followed no further. */
bool live_update(struct live *live);

/* As scene_show(), until there is news. */
int live_show(struct live *live, const struct screen *screen);
