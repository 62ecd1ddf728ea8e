#pragma once

#include "notation/page.h"
#include "notation/shape.h"

/* Are the records the rows of a table whose header calls the source "to" and the target "from"? */
bool header_reverses(const struct page *page, const struct shape *shape);
