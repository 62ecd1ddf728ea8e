#pragma once

#include <stddef.h>

/* Finds the known word that a mistyped one was meant to be. Set `typed` and zero the rest. */
struct suggestion {
    const char *typed;
    const char *best; /* NULL while nothing is close */
    size_t distance;
};

void suggest_consider(struct suggestion *suggestion, const char *known);
