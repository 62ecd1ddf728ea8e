#include "notation/boards/detect.h"

#include <string.h>

#include "base/memory.h"
#include "notation/boards/differences.h"
#include "notation/boards/drawing.h"
#include "notation/scan/token.h"
#include "notation/scan/words.h"
#include "notation/weights.h"

enum { STUDIED_LINES = 600 };

static void count_step(void *context, struct move move, uint64_t line)
{
    struct detection *detection = context;
    (void)line;
    detection->steps += !move.several;
    detection->jumps += move.several;
}

static void count_flaw(void *context, uint64_t line)
{
    struct detection *detection = context;
    (void)line;
    detection->flaws++;
}

static void note_board(void *context, const struct board *board, uint64_t line)
{
    struct detection *detection = context;
    (void)line;
    for (int peg = 0; board && peg < detection->layout.pegs; peg++)
        detection->has_stack |= board_height(board, peg) > 1;
    detection->towers += board && detection->has_stack && board_tower_peg(board) >= 0;
}

static void open_boards(struct differences *boards, struct detection *detection,
                        const struct board *start)
{
    differences_init(boards, &detection->layout, start,
                     (struct differences_sink){count_step, count_flaw, detection, note_board});
}

static bool has_heads_or_brackets(const struct detection *detection)
{
    return detection->layout.style <= LAYOUT_NUMBERED;
}

static long score_of(const struct detection *detection, bool beside_moves)
{
    uint64_t gains = SCORE_BOARD * detection->boards + SCORE_BOARD_STEP * detection->steps;
    gains += detection->boards == 2 ? SCORE_BOARD_TOWER * detection->towers : 0;
    uint64_t losses = PENALTY_BOARD_JUMP * detection->jumps + PENALTY_BOARD_FLAW * detection->flaws;
    if (beside_moves && !detection->has_stack)
        return 0;
    if (beside_moves && has_heads_or_brackets(detection) && losses >= gains)
        losses = gains - 1;
    return ((long)gains - (long)losses) * detection->disks;
}

/* Disks from 0 are tried first: counted from 1, the same boards would just lose a disk. */
static void try_layout(struct detection *best, const struct detect_search *search,
                       struct layout layout)
{
    layout.pegs = search->puzzle->pegs;
    for (layout.first_disk = 0; layout.first_disk <= 1; layout.first_disk++) {
        struct detection trial = {.layout = layout};
        struct differences boards;
        open_boards(&boards, &trial, search->start);
        for (size_t i = 0; i < search->sample->line_count && i < STUDIED_LINES; i++)
            differences_read(&boards, search->sample->lines[i]);
        differences_finish(&boards);
        trial.boards = boards.count;
        trial.disks = boards.disks;
        trial.layout.disks = boards.disks;
        trial.score = score_of(&trial, search->beside_moves);
        if (trial.score > best->score)
            *best = trial;
    }
}

static bool has_symbol(const struct sample *sample, char symbol)
{
    const struct glyph *at = sample->text.at;
    while (at < sample->text.end && at->fold != (uint32_t)symbol)
        at++;
    return at < sample->text.end;
}

static bool has_long_number(const struct sample *sample)
{
    for (const struct glyph *at = sample->text.at + 1; at < sample->text.end; at++)
        if (at->kind == GLYPH_DIGIT && glyph_continues(at))
            return true;
    return false;
}

static void try_packing(struct detection *best, const struct detect_search *search,
                        struct layout layout)
{
    try_layout(best, search, layout);
    layout.packed = true;
    if (has_long_number(search->sample))
        try_layout(best, search, layout);
}

static bool has_two_captions(const struct sample *sample)
{
    int count = 0;
    for (size_t i = 0; i < sample->line_count && count < 2; i++)
        count += sample->lines[i].end[-1].fold == ':';
    return count == 2;
}

static void try_headed(struct detection *best, const struct detect_search *search,
                       struct layout layout)
{
    try_packing(best, search, layout);
    layout.tall = true;
    if (has_two_captions(search->sample))
        try_layout(best, search, layout);
}

/* The names that head the stacks are the most frequent ones. Returns whether there are enough. */
static bool find_heads(const struct detect_search *search, const struct naming *naming,
                       struct names *names)
{
    struct usage usage = {0};
    struct span text = search->sample->text;
    int used = 0;
    *names = naming->names;
    for (const struct glyph *at = text.at; at < text.end && names->count;) {
        struct token token = token_read(names, text, at);
        if (token.kind == TOKEN_NAME && token.alone)
            used += usage.times[token.value]++ == 0;
        at = token.next;
    }
    if (used < search->puzzle->pegs)
        return false;
    if (!naming->absolute)
        naming_assign_pegs(names, &usage, search->puzzle, search->start);
    return true;
}

static void try_lists(struct detection *best, const struct detect_search *search,
                      const struct names *names)
{
    static const char brackets[][2] = {{'[', ']'}, {'(', ')'},   {'{', '}'},
                                       {'<', '>'}, {'\'', '\''}, {'"', '"'}};
    struct layout layout = {.style = LAYOUT_BRACKETS, .names = *names};
    for (size_t i = 0; i < LENGTH_OF(brackets); i++) {
        memcpy(layout.brackets, brackets[i], sizeof layout.brackets);
        if (has_symbol(search->sample, brackets[i][0]))
            try_packing(best, search, layout);
    }
}

static void try_stacks(struct detection *best, const struct detect_search *search)
{
    struct names names;
    for (int i = 0; i < search->naming_count; i++) {
        if (!find_heads(search, &search->namings[i], &names))
            continue;
        try_lists(best, search, &names);
        try_headed(best, search, (struct layout){.style = LAYOUT_NAMED, .names = names});
    }
    try_lists(best, search, &(struct names){0});
    try_layout(best, search, (struct layout){.style = LAYOUT_ROWS});
    for (uint32_t first = 0; first <= 1; first++)
        try_headed(best, search, (struct layout){.style = LAYOUT_NUMBERED, .first_peg = first});
}

/* The columns are the stretches in which some row has a digit. There must be one for each peg. */
static bool find_columns(const struct sample *sample, struct layout *layout)
{
    bool digits[LAYOUT_WIDEST] = {0};
    for (size_t i = 0; i < sample->line_count; i++) {
        struct span line = sample->lines[i];
        bool last_and_alone = i + 1 == sample->line_count && line.at->column == 0 && i > 0 &&
                              glyph_skip(line) == line.end && !digits[0];
        if (glyph_has_words(line) || last_and_alone)
            continue;
        for (; line.at < line.end; line.at++)
            if (line.at->kind == GLYPH_DIGIT && line.at->column < LAYOUT_WIDEST)
                digits[line.at->column] = true;
    }
    return layout_set_columns(layout, digits);
}

void detect_boards(struct detection *detection, const struct detect_search *search)
{
    *detection = (struct detection){0};
    if (search->stacks)
        try_stacks(detection, search);
    if (!search->grids)
        return;
    struct layout blank = {.style = LAYOUT_BLANK, .pegs = search->puzzle->pegs};
    try_layout(detection, search, (struct layout){.style = LAYOUT_FILLED});
    if (find_columns(search->sample, &blank))
        try_layout(detection, search, blank);
    struct layout drawn = {.style = LAYOUT_DRAWN, .pegs = search->puzzle->pegs};
    if (drawing_measure(search->sample, &drawn))
        try_layout(detection, search, drawn);
    if (drawing_find_columns(search->sample, &drawn) && drawing_measure(search->sample, &drawn))
        try_layout(detection, search, drawn);
}

bool detect_is_convincing(const struct detection *detection)
{
    if (detection->boards == 1)
        return detection->layout.style == LAYOUT_BRACKETS;
    if (detection->disks == 1)
        return detection->boards == 2 && detection->steps == 1 && !detection->flaws;
    if (detection->boards == 2 && !detection->flaws && detection->has_stack &&
        (has_heads_or_brackets(detection) || detection->towers == 2))
        return true;
    if (detection->disks >= SPARSE_BOARD_DISKS && detection->jumps >= SPARSE_BOARD_JUMPS &&
        !detection->flaws)
        return true;
    return share_is_passed(detection->steps, detection->boards, SHARE_STEPS_OF_BOARDS) &&
           detection->steps >= detection->jumps + detection->flaws;
}

bool detect_is_convincing_beside_moves(const struct detection *detection)
{
    return detection->has_stack && (has_heads_or_brackets(detection) || !detection->flaws ||
                                    detect_is_convincing(detection));
}

/* A single letter, or the name of a peg, says nothing of direction here. */
static bool says_direction(const struct layout *layout, struct span text)
{
    const struct glyph *from = words_start(lexicon_from, text);
    const struct glyph *end = from ? from : words_start(lexicon_to, text);
    const struct name *name = names_find(&layout->names, text);
    if (!end)
        return words_start(lexicon_right_arrows, text);
    return (end - text.at > 1 || text.at->kind == GLYPH_IDEOGRAPH) &&
           !(name && text.at + name->length == end);
}

bool detect_has_direction(const struct layout *layout, struct span text)
{
    for (; text.at < text.end && layout->style != LAYOUT_DRAWN; text.at = glyph_skip(text))
        if (text.at->kind != GLYPH_DIGIT && !glyph_in(text.at, "[](),:|") &&
            says_direction(layout, text))
            return true;
    return false;
}

static bool shows_only_disks(const struct layout *layout, struct span line)
{
    bool has_disks = layout->tall || layout->bar_symbol;
    for (const struct glyph *at = line.at; at < line.end; at++)
        has_disks |= at->kind == GLYPH_DIGIT || glyph_in(at, "[(");
    return has_disks && !detect_has_direction(layout, line);
}

/* "1 -> 3" is a stack, not a move, if each line of its board has such an arrow. */
static bool ends_in_arrowed_board(const struct span *lines, size_t count, size_t pegs,
                                  uint64_t first_line)
{
    if (count < pegs || lines[count - pegs].at->line != first_line)
        return false;
    for (size_t i = count - pegs; i < count; i++)
        if (!words_in(lexicon_right_arrows, lines[i]))
            return false;
    return true;
}

void detect_remove_boards(const struct detection *detection, const struct board *start,
                          struct sample *sample)
{
    struct detection again = *detection;
    struct differences boards;
    size_t kept = 0, pegs = (size_t)detection->layout.pegs;
    open_boards(&boards, &again, start);
    for (size_t i = 0; i < sample->line_count; i++) {
        uint64_t count = boards.count, first_line = boards.partial.line;
        if (differences_read(&boards, sample->lines[i]) &&
            shows_only_disks(&detection->layout, sample->lines[i]))
            continue;
        sample->lines[kept++] = sample->lines[i];
        if (boards.count > count && ends_in_arrowed_board(sample->lines, kept, pegs, first_line))
            kept -= pegs;
    }
    sample->line_count = kept;
}
