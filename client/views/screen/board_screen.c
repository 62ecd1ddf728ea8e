#include "views/screen/board_screen.h"

#include <stdlib.h>
#include <string.h>

#include "base/buffer.h"
#include "base/text.h"
#include "system/io.h"
#include "text/unicode.h"
#include "views/screen/screen_text.h"

struct spot {
    int row, column;
};

/* Where the parts of a board go on the screen. */
struct layout {
    int disks, pegs;
    int left;   /* the first peg's share starts here */
    int share;  /* the columns that each peg has */
    int reach;  /* of the largest disk, on each side of its peg */
    int lane;   /* the row along which disks travel */
    int levels; /* the rows of a peg */
    int base;   /* the row under them; the pegs' names and the goal come next */
};

enum {
    LEAST_LEVELS = 2,
    LEAST_REACH = 1,  /* room for two digits */
    LARGEST_STEP = 3, /* between the reach of one disk and that of the next */
    OTHER_ROWS = 4,   /* the lane, the base, the names and the goal */
    LARGEST_GAP = 5,
};

static int least(int a, int b)
{
    return a < b ? a : b;
}

/* False if the area is too small for any picture. */
static bool layout_init(struct layout *layout, const struct puzzle *puzzle, struct area area)
{
    int room = area.columns / puzzle->pegs, widest = (room - 2) / 2;
    int step = least(widest / puzzle->disks, LARGEST_STEP);
    *layout = (struct layout){
        .disks = puzzle->disks,
        .pegs = puzzle->pegs,
        .reach = step ? least(step * puzzle->disks + 1, widest) : widest,
        .levels = least(puzzle->disks + 1, area.rows - OTHER_ROWS),
    };
    layout->share = least(room, 2 * layout->reach + 1 + LARGEST_GAP);
    layout->left = (area.columns - layout->share * puzzle->pegs) / 2;
    layout->lane = area.top + (area.rows - OTHER_ROWS - layout->levels + 1) / 2;
    layout->base = layout->lane + layout->levels + 1;
    return layout->levels >= LEAST_LEVELS && layout->reach >= LEAST_REACH;
}

static int layout_column(const struct layout *layout, int peg)
{
    return layout->left + peg * layout->share + layout->share / 2;
}

/* With more disks than widths, neighbours share one, and their numbers tell them apart. */
static int layout_reach(const struct layout *layout, int disk)
{
    int step = layout->reach / layout->disks, smaller = layout->disks - disk;
    if (step)
        return layout->reach - smaller * least(step, LARGEST_STEP);
    int reach = LEAST_REACH + (disk - 1) * layout->reach / layout->disks;
    return reach == LEAST_REACH && disk >= 10 ? least(reach + 1, layout->reach) : reach;
}

/* The place of the top disk of a stack of that height. */
static struct spot layout_top(const struct layout *layout, int peg, int height)
{
    return (struct spot){layout->base - least(height, layout->levels), layout_column(layout, peg)};
}

enum { ROW_LENGTH = 2 }; /* a cell is about twice as tall as it is wide */

struct animation board_screen_animate(struct move move, int duration_ms)
{
    uint64_t now = io_now_ms();
    return (struct animation){
        .from = move.from, .to = move.to, .start_ms = now, .end_ms = now + (uint64_t)duration_ms};
}

static bool animation_is_running(const struct animation *animation, uint64_t now_ms)
{
    return now_ms < animation->end_ms;
}

/* From 0 to 1, slowly at both ends. */
static double progress(const struct animation *animation, uint64_t now_ms)
{
    double time =
        (double)(now_ms - animation->start_ms) / (double)(animation->end_ms - animation->start_ms);
    return time * time * (3 - 2 * time);
}

/* Where the disk is while the animation runs. `board` is the one after the move. */
static struct spot animation_spot(const struct animation *animation, const struct layout *layout,
                                  const struct board *board, uint64_t now_ms)
{
    struct spot from =
                    layout_top(layout, animation->from, board_height(board, animation->from) + 1),
                to = layout_top(layout, animation->to, board_height(board, animation->to));
    int up = animation->lifted ? 0 : ROW_LENGTH * (from.row - layout->lane),
        across = abs(to.column - from.column), down = ROW_LENGTH * (to.row - layout->lane);
    int gone = (int)(progress(animation, now_ms) * (up + across + down + 1));
    if (gone < up)
        return (struct spot){from.row - gone / ROW_LENGTH, from.column};
    gone -= up;
    if (gone < across)
        return (struct spot){layout->lane, from.column + (to.column > from.column ? gone : -gone)};
    return (struct spot){layout->lane + (gone - across) / ROW_LENGTH, to.column};
}

struct glyphs {
    const char *pole, *base, *foot, *pointer, *pile;
};

static const struct glyphs ascii_glyphs = {"|", "-", "+", "v", ":"};
static const struct glyphs unicode_glyphs = {"┃", "━", "┻", "▼", "▒"};

struct canvas {
    const struct board_screen *view;
    const struct screen *screen;
    const struct glyphs *glyphs;
    struct layout layout;
};

/* A cursor for `width` columns around a spot. */
static struct screen_text cursor_around(const struct canvas *canvas, struct spot spot, int width)
{
    int left = spot.column - width / 2;
    return (struct screen_text){canvas->screen, spot.row, left, left + width};
}

static void draw_bar(const struct canvas *canvas, struct spot spot, int reach, int look,
                     const char *fill, const char *text)
{
    struct screen_text cursor = cursor_around(canvas, spot, 2 * reach + 1);
    screen_text_repeat(&cursor, look, fill, reach - (int)strlen(text) / 2);
    screen_text_write(&cursor, look, text);
    screen_text_repeat(&cursor, look, fill, cursor.end - cursor.column);
}

static void draw_disk(const struct canvas *canvas, struct spot spot, int disk)
{
    char number[8];
    draw_bar(canvas, spot, layout_reach(&canvas->layout, disk),
             colours_of_disk(disk, canvas->layout.disks), canvas->screen->colour ? " " : "=",
             text_format(number, sizeof number, "%d", disk));
}

/* The top disks are the ones in play, so a stack that is too tall has its lowest drawn as one. */
static void draw_stack(const struct canvas *canvas, int peg, uint64_t disks)
{
    const struct layout *layout = &canvas->layout;
    struct spot spot = layout_top(layout, peg, __builtin_popcountll(disks));
    for (; disks && spot.row < layout->base - 1; spot.row++, disks &= disks - 1)
        draw_disk(canvas, spot, __builtin_ctzll(disks) + 1);
    char count[8];
    if (__builtin_popcountll(disks) > 1)
        draw_bar(canvas, spot, layout->reach, TONE_PLAIN, canvas->glyphs->pile,
                 text_format(count, sizeof count, "+%d", __builtin_popcountll(disks)));
    else if (disks)
        draw_disk(canvas, spot, __builtin_ctzll(disks) + 1);
}

static void draw_centred(const struct canvas *canvas, int row, int peg, int look, const char *text)
{
    int width = unicode_width(text), most = canvas->layout.share - 1;
    width = width < most ? width : most;
    struct spot spot = {row, layout_column(&canvas->layout, peg)};
    struct screen_text cursor = cursor_around(canvas, spot, width);
    screen_text_write_field(&cursor, look, text, width);
}

static void draw_goal(const struct canvas *canvas, int peg)
{
    const struct puzzle *puzzle = &canvas->view->puzzle;
    bool whole = puzzle->any_goal ? board_tower_peg(&puzzle->start) != peg
                                  : board_tower_peg(&puzzle->goal) == peg;
    struct buffer text = {0};
    buffer_append_string(&text, "goal");
    for (int disk = puzzle->disks; disk > 0 && !whole; disk--)
        if (puzzle->goal.pegs[peg] & board_disk_bit(disk))
            buffer_printf(&text, " %d", disk);
    if (whole || puzzle->goal.pegs[peg])
        draw_centred(canvas, canvas->layout.base + 2, peg, TONE_FAINT, buffer_string(&text));
    buffer_deinit(&text);
}

static void draw_peg(const struct canvas *canvas, int peg)
{
    const struct layout *layout = &canvas->layout;
    const struct move_input *input = &canvas->view->input;
    struct screen_text base = {canvas->screen, layout->base, layout->left + peg * layout->share,
                               layout->left + (peg + 1) * layout->share};
    screen_text_repeat(&base, TONE_FAINT, canvas->glyphs->base, layout->share);
    for (int row = layout->lane + 1; row <= layout->base; row++)
        draw_centred(canvas, row, peg, TONE_FAINT,
                     row < layout->base ? canvas->glyphs->pole : canvas->glyphs->foot);
    char name[LABEL_SIZE + 2];
    draw_centred(canvas, layout->base + 1, peg,
                 input->holding && input->from == peg ? COLOURS_SELECTED : TONE_STRONG,
                 text_format(name, sizeof name, " %s ", labels_name(&canvas->view->labels, peg)));
    draw_goal(canvas, peg);
}

/* Takes a peg's top disk off the board, and returns it; 0 if there is none. */
static int lift(struct board *board, int peg)
{
    int disk = board_top(board, peg);
    board->pegs[peg] &= board->pegs[peg] - 1;
    return disk;
}

static bool draw_board(const struct canvas *canvas)
{
    const struct board_screen *view = canvas->view;
    const struct layout *layout = &canvas->layout;
    struct board resting = view->board;
    uint64_t now = io_now_ms();
    int held = view->input.holding ? lift(&resting, view->input.from) : 0;
    bool animated = animation_is_running(&view->animation, now) &&
                    !(held && view->input.from == view->animation.to);
    int moving = animated ? lift(&resting, view->animation.to) : 0;

    for (int peg = 0; peg < layout->pegs; peg++) {
        draw_peg(canvas, peg);
        draw_stack(canvas, peg, resting.pegs[peg]);
    }
    if (held)
        draw_disk(canvas, (struct spot){layout->lane, layout_column(layout, view->input.over)},
                  held);
    else if (view->input.pointing)
        draw_centred(canvas, layout->lane, view->input.over, TONE_STRONG, canvas->glyphs->pointer);
    if (moving)
        draw_disk(canvas, animation_spot(&view->animation, layout, &view->board, now), moving);
    return moving > 0;
}

bool board_screen_draw(const struct board_screen *view, const struct screen *screen,
                       struct area area)
{
    struct canvas canvas = {.view = view,
                            .screen = screen,
                            .glyphs = screen->unicode ? &unicode_glyphs : &ascii_glyphs};
    if (layout_init(&canvas.layout, &view->puzzle, area))
        return draw_board(&canvas);
    screen_text_wrap((struct screen_text){screen, area.top, 1, area.columns}, TONE_FAIR,
                     "The window is too small for the board.", area.rows);
    return false;
}
