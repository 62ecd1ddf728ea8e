#pragma once

#include "notation/scan/glyph.h"

enum { LEXER_GLYPHS = 4096 };

/*
 * Takes a line, or the start of one that has filled the lexer (then `whole` is false, and it
 * must take some). Returns how many glyphs it is done with; the rest come again.
 */
typedef size_t lexer_sink(void *context, struct span line, bool whole);

enum lexer_escape { ESCAPE_NONE, ESCAPE_STARTED, ESCAPE_CONTROL, ESCAPE_STRING };

/* Cuts UTF-8 into lines of glyphs, without terminal escapes. Chunks may end anywhere. */
struct lexer {
    lexer_sink *sink;
    void *context;
    bool joins_lines; /* a line end is only a space */
    uint64_t line;
    uint32_t column;
    bool spaced;
    bool after_return;
    enum lexer_escape escape;
    char partial[4]; /* the start of a character */
    size_t partial_length;
    size_t count;
    struct glyph glyphs[LEXER_GLYPHS];
};

void lexer_init(struct lexer *lexer, lexer_sink *sink, void *context);
void lexer_feed(struct lexer *lexer, const char *bytes, size_t length);

/* Hands over what there is as a whole line. */
void lexer_break(struct lexer *lexer);

/* True between lines, where `line` is all the state there is. */
static inline bool lexer_is_idle(const struct lexer *lexer)
{
    return !lexer->count && !lexer->column && !lexer->escape && !lexer->partial_length &&
           !lexer->after_return;
}

/* Turns a short text into at most `room` glyphs, and returns how many. */
size_t lexer_convert(const char *bytes, size_t length, struct glyph *glyphs, size_t room);
