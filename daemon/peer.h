#pragma once

#include "base/buffer.h"
#include "users.h"

/* The other end of a connection, as the methods see it. */
struct peer {
    uint32_t uid;
    char *name;
    bool staff;
    int64_t holder;       /* names this connection on its uploads and jobs; 0 until it has any */
    struct buffer output; /* sent once the turn's changes are stored */
};
