#pragma once

#include "notation/scan/glyph.h"

/* The first stretch of a text, held as lines so that it can be studied. No line is empty. */
struct sample {
    struct span text;
    struct span *lines; /* a study may take some out */
    size_t line_count;
    struct span *all_lines;
    size_t all_line_count;
    struct glyph *glyphs;
    bool is_whole; /* it holds all of the text */
};

/* Unless the text is `whole`, its last line may be cut short, and is left out if it is short. */
void sample_init(struct sample *sample, const char *utf8, size_t length, bool whole);
void sample_deinit(struct sample *sample);

/* Puts back the lines that were taken out. */
void sample_restore(struct sample *sample);
