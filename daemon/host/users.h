#pragma once

#include <stdint.h>

#include "host/config.h"

enum { USER_NAME_SIZE = 256 };

struct user {
    uint32_t uid;
    char name[USER_NAME_SIZE];
    bool staff;
};

/* The login name, or the number in decimal where the system has none. Returns `name`. */
char *users_name(uint32_t uid, char name[USER_NAME_SIZE]);

/* The reverse. Fails with "no-such-user". */
bool users_find(const char *name, uint32_t *uid, struct error *error);

/* Fills in who is on the other end of a socket, and refuses whoever may not use this daemon. */
bool users_identify(int fd, const struct config *config, struct user *user, struct error *error);
