#pragma once

#include "choice.h"

/* Fills in the program's commands, environment and mounts. False if a command is not installed. */
bool toolchain_prepare(struct program *program, const struct choice *choice,
                       const struct bundle *bundle, uint64_t memory_bytes,
                       struct program_fault *fault);
