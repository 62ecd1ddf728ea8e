#include "views/game/stage.h"

#include <string.h>

#include "base/buffer.h"
#include "base/text.h"
#include "system/io.h"
#include "views/game/pen.h"

struct glyphs {
    const char *pole, *base, *foot, *pointer, *bundle;
};

static const struct glyphs ascii_glyphs = {"|", "-", "+", "v", ":"};
static const struct glyphs unicode_glyphs = {"┃", "━", "┻", "▼", "▒"};

struct painter {
    const struct stage *stage;
    const struct screen *screen;
    const struct glyphs *glyphs;
    struct layout layout;
};

/* A pen for `width` columns around a spot. */
static struct pen pen_around(const struct painter *painter, struct spot spot, int width)
{
    int left = spot.column - width / 2;
    return (struct pen){painter->screen, spot.row, left, left + width};
}

static void draw_bar(const struct painter *painter, struct spot spot, int reach, int ink,
                     const char *fill, const char *text)
{
    struct pen pen = pen_around(painter, spot, 2 * reach + 1);
    pen_repeat(&pen, ink, fill, reach - (int)strlen(text) / 2);
    pen_write(&pen, ink, text);
    pen_repeat(&pen, ink, fill, pen.end - pen.column);
}

static void draw_disk(const struct painter *painter, struct spot spot, int disk)
{
    char number[8];
    draw_bar(painter, spot, layout_reach(&painter->layout, disk),
             ink_of_disk(disk, painter->layout.disks), painter->screen->colour ? " " : "=",
             text_format(number, sizeof number, "%d", disk));
}

/* The top disks are the ones in play, so a stack that is too tall has its lowest in a bundle. */
static void draw_stack(const struct painter *painter, int peg, uint64_t disks)
{
    const struct layout *layout = &painter->layout;
    struct spot spot = layout_top(layout, peg, __builtin_popcountll(disks));
    for (; disks && spot.row < layout->base - 1; spot.row++, disks &= disks - 1)
        draw_disk(painter, spot, __builtin_ctzll(disks) + 1);
    char count[8];
    if (__builtin_popcountll(disks) > 1)
        draw_bar(painter, spot, layout->reach, TONE_PLAIN, painter->glyphs->bundle,
                 text_format(count, sizeof count, "+%d", __builtin_popcountll(disks)));
    else if (disks)
        draw_disk(painter, spot, __builtin_ctzll(disks) + 1);
}

static void draw_centred(const struct painter *painter, int row, int peg, int ink, const char *text)
{
    int width = terminal_width_of(text), most = painter->layout.share - 1;
    width = width < most ? width : most;
    struct spot spot = {row, layout_column(&painter->layout, peg)};
    struct pen pen = pen_around(painter, spot, width);
    pen_write_field(&pen, ink, text, width);
}

static void draw_goal(const struct painter *painter, int peg)
{
    const struct puzzle *puzzle = &painter->stage->puzzle;
    bool whole = puzzle->any_goal ? board_tower_peg(&puzzle->start) != peg
                                  : board_tower_peg(&puzzle->goal) == peg;
    struct buffer text = {0};
    buffer_append_string(&text, "goal");
    for (int disk = puzzle->disks; disk > 0 && !whole; disk--)
        if (puzzle->goal.pegs[peg] & board_disk_bit(disk))
            buffer_printf(&text, " %d", disk);
    if (whole || puzzle->goal.pegs[peg])
        draw_centred(painter, painter->layout.base + 2, peg, TONE_FAINT, buffer_string(&text));
    buffer_deinit(&text);
}

static void draw_peg(const struct painter *painter, int peg)
{
    const struct layout *layout = &painter->layout;
    const struct hand *hand = &painter->stage->hand;
    struct pen base = {painter->screen, layout->base, layout->left + peg * layout->share,
                       layout->left + (peg + 1) * layout->share};
    pen_repeat(&base, TONE_FAINT, painter->glyphs->base, layout->share);
    for (int row = layout->lane + 1; row <= layout->base; row++)
        draw_centred(painter, row, peg, TONE_FAINT,
                     row < layout->base ? painter->glyphs->pole : painter->glyphs->foot);
    char name[LABEL_SIZE + 2];
    draw_centred(painter, layout->base + 1, peg,
                 hand->holding && hand->from == peg ? INK_CHOSEN : TONE_STRONG,
                 text_format(name, sizeof name, " %s ", labels_name(&painter->stage->labels, peg)));
    draw_goal(painter, peg);
}

/* Takes a peg's top disk off the board, and returns it; 0 if there is none. */
static int lift(struct board *board, int peg)
{
    int disk = board_top(board, peg);
    board->pegs[peg] &= board->pegs[peg] - 1;
    return disk;
}

static bool draw_board(const struct painter *painter)
{
    const struct stage *stage = painter->stage;
    const struct layout *layout = &painter->layout;
    struct board resting = stage->board;
    uint64_t now = io_now_ms();
    int held = stage->hand.holding ? lift(&resting, stage->hand.from) : 0;
    bool flies =
        flight_is_on(&stage->flight, now) && !(held && stage->hand.from == stage->flight.to);
    int flying = flies ? lift(&resting, stage->flight.to) : 0;

    for (int peg = 0; peg < layout->pegs; peg++) {
        draw_peg(painter, peg);
        draw_stack(painter, peg, resting.pegs[peg]);
    }
    if (held)
        draw_disk(painter, (struct spot){layout->lane, layout_column(layout, stage->hand.over)},
                  held);
    else if (stage->hand.pointing)
        draw_centred(painter, layout->lane, stage->hand.over, TONE_STRONG,
                     painter->glyphs->pointer);
    if (flying)
        draw_disk(painter, flight_spot(&stage->flight, layout, &stage->board, now), flying);
    return flying > 0;
}

bool stage_draw(const struct stage *stage, const struct screen *screen, struct area area)
{
    struct painter painter = {.stage = stage,
                              .screen = screen,
                              .glyphs = screen->unicode ? &unicode_glyphs : &ascii_glyphs};
    if (layout_init(&painter.layout, &stage->puzzle, area))
        return draw_board(&painter);
    pen_wrap((struct pen){screen, area.top, 1, area.columns}, TONE_FAIR,
             "The window is too small for the board.", area.rows);
    return false;
}
