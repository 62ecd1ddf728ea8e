#pragma once

#include "rpc/rpc.h"

/*
 * Writes a submission's files, byte for byte, into a folder that must be new or empty. Returns a
 * new array of their names, or NULL.
 */
json_t *download_fetch(struct rpc *rpc, json_int_t id, const char *folder);
