#pragma once

#include <jansson.h>

#include "program/program.h"

/*
 * The runner counts lines through the whole source of a converted file, but its author knows them
 * by cell. These rewrite what is about to be sent, and leave all other files' places alone.
 */

/*
 * A group: its diagnosis, its source, its fix, and the messages and stderr of it and its tests.
 * `program` may be NULL if no text is from a run.
 */
void cells_place_group(json_t *group, const struct source_uploads *uploads,
                       const struct program *program);

/* The text at `key`, in which a compiler or a runtime may name lines of the program's files. */
void cells_place_text(json_t *object, const char *key, const struct source_uploads *uploads,
                      const struct program *program);
