#include "notation/drawing.h"

#include <string.h>

#include "notation/words.h"

/* Takes the glyphs up to the next space, and returns their width: 0 for a bare pole. */
static uint32_t take_bar(struct span *rest)
{
    struct span bar = {rest->at, rest->at};
    uint32_t width = 0;
    do
        width += bar.end++->repeat;
    while (bar.end < rest->end && !bar.end->spaced);
    rest->at = bar.end;
    return bar.end == bar.at + 1 && words_start(lexicon_poles, bar) ? 0 : width;
}

/* Bars that are all alike are the feet of the pegs. */
static bool read_with_poles(struct span line, int pegs, uint32_t widths[MAX_PEGS])
{
    if (!glyph_only_symbols(line))
        return false;
    int count = 0;
    bool alike = true;
    for (; line.at < line.end && count < pegs; count++) {
        widths[count] = take_bar(&line);
        alike &= widths[count] && widths[count] == widths[0];
    }
    return count == pegs && line.at == line.end && !alike;
}

static bool is_all_ink(struct span line, uint32_t ink)
{
    while (line.at < line.end && line.at->fold == ink)
        line.at++;
    return line.at == line.end;
}

static bool read_with_blanks(const struct layout *layout, struct span line,
                             uint32_t widths[MAX_PEGS])
{
    if (!is_all_ink(line, layout->ink))
        return false;
    memset(widths, 0, MAX_PEGS * sizeof *widths);
    while (line.at < line.end) {
        uint32_t column = line.at->column, width = take_bar(&line);
        int peg = layout_peg_at(layout, column, column + width - 1);
        if (!width || peg == layout->pegs || widths[peg])
            return false;
        widths[peg] = width;
    }
    return true;
}

static bool read_widths(const struct layout *layout, struct span line, uint32_t widths[MAX_PEGS])
{
    return layout->ink ? read_with_blanks(layout, line, widths)
                       : read_with_poles(line, layout->pegs, widths);
}

/* Only disks put bars of unlike widths side by side; a rule or the feet of the pegs do not. */
static uint32_t find_ink(const struct page *page)
{
    for (size_t i = 0; i < page->line_count; i++) {
        struct span rest = page->lines[i];
        if (rest.at->kind == GLYPH_DIGIT || !is_all_ink(rest, rest.at->fold))
            continue;
        uint32_t width = take_bar(&rest);
        if (rest.at < rest.end && take_bar(&rest) != width)
            return page->lines[i].at->fold;
    }
    return 0;
}

bool drawing_find_columns(const struct page *page, struct layout *layout)
{
    bool inked[LAYOUT_WIDEST] = {0};
    layout->ink = find_ink(page);
    for (size_t i = 0; i < page->line_count && layout->ink; i++) {
        struct span line = page->lines[i];
        if (!is_all_ink(line, layout->ink))
            continue;
        for (; line.at < line.end; line.at++)
            for (uint32_t k = 0; k < line.at->repeat && line.at->column < LAYOUT_WIDEST - k; k++)
                inked[line.at->column + k] = true;
    }
    return layout_set_columns(layout, inked);
}

/* The narrowest bar that is wider than `floor`, or 0. */
static uint32_t next_width(const struct page *page, const struct layout *layout, uint32_t floor)
{
    uint32_t least = 0, widths[MAX_PEGS];
    for (size_t i = 0; i < page->line_count; i++) {
        if (!read_widths(layout, page->lines[i], widths))
            continue;
        for (int peg = 0; peg < layout->pegs; peg++)
            if (widths[peg] > floor && (!least || widths[peg] < least))
                least = widths[peg];
    }
    return least;
}

bool drawing_measure(const struct page *page, struct layout *layout)
{
    layout->first_width = next_width(page, layout, 0);
    uint32_t second = next_width(page, layout, layout->first_width);
    layout->width_step = second ? second - layout->first_width : 1;
    return layout->first_width > 0;
}

static uint32_t disk_of(const struct layout *layout, uint32_t width)
{
    uint32_t extra = width - layout->first_width;
    if (width < layout->first_width || extra % layout->width_step)
        return MAX_DISKS + 1;
    return layout->first_disk + extra / layout->width_step;
}

bool drawing_read_row(const struct layout *layout, struct span line, uint32_t cells[MAX_PEGS])
{
    if (!read_widths(layout, line, cells))
        return false;
    for (int peg = 0; peg < layout->pegs; peg++)
        cells[peg] = cells[peg] ? disk_of(layout, cells[peg]) : LAYOUT_EMPTY_CELL;
    return true;
}
