/*
 * Finds the wordings of the moves. Usually each is a line. Failing that, the text may repeat with
 * no regard for lines, or only the middle of each line may repeat. A doubtful shape is taken for a
 * move, because a move too many fails a solution, while a move overlooked could pass one.
 */
#include "notation/survey.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "notation/header.h"
#include "notation/pattern.h"
#include "notation/records.h"
#include "notation/words.h"

enum { MOST_SHAPES = 64, MOST_GROUPS = 256, LONGEST_PERIOD = 128, LONGEST_OPENING = 16, FEW = 3 };

/* The first shape is the main wording. */
struct choice {
    struct shape shapes[NOTATION_WORDINGS];
    int count;
    size_t moves;
    bool open; /* other text may stand around each move */
};

static size_t weight_of(const struct shape *shape, size_t moves)
{
    /* A faulty solver may send every disk to one peg, or along one route. */
    bool changes = shape->varied ||
                   (shape->directed && (!shape->frozen || (shape->disk >= 0 && !shape->one_disk)));
    return moves * (shape->directed ? 16 : 1) * (changes ? 3 : 1) * (shape->summary ? 1 : 20);
}

static size_t choice_weight(const struct choice *choice)
{
    return choice->count ? weight_of(choice->shapes, choice->moves) : 0;
}

static void choose(struct choice *choice, const struct shape *shape)
{
    if (choice->count < NOTATION_WORDINGS) {
        choice->shapes[choice->count++] = *shape;
        choice->moves += shape->count;
    }
}

static int heavier_first(const void *left, const void *right)
{
    const struct shape *a = left, *b = right;
    size_t x = 2 * weight_of(a, a->count) + (a->disk >= 0);
    size_t y = 2 * weight_of(b, b->count) + (b->disk >= 0);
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
        if (same == b->count || (same > FEW && same + skip == a->count))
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

static struct span text_of(const struct record *record)
{
    return (struct span){record->tokens->text.at, record->tokens[record->length - 1].next};
}

/* A program at the end of its input may ask "Enter 1 to go on, 2 to stop" for ever. */
static bool is_endless_prompt(const struct shape *shape)
{
    struct span text = text_of(shape->records);
    return shape->frozen && shape->count >= FEW && words_in(lexicon_prompt, text) &&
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
    return numbers <= (shape->count > 1 ? 2 : 4) && !glyph_has_words(text_of(record)) &&
           link.end - link.at <= 1 && (link.at == link.end || glyph_in(link.at, ",-"));
}

/* Is it a move in a chosen wording, with a prompt or a total glued on? */
static bool is_covered(const struct choice *choice, const struct shape *single,
                       const struct names *names)
{
    bool has_spare = strstr(single->template, template_slot_name(SLOT_SPARE));
    struct span text = text_of(single->records);
    for (int i = 0; i < choice->count; i++) {
        const char *source = choice->shapes[i].template;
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
        if (size < 2 || (++groups > MOST_GROUPS && size < count / MOST_GROUPS + FEW))
            continue;
        found += shape_init(&shapes[found], lines + at, size, names) &&
                 !is_endless_prompt(&shapes[found]) &&
                 (shapes[found].varied || stands_alone(&shapes[found], names));
    }
    qsort(shapes, found, sizeof *shapes, heavier_first);
    return found;
}

/* Where too little repeats, each line that names two pegs is a move. */
static void add_single_lines(struct choice *choice, struct record *lines, size_t count,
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
        const struct shape *main = choice->shapes;
        if (is_covered(choice, &shapes[i], names))
            choice->moves++;
        else if (!choice->count ||
                 ((main->summary || !shapes[i].summary) && (shapes[i].directed || !main->directed)))
            choose(choice, &shapes[i]);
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

static void choose_lines(struct choice *choice, const struct records *records, struct record *lines,
                         bool paused)
{
    struct shape *shapes = memory_new(MOST_SHAPES, sizeof *shapes);
    size_t count = records_by_line(records, lines);
    unglue_prompt(lines, count);
    records_sort(lines, count);
    size_t found = find_repeated(lines, count, records->names, shapes);
    for (size_t i = 0; i < found; i++)
        if (i == 0 || is_another_wording(shapes, &shapes[i]))
            choose(choice, &shapes[i]);
    if (choice->moves < FEW)
        add_single_lines(choice, lines, count, records->names, paused, shapes);
    free(shapes);
}

/* "Disk 1 to C" and "Disk 2 to B" are two moves that name no source, not the halves of one. */
static bool joins_like_lines(const struct record *record)
{
    const struct token *tokens = record->tokens;
    int line = 1;
    while (line < record->length && tokens[line].text.at->line == tokens->text.at->line)
        line++;
    for (int i = line; i < record->length; i++)
        if (token_class(&tokens[i]) != token_class(&tokens[i - line]))
            return false;
    return line < record->length &&
           words_give_direction((struct span){tokens->text.at, tokens[line].text.at});
}

static void choose_period(struct choice *choice, const struct records *records, struct record *list)
{
    int best_period = 0;
    size_t best = choice->moves < FEW ? 0 : choice_weight(choice) * 3 / 2;
    struct shape shape;
    size_t longest = records->token_count / (choice->moves + 1); /* any longer has fewer moves */
    for (int period = 2; period <= LONGEST_PERIOD && (size_t)period <= longest; period++) {
        size_t count = records_by_period(records, period, list);
        if (count >= FEW && count > choice->moves && !joins_like_lines(list) &&
            shape_init(&shape, list, count, records->names) && shape.varied &&
            (shape.apart || shape.directed) && weight_of(&shape, count) > best) {
            best = weight_of(&shape, count);
            best_period = period;
        }
    }
    if (!best_period)
        return;
    shape_init(&shape, list, records_by_period(records, best_period, list), records->names);
    *choice = (struct choice){0};
    choose(choice, &shape);
}

/* The most frequent way of joining two pegs that gives a direction. */
static size_t find_link(const struct records *records, struct record *list, struct record **links)
{
    size_t count = records_by_link(records, list), best = 0;
    records_sort(list, count);
    for (size_t at = 0, size; at < count; at += size) {
        const struct token *tokens = list[at].tokens;
        size = records_group_size(list + at, count - at);
        if (size > best && words_give_direction((struct span){
                               tokens->text.end, tokens[list[at].length - 1].text.at})) {
            best = size;
            *links = list + at;
        }
    }
    return best;
}

/* Links that lie among the chosen moves but are not part of them, banners and traces aside. */
static size_t count_missed(const struct choice *choice, const struct records *records,
                           const struct record *links, size_t count)
{
    const struct span *line = records->page->lines, *judged = NULL;
    size_t missed = 0;
    bool is_summary = false;
    for (size_t i = 0; i < count; i++) {
        while (line->end <= links[i].tokens->text.at)
            line++;
        if (line != judged)
            is_summary = words_in(lexicon_summary, *line);
        judged = line;
        missed += i == 0 || i + 1 == count || !is_summary;
    }
    return missed > choice->moves ? missed - choice->moves : 0;
}

static void choose_link(struct choice *choice, const struct records *records, struct record *list)
{
    struct record *links = NULL;
    size_t count = find_link(records, list, &links);
    if (count < FEW || count <= choice->moves * (choice->count && choice->shapes->directed))
        return;
    size_t missed = count_missed(choice, records, links, count);
    struct shape shape;
    count = records_widen(records, links, count);
    if (!shape_init(&shape, links, count, records->names) || !shape.varied)
        return;
    bool keeps_disk = shape.disk >= 0, had_disk = false;
    for (int i = 0; i < choice->count; i++)
        had_disk |= choice->shapes[i].disk >= 0;
    bool echoed = choice->count == 1 && count + 2 >= 2 * choice->moves &&
                  count <= 2 * choice->moves + 2 && choice->moves >= FEW;
    bool poor = (missed * 2 > choice->moves && !echoed) ||
                weight_of(&shape, count) > 4 * choice_weight(choice);
    if (poor || (missed && choice->count > 1 && (keeps_disk || !had_disk))) {
        *choice = (struct choice){.open = true};
        choose(choice, &shape);
    }
}

/* In any solution the smallest disk makes many of the moves, so one stray 0 decides nothing. */
static bool counts_disks_from_zero(const struct choice *choice)
{
    size_t zeros = 0, claims = 0, ones = 0;
    for (const struct shape *shape = choice->shapes; shape < choice->shapes + choice->count;
         shape++) {
        for (size_t i = 0; i < shape->count && shape->disk >= 0; i++) {
            claims++;
            zeros += shape_value(shape, i, shape->disk) == 0;
            ones += shape_value(shape, i, shape->disk) == 1;
        }
    }
    return zeros && (zeros * 2 >= ones || zeros * 8 >= claims * 2);
}

static bool has_numbered_pegs(const struct shape *shape)
{
    return shape->records->tokens[shape->from].kind == TOKEN_NUMBER;
}

/* The captions of neighbouring boards can look like a move, but only across lines. */
static bool is_unmistakable(const struct shape *shape)
{
    struct span text = text_of(shape->records);
    bool is_bare_pair = shape->records->length == 2 && !has_numbered_pegs(shape);
    return (shape->directed || is_bare_pair) && !shape->summary &&
           (shape->varied || shape->disk >= 0) && text.at->line == text.end[-1].line;
}

static void describe(struct survey *survey, const struct choice *choice)
{
    struct notation *notation = &survey->notation;
    for (const struct shape *shape = choice->shapes; shape < choice->shapes + choice->count;
         shape++) {
        const char *edge = choice->open ? template_slot_name(SLOT_TEXT) : "";
        char *text = memory_printf("%s%s%s", edge, shape->template, edge);
        struct error error;
        notation->wording_count += template_parse(&notation->wordings[notation->wording_count],
                                                  text, strlen(text), &error);
        survey->counter_called_disk |= shape->counter_called_disk;
        free(text);
    }
    if (!notation->wording_count)
        return;
    notation->disks_from_zero = counts_disks_from_zero(choice);
    survey->moves = choice->moves;
    /* Any two small numbers near each other make a link, so such links count for less. */
    survey->weight =
        choice_weight(choice) / (choice->open && has_numbered_pegs(choice->shapes) ? 12 : 1);
    survey->directed = choice->shapes->directed;
    survey->varied = choice->shapes->varied;
    survey->frozen = choice->shapes->frozen;
    survey->unmistakable = is_unmistakable(choice->shapes);
}

static bool mentions_any(const struct page *page, const struct names *names)
{
    for (struct span rest = page->text; rest.at < rest.end; rest.at++)
        if (names->number_count ? rest.at->kind == GLYPH_DIGIT : names_find(names, rest) != NULL)
            return true;
    return false;
}

void survey_page(struct survey *survey, const struct page *page, const struct names *names,
                 bool paused)
{
    struct records records;
    *survey = (struct survey){0};
    if (!mentions_any(page, names))
        return;
    records_init(&records, page, names);
    /* A choice borrows its records, so each way of cutting has a list of its own. */
    struct record *lists[3];
    for (size_t i = 0; i < LENGTH_OF(lists); i++)
        lists[i] = memory_resize(NULL, records.token_count + 1, sizeof *lists[i]);

    struct choice choice = {0};
    choose_lines(&choice, &records, lists[0], paused);
    choose_period(&choice, &records, lists[1]);
    choose_link(&choice, &records, lists[2]);
    if (choice.count == 1 && !choice.shapes->directed && header_reverses(page, choice.shapes))
        shape_reverse(choice.shapes);
    if (choice.count)
        describe(survey, &choice);

    for (size_t i = 0; i < LENGTH_OF(lists); i++)
        free(lists[i]);
    records_deinit(&records);
}
