#pragma once

#include <stdbool.h>

/* What $TERM says of stdout. Both are for use before curses starts. */

bool terminfo_can_draw(void);

/* Gives `put` the bytes that undo what curses does to a terminal. */
void terminfo_write_reset(int (*put)(int byte));
