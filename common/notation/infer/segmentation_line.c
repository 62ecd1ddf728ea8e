/* The usual case: each move is a line, in one wording or a few. */
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "notation/infer/segmentation.h"
#include "notation/scan/pattern.h"
#include "notation/scan/words.h"

enum { MOST_SHAPES = 64, MOST_GROUPS = 256, LONGEST_OPENING = 16 };

static int heavier_first(const void *left, const void *right)
{
    const struct shape *a = left, *b = right;
    size_t x = 2 * segmentation_weight_of(a, a->count) + (a->disk >= 0);
    size_t y = 2 * segmentation_weight_of(b, b->count) + (b->disk >= 0);
    if (x != y)
        return x > y ? -1 : 1;
    return a->records->tokens < b->records->tokens ? -1 : 1;
}

/* Does exactly one record of `b` stand between each two of `a`? */
static bool alternates(const struct shape *a, const struct shape *b)
{
    if (b->records->tokens < a->records->tokens)
        return alternates(b, a);
    if (a->count < b->count || a->count > b->count + 2)
        return false;
    for (size_t i = 0; i < b->count; i++)
        if (b->records[i].tokens < a->records[i].tokens ||
            (i + 1 < a->count && b->records[i].tokens > a->records[i + 1].tokens))
            return false;
    return true;
}

static bool same_pegs(const struct shape *a, size_t i, const struct shape *b, size_t j)
{
    return shape_value(a, i, a->from) == shape_value(b, j, b->from) &&
           shape_value(a, i, a->to) == shape_value(b, j, b->to);
}

/* Is every move said twice, once in each shape? A prompt may have hidden the first of either. */
static bool echoes(const struct shape *a, const struct shape *b)
{
    if (a->count < b->count)
        return echoes(b, a);
    for (size_t skip = 0; skip <= 1 && b->count >= 2 && alternates(a, b); skip++) {
        size_t same = 0;
        while (same < b->count && same + skip < a->count && same_pegs(a, same + skip, b, same))
            same++;
        if (same == b->count || (same > SEGMENTATION_FEW && same + skip == a->count))
            return true;
    }
    return false;
}

static bool same_link(const struct shape *a, const struct shape *b)
{
    struct span x = shape_link(a), y = shape_link(b);
    while (x.at < x.end && y.at < y.end && x.at->fold == y.at->fold) {
        x.at++;
        y.at++;
    }
    return x.at == x.end && y.at == y.end;
}

static bool is_another_wording(const struct shape *main, const struct shape *other)
{
    bool in_turn = alternates(main, other);
    bool completes = in_turn || (main->one_disk && other->disk >= 0);
    if (echoes(main, other) || (other->summary && !main->summary && !(completes && other->varied)))
        return false;
    return other->directed || same_link(main, other) || (in_turn && !main->directed);
}

/* A program at the end of its input may ask "Enter 1 to go on, 2 to stop" for ever. */
static bool is_endless_prompt(const struct shape *shape)
{
    struct span text = records_text(shape->records);
    return shape->frozen && shape->count >= SEGMENTATION_FEW && words_in(lexicon_prompt, text) &&
           !words_in(lexicon_disk, text) && !words_in(lexicon_from, text);
}

/* With nothing to compare it with, a line must be plain to count as a move. */
static bool stands_alone(const struct shape *shape, const struct names *names)
{
    const struct record *record = shape->records;
    struct span link = shape_link(shape);
    if (shape->directed)
        return true;
    if (shape->summary)
        return false;
    if (!names->number_count)
        return link.end - link.at < 12;
    int numbers = 0;
    for (int i = 0; i < record->length; i++)
        numbers += record->tokens[i].kind == TOKEN_NUMBER;
    return numbers <= (shape->count > 1 ? 2 : 4) && !glyph_has_words(records_text(record)) &&
           link.end - link.at <= 1 && (link.at == link.end || glyph_in(link.at, ",-"));
}

/* Is it a move in a chosen wording, with a prompt or a total glued on? */
static bool is_covered(const struct segmentation *segmentation, const struct shape *single,
                       const struct names *names)
{
    bool has_spare = strstr(single->template, template_slot_name(SLOT_SPARE));
    struct span text = records_text(single->records);
    for (int i = 0; i < segmentation->count; i++) {
        const char *source = segmentation->shapes[i].template;
        struct template template;
        struct pattern pattern;
        struct error error;
        struct match match;
        if (!template_parse(&template, source, strlen(source), &error))
            continue;
        pattern_init(&pattern, &template, false);
        for (struct span rest = text; rest.at < rest.end; rest.at++)
            if (pattern_match(&pattern, names, rest, &match) && !match.strange_peg &&
                (match.text.end == text.end || (match.text.at == text.at && !has_spare)))
                return true;
    }
    return false;
}

static size_t find_repeated(const struct record *lines, size_t count, const struct names *names,
                            struct shape shapes[MOST_SHAPES])
{
    size_t found = 0, groups = 0;
    for (size_t at = 0, size; at < count && found < MOST_SHAPES; at += size) {
        size = records_group_size(lines + at, count - at);
        if (size < 2 || (++groups > MOST_GROUPS && size < count / MOST_GROUPS + SEGMENTATION_FEW))
            continue;
        found += shape_init(&shapes[found], lines + at, size, names) &&
                 !is_endless_prompt(&shapes[found]) &&
                 (shapes[found].varied || stands_alone(&shapes[found], names));
    }
    qsort(shapes, found, sizeof *shapes, heavier_first);
    return found;
}

/* Where too little repeats, each line that names two pegs is a move. */
static void add_single_lines(struct segmentation *segmentation, struct record *lines, size_t count,
                             const struct names *names, bool paused, struct shape *shapes)
{
    size_t found = 0, groups = 0;
    for (size_t at = 0, size; at < count && groups++ < MOST_GROUPS && found < MOST_SHAPES;
         at += size) {
        size = records_group_size(lines + at, count - at);
        if (size > 1)
            continue;
        lines[at] = records_drop_prompt(lines[at]);
        found += lines[at].length >= 2 && shape_init(&shapes[found], lines + at, 1, names) &&
                 stands_alone(&shapes[found], names) && !(paused && shapes[found].summary);
    }
    qsort(shapes, found, sizeof *shapes, heavier_first);
    for (size_t i = 0; i < found; i++) {
        const struct shape *main = segmentation->shapes;
        if (is_covered(segmentation, &shapes[i], names))
            segmentation->moves++;
        else if (!segmentation->count ||
                 ((main->summary || !shapes[i].summary) && (shapes[i].directed || !main->directed)))
            segmentation_add(segmentation, &shapes[i]);
    }
}

/* A first move with a prompt glued on belongs with the rest, which may be too few without it. */
static void unglue_prompt(struct record *lines, size_t count)
{
    for (size_t i = 0; i + 1 < count && i < LONGEST_OPENING; i++) {
        struct record bare = records_drop_prompt(lines[i]);
        if (bare.skeleton == lines[i + 1].skeleton)
            lines[i] = bare;
    }
}

/* With one disk, "Solving from A to C" and no more would be a perfect solution. */
static bool is_mere_remark(const struct shape *shape)
{
    struct span text = records_text(shape->records), link = shape_link(shape);
    if (shape->disk >= 0 || words_in(lexicon_right_arrows, link))
        return false;
    text.end = link.end;
    return words_in(lexicon_summary, text) || words_in(lexicon_prompt, text) ||
           words_in(lexicon_banner, text);
}

void segmentation_by_line(struct segmentation *segmentation, const struct records *records,
                          struct record *list, bool paused)
{
    struct shape *shapes = memory_new(MOST_SHAPES, sizeof *shapes);
    size_t count = records_by_line(records, list);
    unglue_prompt(list, count);
    records_sort(list, count);
    size_t found = find_repeated(list, count, records->names, shapes);
    for (size_t i = 0; i < found; i++)
        if (i == 0 || is_another_wording(shapes, &shapes[i]))
            segmentation_add(segmentation, &shapes[i]);
    if (segmentation->moves < SEGMENTATION_FEW)
        add_single_lines(segmentation, list, count, records->names, paused, shapes);
    if (segmentation->moves == 1 && is_mere_remark(segmentation->shapes))
        *segmentation = (struct segmentation){0};
    free(shapes);
}
