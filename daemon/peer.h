#pragma once

#include "base/buffer.h"
#include "users.h"

/* The other end of a connection, as the methods see it. */
struct peer {
    uint32_t uid;
    char *name;
    bool staff;
    struct buffer output; /* sent once the turn's changes are stored */
};
