#include "views/screen/key_help.h"

#include <string.h>

#include "base/memory.h"
#include "views/screen/screen_text.h"

enum { GAP = 3, INDENT = 3, KEYS_WIDTH = 14 };

static int bar_width(const struct key_help *key_help)
{
    size_t width = 0;
    for (; key_help->keys; key_help++)
        width += key_help->label ? strlen(key_help->keys) + 1 + strlen(key_help->label) + GAP : 0;
    return (int)width - GAP;
}

void key_help_draw_bar(const struct key_help *key_help, const struct screen *screen,
                       struct area area)
{
    struct screen_text cursor = {screen, area.top + area.rows - 1, 1, area.columns - 1};
    for (; key_help->keys; key_help++) {
        if (!key_help->label || bar_width(key_help) > cursor.end - cursor.column)
            continue;
        screen_text_write(&cursor, TONE_STRONG, key_help->keys);
        cursor.column++;
        screen_text_write(&cursor, TONE_FAINT, key_help->label);
        cursor.column += GAP;
    }
}

static void draw_entry(const struct screen *screen, struct area *area, const char *heading,
                       const char *text)
{
    struct screen_text cursor = {screen, area->top++, INDENT, area->columns};
    if (area->rows-- <= 0)
        return;
    screen_text_write_field(&cursor, TONE_STRONG, heading, KEYS_WIDTH);
    screen_text_write_field(&cursor, TONE_PLAIN, text, cursor.end - cursor.column);
}

void key_help_draw_page(const struct key_help *key_help, const struct screen *screen,
                        struct area area)
{
    static const char *const rules[][2] = {
        {"", ""},
        {"Rule 1", "One disk moves at a time."},
        {"Rule 2", "Only a peg's top disk moves, and onto another peg."},
        {"Rule 3", "No disk goes on a smaller one."},
    };
    draw_entry(screen, &area, "", "");
    for (; key_help->keys; key_help++)
        draw_entry(screen, &area, key_help->keys, key_help->help);
    for (size_t i = 0; i < LENGTH_OF(rules); i++)
        draw_entry(screen, &area, rules[i][0], rules[i][1]);
}
