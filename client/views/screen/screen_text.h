#pragma once

#include "views/screen/colours.h"
#include "views/screen/screen.h"

/* Writes along one row of the screen, and drops whatever would pass `end`. */
struct screen_text {
    const struct screen *screen;
    int row, column, end;
};

/* Text must be safe to print. Outside a UTF-8 locale, what is not ASCII becomes '?'. */
void screen_text_write(struct screen_text *cursor, int look, const char *text);
void screen_text_repeat(struct screen_text *cursor, int look, const char *text, int count);

/* Takes `width` columns exactly. A text that is too long ends in two dots. */
void screen_text_write_field(struct screen_text *cursor, int look, const char *text, int width);

/* Breaks the text between words, over at most so many rows. */
void screen_text_wrap(struct screen_text cursor, int look, const char *text, int rows);
