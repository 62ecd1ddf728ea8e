#include "views/game/legend.h"

#include <string.h>

#include "base/memory.h"
#include "views/game/pen.h"

enum { GAP = 3, INDENT = 3, KEYS_WIDTH = 14 };

static int bar_width(const struct legend *legend)
{
    size_t width = 0;
    for (; legend->keys; legend++)
        width += legend->brief ? strlen(legend->keys) + 1 + strlen(legend->brief) + GAP : 0;
    return (int)width - GAP;
}

void legend_draw_bar(const struct legend *legend, const struct screen *screen, struct area area)
{
    struct pen pen = {screen, area.top + area.rows - 1, 1, area.columns - 1};
    for (; legend->keys; legend++) {
        if (!legend->brief || bar_width(legend) > pen.end - pen.column)
            continue;
        pen_write(&pen, TONE_STRONG, legend->keys);
        pen.column++;
        pen_write(&pen, TONE_FAINT, legend->brief);
        pen.column += GAP;
    }
}

static void draw_entry(const struct screen *screen, struct area *area, const char *heading,
                       const char *text)
{
    struct pen pen = {screen, area->top++, INDENT, area->columns};
    if (area->rows-- <= 0)
        return;
    pen_write_field(&pen, TONE_STRONG, heading, KEYS_WIDTH);
    pen_write_field(&pen, TONE_PLAIN, text, pen.end - pen.column);
}

void legend_draw_help(const struct legend *legend, const struct screen *screen, struct area area)
{
    static const char *const rules[][2] = {
        {"", ""},
        {"Rule 1", "One disk moves at a time."},
        {"Rule 2", "Only a peg's top disk moves, and onto another peg."},
        {"Rule 3", "No disk goes on a smaller one."},
    };
    draw_entry(screen, &area, "", "");
    for (; legend->keys; legend++)
        draw_entry(screen, &area, legend->keys, legend->help);
    for (size_t i = 0; i < LENGTH_OF(rules); i++)
        draw_entry(screen, &area, rules[i][0], rules[i][1]);
}
