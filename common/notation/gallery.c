#include "notation/gallery.h"

#include <string.h>

#include "base/memory.h"
#include "notation/boards.h"
#include "notation/drawing.h"
#include "notation/mapping.h"
#include "notation/token.h"
#include "notation/words.h"

enum { STUDIED_LINES = 600 };

static void count_step(void *context, struct move move, uint64_t line)
{
    struct gallery *gallery = context;
    (void)line;
    gallery->steps += !move.several;
    gallery->jumps += move.several;
}

static void count_flaw(void *context, uint64_t line)
{
    struct gallery *gallery = context;
    (void)line;
    gallery->flaws++;
}

static void open_boards(struct boards *boards, struct gallery *gallery, const struct board *start)
{
    boards_init(boards, &gallery->layout, start,
                (struct boards_sink){count_step, count_flaw, gallery});
}

/* Disks from 0 are tried first: counted from 1, the same boards would just lose a disk. */
static void try_layout(struct gallery *best, const struct gallery_search *search,
                       struct layout layout)
{
    layout.pegs = search->puzzle->pegs;
    for (layout.first_disk = 0; layout.first_disk <= 1; layout.first_disk++) {
        struct gallery trial = {.layout = layout};
        struct boards boards;
        open_boards(&boards, &trial, search->start);
        for (size_t i = 0; i < search->page->line_count && i < STUDIED_LINES; i++)
            boards_read(&boards, search->page->lines[i]);
        boards_finish(&boards);
        trial.boards = boards.count;
        trial.disks = boards.disks;
        trial.merit =
            ((long)(2 * trial.boards + 2 * trial.steps) - (long)(trial.jumps + trial.flaws)) *
            boards.disks;
        if (trial.merit > best->merit)
            *best = trial;
    }
}

static bool has_symbol(const struct page *page, char symbol)
{
    const struct glyph *at = page->text.at;
    while (at < page->text.end && at->fold != (uint32_t)symbol)
        at++;
    return at < page->text.end;
}

static bool has_long_number(const struct page *page)
{
    for (const struct glyph *at = page->text.at + 1; at < page->text.end; at++)
        if (at->kind == GLYPH_DIGIT && glyph_continues(at))
            return true;
    return false;
}

static void try_packing(struct gallery *best, const struct gallery_search *search,
                        struct layout layout)
{
    try_layout(best, search, layout);
    layout.packed = true;
    if (has_long_number(search->page))
        try_layout(best, search, layout);
}

static bool has_two_captions(const struct page *page)
{
    int count = 0;
    for (size_t i = 0; i < page->line_count && count < 2; i++)
        count += page->lines[i].end[-1].fold == ':';
    return count == 2;
}

static void try_headed(struct gallery *best, const struct gallery_search *search,
                       struct layout layout)
{
    try_packing(best, search, layout);
    layout.tall = true;
    if (has_two_captions(search->page))
        try_layout(best, search, layout);
}

/* The names that head the stacks are the most frequent ones. Returns whether there are enough. */
static bool find_heads(const struct gallery_search *search, const struct vocabulary *vocabulary,
                       struct names *names)
{
    struct usage usage = {0};
    struct span text = search->page->text;
    int used = 0;
    *names = vocabulary->names;
    for (const struct glyph *at = text.at; at < text.end && names->count;) {
        struct token token = token_read(names, text, at);
        if (token.kind == TOKEN_NAME && token.alone)
            used += usage.times[token.value]++ == 0;
        at = token.next;
    }
    if (used < search->puzzle->pegs)
        return false;
    if (!vocabulary->absolute)
        mapping_settle(names, &usage, search->puzzle, search->start);
    return true;
}

static void try_lists(struct gallery *best, const struct gallery_search *search,
                      const struct names *names)
{
    static const char brackets[][2] = {{'[', ']'}, {'(', ')'},   {'{', '}'},
                                       {'<', '>'}, {'\'', '\''}, {'"', '"'}};
    struct layout layout = {.style = LAYOUT_BRACKETS, .names = *names};
    for (size_t i = 0; i < LENGTH_OF(brackets); i++) {
        memcpy(layout.brackets, brackets[i], sizeof layout.brackets);
        if (has_symbol(search->page, brackets[i][0]))
            try_packing(best, search, layout);
    }
}

static void try_stacks(struct gallery *best, const struct gallery_search *search)
{
    struct names names;
    for (int i = 0; i < search->vocabulary_count; i++) {
        if (!find_heads(search, &search->vocabularies[i], &names))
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
static bool find_columns(const struct page *page, struct layout *layout)
{
    bool digits[LAYOUT_WIDEST] = {0};
    for (size_t i = 0; i < page->line_count; i++) {
        struct span line = page->lines[i];
        bool last_and_alone = i + 1 == page->line_count && line.at->column == 0 && i > 0 &&
                              glyph_skip(line) == line.end && !digits[0];
        if (glyph_has_words(line) || last_and_alone)
            continue;
        for (; line.at < line.end; line.at++)
            if (line.at->kind == GLYPH_DIGIT && line.at->column < LAYOUT_WIDEST)
                digits[line.at->column] = true;
    }
    return layout_set_columns(layout, digits);
}

void gallery_find(struct gallery *gallery, const struct gallery_search *search)
{
    *gallery = (struct gallery){0};
    if (search->stacks)
        try_stacks(gallery, search);
    if (!search->grids)
        return;
    struct layout blank = {.style = LAYOUT_BLANK, .pegs = search->puzzle->pegs};
    try_layout(gallery, search, (struct layout){.style = LAYOUT_FILLED});
    if (find_columns(search->page, &blank))
        try_layout(gallery, search, blank);
    struct layout drawn = {.style = LAYOUT_DRAWN, .pegs = search->puzzle->pegs};
    if (drawing_measure(search->page, &drawn))
        try_layout(gallery, search, drawn);
    if (drawing_find_columns(search->page, &drawn) && drawing_measure(search->page, &drawn))
        try_layout(gallery, search, drawn);
}

bool gallery_is_convincing(const struct gallery *gallery)
{
    if (gallery->boards == 1)
        return gallery->layout.style == LAYOUT_BRACKETS;
    if (gallery->disks == 1)
        return gallery->boards == 2 && gallery->steps == 1 && !gallery->flaws;
    if (gallery->disks >= 3 && gallery->jumps >= 2 && !gallery->flaws)
        return true;
    return gallery->steps * 4 > gallery->boards &&
           gallery->steps >= gallery->jumps + gallery->flaws;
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

static bool shows_only_disks(const struct layout *layout, struct span line)
{
    bool has_disks = layout->tall || layout->ink;
    for (; line.at < line.end; line.at = glyph_skip(line)) {
        if (says_direction(layout, line))
            return false;
        has_disks |= line.at->kind == GLYPH_DIGIT || glyph_in(line.at, "[(");
    }
    return has_disks;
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

void gallery_remove(const struct gallery *gallery, const struct board *start, struct page *page)
{
    struct gallery again = *gallery;
    struct boards boards;
    size_t kept = 0, pegs = (size_t)gallery->layout.pegs;
    open_boards(&boards, &again, start);
    for (size_t i = 0; i < page->line_count; i++) {
        uint64_t count = boards.count, first_line = boards.sketch.line;
        if (boards_read(&boards, page->lines[i]) &&
            shows_only_disks(&gallery->layout, page->lines[i]))
            continue;
        page->lines[kept++] = page->lines[i];
        if (boards.count > count && ends_in_arrowed_board(page->lines, kept, pegs, first_line))
            kept -= pegs;
    }
    page->line_count = kept;
}
