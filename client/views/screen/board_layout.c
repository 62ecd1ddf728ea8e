#include "views/screen/board_layout.h"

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

bool board_layout_init(struct board_layout *layout, const struct puzzle *puzzle, struct area area)
{
    int room = area.columns / puzzle->pegs, widest = (room - 2) / 2;
    int step = least(widest / puzzle->disks, LARGEST_STEP);
    *layout = (struct board_layout){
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

int board_layout_column(const struct board_layout *layout, int peg)
{
    return layout->left + peg * layout->share + layout->share / 2;
}

/* Where there are more disks than widths, neighbours share one and their numbers tell them apart.
 */
int board_layout_reach(const struct board_layout *layout, int disk)
{
    int step = layout->reach / layout->disks, smaller = layout->disks - disk;
    if (step)
        return layout->reach - smaller * least(step, LARGEST_STEP);
    int reach = LEAST_REACH + (disk - 1) * layout->reach / layout->disks;
    return reach == LEAST_REACH && disk >= 10 ? least(reach + 1, layout->reach) : reach;
}

struct spot board_layout_top(const struct board_layout *layout, int peg, int height)
{
    return (struct spot){layout->base - least(height, layout->levels),
                         board_layout_column(layout, peg)};
}
