#pragma once

#include <jansson.h>
#include <stdbool.h>

/*
 * Starts a sandbox, judges each recipe's sample, and tries ctags. `site_recipes` is a path, or
 * NULL. Returns {sandbox: {ok, message}, languages, tools}; the last two are lists of
 * {name, ok, installed, package, message}.
 */
json_t *doctor_examine(const char *site_recipes, bool confined);
