#pragma once

#include <jansson.h>

/* One line on stdout, flushed so that a script can follow a stream of them. */
void json_print_line(const json_t *value);
