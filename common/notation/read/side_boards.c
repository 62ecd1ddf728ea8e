/* Programs print a board before or after its move, so it may be one move early or late. */
#include "notation/read/side_boards.h"

#include "notation/boards/detect.h"

static bool has_stack(const struct board *board, uint64_t stack)
{
    for (int peg = 0; peg < MAX_PEGS; peg++)
        if (board->pegs[peg] == stack)
            return true;
    return false;
}

static bool agrees(const struct side_boards *boards, const struct board *shown,
                   const struct board *position)
{
    struct board small = board_smallest(position, boards->differences.disks);
    for (int peg = 0; peg < MAX_PEGS && boards->any_order; peg++)
        if (!has_stack(&small, shown->pegs[peg]))
            return false;
    return boards->any_order || board_equal(shown, &small);
}

static void note_wrong(struct side_boards *boards, uint64_t line)
{
    if (!boards->wrong_line)
        boards->wrong_line = line;
}

static bool is_late(const struct side_boards *boards, const struct board *shown,
                    struct board position)
{
    if (!move_sink_total(boards->sink))
        return false;
    struct move last = move_sink_last(boards->sink);
    board_shift(&position, last.to, last.from);
    return agrees(boards, shown, &position);
}

/* The goal may be shown before the first move. */
static bool is_preview(const struct side_boards *boards, const struct board *shown)
{
    return !move_sink_total(boards->sink) && board_tower_peg(shown) >= 0 &&
           boards->differences.count > 1;
}

static void take_board(void *context, const struct board *shown, uint64_t line)
{
    struct side_boards *boards = context;
    const struct board *position = move_sink_position(boards->sink);
    if (!position)
        return;
    if (!shown) {
        note_wrong(boards, line);
    } else if (agrees(boards, shown, position)) {
        return;
    } else if (is_late(boards, shown, *position)) {
        boards->late_line = boards->late_count++ ? 0 : line;
    } else if (!is_preview(boards, shown)) {
        note_wrong(boards, boards->early_line);
        boards->early = *shown;
        boards->early_line = line;
    }
}

void side_boards_init(struct side_boards *boards, const struct layout *layout,
                      struct move_sink *sink, bool any_order)
{
    *boards = (struct side_boards){.sink = sink, .any_order = any_order};
    differences_init(&boards->differences, layout, &sink->referee.board,
                     (struct differences_sink){.context = boards, .board = take_board});
}

bool side_boards_read(struct side_boards *boards, struct span text)
{
    return text.at < text.end && !detect_has_direction(boards->differences.layout, text) &&
           differences_read(&boards->differences, text);
}

void side_boards_before_move(struct side_boards *boards)
{
    differences_finish(&boards->differences);
}

void side_boards_after_move(struct side_boards *boards)
{
    const struct board *position = boards->early_line ? move_sink_position(boards->sink) : NULL;
    if (position && !agrees(boards, &boards->early, position))
        note_wrong(boards, boards->early_line);
    boards->early_line = 0;
}

/* If only one board is late, the boards lack a move. */
void side_boards_finish(struct side_boards *boards)
{
    differences_finish(&boards->differences);
    note_wrong(boards, boards->early_line);
    note_wrong(boards, move_sink_total(boards->sink) > 1 ? boards->late_line : 0);
}
