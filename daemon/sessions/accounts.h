#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <sys/queue.h>

#include "host/users.h"

/* What one user holds, to be set against the quota. */
struct account {
    LIST_ENTRY(account) link;
    uint32_t uid;
    char name[USER_NAME_SIZE]; /* empty until accounts_name() has succeeded */
    uint64_t connections;
    bool counted; /* the two below are only read from the store when a quota needs them */
    uint64_t sessions;
    uint64_t stored_bytes;
};

enum { ACCOUNT_BUCKETS = 512 };

/* All zeros is none. */
struct accounts {
    LIST_HEAD(, account) buckets[ACCOUNT_BUCKETS];
};

/* The account lasts until accounts_deinit(). */
struct account *accounts_get(struct accounts *accounts, uint32_t uid);
void accounts_deinit(struct accounts *accounts);

/* Gives the account its name, if it has none yet. Fails as users_name() does. */
bool accounts_name(struct account *account, struct users *users, struct error *error);

/* After a rollback: the counts must be read again. */
void accounts_forget_counts(struct accounts *accounts);
