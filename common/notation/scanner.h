#pragma once

#include "notation/glyph.h"

enum { SCANNER_GLYPHS = 4096 };

/*
 * Takes a line, or the start of one that has filled the scanner (then `whole` is false, and it
 * must take some). Returns how many glyphs it is done with; the rest come again.
 */
typedef size_t scanner_sink(void *context, struct span line, bool whole);

enum scanner_escape { ESCAPE_NONE, ESCAPE_STARTED, ESCAPE_CONTROL, ESCAPE_STRING };

/* Cuts UTF-8 into lines of glyphs, without terminal escapes. Chunks may end anywhere. */
struct scanner {
    scanner_sink *sink;
    void *context;
    bool joins_lines; /* a line end is only a space */
    uint64_t line;
    uint32_t column;
    bool spaced;
    bool after_return;
    enum scanner_escape escape;
    char partial[4]; /* the start of a character */
    size_t partial_length;
    size_t count;
    struct glyph glyphs[SCANNER_GLYPHS];
};

void scanner_init(struct scanner *scanner, scanner_sink *sink, void *context);
void scanner_feed(struct scanner *scanner, const char *bytes, size_t length);

/* Hands over what there is as a whole line. */
void scanner_break(struct scanner *scanner);

/* True between lines, where `line` is all the state there is. */
static inline bool scanner_is_idle(const struct scanner *scanner)
{
    return !scanner->count && !scanner->column && !scanner->escape && !scanner->partial_length &&
           !scanner->after_return;
}

/* Turns a short text into at most `room` glyphs, and returns how many. */
size_t scanner_convert(const char *bytes, size_t length, struct glyph *glyphs, size_t room);
