#pragma once

#include "notation/scan/glyph.h"

/* Takes the text of a reply's answer, as UTF-8. Each `begin` replaces all that came before. */
struct answer_sink {
    void (*begin)(void *context, uint64_t first_line);
    void (*take)(void *context, const char *text, size_t length);
    void *context;
};

/* Turns glyphs back into text for a sink, on the lines and in the columns that they had. */
struct answer_text {
    struct answer_sink sink; /* all zeros discards the text */
    struct buffer unsent;
    uint64_t first_line, line;
    uint32_t column;
    uint64_t line_count; /* of those that have any text */
};

void answer_text_deinit(struct answer_text *text);

/* Starts afresh. No later glyph may be from an earlier line. */
void answer_text_begin(struct answer_text *text, uint64_t line);
void answer_text_add(struct answer_text *text, struct span glyphs);

/* The same, after a line end that does not count in the numbers of lines. */
void answer_text_add_apart(struct answer_text *text, struct span glyphs);
void answer_text_flush(struct answer_text *text);
