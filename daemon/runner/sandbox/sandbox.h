#pragma once

#include <sys/types.h>

#include "base/buffer.h"
#include "sandbox/init_protocol.h"

/* A running hanoi-init that holds one program's files. See process.h for what it can do. */
struct sandbox {
    int socket;
    pid_t pid;
};

struct sandbox_file {
    char *name; /* relative, and free of ".." */
    struct buffer data;
    bool executable;
    bool compile_only; /* tests do not get it */
};

#define SANDBOX_CACHE "/hanoi-cache"

struct sandbox_setup {
    const struct sandbox_file *files;
    size_t file_count;
    char *const *mounts; /* host paths to show beyond /usr and its links; NULL, or ends with it */
    const char *cache;   /* a folder to show at SANDBOX_CACHE, or NULL */
    bool confined;       /* or else processes run on the host, with the limits alone */
};

/* Fails with the code BUBBLEWRAP_ERROR if this machine cannot make a sandbox. Deinit either way. */
bool sandbox_init(struct sandbox *sandbox, const struct sandbox_setup *setup, struct error *error);

/* Returns once nothing of it is left. */
void sandbox_deinit(struct sandbox *sandbox);
