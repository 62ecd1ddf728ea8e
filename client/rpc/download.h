#pragma once

#include "rpc/rpc.h"

/*
 * Writes the files that a method gives, byte for byte, into a folder that must be new or empty.
 * Takes over `params`. Returns a new {files} with their names, or NULL.
 */
json_t *download_fetch(struct rpc *rpc, const char *method, json_t *params, const char *folder);
