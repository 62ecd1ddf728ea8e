#pragma once

#include "views/game/ink.h"
#include "views/game/screen.h"

/* Writes along one row of the screen, and drops whatever would pass `end`. */
struct pen {
    const struct screen *screen;
    int row, column, end;
};

/* Text must be safe to print. Outside a UTF-8 locale, what is not ASCII becomes '?'. */
void pen_write(struct pen *pen, int ink, const char *text);
void pen_repeat(struct pen *pen, int ink, const char *text, int count);

/* Takes `width` columns exactly. A text that is too long ends in two dots. */
void pen_write_field(struct pen *pen, int ink, const char *text, int width);

/* Breaks the text between words, over at most so many rows. */
void pen_wrap(struct pen pen, int ink, const char *text, int rows);
