#include "wire/protocol.h"

#include <string.h>

bool protocol_check_name(const char *kind, const char *name, struct error *error)
{
    static const char allowed[] =
        "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789_-.";
    size_t length = strspn(name, allowed);
    if (length > 0 && length <= LIMIT_NAME_BYTES && !name[length] && !strchr("-.", name[0]))
        return true;
    return error_set(error, ERROR_USAGE,
                     "'%.80s' cannot name %s: use 1 to %d letters, digits, '_', '-' or '.', and do "
                     "not start with '-' or '.'",
                     name, kind, LIMIT_NAME_BYTES);
}
