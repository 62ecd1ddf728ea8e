#pragma once

#include "invocation.h"

/* The files of one submission, within the protocol's limits. All zeros is empty. */
struct bundle {
    json_t *files; /* [{name, data, executable}] */
    size_t bytes;
};

void bundle_deinit(struct bundle *bundle);

/* `name` is relative, and may be in any encoding. */
bool bundle_add_file(struct bundle *bundle, const char *name, const char *data, size_t length,
                     bool executable, struct error *error);

/* Adds a file under its own name, or what a folder holds apart from version control and caches. */
bool bundle_add_path(struct bundle *bundle, const char *path, struct error *error);

/* NULL if no file has that name. */
json_t *bundle_find(const struct bundle *bundle, const char *name);

/*
 * Moves the files in `folder`, which ends in a slash or is "", up to where that folder is, and out
 * of any folder that wraps them all. Does nothing if two names would then clash.
 */
void bundle_dissolve_folder(struct bundle *bundle, const char *folder);

/* Sends it to the daemon in pieces. An empty bundle sends nothing, and gives upload 0. */
bool bundle_upload(const struct bundle *bundle, struct invocation *invocation, json_int_t *upload);
