#include "host/users.h"

#include <pwd.h>

#include "base/text.h"

char *users_name(uint32_t uid, char name[USER_NAME_SIZE])
{
    const struct passwd *account = getpwuid(uid);
    if (account)
        return text_format(name, USER_NAME_SIZE, "%s", account->pw_name);
    return text_format(name, USER_NAME_SIZE, "%u", uid);
}

bool users_find(const char *name, uint32_t *uid, struct error *error)
{
    const struct passwd *account = getpwnam(name);
    uint64_t number = account ? account->pw_uid : 0;
    if (!account && !text_to_number(name, UINT32_MAX - 1, &number))
        return error_set(error, "no-such-user", "there is no user '%s' on this machine", name);
    *uid = (uint32_t)number;
    return true;
}
