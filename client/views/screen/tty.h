#pragma once

#include <stdbool.h>

/* The terminal on stdout, before curses starts and after it ends. */

/* Whether $TERM names one on which curses can draw. */
bool tty_can_draw(void);

/*
 * In between, a signal that ends the program first puts the terminal back as it was. It works at
 * any moment, even in the middle of a call to a daemon that hangs.
 */
void tty_enable_restore(void);
void tty_disable_restore(void);
