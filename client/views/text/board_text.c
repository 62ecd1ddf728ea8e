#include "views/text/board_text.h"

#include <string.h>
#include <strings.h>

#include "base/buffer.h"
#include "base/memory.h"
#include "text/unicode.h"
#include "views/text/terminal.h"

enum { WIDEST_UNASKED = 100 };

struct canvas {
    const struct puzzle *puzzle;
    const struct board *board;
    const struct labels *labels;
    bool colour;
    struct buffer text;
};

static void repeat(struct canvas *canvas, char c, int count)
{
    if (count <= 0)
        return;
    memset(buffer_reserve(&canvas->text, (size_t)count), c, (size_t)count);
    canvas->text.length += (size_t)count;
}

static void end_line(struct canvas *canvas)
{
    while (canvas->text.length > 0 && canvas->text.data[canvas->text.length - 1] == ' ')
        canvas->text.length--;
    repeat(canvas, '\n', 1);
}

/* The disk at a level, from 0 at the bottom; or 0. */
static int disk_at(const struct board *board, int peg, int level)
{
    uint64_t disks = board->pegs[peg];
    for (int above = board_height(board, peg) - 1 - level; above > 0; above--)
        disks &= disks - 1;
    return level < board_height(board, peg) ? __builtin_ctzll(disks) + 1 : 0;
}

static int column_width(const struct canvas *canvas, int least)
{
    for (int peg = 0; peg < canvas->puzzle->pegs; peg++) {
        int width = unicode_width(labels_name(canvas->labels, peg));
        least = width > least ? width : least;
    }
    return least;
}

static void draw_disk(struct canvas *canvas, int disk)
{
    if (canvas->colour)
        buffer_printf(&canvas->text, "\033[3%dm", 1 + (disk - 1) % 6);
    repeat(canvas, '=', disk - (disk >= 10));
    buffer_printf(&canvas->text, "%d", disk);
    repeat(canvas, '=', disk);
    if (canvas->colour)
        buffer_append_string(&canvas->text, "\033[0m");
}

static int art_reach(const struct canvas *canvas)
{
    return column_width(canvas, 2 * canvas->puzzle->disks + 1) / 2 + 1;
}

static void draw_art(struct canvas *canvas)
{
    int reach = art_reach(canvas), pegs = canvas->puzzle->pegs;
    for (int level = canvas->puzzle->disks - 1; level >= 0; level--) {
        for (int peg = 0; peg < pegs; peg++) {
            int disk = disk_at(canvas->board, peg, level);
            repeat(canvas, ' ', reach - disk);
            if (disk)
                draw_disk(canvas, disk);
            else
                repeat(canvas, '|', 1);
            repeat(canvas, ' ', reach - disk);
        }
        end_line(canvas);
    }
    repeat(canvas, '-', pegs * (2 * reach + 1));
    end_line(canvas);
    for (int peg = 0; peg < pegs; peg++) {
        const char *name = labels_name(canvas->labels, peg);
        int width = unicode_width(name);
        repeat(canvas, ' ', reach - width / 2);
        buffer_append_string(&canvas->text, name);
        repeat(canvas, ' ', reach + 1 - (width - width / 2));
    }
    end_line(canvas);
}

static void draw_grid(struct canvas *canvas)
{
    int width = 1 + column_width(canvas, canvas->puzzle->disks >= 10 ? 2 : 1);
    for (int level = canvas->puzzle->disks - 1; level >= 0; level--) {
        for (int peg = 0; peg < canvas->puzzle->pegs; peg++) {
            int disk = disk_at(canvas->board, peg, level);
            if (disk)
                buffer_printf(&canvas->text, "%*d", width, disk);
            else
                buffer_printf(&canvas->text, "%*s", width, ".");
        }
        end_line(canvas);
    }
    for (int peg = 0; peg < canvas->puzzle->pegs; peg++) {
        const char *name = labels_name(canvas->labels, peg);
        repeat(canvas, ' ', width - unicode_width(name));
        buffer_append_string(&canvas->text, name);
    }
    end_line(canvas);
}

static void draw_stacks(struct canvas *canvas)
{
    for (int peg = 0; peg < canvas->puzzle->pegs; peg++) {
        if (canvas->labels->names[peg][0])
            buffer_printf(&canvas->text, "towers[%s]: [", canvas->labels->names[peg]);
        else
            buffer_printf(&canvas->text, "towers[%d]: [", peg);
        for (int level = 0; level < board_height(canvas->board, peg); level++)
            buffer_printf(&canvas->text, "%s%d", level ? "," : "",
                          disk_at(canvas->board, peg, level) - 1);
        buffer_append_string(&canvas->text, "]\n");
    }
}

static const struct {
    const char *name;
    void (*draw)(struct canvas *canvas);
} styles[] = {
    [BOARD_TEXT_ART] = {"art", draw_art},
    [BOARD_TEXT_GRID] = {"grid", draw_grid},
    [BOARD_TEXT_STACKS] = {"stacks", draw_stacks},
};

bool board_text_parse_style(const char *name, enum board_text_style *style, struct error *error)
{
    *style = BOARD_TEXT_FITTING;
    for (size_t i = BOARD_TEXT_ART; name && i < LENGTH_OF(styles); i++)
        if (strcasecmp(name, styles[i].name) == 0)
            *style = (enum board_text_style)i;
    return !name || *style != BOARD_TEXT_FITTING ||
           error_set(error, ERROR_USAGE, "there is no board style '%s': use art, grid or stacks",
                     name);
}

void board_text_draw(const struct board_text *drawing, const struct puzzle *puzzle,
                     const struct board *board, FILE *out)
{
    struct canvas canvas = {.puzzle = puzzle, .board = board, .labels = &drawing->labels};
    enum board_text_style style = drawing->style;
    if (style == BOARD_TEXT_FITTING)
        style = puzzle->pegs * (2 * art_reach(&canvas) + 1) <= terminal_columns(out, WIDEST_UNASKED)
                    ? BOARD_TEXT_ART
                    : BOARD_TEXT_GRID;
    canvas.colour = style == BOARD_TEXT_ART && terminal_has_colour(out);
    styles[style].draw(&canvas);
    fputs(buffer_string(&canvas.text), out);
    buffer_deinit(&canvas.text);
}
