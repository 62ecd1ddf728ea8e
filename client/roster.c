#include "roster.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/text.h"

struct roster {
    char *const *paths;
    size_t count;
    char shown[PATH_MAX];
};

struct roster *roster_new(char *const *paths, size_t count, struct error *error)
{
    (void)error;
    struct roster *roster = memory_new(1, sizeof *roster);
    roster->paths = paths;
    roster->count = count;
    return roster;
}

void roster_free(struct roster *roster)
{
    free(roster);
}

size_t roster_count(const struct roster *roster)
{
    return roster->count;
}

const char *roster_path(const struct roster *roster, size_t index)
{
    const char *path = roster->paths[index];
    return text_clean((char *)roster->shown, sizeof roster->shown, path, strlen(path));
}

bool roster_read(struct roster *roster, size_t index, struct bundle *bundle, struct error *error)
{
    return bundle_add_path(bundle, roster->paths[index], error);
}
