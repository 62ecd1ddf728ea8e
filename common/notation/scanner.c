#include "notation/scanner.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/text.h"

enum { ESCAPE = 0x1B, BELL = 0x07, TAB_WIDTH = 8, LONGEST_RUN = 200 };

/* Line ends that were meant for a browser, or escaped once too often. */
static const char *const written_breaks[] = {"<br>", "<br/>", "</br>", "\\n"};

void scanner_init(struct scanner *scanner, scanner_sink *sink, void *context)
{
    memset(scanner, 0, offsetof(struct scanner, glyphs));
    scanner->sink = sink;
    scanner->context = context;
    scanner->line = 1;
    scanner->spaced = true;
}

void scanner_break(struct scanner *scanner)
{
    if (scanner->count)
        scanner->sink(scanner->context,
                      (struct span){scanner->glyphs, scanner->glyphs + scanner->count}, true);
    scanner->count = 0;
}

static void end_line(struct scanner *scanner)
{
    if (!scanner->joins_lines)
        scanner_break(scanner);
    scanner->column = 0;
    scanner->spaced = true;
}

static void make_room(struct scanner *scanner)
{
    size_t taken = scanner->sink(
        scanner->context, (struct span){scanner->glyphs, scanner->glyphs + scanner->count}, false);
    assert(taken > 0 && taken <= scanner->count);
    scanner->count -= taken;
    memmove(scanner->glyphs, scanner->glyphs + taken, scanner->count * sizeof *scanner->glyphs);
}

static void take_written_break(struct scanner *scanner)
{
    for (size_t i = 0; i < LENGTH_OF(written_breaks); i++) {
        const char *text = written_breaks[i];
        size_t length = strlen(text), same = 0;
        if (length > scanner->count)
            continue;
        const struct glyph *start = scanner->glyphs + scanner->count - length;
        while (same < length && start[same].fold == (uint32_t)text[same])
            same++;
        if (same == length) {
            scanner->count -= length;
            end_line(scanner);
            return;
        }
    }
}

static void add_glyph(struct scanner *scanner, uint32_t code)
{
    struct glyph glyph = glyph_of(code);
    glyph.line = scanner->line;
    glyph.column = scanner->column++;
    glyph.spaced = scanner->spaced;
    scanner->spaced = false;
    if (glyph.kind == GLYPH_SYMBOL && !glyph.spaced && scanner->count) {
        struct glyph *last = &scanner->glyphs[scanner->count - 1];
        if (last->fold == glyph.fold) {
            last->repeat += last->repeat < LONGEST_RUN;
            return;
        }
    }
    if (scanner->count == SCANNER_GLYPHS)
        make_room(scanner);
    scanner->glyphs[scanner->count++] = glyph;
    if (code == '>' || code == 'n')
        take_written_break(scanner);
}

/* Colours vanish. Whatever moves the cursor or clears the screen starts a new line. */
static void follow_escape(struct scanner *scanner, uint32_t code)
{
    if (scanner->escape == ESCAPE_STARTED) {
        if (code >= '0')
            scanner->escape = code == '['   ? ESCAPE_CONTROL
                              : code == ']' ? ESCAPE_STRING
                                            : ESCAPE_NONE;
        if (code == 'c')
            end_line(scanner);
    } else if (scanner->escape == ESCAPE_STRING) {
        if (code == BELL)
            scanner->escape = ESCAPE_NONE;
    } else if (code >= '@') {
        scanner->escape = ESCAPE_NONE;
        if (code == 'C' || code == 'G')
            scanner->spaced = true;
        else if (code < 0x80 && strchr("ABEFHJf", (int)code))
            end_line(scanner);
    }
}

static void take(struct scanner *scanner, uint32_t code)
{
    bool after_return = scanner->after_return;
    scanner->after_return = code == '\r';
    if (code == '\n' || code == '\r') {
        scanner->escape = ESCAPE_NONE; /* a broken escape must not swallow moves */
        end_line(scanner);
        scanner->line += !after_return;
    } else if (code == ESCAPE) {
        scanner->escape = ESCAPE_STARTED;
    } else if (scanner->escape) {
        follow_escape(scanner, code);
    } else if (code == '\f') {
        end_line(scanner);
    } else if (glyph_is_space(code)) {
        scanner->spaced = true;
        scanner->column += code == '\t' ? TAB_WIDTH - scanner->column % TAB_WIDTH : 1;
    } else if (!glyph_is_invisible(code)) {
        add_glyph(scanner, code);
    }
}

static void take_byte(struct scanner *scanner, uint8_t byte)
{
    if (scanner->partial_length && (byte & 0xC0) != 0x80) {
        scanner->partial_length = 0;
        take(scanner, TEXT_REPLACEMENT);
    }
    if (byte < 0x80) {
        take(scanner, byte);
        return;
    }
    uint32_t code = TEXT_REPLACEMENT;
    scanner->partial[scanner->partial_length++] = (char)byte;
    if (text_decode(scanner->partial, scanner->partial_length, &code) ||
        scanner->partial_length == sizeof scanner->partial) {
        scanner->partial_length = 0;
        take(scanner, code);
    }
}

void scanner_feed(struct scanner *scanner, const char *bytes, size_t length)
{
    for (size_t i = 0; i < length; i++)
        take_byte(scanner, (uint8_t)bytes[i]);
}

static size_t discard(void *context, struct span line, bool whole)
{
    (void)context;
    (void)whole;
    return (size_t)(line.end - line.at);
}

size_t scanner_convert(const char *bytes, size_t length, struct glyph *glyphs, size_t room)
{
    struct scanner *scanner = memory_resize(NULL, 1, sizeof *scanner);
    scanner_init(scanner, discard, NULL);
    scanner->joins_lines = true;
    scanner_feed(scanner, bytes, length);
    size_t count = scanner->count < room ? scanner->count : room;
    memcpy(glyphs, scanner->glyphs, count * sizeof *glyphs);
    free(scanner);
    return count;
}
