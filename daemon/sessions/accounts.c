#include "sessions/accounts.h"

#include <stdlib.h>

#include "base/memory.h"

struct account *accounts_get(struct accounts *accounts, uint32_t uid)
{
    struct account *account;
    LIST_FOREACH (account, &accounts->buckets[uid % ACCOUNT_BUCKETS], link)
        if (account->uid == uid)
            return account;
    account = memory_new(1, sizeof *account);
    account->uid = uid;
    LIST_INSERT_HEAD(&accounts->buckets[uid % ACCOUNT_BUCKETS], account, link);
    return account;
}

void accounts_deinit(struct accounts *accounts)
{
    for (size_t i = 0; i < ACCOUNT_BUCKETS; i++) {
        struct account *account = LIST_FIRST(&accounts->buckets[i]);
        for (struct account *next; account; account = next) {
            next = LIST_NEXT(account, link);
            free(account);
        }
        LIST_INIT(&accounts->buckets[i]);
    }
}

bool accounts_name(struct account *account, struct users *users, struct error *error)
{
    return account->name[0] || users_name(users, account->uid, account->name, error);
}

void accounts_forget_counts(struct accounts *accounts)
{
    struct account *account;
    for (size_t i = 0; i < ACCOUNT_BUCKETS; i++)
        LIST_FOREACH (account, &accounts->buckets[i], link)
            account->counted = false;
}
