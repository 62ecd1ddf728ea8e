#pragma once

#include <stdio.h>

#include "base/error.h"

/* The whole terminal, through curses. A program has one at a time. */
struct screen {
    void *curses;
    FILE *keyboard; /* stdin, or the controlling terminal if stdin is something else */
    bool unicode;
    bool colour;
};

/* Fails with "no-terminal" unless screen_open() can work. It leaves the terminal alone. */
bool screen_check(struct error *error);

/* The terminal is put back by screen_close(), and also by any signal that ends the program. */
bool screen_open(struct screen *screen, struct error *error);
void screen_close(struct screen *screen);

struct area {
    int top, rows, columns;
};

/* Starts a blank frame, and returns its size. Nothing shows before screen_show(). */
struct area screen_begin(void);
void screen_show(void);

/* Marks a row that has been drawn, in a way that needs no colour. */
void screen_reverse_row(int row);
