#pragma once

#include "program/program.h"

/*
 * Files that make a compiler faster, such as a precompiled header. A recipe's `cache-build` makes
 * them from its sample, in a sandbox that holds nothing of any submission.
 */

/*
 * The folder that has them for this program, or NULL. The caller frees it. If the request allows,
 * they may be made first, which takes seconds.
 */
char *cache_find(const struct program *program, const struct program_request *request);

/* A new list: the compile command that uses that folder, once it is mounted at SANDBOX_CACHE. */
struct string_list cache_compile_command(const struct program *program);
