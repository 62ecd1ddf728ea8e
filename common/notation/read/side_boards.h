#pragma once

#include "notation/boards/differences.h"
#include "notation/read/move_sink.h"

/* Holds the boards that a text shows beside its moves against the position that the moves give. */
struct side_boards {
    struct differences differences;
    struct move_sink *sink;
    bool any_order;      /* nothing says which peg is which */
    uint64_t wrong_line; /* of the first board that disagrees, or 0 */
    struct board early;  /* a board that may show the next move */
    uint64_t early_line;
    uint64_t late_count; /* of boards that are one move behind */
    uint64_t late_line;
};

/* The layout and the sink are borrowed. */
void side_boards_init(struct side_boards *boards, const struct layout *layout,
                      struct move_sink *sink, bool any_order);

/* Reads text that is no move. Returns whether it is part of a board. */
bool side_boards_read(struct side_boards *boards, struct span text);

/* Call these on either side of adding a move to the sink. */
void side_boards_before_move(struct side_boards *boards);
void side_boards_after_move(struct side_boards *boards);

/* Must the next move go through those two? */
static inline bool side_boards_are_waiting(const struct side_boards *boards)
{
    const struct partial_board *partial = &boards->differences.partial;
    return boards->early_line || partial->stacks || partial->disks;
}

/* Call it before the sink is finished. It leaves the result in `wrong_line`. */
void side_boards_finish(struct side_boards *boards);
