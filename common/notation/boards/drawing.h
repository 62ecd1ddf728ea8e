#pragma once

#include "notation/boards/layout.h"
#include "notation/scan/sample.h"

/* Grids that draw each disk as a bar, and a bare pole or a blank where there is none. */

/* For a drawing without poles: sets the layout's symbol and columns. False if there is none. */
bool drawing_find_columns(const struct sample *sample, struct layout *layout);

/* Sets the layout's widths from the two narrowest bars. False if the sample has no bars. */
bool drawing_measure(const struct sample *sample, struct layout *layout);

/* As layout_read_row(). A bar of a width that no disk has gets a number that no disk has. */
bool drawing_read_row(const struct layout *layout, struct span line, uint32_t cells[MAX_PEGS]);
