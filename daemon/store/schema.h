#pragma once

#include "store/store.h"

/* Refuses, without writing, a file that is damaged, someone else's or from a newer release. */
bool schema_check(struct store *store, struct error *error);

/* Brings the file up to date in one transaction. */
bool schema_migrate(struct store *store, struct error *error);
