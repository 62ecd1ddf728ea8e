#pragma once

#include "host/config.h"
#include "sessions/peer.h"

/* Fills in who is on the other end of a socket, and refuses whoever may not use this daemon. */
bool identity_establish(struct peer *peer, int fd, const struct config *config,
                        struct error *error);
