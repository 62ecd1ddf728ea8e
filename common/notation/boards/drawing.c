#include "notation/boards/drawing.h"

#include <stdlib.h>
#include <string.h>

#include "notation/scan/words.h"
#include "notation/weights.h"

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

static bool is_all_bar_symbol(struct span line, uint32_t bar_symbol)
{
    while (line.at < line.end && line.at->fold == bar_symbol)
        line.at++;
    return line.at == line.end;
}

/* The peg in whose column a bar is flush left, flush right or centred, or `pegs`. */
static int aligned_peg(const struct layout *layout, int narrower, int first, int last)
{
    int peg = 0;
    for (; peg < layout->pegs; peg++) {
        int start = (int)layout->columns[peg][0] - peg * narrower;
        int end = (int)layout->columns[peg][1] - (peg + 1) * narrower;
        if (first == start || last == end || abs(first + last - start - end) <= 1)
            break;
    }
    return peg;
}

/* Columns that fit the widest disk closely are likely to change with the number of disks. */
static int peg_of_bar(const struct layout *layout, uint32_t first, uint32_t last)
{
    int narrower = layout->missing_disks * (int)layout->width_step, peg = layout->pegs;
    bool is_close = layout->columns[1][0] - layout->columns[0][1] <= CLOSE_COLUMNS;
    for (int turn = 0; turn < 2 && narrower && peg == layout->pegs; turn++)
        peg = aligned_peg(layout, turn == is_close ? 0 : narrower, (int)first, (int)last);
    return peg < layout->pegs ? peg : layout_peg_at(layout, first, last);
}

static bool read_with_blanks(const struct layout *layout, struct span line,
                             uint32_t widths[MAX_PEGS])
{
    if (!is_all_bar_symbol(line, layout->bar_symbol))
        return false;
    memset(widths, 0, MAX_PEGS * sizeof *widths);
    while (line.at < line.end) {
        uint32_t column = line.at->column, width = take_bar(&line);
        int peg = peg_of_bar(layout, column, column + width - 1);
        if (!width || peg == layout->pegs || widths[peg])
            return false;
        widths[peg] = width;
    }
    return true;
}

static bool read_widths(const struct layout *layout, struct span line, uint32_t widths[MAX_PEGS])
{
    return layout->bar_symbol ? read_with_blanks(layout, line, widths)
                              : read_with_poles(line, layout->pegs, widths);
}

/* Only disks put bars of unlike widths side by side; a rule or the feet of the pegs do not. */
static uint32_t find_bar_symbol(const struct sample *sample)
{
    for (size_t i = 0; i < sample->line_count; i++) {
        struct span rest = sample->lines[i];
        if (rest.at->kind == GLYPH_DIGIT || !is_all_bar_symbol(rest, rest.at->fold))
            continue;
        uint32_t width = take_bar(&rest);
        if (rest.at < rest.end && take_bar(&rest) != width)
            return sample->lines[i].at->fold;
    }
    return 0;
}

bool drawing_find_columns(const struct sample *sample, struct layout *layout)
{
    bool used[LAYOUT_WIDEST] = {0};
    layout->bar_symbol = find_bar_symbol(sample);
    for (size_t i = 0; i < sample->line_count && layout->bar_symbol; i++) {
        struct span line = sample->lines[i];
        if (!is_all_bar_symbol(line, layout->bar_symbol))
            continue;
        for (; line.at < line.end; line.at++)
            for (uint32_t k = 0; k < line.at->repeat && line.at->column < LAYOUT_WIDEST - k; k++)
                used[line.at->column + k] = true;
    }
    return layout_set_columns(layout, used);
}

/* The narrowest bar that is wider than `floor`, or 0. */
static uint32_t next_width(const struct sample *sample, const struct layout *layout, uint32_t floor)
{
    uint32_t least = 0, widths[MAX_PEGS];
    for (size_t i = 0; i < sample->line_count; i++) {
        if (!read_widths(layout, sample->lines[i], widths))
            continue;
        for (int peg = 0; peg < layout->pegs; peg++)
            if (widths[peg] > floor && (!least || widths[peg] < least))
                least = widths[peg];
    }
    return least;
}

bool drawing_measure(const struct sample *sample, struct layout *layout)
{
    layout->first_width = next_width(sample, layout, 0);
    uint32_t second = next_width(sample, layout, layout->first_width);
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
