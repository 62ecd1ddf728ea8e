#pragma once

#include "rpc/subscription.h"
#include "views/screen/puzzle_page.h"

/* A scene that keeps up with a session. Set `follower` and the scene's legend; zero the rest. */
struct session_page {
    struct subscription *subscription;
    struct puzzle_page page;
    json_t *report; /* the latest event that had one */
    json_t *ending; /* the event after which there are no more, or NULL */
};

void session_page_deinit(struct session_page *live);

/* Takes in the events that have come. False once the session can be followed no further. */
bool session_page_update(struct session_page *live);

/* As puzzle_page_show(), until there is news. */
int session_page_show(struct session_page *live, const struct screen *screen);
