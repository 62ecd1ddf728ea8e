#include "notation/reply/answer_text.h"

#include "base/text.h"

enum { SENT_AT_ONCE = 32 * 1024, WIDEST_SPACE = 256, LONGEST_CHARACTER = 4 };

void answer_text_deinit(struct answer_text *text)
{
    buffer_deinit(&text->unsent);
}

void answer_text_begin(struct answer_text *text, uint64_t line)
{
    text->unsent.length = 0;
    text->first_line = text->line = line;
    text->column = 0;
    text->line_count = 0;
    if (text->sink.begin)
        text->sink.begin(text->sink.context, line);
}

void answer_text_flush(struct answer_text *text)
{
    if (text->sink.take && text->unsent.length)
        text->sink.take(text->sink.context, text->unsent.data, text->unsent.length);
    text->unsent.length = 0;
}

static void put(struct answer_text *text, uint32_t code, uint64_t times)
{
    for (; times > 0; times--) {
        if (text->unsent.length >= SENT_AT_ONCE)
            answer_text_flush(text);
        char *room = buffer_reserve(&text->unsent, LONGEST_CHARACTER);
        *room = (char)code;
        text->unsent.length += code < 0x80 ? 1 : text_encode(code, room);
    }
}

/* A form feed ends a line for the lexer, as "<br>" does, without counting one. */
static void move_to(struct answer_text *text, const struct glyph *glyph)
{
    text->line_count += glyph->line > text->line || !text->line_count;
    if (glyph->line > text->line || glyph->column < text->column) {
        put(text, '\n', glyph->line - text->line);
        put(text, '\f', glyph->line == text->line);
        text->line = glyph->line;
        text->column = 0;
    }
    uint32_t spaces = glyph->column - text->column;
    if (glyph->spaced && !spaces && text->column)
        spaces = 1;
    put(text, ' ', spaces < WIDEST_SPACE ? spaces : WIDEST_SPACE);
}

void answer_text_add(struct answer_text *text, struct span glyphs)
{
    for (const struct glyph *at = glyphs.at; at < glyphs.end; at++) {
        if (at->spaced || at == glyphs.at)
            move_to(text, at);
        put(text, at->code, at->repeat);
        text->column = at->column + at->repeat;
    }
}

void answer_text_add_apart(struct answer_text *text, struct span glyphs)
{
    if (glyphs.at->line == text->line) {
        put(text, '\f', 1);
        text->column = glyphs.at->column;
    }
    answer_text_add(text, glyphs);
}
