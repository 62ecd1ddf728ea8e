#pragma once

#include <jansson.h>

#include "gradebook/register.h"

/*
 * Finds each grade's row. Returns a new array with, for each row, its element of `grades` or NULL.
 * Appends to `unmatched` the users with a score and no row, and to `warnings` why, if they had one
 * that was in doubt.
 */
const json_t **pairing_new(const struct class_register *book, const json_t *grades,
                           json_t *unmatched, json_t *warnings);
