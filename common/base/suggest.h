#pragma once

#include <stddef.h>

#include "base/error.h"

/* Finds the known word that a mistyped one was meant to be. Set `typed` and zero the rest. */
struct suggestion {
    const char *typed;
    const char *best; /* NULL while nothing is close */
    size_t distance;
};

void suggest_consider(struct suggestion *suggestion, const char *known);

/* Fails with ERROR_USAGE: "there is no KIND 'typed'", and the suggestion if there is one. */
bool suggest_refuse(const struct suggestion *suggestion, const char *kind, struct error *error);
