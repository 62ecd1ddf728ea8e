#include "sessions/accounts.h"

#include <stdlib.h>

#include "base/memory.h"

struct account *accounts_get(struct accounts *accounts, uint32_t uid)
{
    struct account *account;
    LIST_FOREACH (account, accounts, link)
        if (account->uid == uid)
            return account;
    account = memory_new(1, sizeof *account);
    account->uid = uid;
    users_name(uid, account->name);
    LIST_INSERT_HEAD(accounts, account, link);
    return account;
}

void accounts_deinit(struct accounts *accounts)
{
    for (struct account *account = LIST_FIRST(accounts), *next; account; account = next) {
        next = LIST_NEXT(account, link);
        free(account);
    }
    LIST_INIT(accounts);
}

void accounts_forget_counts(struct accounts *accounts)
{
    struct account *account;
    LIST_FOREACH (account, accounts, link)
        account->counted = false;
}
