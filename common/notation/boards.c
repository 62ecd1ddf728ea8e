#include "notation/boards.h"

void boards_init(struct boards *boards, const struct layout *layout, const struct board *start,
                 struct boards_sink sink)
{
    *boards = (struct boards){.layout = layout, .sink = sink, .last = *start, .heading_due = true};
}

static uint64_t disk_bit(const struct boards *boards, uint32_t number)
{
    uint32_t index = number - boards->layout->first_disk;
    return index < MAX_DISKS ? UINT64_C(1) << index : 0;
}

static void place(struct boards *boards, int peg, uint32_t number)
{
    struct sketch *sketch = &boards->sketch;
    if (number < boards->layout->first_disk || number == LAYOUT_EMPTY_CELL)
        return;
    uint64_t bit = disk_bit(boards, number);
    sketch->flawed |= !bit || sketch->disks & bit;
    sketch->disks |= bit;
    sketch->board.pegs[peg] |= bit;
    int disk = bit ? __builtin_ctzll(bit) + 1 : 0;
    if (sketch->last_disk[peg])
        *(disk > sketch->last_disk[peg] ? &boards->rising : &boards->falling) = true;
    sketch->last_disk[peg] = disk;
}

static void report_difference(struct boards *boards, const struct board *next, uint64_t line)
{
    struct move move = {0};
    for (int disk = 1; disk <= boards->disks; disk++) {
        int from = board_peg_of(&boards->last, disk), to = board_peg_of(next, disk);
        if (from != to && move.disk)
            move.several = true;
        else if (from != to)
            move = (struct move){(uint8_t)from, (uint8_t)to, (uint8_t)disk, false};
    }
    boards->last = *next;
    if (move.disk)
        boards->sink.move(boards->sink.context, move, line);
}

/* The text has a size of its own, which the first board shows. */
static void take_size(struct boards *boards)
{
    int tower = board_tower_peg(&boards->last);
    boards->disks = __builtin_popcountll(boards->sketch.disks);
    if (tower >= 0)
        boards->last = board_tower(boards->disks, tower);
}

static void close_sketch(struct boards *boards)
{
    const struct sketch *sketch = &boards->sketch;
    int disks = boards->count ? boards->disks : __builtin_popcountll(sketch->disks);
    bool sound = sketch->disks && !sketch->flawed && sketch->disks == board_disk_mask(disks);
    if (sound) {
        if (boards->count++ == 0)
            take_size(boards);
        report_difference(boards, &sketch->board, sketch->line);
        boards->heading_due = true;
    } else if (!boards->count) {
        boards->rising = boards->falling = false;
    }
    if (boards->count && (sketch->disks || sketch->flawed) &&
        (!sound || (boards->rising && boards->falling)))
        boards->sink.flaw(boards->sink.context, sketch->line);
    boards->sketch = (struct sketch){0};
}

/* A stack by itself is a caption, and so are several on one line. More are a broken board. */
static void abandon_sketch(struct boards *boards)
{
    if (boards->count && boards->sketch.last_line > boards->sketch.line)
        boards->sink.flaw(boards->sink.context, boards->sketch.line);
    if (!boards->count)
        boards->rising = boards->falling = false;
    boards->sketch = (struct sketch){0};
}

static void add_disks(struct boards *boards, const struct stack *stack, uint64_t line)
{
    boards->sketch.last_line = line;
    for (int i = 0; i < stack->count; i++)
        place(boards, boards->sketch.peg, stack->numbers[i]);
}

static void close_if_full(struct boards *boards)
{
    if (boards->sketch.stacks == boards->layout->pegs)
        close_sketch(boards);
}

static void add_stack(struct boards *boards, const struct stack *stack, uint64_t line)
{
    struct sketch *sketch = &boards->sketch;
    if (stack->head != LAYOUT_ANY_PEG && sketch->heads >> stack->head & 1)
        abandon_sketch(boards);
    int peg = stack->peg == LAYOUT_ANY_PEG ? __builtin_ctz(~sketch->pegs) : stack->peg;
    if (sketch->pegs >> peg & 1)
        abandon_sketch(boards);
    sketch->heads |= stack->head == LAYOUT_ANY_PEG ? 0 : 1U << stack->head;
    sketch->pegs |= 1U << peg;
    sketch->line = sketch->stacks++ ? sketch->line : line;
    sketch->peg = peg;
    add_disks(boards, stack, line);
}

static bool read_stacks(struct boards *boards, struct span line)
{
    uint64_t number = line.at->line;
    bool any = false;
    for (struct stack stack;
         layout_next_stack(boards->layout, &line, boards->sketch.stacks, &stack); any = true) {
        add_stack(boards, &stack, number);
        close_if_full(boards);
    }
    return any;
}

/* Only the line after the last stack shows that a board is complete. */
static bool read_tall_stack(struct boards *boards, struct span line)
{
    struct stack stack;
    uint64_t number = line.at->line;
    if (boards->sketch.growing && layout_read_disks(line, &stack)) {
        add_disks(boards, &stack, number);
        return true;
    }
    close_if_full(boards);
    bool is_head = line.end[-1].fold == ':' &&
                   layout_next_stack(boards->layout, &line, boards->sketch.stacks, &stack) &&
                   !stack.count && line.at == line.end;
    if (is_head)
        add_stack(boards, &stack, number);
    boards->sketch.growing = is_head;
    return is_head;
}

/* "1 2 3" beside a grid names the pegs, unless one move could have put the disks so. */
static bool is_heading(const struct boards *boards, const uint32_t cells[MAX_PEGS])
{
    struct board shown = {0};
    int moved = 0, pegs = boards->layout->pegs;
    for (int peg = 0; peg < pegs; peg++) {
        if (cells[0] > 1 || cells[peg] != cells[0] + (uint32_t)peg)
            return false;
        shown.pegs[peg] = disk_bit(boards, cells[peg]);
        moved += !(boards->last.pegs[peg] & shown.pegs[peg]);
    }
    return boards->layout->style != LAYOUT_DRAWN && boards->heading_due && !boards->sketch.disks &&
           (boards->headed || (boards->count <= 1 && moved > 1));
}

static bool repeats_a_disk(const struct boards *boards, const uint32_t cells[MAX_PEGS])
{
    for (int peg = 0; peg < boards->layout->pegs; peg++)
        if (boards->sketch.disks & disk_bit(boards, cells[peg]))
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

static bool read_row(struct boards *boards, struct span line)
{
    struct sketch *sketch = &boards->sketch;
    uint32_t cells[MAX_PEGS];
    uint64_t number = line.at->line;
    bool by_column = boards->layout->style == LAYOUT_BLANK || boards->layout->ink;
    if (!boards->count && !sketch->disks && !by_column)
        line = without_prompt(line);
    bool is_row = layout_read_row(boards->layout, line, cells);
    if (!is_row || repeats_a_disk(boards, cells))
        close_sketch(boards);
    if (!is_row)
        return false;
    if (is_heading(boards, cells)) {
        boards->headed = true;
        boards->heading_due = false;
        return true;
    }
    if (!sketch->disks)
        sketch->line = number;
    for (int peg = 0; peg < boards->layout->pegs; peg++)
        place(boards, peg, cells[peg]);
    if (boards->count && sketch->disks == board_disk_mask(boards->disks))
        close_sketch(boards);
    return true;
}

bool boards_read(struct boards *boards, struct span line)
{
    if (boards->layout->tall)
        return read_tall_stack(boards, line);
    return layout_is_grid(boards->layout) ? read_row(boards, line) : read_stacks(boards, line);
}

void boards_finish(struct boards *boards)
{
    bool lone_total = boards->layout->style == LAYOUT_BLANK && boards->disks > 1 &&
                      __builtin_popcountll(boards->sketch.disks) <= 1;
    close_if_full(boards);
    if (!layout_is_grid(boards->layout))
        abandon_sketch(boards);
    else if (!lone_total)
        close_sketch(boards);
}
