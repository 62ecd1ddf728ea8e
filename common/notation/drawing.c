#include "notation/drawing.h"

#include "notation/words.h"

/* Takes the symbols up to the next space, and returns their width: 0 for a bare pole. */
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
static bool read_widths(struct span line, int pegs, uint32_t widths[MAX_PEGS])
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

/* The narrowest bar that is wider than `floor`, or 0. */
static uint32_t next_width(const struct page *page, int pegs, uint32_t floor)
{
    uint32_t least = 0, widths[MAX_PEGS];
    for (size_t i = 0; i < page->line_count; i++) {
        if (!read_widths(page->lines[i], pegs, widths))
            continue;
        for (int peg = 0; peg < pegs; peg++)
            if (widths[peg] > floor && (!least || widths[peg] < least))
                least = widths[peg];
    }
    return least;
}

bool drawing_measure(const struct page *page, struct layout *layout)
{
    layout->first_width = next_width(page, layout->pegs, 0);
    uint32_t second = next_width(page, layout->pegs, layout->first_width);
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
    if (!read_widths(line, layout->pegs, cells))
        return false;
    for (int peg = 0; peg < layout->pegs; peg++)
        cells[peg] = cells[peg] ? disk_of(layout, cells[peg]) : LAYOUT_EMPTY_CELL;
    return true;
}
