#pragma once

#include <jansson.h>
#include <stdbool.h>

/*
 * Starts a sandbox, and judges each recipe's sample. `site_recipes` is a path, or NULL. Returns
 * {sandbox: {ok, message}, languages: [{name, ok, package, message}]}.
 */
json_t *doctor_examine(const char *site_recipes, bool confined);
