#pragma once

#include "views/terminal.h"

/* How text looks on the screen: an ink is one of these, or a tone. */
enum { INK_CHOSEN = TONE_BAD + 1, INK_FIRST_DISK };

/* Sets up curses' colour pairs. False if the terminal has too few colours. */
bool ink_mix_colours(void);

/* Disks of neighbouring sizes never share one. */
int ink_of_disk(int disk, int disks);

/* For what is drawn next. */
void ink_use(int ink, bool colour);
