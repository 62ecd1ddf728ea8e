#pragma once

/*
 * While armed, a signal that ends the program first puts the terminal back as it was at
 * terminal_restore_enable(). It works at any moment, even in the middle of a call to a daemon that
 * hangs.
 */
void terminal_restore_enable(void);
void terminal_restore_disable(void);
