#pragma once

#include "views/game/screen.h"

/* A key is one of these, or a printable ASCII character in lower case. */
enum {
    KEYS_NONE = 0,
    KEYS_QUIT = 'q', /* also Ctrl-D, and a terminal that has gone */
    KEYS_HELP = '?',
    KEYS_LEFT = 0x100,
    KEYS_RIGHT,
    KEYS_UP,
    KEYS_DOWN,
    KEYS_HOME,
    KEYS_END,
    KEYS_PAGE_UP,
    KEYS_PAGE_DOWN,
    KEYS_ENTER,
    KEYS_ESCAPE,
    KEYS_BACKSPACE,
};

enum { KEYS_LONGEST_WAIT_MS = 500 };

/*
 * Returns the next key. It is KEYS_NONE if the time is up, if the screen has changed its size, or
 * if there is something to read from `other`, a descriptor that may be -1.
 */
int keys_wait(const struct screen *screen, int other, int timeout_ms);
