#pragma once

#include <jansson.h>

#include "base/buffer.h"

#define EXAMPLE_HEADING "The moves A to B, A to C and B to C would be printed as:"

/*
 * Appends those moves as a group's settings want them written, in whole lines. False if the group
 * sets no notation or labels, or wants boards.
 */
bool example_write(const json_t *settings, struct buffer *out);
