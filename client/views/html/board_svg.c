#include "views/html/board_svg.h"

#include "views/html/markup.h"

enum {
    WIDTH = 720,
    TOP_MARGIN = 56,    /* above the pegs, for the arrow */
    BOTTOM_MARGIN = 54, /* below them, for their names */
    TALLEST = 300,      /* a tower of many disks is squeezed into this */
    HEADROOM = 24,      /* of a peg, above the whole tower */
    THINNEST_NUMBERED = 11,
};

struct scale {
    double pitch; /* from one peg to the next */
    double row;   /* a disk's thickness */
    double floor;
};

int board_svg_disk_of(const struct board *board, struct move move)
{
    if (move.several || move.disk == MOVE_NO_SUCH_DISK)
        return 0;
    if (move.disk)
        return move.disk;
    return move.from < MAX_PEGS ? board_top(board, move.from) : 0;
}

static struct scale scale_for(const struct puzzle *puzzle)
{
    double pitch = (double)WIDTH / puzzle->pegs, thickest = 12 + pitch / 12;
    double row = puzzle->disks * thickest > TALLEST ? (double)TALLEST / puzzle->disks : thickest;
    return (struct scale){
        .pitch = pitch, .row = row, .floor = TOP_MARGIN + HEADROOM + row * puzzle->disks};
}

static double middle_of(const struct scale *scale, int peg)
{
    return scale->pitch * (peg + 0.5);
}

static const char *role_of(const struct puzzle *puzzle, int peg)
{
    if (!puzzle->any_goal && board_tower_peg(&puzzle->goal) == peg)
        return "goal";
    return board_tower_peg(&puzzle->start) == peg ? "start" : "";
}

static void add_peg(struct buffer *out, const struct board_svg *svg, const struct scale *scale,
                    int peg)
{
    double x = middle_of(scale, peg);
    markup_add(out,
               "<path class='peg' d='M%g %dV%g'/><text class='name' x='%g' y='%g'>%s</text>"
               "<text class='role' x='%g' y='%g'>%s</text>",
               x, TOP_MARGIN + 6, scale->floor, x, scale->floor + 30, labels_name(svg->labels, peg),
               x, scale->floor + 48, role_of(svg->puzzle, peg));
}

static void add_disk(struct buffer *out, const struct board_svg *svg, const struct scale *scale,
                     int disk)
{
    int peg = board_peg_of(&svg->board, disk), disks = svg->puzzle->disks;
    int below = __builtin_popcountll(svg->board.pegs[peg] & ~board_disk_mask(disk));
    double share = (double)disk / disks, width = scale->pitch * (0.18 + 0.72 * share);
    bool moving = svg->next && board_svg_disk_of(&svg->board, *svg->next) == disk;
    markup_add(out,
               "<g class='disk%s' transform='translate(%g %g)'>"
               "<rect x='%g' width='%g' height='%g' rx='%g' fill='hsl(%d 62&#37; 72&#37;)'/>",
               moving ? " moving" : "", middle_of(scale, peg),
               scale->floor - scale->row * (below + 1), -width / 2, width, scale->row * 0.92,
               scale->row * 0.4, (int)(150 + 130 * share));
    if (scale->row >= THINNEST_NUMBERED)
        markup_add(out, "<text y='%g' font-size='%g'>%d</text>", scale->row * 0.68,
                   scale->row * 0.62, disk);
    markup_add(out, "</g>");
}

static void add_arrow(struct buffer *out, const struct board_svg *svg, const struct scale *scale)
{
    const struct move *move = svg->next;
    markup_add(out, "<path class='arrow' d='");
    if (move && move->from < svg->puzzle->pegs && move->to < svg->puzzle->pegs) {
        double apart = move->from == move->to ? 16 : 0;
        double from = middle_of(scale, move->from) - apart, to = middle_of(scale, move->to) + apart;
        markup_add(out, "M%g 50V40Q%g 14 %g 14T%g 40V50m-7 -8l7 8l7 -8", from, from,
                   (from + to) / 2, to);
    }
    markup_add(out, "'/>");
}

/* For those who cannot see it. */
static void describe(struct buffer *out, const struct board_svg *svg)
{
    for (int peg = 0; peg < svg->puzzle->pegs; peg++) {
        markup_add(out, "%s%s:", peg ? "; " : "", labels_name(svg->labels, peg));
        for (int disk = svg->puzzle->disks; disk > 0; disk--)
            if (svg->board.pegs[peg] & board_disk_bit(disk))
                markup_add(out, " %d", disk);
        markup_add(out, "%s", svg->board.pegs[peg] ? "" : " empty");
    }
}

void board_svg_add(struct buffer *out, const struct board_svg *svg)
{
    struct scale scale = scale_for(svg->puzzle);
    markup_add(out,
               "<svg class='board %s' viewBox='0 0 %d %g' data-pitch='%g' data-row='%g' "
               "data-floor='%g' role='img' aria-label='",
               svg->tone, WIDTH, scale.floor + BOTTOM_MARGIN, scale.pitch, scale.row, scale.floor);
    describe(out, svg);
    markup_add(out, "'>");
    for (int peg = 0; peg < svg->puzzle->pegs; peg++)
        add_peg(out, svg, &scale, peg);
    markup_add(out, "<rect class='base' y='%g' width='%d' height='8' rx='4'/>", scale.floor, WIDTH);
    for (int disk = 1; disk <= svg->puzzle->disks; disk++)
        add_disk(out, svg, &scale, disk);
    add_arrow(out, svg, &scale);
    markup_add(out, "</svg>\n");
}
