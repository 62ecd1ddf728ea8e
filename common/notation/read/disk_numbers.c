#include "notation/read/disk_numbers.h"

#include <inttypes.h>

static bool are_in_order(const struct disk_numbers *disks)
{
    bool rise = false, fall = false;
    for (int disk = 1, last = 0; disk <= MAX_DISKS; disk++) {
        if (!disks->is_known[disk])
            continue;
        rise |= last && disks->numbers[disk] > disks->numbers[last];
        fall |= last && disks->numbers[disk] < disks->numbers[last];
        last = disk;
    }
    return !(rise && fall);
}

uint8_t disk_numbers_find(struct disk_numbers *disks, uint32_t number, int from,
                          struct move_sink *sink)
{
    for (int disk = 1; disk <= MAX_DISKS; disk++)
        if (disks->is_known[disk] && disks->numbers[disk] == number)
            return (uint8_t)disk;
    const struct board *board = move_sink_position(sink);
    if (!board || from >= MAX_PEGS || !board->pegs[from])
        return 0; /* the move is illegal, or comes after one that is */
    int top = board_top(board, from);
    if (disks->is_known[top])
        return MOVE_NO_SUCH_DISK;
    disks->numbers[top] = number;
    disks->is_known[top] = true;
    disks->is_known[top] = are_in_order(disks);
    return disks->is_known[top] ? (uint8_t)top : MOVE_NO_SUCH_DISK;
}

bool disk_numbers_are_usual(const struct disk_numbers *disks)
{
    bool from_one = true, from_zero = true;
    for (uint32_t disk = 1; disk <= MAX_DISKS; disk++) {
        from_one &= !disks->is_known[disk] || disks->numbers[disk] == disk;
        from_zero &= !disks->is_known[disk] || disks->numbers[disk] == disk - 1;
    }
    return from_one || from_zero;
}

void disk_numbers_format(const struct disk_numbers *disks, struct buffer *out)
{
    enum { MOST_SHOWN = 6 };
    for (int disk = 1, shown = 0; disk <= MAX_DISKS && shown <= MOST_SHOWN; disk++) {
        if (!disks->is_known[disk])
            continue;
        if (shown == MOST_SHOWN)
            buffer_append_string(out, " and so on");
        else
            buffer_printf(out, "%s%" PRIu32, shown ? ", " : "", disks->numbers[disk]);
        shown++;
    }
}
