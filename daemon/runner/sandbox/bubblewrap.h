#pragma once

#include "base/buffer.h"
#include "sandbox/sandbox.h"

/* What bwrap itself reads, beside the descriptors that it hands on to hanoi-init. */
enum { BUBBLEWRAP_FD_INIT = INIT_FD_FILTER + 1, BUBBLEWRAP_FD_FILTER, BUBBLEWRAP_FD_COUNT };

/*
 * Appends the command that starts hanoi-init in a sandbox, with a NUL after each word.
 * `sized` caps the scratch directories, which needs bubblewrap 0.7.
 */
void bubblewrap_arguments(const struct sandbox_setup *setup, bool sized, struct buffer *words);

/* True if what bwrap printed on failing says that it is too old for `sized`. */
bool bubblewrap_lacks_size(const char *complaint);

/* Turns what bwrap printed into an error that names the fix. Returns false. */
bool bubblewrap_explain(const char *complaint, struct error *error);

#define BUBBLEWRAP_ERROR "sandbox"

/* What we print in its place when there is no bwrap to start. */
#define BUBBLEWRAP_MISSING "bwrap was not found"
