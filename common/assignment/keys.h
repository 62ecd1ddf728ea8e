#pragma once

#include "assignment/assignment.h"

/* The keys of an assignment file, and what their values may be. */

enum keys_scope { KEYS_ASSIGNMENT, KEYS_TEST };

/*
 * Reads one `key = value` into the assignment or the group that it belongs to. Under [assignment],
 * `group` holds the defaults for all groups. A plan's settings are stored but not checked.
 */
bool keys_read(enum keys_scope scope, const char *key, const char *value,
               struct assignment *assignment, struct assignment_group *group, struct error *error);
