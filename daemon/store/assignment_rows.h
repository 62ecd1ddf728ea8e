#pragma once

#include <jansson.h>
#include <stdint.h>

#include "store/store.h"

/*
 * A row is {id, revision, with_files, definition}. `definition` is from assignment_read(), and
 * `revision` rises whenever a change could alter a result.
 */

/* By its name in any letter case; or NULL. */
json_t *assignment_rows_find(struct store *store, const char *name);

/* A page, oldest first. */
json_t *assignment_rows_list(struct store *store, int64_t after_id);

/* Adds the assignment, or replaces the one of that name. */
void assignment_rows_put(struct store *store, const json_t *definition, int64_t with_files,
                         int64_t revision);

/* The secret behind one student's start in one group. It is drawn on first use, and then kept. */
int64_t assignment_rows_seed(struct store *store, int64_t id, const char *user, const char *group);
