#include "fixes/candidates.h"

#include <stdlib.h>

void candidates_init(struct candidates *candidates, const struct suspect *suspect)
{
    (void)suspect;
    *candidates = (struct candidates){0};
}

void candidates_deinit(struct candidates *candidates)
{
    for (size_t i = 0; i < candidates->count; i++)
        fix_deinit(&candidates->fixes[i]);
    free(candidates->fixes);
}
