#pragma once

#include <jansson.h>

#include "base/buffer.h"
#include "puzzle/labels.h"

/*
 * The board at a report's fault and the moves beside it, complete without a script. page.js then
 * steps through the rest of the excerpt. Adds nothing if the report has no moves to show.
 */
void stepper_add(struct buffer *out, const json_t *report, const struct labels *labels);
