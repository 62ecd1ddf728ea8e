#pragma once

#include "notation/layout.h"
#include "notation/page.h"

/* Grids that draw each disk as a bar, and a bare pole or a blank where there is none. */

/* For a drawing without poles: sets the layout's ink and columns. False if the page is none. */
bool drawing_find_columns(const struct page *page, struct layout *layout);

/* Sets the layout's widths from the two narrowest bars. False if the page has no bars. */
bool drawing_measure(const struct page *page, struct layout *layout);

/* As layout_read_row(). A bar of a width that no disk has gets a number that no disk has. */
bool drawing_read_row(const struct layout *layout, struct span line, uint32_t cells[MAX_PEGS]);
