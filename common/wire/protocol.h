#pragma once

#include <stddef.h>

#include "base/error.h"

/* The protocol's fixed limits. Those that a site may change are in the daemon's configuration. */
enum {
    PROTOCOL_VERSION = 1,
    LIMIT_MESSAGE_BYTES = 2 << 20,
    LIMIT_MESSAGE_DEPTH = 8,
    LIMIT_MESSAGE_VALUES = 1 << 16, /* a one-byte value takes 24 once decoded */
    LIMIT_SESSION_MOVES = 1 << 26,
    LIMIT_SESSION_SHARES = 1000,
    LIMIT_ASSIGNMENT_BYTES = 64 << 10,
    LIMIT_ASSIGNMENT_TESTS = 128,
    LIMIT_ATTEMPTS = 1000,     /* by one student at one assignment */
    LIMIT_LAB_MOVES = 1 << 18, /* in a lab's session, so that a finish is stored in one turn */
    LIMIT_LAB_FINISHES = 20,   /* that are kept of one student at one puzzle */
    LIMIT_STUDENT_NAME_BYTES = 255,
    LIMIT_NAME_BYTES = 64,
    LIMIT_PAGE_ROWS = 200,
    LIMIT_PAGE_BYTES = 256 << 10,
};

/* Checks a name that a user chose for a `kind` of thing: it is safe in a path and in a shell. */
bool protocol_check_name(const char *kind, const char *name, struct error *error);
