#pragma once

#include "notation/layout.h"
#include "notation/page.h"

/* Grids that draw each disk as a bar of symbols, and a bare pole where there is none. */

/* Sets the layout's widths from the two narrowest bars. False if the page has no bars. */
bool drawing_measure(const struct page *page, struct layout *layout);

/* As layout_read_row(). A bar of a width that no disk has gets a number that no disk has. */
bool drawing_read_row(const struct layout *layout, struct span line, uint32_t cells[MAX_PEGS]);
