#pragma once

#include "base/error.h"

/*
 * Takes the lock file at `path` and returns its descriptor, or -1. The kernel lets go when we
 * die, so a lock is never stale. `guarded` names what it protects, for the message.
 */
int lock_take(const char *path, const char *guarded, struct error *error);

/* Creates and locks the state directory, and leaves a note there of where we listen. */
int lock_state_directory(const char *directory, const char *socket_path, struct error *error);
