#pragma once

#include "rpc/rpc.h"
#include "submissions/file_set.h"

/* Sends files to the daemon in pieces. An empty set sends nothing, and gives the id 0. */
bool upload_send(struct rpc *rpc, const struct file_set *set, json_int_t *id);

/* Reads an assignment, and uploads its files. Returns new params {text, file, with}, or NULL. */
json_t *upload_assignment(struct rpc *rpc, const char *path);
