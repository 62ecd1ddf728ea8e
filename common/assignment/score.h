#pragma once

#include <jansson.h>

/* The points that a judged group earns. It must also hold its terms from the assignment. */
double score_of_group(const json_t *group);
