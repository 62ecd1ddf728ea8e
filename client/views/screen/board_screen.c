#include "views/screen/board_screen.h"

#include <string.h>

#include "base/buffer.h"
#include "base/text.h"
#include "system/io.h"
#include "text/unicode.h"
#include "views/screen/screen_text.h"

struct glyphs {
    const char *pole, *base, *foot, *pointer, *upload;
};

static const struct glyphs ascii_glyphs = {"|", "-", "+", "v", ":"};
static const struct glyphs unicode_glyphs = {"┃", "━", "┻", "▼", "▒"};

struct painter {
    const struct board_screen *view;
    const struct screen *screen;
    const struct glyphs *glyphs;
    struct board_layout layout;
};

/* A pen for `width` columns around a spot. */
static struct screen_text cursor_around(const struct painter *painter, struct spot spot, int width)
{
    int left = spot.column - width / 2;
    return (struct screen_text){painter->screen, spot.row, left, left + width};
}

static void draw_bar(const struct painter *painter, struct spot spot, int reach, int look,
                     const char *fill, const char *text)
{
    struct screen_text cursor = cursor_around(painter, spot, 2 * reach + 1);
    screen_text_repeat(&cursor, look, fill, reach - (int)strlen(text) / 2);
    screen_text_write(&cursor, look, text);
    screen_text_repeat(&cursor, look, fill, cursor.end - cursor.column);
}

static void draw_disk(const struct painter *painter, struct spot spot, int disk)
{
    char number[8];
    draw_bar(painter, spot, board_layout_reach(&painter->layout, disk),
             colours_of_disk(disk, painter->layout.disks), painter->screen->colour ? " " : "=",
             text_format(number, sizeof number, "%d", disk));
}

/* The top disks are the ones in play, so a stack that is too tall has its lowest in a bundle. */
static void draw_stack(const struct painter *painter, int peg, uint64_t disks)
{
    const struct board_layout *layout = &painter->layout;
    struct spot spot = board_layout_top(layout, peg, __builtin_popcountll(disks));
    for (; disks && spot.row < layout->base - 1; spot.row++, disks &= disks - 1)
        draw_disk(painter, spot, __builtin_ctzll(disks) + 1);
    char count[8];
    if (__builtin_popcountll(disks) > 1)
        draw_bar(painter, spot, layout->reach, TONE_PLAIN, painter->glyphs->upload,
                 text_format(count, sizeof count, "+%d", __builtin_popcountll(disks)));
    else if (disks)
        draw_disk(painter, spot, __builtin_ctzll(disks) + 1);
}

static void draw_centred(const struct painter *painter, int row, int peg, int look,
                         const char *text)
{
    int width = unicode_width(text), most = painter->layout.share - 1;
    width = width < most ? width : most;
    struct spot spot = {row, board_layout_column(&painter->layout, peg)};
    struct screen_text cursor = cursor_around(painter, spot, width);
    screen_text_write_field(&cursor, look, text, width);
}

static void draw_goal(const struct painter *painter, int peg)
{
    const struct puzzle *puzzle = &painter->view->puzzle;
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
    const struct board_layout *layout = &painter->layout;
    const struct move_input *input = &painter->view->input;
    struct screen_text base = {painter->screen, layout->base, layout->left + peg * layout->share,
                               layout->left + (peg + 1) * layout->share};
    screen_text_repeat(&base, TONE_FAINT, painter->glyphs->base, layout->share);
    for (int row = layout->lane + 1; row <= layout->base; row++)
        draw_centred(painter, row, peg, TONE_FAINT,
                     row < layout->base ? painter->glyphs->pole : painter->glyphs->foot);
    char name[LABEL_SIZE + 2];
    draw_centred(painter, layout->base + 1, peg,
                 input->holding && input->from == peg ? COLOURS_SELECTED : TONE_STRONG,
                 text_format(name, sizeof name, " %s ", labels_name(&painter->view->labels, peg)));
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
    const struct board_screen *view = painter->view;
    const struct board_layout *layout = &painter->layout;
    struct board resting = view->board;
    uint64_t now = io_now_ms();
    int held = view->input.holding ? lift(&resting, view->input.from) : 0;
    bool flies = animation_is_running(&view->animation, now) &&
                 !(held && view->input.from == view->animation.to);
    int flying = flies ? lift(&resting, view->animation.to) : 0;

    for (int peg = 0; peg < layout->pegs; peg++) {
        draw_peg(painter, peg);
        draw_stack(painter, peg, resting.pegs[peg]);
    }
    if (held)
        draw_disk(painter,
                  (struct spot){layout->lane, board_layout_column(layout, view->input.over)}, held);
    else if (view->input.pointing)
        draw_centred(painter, layout->lane, view->input.over, TONE_STRONG,
                     painter->glyphs->pointer);
    if (flying)
        draw_disk(painter, animation_spot(&view->animation, layout, &view->board, now), flying);
    return flying > 0;
}

bool board_screen_draw(const struct board_screen *view, const struct screen *screen,
                       struct area area)
{
    struct painter painter = {.view = view,
                              .screen = screen,
                              .glyphs = screen->unicode ? &unicode_glyphs : &ascii_glyphs};
    if (board_layout_init(&painter.layout, &view->puzzle, area))
        return draw_board(&painter);
    screen_text_wrap((struct screen_text){screen, area.top, 1, area.columns}, TONE_FAIR,
                     "The window is too small for the board.", area.rows);
    return false;
}
