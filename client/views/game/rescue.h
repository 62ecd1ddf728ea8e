#pragma once

/*
 * While armed, a signal that ends the program first puts the terminal back as it was at
 * rescue_arm(). It works at any moment, even in the middle of a call to a daemon that hangs.
 */
void rescue_arm(void);
void rescue_disarm(void);
