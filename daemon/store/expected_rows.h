#pragma once

#include <jansson.h>
#include <stdint.h>

#include "store/store.h"

/*
 * What a teacher's programs have printed, as exercise/expected.h holds it. It belongs to the upload
 * that has the programs, so nobody else's job can read or change it, and it goes when they do.
 */

/* A new {data}, or NULL. */
json_t *expected_rows_find(struct store *store, int64_t upload, const char *key);

/* Adds them to a job's upload. Those that are there already stay as they are. */
void expected_rows_add(struct store *store, int64_t job, const json_t *outputs);
