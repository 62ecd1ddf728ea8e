#include "views/screen/colours.h"

#include <curses.h>

enum { HUES = 12, PLAIN_HUES = 6, TERMINAL_DEFAULT = -1 };

/* A look's number is also that of its colour pair. */
static const struct {
    attr_t attributes;
    short colour;
} looks[COLOURS_FIRST_DISK] = {
    [TONE_STRONG] = {A_BOLD, 0},         [TONE_FAINT] = {A_DIM, 0},
    [TONE_GOOD] = {A_BOLD, COLOR_GREEN}, [TONE_FAIR] = {A_BOLD, COLOR_YELLOW},
    [TONE_BAD] = {A_BOLD, COLOR_RED},    [COLOURS_SELECTED] = {A_BOLD | A_REVERSE, 0},
};

static void init_disk_colours(void)
{
    static const short rich[HUES] = {203, 209, 215, 221, 149, 78, 43, 45, 75, 105, 171, 205};
    static const short plain[PLAIN_HUES] = {COLOR_RED,  COLOR_YELLOW, COLOR_GREEN,
                                            COLOR_CYAN, COLOR_BLUE,   COLOR_MAGENTA};
    for (int i = 0; i < HUES; i++) {
        short fill = COLORS == 256 ? rich[i] : plain[i % PLAIN_HUES];
        init_pair((short)(COLOURS_FIRST_DISK + i), fill == COLOR_BLUE ? COLOR_WHITE : COLOR_BLACK,
                  fill);
    }
}

bool colours_init(void)
{
    if (!has_colors() || start_color() != OK || COLORS < 8 ||
        COLOR_PAIRS < COLOURS_FIRST_DISK + HUES)
        return false;
    short background = use_default_colors() == OK ? TERMINAL_DEFAULT : COLOR_BLACK;
    for (int look = 0; look < COLOURS_FIRST_DISK; look++)
        if (looks[look].colour)
            init_pair((short)look, looks[look].colour, background);
    init_disk_colours();
    return true;
}

int colours_of_disk(int disk, int disks)
{
    int stride = COLORS == 256 && disks < HUES ? HUES / disks : 1;
    return COLOURS_FIRST_DISK + (disk - 1) * stride % HUES;
}

void colours_use(int look, bool colour)
{
    bool disk = look >= COLOURS_FIRST_DISK;
    attr_set(disk ? A_NORMAL : looks[look].attributes,
             (short)(colour && (disk || looks[look].colour) ? look : 0), NULL);
}
