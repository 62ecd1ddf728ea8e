#pragma once

#include <stdint.h>

#include "host/config.h"
#include "host/executor.h"

enum { USER_NAME_SIZE = 256 };

struct user {
    uint32_t uid;
    char name[USER_NAME_SIZE];
    bool staff;
};

/*
 * The system's users. A look-up can be a call over the network, so it runs on another thread, and
 * its answer is kept for a while. Until it has come, the functions below fail with this code.
 */
#define USERS_PENDING "pending"

struct users;

/* `woken` is set whenever answers have come. Free it only once its task has finished. */
struct users *users_new(const struct config *config, const struct executor *executor, bool *woken);
void users_free(struct users *users);

/* The login name, or the number in decimal where the system has none. */
bool users_name(struct users *users, uint32_t uid, char name[USER_NAME_SIZE], struct error *error);

/* The uid and the name for a login name or a number. Fails with "no-such-user". */
bool users_find(struct users *users, const char *name, struct user *user, struct error *error);

/* Fills in who is on the other end of a socket, and refuses whoever may not use this daemon. */
bool users_identify(struct users *users, int fd, struct user *user, struct error *error);
