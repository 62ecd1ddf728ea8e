#include "base/escape.h"

#include <string.h>

#include "base/text.h"

static bool is_xml_character(uint32_t code)
{
    return code != 0xFFFE && code != 0xFFFF &&
           (!text_drives_terminal(code) || code == '\n' || code == '\t');
}

void escape_xml(struct buffer *out, const char *text, enum escape_place place)
{
    const char *special = place == ESCAPE_ANYWHERE ? "&<>\"'" : "&<>";
    for (size_t left = strlen(text); left > 0;) {
        uint32_t code = 0;
        size_t size = text_decode(text, left, &code);
        if (size == 0 || !is_xml_character(code))
            buffer_printf(out, "&#%d;", TEXT_REPLACEMENT);
        else if (size == 1 ? strchr(special, *text) != NULL : place == ESCAPE_ASCII_ELEMENT)
            buffer_printf(out, "&#%u;", code);
        else
            buffer_append(out, text, size);
        text += size ? size : 1;
        left -= size ? size : 1;
    }
}

void escape_csv(struct buffer *out, const char *text, const char *separators, bool quoted)
{
    quoted |= strpbrk(text, separators) || strpbrk(text, "\"\r\n");
    buffer_append_string(out, quoted ? "\"" : "");
    for (; *text; text++)
        buffer_append(out, *text == '"' ? "\"\"" : text, *text == '"' ? 2 : 1);
    buffer_append_string(out, quoted ? "\"" : "");
}
