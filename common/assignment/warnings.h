#pragma once

#include "assignment/assignment.h"

/* A new array of sentences about what is allowed in an assignment, but probably not meant. */
json_t *warnings_find(const struct assignment *assignment, int64_t now);
