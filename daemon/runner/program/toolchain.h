#pragma once

#include "program/program.h"
#include "program/selection.h"

/* Of ctags, which lists the functions unless a recipe has an `outline` command. */
#define TOOLCHAIN_OUTLINE_PACKAGE "universal-ctags"

/* Fills in the program's commands, environment and mounts. False if a command is not installed. */
bool toolchain_prepare(struct program *program, const struct selection *selection,
                       const struct source_set *sources, const struct program_request *request,
                       struct refusal *refusal);

/* A new list of the paths on this machine that match, as a shell would expand them. */
struct string_list toolchain_find_paths(const struct string_list *patterns);
