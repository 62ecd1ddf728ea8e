/* Apart from the rest, because <term.h> makes macros of words such as `lines` and `columns`. */
#include "views/screen/terminfo.h"

#include <curses.h>
#include <term.h>
#include <unistd.h>

#include "base/memory.h"

static bool load(void)
{
    int reason; /* without it, a failure ends the program */
    return setupterm(NULL, STDOUT_FILENO, &reason) == OK;
}

bool terminfo_can_draw(void)
{
    if (!load())
        return false;
    bool able = cursor_address != NULL;
    del_curterm(cur_term);
    return able;
}

void terminfo_write_reset(int (*put)(int byte))
{
    if (!load())
        return;
    const char *const steps[] = {exit_attribute_mode, orig_pair, cursor_normal, keypad_local,
                                 exit_ca_mode ? exit_ca_mode : clear_screen};
    for (size_t i = 0; i < LENGTH_OF(steps); i++)
        if (steps[i])
            tputs(steps[i], 1, put);
    del_curterm(cur_term);
}
