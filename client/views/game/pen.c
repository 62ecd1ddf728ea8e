#include "views/game/pen.h"

#include <curses.h>
#include <string.h>
#include <wchar.h>

#include "base/text.h"

/* Takes the next character off the text, as one that this screen can show. */
static wchar_t take(const struct screen *screen, const char **text)
{
    uint32_t code = 0;
    size_t size = text_decode(*text, strlen(*text), &code);
    *text += size ? size : 1;
    bool shows = size && (screen->unicode || size == 1) && wcwidth((wchar_t)code) >= 0;
    return shows ? (wchar_t)code : L'?';
}

static int measure(const struct screen *screen, const char *text, const char *end)
{
    int width = 0;
    while (text < end)
        width += wcwidth(take(screen, &text));
    return width;
}

static void write_span(struct pen *pen, int ink, const char *text, const char *end)
{
    ink_use(ink, pen->screen->colour);
    while (text < end) {
        wchar_t letter = take(pen->screen, &text);
        int width = wcwidth(letter);
        if (pen->column + width <= pen->end)
            mvaddnwstr(pen->row, pen->column, &letter, 1);
        pen->column += width;
    }
    ink_use(TONE_PLAIN, false);
}

void pen_write(struct pen *pen, int ink, const char *text)
{
    write_span(pen, ink, text, strchr(text, '\0'));
}

void pen_repeat(struct pen *pen, int ink, const char *text, int count)
{
    while (count-- > 0)
        pen_write(pen, ink, text);
}

void pen_write_field(struct pen *pen, int ink, const char *text, int width)
{
    struct pen field = *pen;
    pen->column += width;
    field.end = pen->column < pen->end ? pen->column : pen->end;
    pen_write(&field, ink, text);
    if (field.column > field.end && width > 2) {
        field.column = field.end - 2;
        pen_write(&field, ink, "..");
    }
}

/* The end of the words that fit in `width`; at least one is taken. */
static const char *find_break(const struct screen *screen, const char *text, int width)
{
    const char *end = strchrnul(text, ' ');
    while (*end && measure(screen, text, strchrnul(end + 1, ' ')) <= width)
        end = strchrnul(end + 1, ' ');
    return end;
}

void pen_wrap(struct pen pen, int ink, const char *text, int rows)
{
    int width = pen.end - pen.column;
    for (; rows > 1 && *text; rows--, pen.row++) {
        const char *end = find_break(pen.screen, text, width);
        struct pen line = pen;
        write_span(&line, ink, text, end);
        text = end + (*end == ' ');
    }
    pen_write_field(&pen, ink, text, width);
}
