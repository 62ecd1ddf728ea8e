#pragma once

#include "assignment/assignment.h"
#include "puzzle/puzzle.h"

/* A lab is an assignment whose groups are puzzles, which students solve by hand. */

/* The puzzle that a group's settings state. Fails with ERROR_USAGE. */
bool lab_read_puzzle(const struct assignment_group *group, struct puzzle *puzzle,
                     struct error *error);

/* What assignment_group_plan() does for a puzzle. It also sets the group's `fingerprint`. */
bool lab_plan_group(struct assignment_group *group, struct error *error);

/* The group with that fingerprint, or NULL. */
const struct assignment_group *lab_find_group(const struct assignment *assignment,
                                              int64_t fingerprint);
