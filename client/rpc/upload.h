#pragma once

#include "cli/invocation.h"

/* The files of one submission, within the protocol's limits. All zeros is empty. */
struct upload {
    json_t *files; /* [{name, data, executable}] */
    size_t bytes;
};

void upload_deinit(struct upload *upload);

/* `name` is relative, and may be in any encoding. */
bool upload_add_file(struct upload *upload, const char *name, const char *data, size_t length,
                     bool executable, struct error *error);

/* Adds a file under its own name, or what a folder holds apart from version control and caches. */
bool upload_add_path(struct upload *upload, const char *path, struct error *error);

/* NULL if no file has that name. */
json_t *upload_find(const struct upload *upload, const char *name);

/*
 * Moves the files in `folder`, which ends in a slash or is "", up to where that folder is, and out
 * of any folder that wraps them all. Does nothing if two names would then clash.
 */
void upload_dissolve_folder(struct upload *upload, const char *folder);

/* Sends it to the daemon in pieces. An empty bundle sends nothing, and gives upload 0. */
bool upload_send(const struct upload *upload, struct invocation *invocation, json_int_t *id);
