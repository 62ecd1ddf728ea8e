#pragma once

#include <sys/types.h>

#include "program/program.h"
#include "sandbox/init_protocol.h"

/* A running hanoi-init that holds one program's files. See process.h for what it can do. */
struct sandbox {
    int socket;
    pid_t pid;
};

/*
 * Unless `confined`, commands run on the host with the limits alone. Fails with the code
 * BUBBLEWRAP_ERROR if this machine cannot make a sandbox. Deinit either way.
 */
bool sandbox_init(struct sandbox *sandbox, const struct program *program, bool confined,
                  struct error *error);

/* Returns once nothing of it is left. */
void sandbox_deinit(struct sandbox *sandbox);
