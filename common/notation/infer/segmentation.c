/* The ways to cut a text into moves. Each offers a segmentation if it beats the best so far. */
#include "notation/infer/segmentation.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "notation/infer/roles.h"
#include "notation/infer/titles.h"
#include "notation/scan/pattern.h"
#include "notation/scan/words.h"
#include "notation/weights.h"

enum { MOST_SHAPES = 64, MOST_GROUPS = 256, LONGEST_OPENING = 16, LONGEST_PERIOD = 128 };

struct segmenter_input {
    const struct records *records;
    const struct segmentation *best;
    struct record *list; /* the segmenter's own, with room for a record for each token */
    bool paused;
};

static size_t weight_of(const struct shape *shape, size_t moves)
{
    /* A faulty solver may send every disk to one peg, or along one route. */
    bool changes = shape->varied ||
                   (shape->directed && (!shape->frozen || (shape->disk >= 0 && !shape->one_disk)));
    return moves * (shape->directed ? WEIGHT_DIRECTED : 1) * (changes ? WEIGHT_CHANGING : 1) *
           (shape->summary ? 1 : WEIGHT_NOT_SUMMARY);
}

size_t segmentation_weight(const struct segmentation *segmentation)
{
    return segmentation->count ? weight_of(segmentation->shapes, segmentation->moves) : 0;
}

static void add_shape(struct segmentation *segmentation, const struct shape *shape)
{
    if (segmentation->count < NOTATION_WORDINGS) {
        segmentation->shapes[segmentation->count++] = *shape;
        segmentation->moves += shape->count;
    }
}

static int heavier_first(const void *left, const void *right)
{
    const struct shape *a = left, *b = right;
    size_t x = weight_of(a, a->count), y = weight_of(b, b->count);
    if (x != y)
        return x > y ? -1 : 1;
    if ((a->disk >= 0) != (b->disk >= 0))
        return a->disk >= 0 ? -1 : 1;
    if (a->count == 1 && b->count == 1 && a->records->length != b->records->length)
        return a->records->length < b->records->length ? -1 : 1;
    return a->records->tokens < b->records->tokens ? -1 : 1;
}

/* Does exactly one record of `b` stand between each two of `a`? */
static bool alternates(const struct shape *a, const struct shape *b)
{
    if (b->records->tokens < a->records->tokens)
        return alternates(b, a);
    if (a->count < b->count || a->count > b->count + ECHO_SLACK)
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
        if (same == b->count || (same > FEW_MOVES && same + skip == a->count))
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

/*
 * Calls that begin are all printed before the first move, and all leave its peg. No two moves could
 * do that and then repeat a route. Calls that end (`at_end`) are the same, read backwards.
 */
static bool is_trace_of(const struct shape *trace, const struct shape *moves, bool at_end)
{
    size_t move = at_end ? moves->count - 1 : 0, calls = 0;
    uint32_t peg = shape_value(moves, move, at_end ? moves->to : moves->from);
    bool repeats_route = false;
    for (; calls < trace->count; calls++) {
        size_t call = at_end ? trace->count - 1 - calls : calls;
        if ((trace->records[call].tokens > moves->records[move].tokens) != at_end)
            break;
        if (shape_value(trace, call, at_end ? trace->to : trace->from) != peg)
            return false;
        repeats_route |= same_pegs(trace, call, moves, move);
    }
    return calls >= 2 && repeats_route;
}

static bool is_trace(const struct shape *shape, const struct shape *shapes, size_t count)
{
    for (const struct shape *other = shapes; other < shapes + count; other++)
        if (other != shape && other->varied &&
            (is_trace_of(shape, other, false) || is_trace_of(shape, other, true)))
            return true;
    return false;
}

static bool has_title_words(const struct shape *shape)
{
    const struct token *tokens = shape->records->tokens;
    const struct token *first = &tokens[shape->from < shape->to ? shape->from : shape->to];
    return titles_read_words((struct span){tokens->text.at, first->text.at}) == TITLE_WORDS_TITLE;
}

/* A program at the end of its input may ask "Enter 1 to go on, 2 to stop" for ever. */
static bool is_endless_prompt(const struct shape *shape)
{
    struct span text = records_text(shape->records);
    return shape->frozen && shape->count >= FEW_MOVES && words_in(lexicon_prompt, text) &&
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
        return link.end - link.at < LONG_LINK;
    int numbers = 0;
    for (int i = 0; i < record->length; i++)
        numbers += record->tokens[i].kind == TOKEN_NUMBER;
    bool is_list_item = shape->count > 1 && glyph_in(record->tokens->text.at, "[(");
    return numbers <= (shape->count > 1 ? PAIR_NUMBERS + is_list_item : LONE_NUMBERS) &&
           !glyph_has_words(records_text(record)) && link.end - link.at <= 1 &&
           (link.at == link.end || glyph_in(link.at, ",-"));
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
                (pattern.spans_lines || match.text.at->line == match.text.end[-1].line) &&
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
        if (size < 2 || (++groups > MOST_GROUPS && size < count / MOST_GROUPS + FEW_MOVES))
            continue;
        found += roles_find(&shapes[found], lines + at, size, names) &&
                 !is_endless_prompt(&shapes[found]) &&
                 (shapes[found].varied || stands_alone(&shapes[found], names));
    }
    qsort(shapes, found, sizeof *shapes, heavier_first);
    return found;
}

/* A title that is printed more than once. */
static bool is_repeated_title(const struct segmentation *segmentation, const struct shape *shape,
                              const struct names *names)
{
    return shape->frozen && (has_title_words(shape) || is_covered(segmentation, shape, names));
}

/* "Move n-1 disks from A to B" is the plan of a solution. */
static bool is_plan(const struct shape *shape)
{
    struct span lead = {shape->records->tokens->text.at, shape_link(shape).at};
    const struct glyph *word = words_last(lexicon_disks, lead).at;
    if (word && word > lead.at && word[-1].fold == ')')
        word--;
    return word && word - lead.at >= 3 && word[-1].kind == GLYPH_DIGIT && word[-2].fold == '-' &&
           glyph_in(word - 3, "nk");
}

static void add_repeated(struct segmentation *segmentation, const struct shape *shapes,
                         size_t count, const struct names *names)
{
    for (const struct shape *shape = shapes; shape < shapes + count; shape++) {
        if (is_trace(shape, shapes, count) || is_plan(shape))
            segmentation->traces += shape->count;
        else if (!segmentation->count || (is_another_wording(segmentation->shapes, shape) &&
                                          !is_repeated_title(segmentation, shape, names)))
            add_shape(segmentation, shape);
    }
}

/*
 * A title, or the one call of a short trace, has the route of a move that is worded more plainly.
 */
static bool restates_a_move(const struct segmentation *segmentation, const struct shape *single)
{
    for (int i = 0; i < segmentation->count; i++) {
        const struct shape *other = &segmentation->shapes[i];
        if (other->count == 1 && same_pegs(other, 0, single, 0) &&
            (single->disk < 0 || single->roles.disk->evidence != EVIDENCE_STATED))
            return true;
    }
    return false;
}

static bool speaks_of_tower(const struct shape *single)
{
    struct span lead = {single->records->tokens->text.at, shape_link(single).at};
    return single->disk < 0 && (has_title_words(single) ||
                                (words_in(lexicon_disks, lead) && !words_in(lexicon_prompt, lead)));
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
        found += lines[at].length >= 2 && roles_find(&shapes[found], lines + at, 1, names) &&
                 stands_alone(&shapes[found], names) && !(paused && shapes[found].summary);
    }
    qsort(shapes, found, sizeof *shapes, heavier_first);
    for (size_t i = 0; i < found; i++) {
        const struct shape *main = segmentation->shapes;
        if (is_covered(segmentation, &shapes[i], names))
            segmentation->moves++;
        else if (speaks_of_tower(&shapes[i]) || restates_a_move(segmentation, &shapes[i]))
            continue;
        else if (!segmentation->count ||
                 ((main->summary || !shapes[i].summary) && (shapes[i].directed || !main->directed)))
            add_shape(segmentation, &shapes[i]);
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

/* The usual case: each move is a line, in one wording or a few. */
static bool offer_lines(const struct segmenter_input *input, struct segmentation *offer)
{
    const struct names *names = input->records->names;
    struct shape *shapes = memory_new(MOST_SHAPES, sizeof *shapes);
    size_t count = records_by_line(input->records, input->list);
    unglue_prompt(input->list, count);
    records_sort(input->list, count);
    size_t found = find_repeated(input->list, count, names, shapes);
    add_repeated(offer, shapes, found, names);
    if (offer->moves < FEW_MOVES)
        add_single_lines(offer, input->list, count, names, input->paused, shapes);
    free(shapes);
    return offer->count && !(offer->moves == 1 && is_mere_remark(offer->shapes));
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

/* A text that repeats every so many tokens, with no regard for lines. */
static bool offer_period(const struct segmenter_input *input, struct segmentation *offer)
{
    const struct records *records = input->records;
    struct record *list = input->list;
    size_t moves = input->best->moves;
    size_t to_beat =
        moves < FEW_MOVES ? 0 : share_of(segmentation_weight(input->best), SHARE_PERIOD_WINS);
    size_t longest = records->token_count / (moves + 1); /* any longer has fewer moves */
    int best_period = 0;
    struct shape shape;
    for (int period = 2; period <= LONGEST_PERIOD && (size_t)period <= longest; period++) {
        size_t count = records_by_period(records, period, list);
        if (count >= FEW_MOVES && count > moves && !joins_like_lines(list) &&
            roles_find(&shape, list, count, records->names) && shape.varied &&
            (shape.apart || shape.directed) && weight_of(&shape, count) > to_beat) {
            to_beat = weight_of(&shape, count);
            best_period = period;
        }
    }
    if (!best_period)
        return false;
    roles_find(&shape, list, records_by_period(records, best_period, list), records->names);
    add_shape(offer, &shape);
    return true;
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
static size_t count_missed(const struct segmentation *segmentation, const struct records *records,
                           const struct record *links, size_t count)
{
    const struct span *line = records->sample->lines, *judged = NULL;
    size_t missed = 0;
    bool is_summary = false;
    for (size_t i = 0; i < count; i++) {
        while (line->end <= links[i].tokens->text.at)
            line++;
        if (line != judged)
            is_summary = words_in(lexicon_summary, *line);
        judged = line;
        bool is_edge = i == 0 || i + 1 == count;
        struct span before = {line->at, links[i].tokens->text.at};
        missed += is_edge
                      ? before.at == before.end || (segmentation->count != 1 &&
                                                    titles_read_words(before) != TITLE_WORDS_TITLE)
                      : !is_summary;
    }
    size_t explained = segmentation->moves + segmentation->traces;
    return missed > explained ? missed - explained : 0;
}

static bool links_beat(const struct segmentation *best, const struct shape *links, size_t missed)
{
    bool had_disk = false;
    for (int i = 0; i < best->count; i++)
        had_disk |= best->shapes[i].disk >= 0;
    bool echoed = best->count == 1 && best->moves >= FEW_MOVES &&
                  links->count + ECHO_SLACK >= 2 * best->moves &&
                  links->count <= 2 * best->moves + ECHO_SLACK;
    return (share_is_passed(missed, best->moves, SHARE_LINKS_MISSED) && !echoed) ||
           share_is_passed(weight_of(links, links->count), segmentation_weight(best),
                           SHARE_LINK_WINS) ||
           (missed && best->count > 1 && (links->disk >= 0 || !had_disk));
}

/* A text in which only the middle of each move repeats: two pegs, and what links them. */
static bool offer_links(const struct segmenter_input *input, struct segmentation *offer)
{
    const struct segmentation *best = input->best;
    struct record *links = NULL;
    size_t count = find_link(input->records, input->list, &links);
    if (count < FEW_MOVES || (best->count && best->shapes->directed && count <= best->moves))
        return false;
    if (best->count && best->traces && count <= best->traces + USUAL_WORDED_LINES)
        return false;
    size_t missed = count_missed(best, input->records, links, count);
    struct shape shape;
    count = records_widen(input->records, links, count);
    if (!roles_find(&shape, links, count, input->records->names) || !shape.varied)
        return false;
    offer->open = true;
    add_shape(offer, &shape);
    return links_beat(best, &shape, missed);
}

/* A table in which each move is followed by the disks on each peg, so that its rows differ. */
static bool offer_states(const struct segmenter_input *input, struct segmentation *offer)
{
    size_t count = records_before_state(input->records, input->list);
    struct shape shape;
    if (!count || (input->best->open && input->best->moves >= count) ||
        !roles_find(&shape, input->list, count, input->records->names) || !shape.varied)
        return false;
    offer->has_state = true;
    add_shape(offer, &shape);
    return true;
}

/* From the most usual to the least. */
static const struct segmenter {
    struct reader_rule rule;
    bool (*offer)(const struct segmenter_input *input, struct segmentation *offer);
} segmenters[] = {
    {{"lines", "each is a line", EVIDENCE_NONE}, offer_lines},
    {{"period", "the same wording repeats, whatever the lines", EVIDENCE_NONE}, offer_period},
    {{"links", "each is two linked pegs, among other text", EVIDENCE_NONE}, offer_links},
    {{"states", "each starts a line that goes on with the disks", EVIDENCE_NONE}, offer_states},
};

void segmentation_init(struct segmentation *segmentation, const struct records *records,
                       bool paused)
{
    size_t room = records->token_count + 1;
    struct record *lists = memory_resize(NULL, LENGTH_OF(segmenters) * room, sizeof *lists);
    *segmentation = (struct segmentation){.lists = lists};
    for (size_t i = 0; i < LENGTH_OF(segmenters); i++) {
        struct segmenter_input input = {records, segmentation, lists + i * room, paused};
        struct segmentation offer = {.rule = &segmenters[i].rule, .lists = lists};
        if (segmenters[i].offer(&input, &offer))
            *segmentation = offer;
    }
    if (segmentation->count == 1)
        roles_follow_header(segmentation->shapes, records->sample, records->names,
                            segmentation->has_state);
}

void segmentation_deinit(struct segmentation *segmentation)
{
    free(segmentation->lists);
}
