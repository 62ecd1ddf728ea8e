#pragma once

#include "notation/infer/shape.h"
#include "notation/scan/sample.h"

/* Are the records the rows of a table whose header calls the source "to" and the target "from"? */
bool header_reverses(const struct sample *sample, const struct shape *shape);
