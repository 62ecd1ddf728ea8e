#pragma once

#include "views/text/terminal.h"

/* How text looks on the screen: a look is one of these, or a tone. */
enum { COLOURS_SELECTED = TONE_BAD + 1, COLOURS_FIRST_DISK };

/* Sets up curses' colour pairs. False if the terminal has too few colours. */
bool colours_init(void);

/* Disks of neighbouring sizes never share one. */
int colours_of_disk(int disk, int disks);

/* For what is drawn next. */
void colours_use(int look, bool colour);
