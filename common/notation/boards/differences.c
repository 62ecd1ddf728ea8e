#include "notation/boards/differences.h"

#include "notation/boards/drawing.h"

void differences_init(struct differences *differences, const struct layout *layout,
                      const struct board *start, struct differences_sink sink)
{
    *differences = (struct differences){.layout = layout,
                                        .sink = sink,
                                        .last = *start,
                                        .heading_due = true,
                                        .start_peg = board_tower_peg(start)};
}

static uint64_t disk_bit(const struct differences *differences, uint32_t number)
{
    uint32_t index = number - differences->layout->first_disk;
    return index < MAX_DISKS ? UINT64_C(1) << index : 0;
}

static void place(struct differences *differences, int peg, uint32_t number)
{
    struct partial_board *partial = &differences->partial;
    if (number < differences->layout->first_disk || number == LAYOUT_EMPTY_CELL)
        return;
    uint64_t bit = disk_bit(differences, number);
    partial->flawed |= !bit || partial->disks & bit;
    partial->disks |= bit;
    partial->board.pegs[peg] |= bit;
    int disk = bit ? __builtin_ctzll(bit) + 1 : 0;
    if (partial->last_disk[peg])
        *(disk > partial->last_disk[peg] ? &differences->rising : &differences->falling) = true;
    partial->last_disk[peg] = disk;
}

static void report_flaw(const struct differences *differences)
{
    if (differences->sink.flaw)
        differences->sink.flaw(differences->sink.context, differences->partial.line);
}

static void report_board(const struct differences *differences, const struct board *board)
{
    if (differences->sink.board)
        differences->sink.board(differences->sink.context, board, differences->partial.line);
}

static void report_move(struct differences *differences, struct move move, uint64_t line)
{
    differences->reset_line = 0;
    if (differences->sink.move)
        differences->sink.move(differences->sink.context, move, line);
}

static void report_difference(struct differences *differences, const struct board *next,
                              uint64_t line)
{
    struct move move = {0};
    for (int disk = 1; disk <= differences->disks; disk++) {
        int from = board_peg_of(&differences->last, disk), to = board_peg_of(next, disk);
        if (from != to && move.disk)
            move.several = true;
        else if (from != to)
            move = (struct move){(uint8_t)from, (uint8_t)to, (uint8_t)disk, false};
    }
    bool is_reset = move.several && board_tower_peg(&differences->last) >= 0 &&
                    board_tower_peg(next) >= 0 && board_tower_peg(next) == differences->start_peg;
    differences->last = *next;
    if (is_reset) {
        differences->reset = move;
        differences->reset_line = line;
    } else if (move.disk) {
        report_move(differences, move, line);
    }
}

/* The text has a size of its own, which the first board shows. */
static void take_size(struct differences *differences)
{
    int tower = board_tower_peg(&differences->last);
    differences->disks = __builtin_popcountll(differences->partial.disks);
    if (tower >= 0)
        differences->last = board_tower(differences->disks, tower);
}

static void close_partial(struct differences *differences)
{
    const struct partial_board *partial = &differences->partial;
    int disks = differences->count ? differences->disks : __builtin_popcountll(partial->disks);
    bool sound = partial->disks && !partial->flawed && partial->disks == board_disk_mask(disks);
    if (sound) {
        if (differences->count++ == 0)
            take_size(differences);
        report_difference(differences, &partial->board, partial->line);
        report_board(differences, &partial->board);
        differences->heading_due = true;
    } else if (!differences->count) {
        differences->rising = differences->falling = false;
    } else if (partial->disks && !layout_is_grid(differences->layout)) {
        report_board(differences, NULL);
    }
    if (differences->count && (partial->disks || partial->flawed) &&
        (!sound || (differences->rising && differences->falling)))
        report_flaw(differences);
    differences->partial = (struct partial_board){0};
}

/* A stack by itself is a caption, and so are several on one line. More are a broken board. */
static void abandon_partial(struct differences *differences)
{
    if (differences->count && differences->partial.last_line > differences->partial.line)
        report_flaw(differences);
    if (!differences->count)
        differences->rising = differences->falling = false;
    differences->partial = (struct partial_board){0};
}

static void add_disks(struct differences *differences, const struct stack *stack, uint64_t line)
{
    differences->partial.last_line = line;
    for (int i = 0; i < stack->count; i++)
        place(differences, differences->partial.peg, stack->numbers[i]);
}

static void close_if_full(struct differences *differences)
{
    if (differences->partial.stacks == differences->layout->pegs)
        close_partial(differences);
}

static void add_stack(struct differences *differences, const struct stack *stack, uint64_t line)
{
    struct partial_board *partial = &differences->partial;
    if (stack->head != LAYOUT_ANY_PEG && partial->heads >> stack->head & 1)
        abandon_partial(differences);
    int peg = stack->peg == LAYOUT_ANY_PEG ? __builtin_ctz(~partial->pegs) : stack->peg;
    if (partial->pegs >> peg & 1)
        abandon_partial(differences);
    partial->heads |= stack->head == LAYOUT_ANY_PEG ? 0 : 1U << stack->head;
    partial->pegs |= 1U << peg;
    partial->line = partial->stacks++ ? partial->line : line;
    partial->peg = peg;
    add_disks(differences, stack, line);
}

static bool read_stacks(struct differences *differences, struct span line)
{
    uint64_t number = line.at->line;
    bool any = false;
    for (struct stack stack;
         layout_next_stack(differences->layout, &line, differences->partial.stacks, &stack);
         any = true) {
        add_stack(differences, &stack, number);
        close_if_full(differences);
    }
    return any;
}

/* Only the line after the last stack shows that a board is complete. */
static bool read_tall_stack(struct differences *differences, struct span line)
{
    struct stack stack;
    uint64_t number = line.at->line;
    if (differences->partial.growing && layout_read_disks(line, &stack)) {
        add_disks(differences, &stack, number);
        return true;
    }
    close_if_full(differences);
    bool is_head =
        line.end[-1].fold == ':' &&
        layout_next_stack(differences->layout, &line, differences->partial.stacks, &stack) &&
        !stack.count && line.at == line.end;
    if (is_head)
        add_stack(differences, &stack, number);
    differences->partial.growing = is_head;
    return is_head;
}

/* "1 2 3" beside a grid names the pegs, unless one move could have put the disks so. */
static bool is_heading(const struct differences *differences, const uint32_t cells[MAX_PEGS])
{
    struct board shown = {0};
    int moved = 0, pegs = differences->layout->pegs;
    for (int peg = 0; peg < pegs; peg++) {
        if (cells[0] > 1 || cells[peg] != cells[0] + (uint32_t)peg)
            return false;
        shown.pegs[peg] = disk_bit(differences, cells[peg]);
        moved += !(differences->last.pegs[peg] & shown.pegs[peg]);
    }
    return differences->layout->style != LAYOUT_DRAWN && differences->heading_due &&
           !differences->partial.disks &&
           (differences->headed || (differences->count <= 1 && moved > 1));
}

static bool repeats_a_disk(const struct differences *differences, const uint32_t cells[MAX_PEGS])
{
    for (int peg = 0; peg < differences->layout->pegs; peg++)
        if (differences->partial.disks & disk_bit(differences, cells[peg]))
            return true;
    return false;
}

static struct span without_prompt(struct span line)
{
    for (const struct glyph *at = line.at; at < line.end; at++)
        if (at->kind >= GLYPH_LETTER || glyph_in(at, ":?"))
            line.at = at + 1;
    return line;
}

static bool read_row(struct differences *differences, struct span line)
{
    struct partial_board *partial = &differences->partial;
    uint32_t cells[MAX_PEGS];
    uint64_t number = line.at->line;
    bool by_column = differences->layout->style == LAYOUT_BLANK || differences->layout->bar_symbol;
    if (!differences->count && !partial->disks && !by_column)
        line = without_prompt(line);
    bool is_row = differences->layout->style == LAYOUT_DRAWN
                      ? drawing_read_row(differences->layout, line, cells)
                      : layout_read_row(differences->layout, line, cells);
    if (!is_row || repeats_a_disk(differences, cells))
        close_partial(differences);
    if (!is_row)
        return false;
    if (is_heading(differences, cells)) {
        differences->headed = true;
        differences->heading_due = false;
        return true;
    }
    if (!partial->disks)
        partial->line = number;
    for (int peg = 0; peg < differences->layout->pegs; peg++)
        place(differences, peg, cells[peg]);
    if (differences->count && partial->disks == board_disk_mask(differences->disks))
        close_partial(differences);
    return true;
}

bool differences_read(struct differences *differences, struct span line)
{
    if (differences->layout->tall)
        return read_tall_stack(differences, line);
    return layout_is_grid(differences->layout) ? read_row(differences, line)
                                               : read_stacks(differences, line);
}

void differences_finish(struct differences *differences)
{
    bool lone_total = differences->layout->style == LAYOUT_BLANK && differences->disks > 1 &&
                      __builtin_popcountll(differences->partial.disks) <= 1;
    close_if_full(differences);
    if (!layout_is_grid(differences->layout))
        abandon_partial(differences);
    else if (!lone_total)
        close_partial(differences);
    if (differences->reset_line)
        report_move(differences, differences->reset, differences->reset_line);
}
