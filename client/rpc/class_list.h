#pragma once

#include "base/string_list.h"
#include "rpc/rpc.h"

/* What staff need to know of a class when they hand in work for it. */

/*
 * Fails with "did you mean" if the name is new, has no account, and is close to that of a student
 * of any assignment.
 */
bool class_list_check_name(struct rpc *rpc, const char *name);

/* Adds the members of a Unix group, and those whose primary group it is. */
bool class_list_read_group(const char *name, struct string_list *users, struct error *error);

/* A new object of grades by user: the whole class's, or just one's unless `user` is NULL. */
json_t *class_list_fetch_grades(struct rpc *rpc, const char *assignment, const char *user);

/*
 * Gives each submission in `rows` its `changes`: what became of its student's score since `before`
 * was fetched with the same arguments. A student's first score is no change.
 */
bool class_list_add_changes(struct rpc *rpc, const char *assignment, const char *user,
                            const json_t *before, json_t *rows);
