/* Under "disks=any", a number means the disk that it first moved, from then on. */
#pragma once

#include "base/buffer.h"
#include "notation/read/move_sink.h"

/* All zeros knows no number. */
struct disk_numbers {
    bool is_known[MAX_DISKS + 1]; /* by disk */
    uint32_t numbers[MAX_DISKS + 1];
};

/*
 * The disk that a number means in the sink's next move, which leaves the peg `from`. It is
 * MOVE_NO_SUCH_DISK if the numbers would then not be one for each disk, in the order of size.
 */
uint8_t disk_numbers_find(struct disk_numbers *disks, uint32_t number, int from,
                          struct move_sink *sink);

/* Are they 1, 2, 3 or 0, 1, 2 after all? */
bool disk_numbers_are_usual(const struct disk_numbers *disks);

/* Appends the first few, from the smallest disk on: "10, 20, 30". */
void disk_numbers_format(const struct disk_numbers *disks, struct buffer *out);
