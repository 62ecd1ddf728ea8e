#pragma once

#include "cli/invocation.h"

/*
 * Writes a submission's files, byte for byte, into a folder that must be new or empty. Returns a
 * new array of their names, or NULL.
 */
json_t *download_fetch(struct invocation *invocation, json_int_t id, const char *folder);
