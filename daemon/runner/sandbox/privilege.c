#include "sandbox/privilege.h"

#include <grp.h>
#include <unistd.h>

enum { NOBODY = 65534 };

bool privilege_drop(void)
{
    if (getuid() != 0 && geteuid() != 0)
        return true;
    return setgroups(0, NULL) == 0 && setresgid(NOBODY, NOBODY, NOBODY) == 0 &&
           setresuid(NOBODY, NOBODY, NOBODY) == 0;
}
