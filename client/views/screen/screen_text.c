#include "views/screen/screen_text.h"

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

static void write_span(struct screen_text *cursor, int look, const char *text, const char *end)
{
    colours_use(look, cursor->screen->colour);
    while (text < end) {
        wchar_t letter = take(cursor->screen, &text);
        int width = wcwidth(letter);
        if (cursor->column + width <= cursor->end)
            mvaddnwstr(cursor->row, cursor->column, &letter, 1);
        cursor->column += width;
    }
    colours_use(TONE_PLAIN, false);
}

void screen_text_write(struct screen_text *cursor, int look, const char *text)
{
    write_span(cursor, look, text, strchr(text, '\0'));
}

void screen_text_repeat(struct screen_text *cursor, int look, const char *text, int count)
{
    while (count-- > 0)
        screen_text_write(cursor, look, text);
}

void screen_text_write_field(struct screen_text *cursor, int look, const char *text, int width)
{
    struct screen_text field = *cursor;
    cursor->column += width;
    field.end = cursor->column < cursor->end ? cursor->column : cursor->end;
    screen_text_write(&field, look, text);
    if (field.column > field.end && width > 2) {
        field.column = field.end - 2;
        screen_text_write(&field, look, "..");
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

void screen_text_wrap(struct screen_text cursor, int look, const char *text, int rows)
{
    int width = cursor.end - cursor.column;
    for (; rows > 1 && *text; rows--, cursor.row++) {
        const char *end = find_break(cursor.screen, text, width);
        struct screen_text line = cursor;
        write_span(&line, look, text, end);
        text = end + (*end == ' ');
    }
    screen_text_write_field(&cursor, look, text, width);
}
