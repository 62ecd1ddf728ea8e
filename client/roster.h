#pragma once

#include "bundle.h"

/* The submissions that some paths hold. Their files are read one submission at a time. */
struct roster;

struct roster *roster_new(char *const *paths, size_t count, struct error *error);
void roster_free(struct roster *roster);

size_t roster_count(const struct roster *roster);

/* What to call a submission in results: valid UTF-8, and safe to print. */
const char *roster_path(const struct roster *roster, size_t index);

/* A failure here is that submission's alone. Deinit the bundle either way. */
bool roster_read(struct roster *roster, size_t index, struct bundle *bundle, struct error *error);
