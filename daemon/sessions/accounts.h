#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <sys/queue.h>

#include "host/users.h"

/* What one user holds, to be set against the quota. */
struct account {
    LIST_ENTRY(account) link;
    uint32_t uid;
    char name[USER_NAME_SIZE];
    uint64_t connections;
    bool counted; /* the two below are only read from the store when a quota needs them */
    uint64_t sessions;
    uint64_t stored_bytes;
};

LIST_HEAD(accounts, account);

/* The account lasts until accounts_deinit(). */
struct account *accounts_get(struct accounts *accounts, uint32_t uid);
void accounts_deinit(struct accounts *accounts);

/* After a rollback: the counts must be read again. */
void accounts_forget_counts(struct accounts *accounts);
