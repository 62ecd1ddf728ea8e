#include "notation/scan/lexer.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/text.h"

enum { ESCAPE = 0x1B, BELL = 0x07, TAB_WIDTH = 8, LONGEST_RUN = 200 };

/* Line ends that were meant for a browser, or escaped once too often. */
static const char *const written_breaks[] = {"<br>", "<br/>", "</br>", "\\n"};

void lexer_init(struct lexer *lexer, lexer_sink *sink, void *context)
{
    memset(lexer, 0, offsetof(struct lexer, glyphs));
    lexer->sink = sink;
    lexer->context = context;
    lexer->line = 1;
    lexer->spaced = true;
}

void lexer_break(struct lexer *lexer)
{
    if (lexer->count)
        lexer->sink(lexer->context, (struct span){lexer->glyphs, lexer->glyphs + lexer->count},
                    true);
    lexer->count = 0;
}

static void end_line(struct lexer *lexer)
{
    if (!lexer->joins_lines)
        lexer_break(lexer);
    lexer->column = 0;
    lexer->spaced = true;
}

static void make_room(struct lexer *lexer)
{
    size_t taken = lexer->sink(lexer->context,
                               (struct span){lexer->glyphs, lexer->glyphs + lexer->count}, false);
    assert(taken > 0 && taken <= lexer->count);
    lexer->count -= taken;
    memmove(lexer->glyphs, lexer->glyphs + taken, lexer->count * sizeof *lexer->glyphs);
}

static void take_written_break(struct lexer *lexer)
{
#pragma GCC unroll 4
    for (size_t i = 0; i < LENGTH_OF(written_breaks); i++) {
        const char *text = written_breaks[i];
        size_t length = strlen(text), same = 0;
        if (length > lexer->count || lexer->glyphs[lexer->count - length].fold != (uint32_t)text[0])
            continue;
        const struct glyph *start = lexer->glyphs + lexer->count - length;
        while (same < length && start[same].fold == (uint32_t)text[same])
            same++;
        if (same == length) {
            lexer->count -= length;
            end_line(lexer);
            return;
        }
    }
}

static void add_glyph(struct lexer *lexer, uint32_t code)
{
    struct glyph glyph = glyph_of(code);
    glyph.line = lexer->line;
    glyph.column = lexer->column++;
    glyph.spaced = lexer->spaced;
    lexer->spaced = false;
    if (glyph.kind == GLYPH_SYMBOL && !glyph.spaced && lexer->count) {
        struct glyph *last = &lexer->glyphs[lexer->count - 1];
        if (last->fold == glyph.fold) {
            last->repeat += last->repeat < LONGEST_RUN;
            return;
        }
    }
    if (lexer->count == LEXER_GLYPHS)
        make_room(lexer);
    lexer->glyphs[lexer->count++] = glyph;
    if (code == '>' || code == 'n')
        take_written_break(lexer);
}

/* Colours vanish. Whatever moves the cursor or clears the screen starts a new line. */
static void follow_escape(struct lexer *lexer, uint32_t code)
{
    if (lexer->escape == ESCAPE_STARTED) {
        if (code >= '0')
            lexer->escape = code == '['   ? ESCAPE_CONTROL
                            : code == ']' ? ESCAPE_STRING
                                          : ESCAPE_NONE;
        if (code == 'c')
            end_line(lexer);
    } else if (lexer->escape == ESCAPE_STRING) {
        if (code == BELL)
            lexer->escape = ESCAPE_NONE;
    } else if (code >= '@') {
        lexer->escape = ESCAPE_NONE;
        if (code == 'C' || code == 'G')
            lexer->spaced = true;
        else if (code < 0x80 && strchr("ABEFHJf", (int)code))
            end_line(lexer);
    }
}

static void take(struct lexer *lexer, uint32_t code)
{
    bool after_return = lexer->after_return;
    lexer->after_return = code == '\r';
    if (code == '\n' || code == '\r') {
        lexer->escape = ESCAPE_NONE; /* a broken escape must not swallow moves */
        end_line(lexer);
        lexer->line += !after_return;
    } else if (code == ESCAPE) {
        lexer->escape = ESCAPE_STARTED;
    } else if (lexer->escape) {
        follow_escape(lexer, code);
    } else if (code == '\f') {
        end_line(lexer);
    } else if (glyph_is_space(code)) {
        lexer->spaced = true;
        lexer->column += code == '\t' ? TAB_WIDTH - lexer->column % TAB_WIDTH : 1;
    } else if (!glyph_is_invisible(code)) {
        add_glyph(lexer, code);
    }
}

static void take_byte(struct lexer *lexer, uint8_t byte)
{
    if (lexer->partial_length && (byte & 0xC0) != 0x80) {
        lexer->partial_length = 0;
        take(lexer, TEXT_REPLACEMENT);
    }
    if (byte < 0x80) {
        take(lexer, byte);
        return;
    }
    uint32_t code = TEXT_REPLACEMENT;
    lexer->partial[lexer->partial_length++] = (char)byte;
    if (text_decode(lexer->partial, lexer->partial_length, &code) ||
        lexer->partial_length == sizeof lexer->partial) {
        lexer->partial_length = 0;
        take(lexer, code);
    }
}

void lexer_feed(struct lexer *lexer, const char *bytes, size_t length)
{
    for (size_t i = 0; i < length; i++) {
        uint8_t byte = (uint8_t)bytes[i];
        if (byte > ' ' && byte <= '~' && !lexer->escape && !lexer->partial_length) {
            lexer->after_return = false;
            add_glyph(lexer, byte);
        } else {
            take_byte(lexer, byte);
        }
    }
}

static size_t discard(void *context, struct span line, bool whole)
{
    (void)context;
    (void)whole;
    return (size_t)(line.end - line.at);
}

size_t lexer_convert(const char *bytes, size_t length, struct glyph *glyphs, size_t room)
{
    struct lexer *lexer = memory_resize(NULL, 1, sizeof *lexer);
    lexer_init(lexer, discard, NULL);
    lexer->joins_lines = true;
    lexer_feed(lexer, bytes, length);
    size_t count = lexer->count < room ? lexer->count : room;
    memcpy(glyphs, lexer->glyphs, count * sizeof *glyphs);
    free(lexer);
    return count;
}
