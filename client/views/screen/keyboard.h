#pragma once

#include "views/screen/screen.h"

/* A key is one of these, or a printable ASCII character in lower case. */
enum {
    KEYBOARD_NONE = 0,
    KEYBOARD_QUIT = 'q', /* also Ctrl-D, and a terminal that has gone */
    KEYBOARD_HELP = '?',
    KEYBOARD_LEFT = 0x100,
    KEYBOARD_RIGHT,
    KEYBOARD_UP,
    KEYBOARD_DOWN,
    KEYBOARD_HOME,
    KEYBOARD_END,
    KEYBOARD_PAGE_UP,
    KEYBOARD_PAGE_DOWN,
    KEYBOARD_ENTER,
    KEYBOARD_ESCAPE,
    KEYBOARD_BACKSPACE,
};

enum { KEYBOARD_LONGEST_WAIT_MS = 500 };

/*
 * Returns the next key. It is KEYBOARD_NONE if the time is up, if the screen has changed its size,
 * or if there is something to read from `other`, a descriptor that may be -1.
 */
int keyboard_wait(const struct screen *screen, int other, int timeout_ms);
