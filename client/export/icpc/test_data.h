#pragma once

#include "export/package.h"

/*
 * An assignment's tests as a package's cases, each {group, hidden, disks, input, settings, form,
 * output_bytes, answer, is_value}. `settings` are the checker's, and `form` is for the input
 * validator.
 */

/* Adds the files under data/, and returns a new array; or NULL. */
json_t *test_data_add(struct package *package, struct error *error);
