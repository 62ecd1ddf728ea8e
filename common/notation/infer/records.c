#include "notation/infer/records.h"

#include <stdlib.h>

#include "base/memory.h"
#include "notation/scan/words.h"
#include "notation/weights.h"

enum { PERIOD_SEARCH_TOKENS = 3000, LONGEST_LINK = 48, MOST_MOVE_VALUES = 6 };

/* "1,024" is one number, but not in a row such as "9,100,A,C" whose commas part the cells. */
static struct token join_thousands(struct token token, struct span line)
{
    const struct glyph *start = token.text.at, *mark = token.text.end;
    const struct glyph *end = glyph_skip_thousands((struct span){mark, line.end}, ",'_");
    if (end == mark || (start > line.at && start[-1].fold == mark->fold && !start->spaced) ||
        (end + 1 < line.end && end->fold == mark->fold && !end[1].spaced))
        return token;
    for (const struct glyph *at = mark; at < end; at++)
        if (at->kind == GLYPH_DIGIT)
            token.value = token.value < GLYPH_LARGE_NUMBER / 10
                              ? token.value * 10 + (at->fold - '0')
                              : GLYPH_LARGE_NUMBER;
    token.text.end = end;
    token.next = words_skip_ending((struct span){end, line.end});
    return token;
}

/* A disk may be spelled out. Only a shape can tell, since elsewhere "one" is just a word. */
static struct token read_token(const struct names *names, struct span line, const struct glyph *at)
{
    struct token token = token_read(names, line, at);
    if (token.kind == TOKEN_NUMBER)
        return join_thousands(token, line);
    if (at->kind != GLYPH_LETTER || token.alone || !glyph_is_boundary(line, at) ||
        !words_start(lexicon_numerals, (struct span){at, line.end}))
        return token;
    uint32_t number;
    const struct glyph *end = words_number((struct span){at, line.end}, &number);
    if (end == at)
        return token;
    return (struct token){.kind = TOKEN_NUMBER, .text = {at, end}, .next = end, .value = number};
}

static bool is_symbol(const struct token *token)
{
    return token->kind == TOKEN_TEXT && token->text.at->kind == GLYPH_SYMBOL;
}

static bool may_be_peg(const struct records *records, const struct token *token)
{
    if (token->kind == TOKEN_NUMBER)
        return records->names->number_count && token->text.at->kind == GLYPH_DIGIT &&
               token->value <= (uint32_t)records->names->number_count;
    return token->kind == TOKEN_NAME && token->alone;
}

/* The first token that may be a peg, or `end`. */
static const struct token *find_peg(const struct records *records, const struct token *at,
                                    const struct token *end)
{
    while (at < end && !may_be_peg(records, at))
        at++;
    return at;
}

static const struct token *line_start(const struct records *records, size_t line)
{
    return records->tokens + records->line_starts[line];
}

/* The first "A" of "Move disk A from A to C" or "A: A -> C", or NULL. */
static const struct token *find_lettered_disk(const struct records *records, size_t line)
{
    const struct token *end = line_start(records, line + 1);
    const struct token *disk = find_peg(records, line_start(records, line), end);
    if (disk == end || disk->kind != TOKEN_NAME || disk->text.end != disk->text.at + 1)
        return NULL;
    const struct token *from = find_peg(records, disk + 1, end);
    const struct token *to = from < end ? find_peg(records, from + 1, end) : end;
    if (to == end)
        return NULL;
    struct span before = {records->sample->lines[line].at, disk->text.at};
    struct span after = {disk->next, from->text.at}, link = {from->next, to->text.at};
    bool is_label = after.end - after.at == 1 && after.at->fold == ':';
    return (is_label || words_start(lexicon_from, after)) &&
                   (words_arrow(link) || words_in(lexicon_to, link)) &&
                   (glyph_only_symbols(before) || words_announce_disk(before) ||
                    words_end(lexicon_move, before))
               ? disk
               : NULL;
}

/* Where several moves call their disks by the letters of the pegs, those are plain text. */
static void forget_lettered_disks(struct records *records)
{
    size_t count = 0, lines = records->sample->line_count;
    for (size_t i = 0; i < lines && count < 2; i++)
        count += find_lettered_disk(records, i) != NULL;
    for (size_t i = 0; i < lines && count == 2; i++) {
        const struct token *disk = find_lettered_disk(records, i);
        if (disk)
            records->tokens[disk - records->tokens] = (struct token){
                .text = disk->text, .next = disk->next, .value = disk->text.at->fold};
    }
}

void records_init(struct records *records, const struct sample *sample, const struct names *names)
{
    size_t most = (size_t)(sample->text.end - sample->text.at) + 1;
    *records = (struct records){
        .sample = sample,
        .names = names,
        .tokens = memory_resize(NULL, most, sizeof *records->tokens),
        .line_starts = memory_new(sample->line_count + 1, sizeof *records->line_starts),
    };
    for (size_t i = 0; i < sample->line_count; i++) {
        struct span line = sample->lines[i];
        for (const struct glyph *at = line.at; at < line.end;) {
            struct token token = read_token(names, line, at);
            records->tokens[records->token_count++] = token;
            at = token.next;
        }
        records->line_starts[i + 1] = records->token_count;
    }
    forget_lettered_disks(records);
}

void records_deinit(struct records *records)
{
    free(records->tokens);
    free(records->line_starts);
}

static struct record record_of(const struct token *start, const struct token *end)
{
    struct record record = {.tokens = start, .length = (int)(end - start)};
    for (; start < end; start++)
        record.skeleton = glyph_hash(record.skeleton, token_class(start));
    return record;
}

static bool is_sign(const struct token *token, const struct token *end)
{
    return token->value == '-' && token + 1 < end && token[1].kind == TOKEN_NUMBER &&
           !token[1].text.at->spaced;
}

/* Drops the symbols at both ends, as far as the first that is listed. */
static struct record trimmed(const struct token *start, const struct token *end,
                             const char *openers, const char *closers)
{
    while (start < end && is_symbol(start) && !glyph_in(start->text.at, openers) &&
           !is_sign(start, end))
        start++;
    while (start < end && is_symbol(end - 1) && !glyph_in(end[-1].text.at, closers))
        end--;
    return record_of(start, end);
}

/* The last token that is no symbol, or NULL. */
static const struct token *last_word(const struct token *start, const struct token *end)
{
    while (start < end && is_symbol(end - 1))
        end--;
    return start < end ? end - 1 : NULL;
}

static bool follows_from(const struct records *records, size_t line)
{
    return line > 0 && words_end(lexicon_from, records->sample->lines[line - 1]);
}

/* An arrow, "to" or "to peg". "Target" rather belongs to a title, and "a" may be a peg. */
static bool leads_to_target(struct span link)
{
    if (link.end - link.at >= LONG_LINK || glyph_any_in(link, ":."))
        return false;
    if (glyph_only_symbols(link))
        return words_arrow(link) == DIRECTION_FORWARD;
    const struct glyph *end = words_start(lexicon_to, link);
    return end && end > link.at + 1 && !words_start(lexicon_roles.words[2], link);
}

/* Is the target of a move on the next line, as in "from A to\nC" or "from A\nto C"? */
static bool goes_on(const struct records *records, size_t line)
{
    if (line + 1 == records->sample->line_count)
        return false;
    const struct token *start = line_start(records, line), *next = line_start(records, line + 1);
    const struct token *end = line_start(records, line + 2), *to = find_peg(records, next, end);
    if (to == end || to != last_word(next, end) ||
        words_arrow((struct span){to->next, end[-1].next}))
        return false;
    const struct token *from = next - 1;
    while (from > start && !may_be_peg(records, from))
        from--;
    struct span before = {start->text.at, from->text.at}, link = {from->next, to->text.at};
    return may_be_peg(records, from) && leads_to_target(link) && !words_arrow(before) &&
           !words_in(lexicon_to, before) && !follows_from(records, line);
}

size_t records_by_line(const struct records *records, struct record *out)
{
    size_t count = 0;
    for (size_t i = 0; i < records->sample->line_count; i++) {
        const struct token *start = line_start(records, i);
        bool is_split = goes_on(records, i);
        i += is_split;
        out[count] = trimmed(start, line_start(records, i + 1), "([{<\"'#?", ")]}>\"'");
        out[count].skeleton += is_split; /* it needs a wording of its own */
        count += out[count].length >= 2;
    }
    return count;
}

/* A state shows each disk once, so its digits always have one sum. It is 0 for other text. */
static uint32_t state_sum(const struct record *line, int cut)
{
    struct span state = {line->tokens[cut - 1].next, records_text(line).end};
    uint32_t sum = 0;
    for (const struct glyph *at = state.at; at < state.end; at++)
        sum += at->kind == GLYPH_DIGIT ? at->fold - '0' : 0;
    return sum && glyph_is_state(state) ? sum : 0;
}

static size_t cut_states(const struct record *lines, size_t count, int cut, struct record *out)
{
    const struct record *model = &lines[count / 2];
    uint64_t skeleton = record_of(model->tokens, model->tokens + cut).skeleton;
    uint32_t sum = state_sum(model, cut);
    size_t found = 0;
    bool varies = false;
    for (const struct record *line = lines; sum && line < lines + count; line++) {
        if (line->length <= cut || state_sum(line, cut) != sum)
            continue;
        out[found] = record_of(line->tokens, line->tokens + cut);
        varies |= out[found].skeleton == skeleton && line->skeleton != model->skeleton;
        found += out[found].skeleton == skeleton;
    }
    return varies && found >= FEW_MOVES && share_is_passed(found, count, SHARE_LINES_WITH_STATE)
               ? found
               : 0;
}

size_t records_before_state(const struct records *records, struct record *out)
{
    struct record *lines = memory_new(records->sample->line_count + 1, sizeof *lines);
    size_t count = records_by_line(records, lines), found = 0;
    const struct record *model = &lines[count / 2];
    for (int cut = 1, pegs = 0; !found && cut < model->length && pegs < MOST_MOVE_VALUES; cut++)
        if (may_be_peg(records, &model->tokens[cut - 1]) && ++pegs >= 2)
            found = cut_states(lines, count, cut, out);
    free(lines);
    return found;
}

static bool repeats(const struct records *records, size_t at, int period)
{
    return token_class(&records->tokens[at]) == token_class(&records->tokens[at + (size_t)period]);
}

/* Finds the longest stretch of two periods or more that starts early in the text. */
static void find_stretch(const struct records *records, int period, size_t *start, size_t *end)
{
    size_t limit = records->token_count - (size_t)period, longest = (size_t)period - 1;
    *start = *end = 0;
    for (size_t at = 0; at + longest < limit && at < PERIOD_SEARCH_TOKENS; at++) {
        if (!repeats(records, at + longest, period)) { /* no longer run starts up to there */
            at += longest;
            continue;
        }
        size_t from = at;
        while (at < limit && repeats(records, at, period))
            at++;
        if (at - from > longest) {
            longest = at - from;
            *start = from;
            *end = at + (size_t)period;
        }
    }
}

static bool breaks_alike(const struct record *a, const struct record *b)
{
    for (int i = 1; i < a->length; i++)
        if ((a->tokens[i].text.at->line == a->tokens[i - 1].text.at->line) !=
            (b->tokens[i].text.at->line == b->tokens[i - 1].text.at->line))
            return false;
    return true;
}

size_t records_by_period(const struct records *records, int period, struct record *out)
{
    size_t start, end, count = 0;
    if (records->token_count < 2 * (size_t)period)
        return 0;
    find_stretch(records, period, &start, &end);
    const struct token *tokens = records->tokens;
    /* The tail of a prompt may happen to equal the tail of a move. */
    while (start > 0 && start < end && tokens[start].kind == TOKEN_TEXT &&
           (is_symbol(&tokens[start]) || glyph_continues(tokens[start].text.at)))
        start++;
    if (end - start < 2 * (size_t)period)
        return 0;
    struct record first = trimmed(tokens + start, tokens + start + period, "", "");
    for (const struct token *at = first.tokens;
         first.length >= 2 && at + first.length <= tokens + end; at += period) {
        out[count] = (struct record){at, first.length, first.skeleton};
        if (!breaks_alike(&first, &out[count]))
            break;
        count++;
    }
    return count;
}

/* The skeleton of the key, if the line is only a key and this peg, as in indented JSON. Or 0. */
static uint64_t key_of(const struct records *records, size_t line, const struct token *peg)
{
    const struct token *start = line_start(records, line), *end = line_start(records, line + 1);
    if (peg < start || peg != last_word(start, end))
        return 0;
    struct span before = {start->text.at, peg->text.at};
    struct record key = trimmed(start, peg, "", "");
    for (int i = 1; i < key.length; i++)
        if (key.tokens[i].text.at->spaced)
            return 0;
    return glyph_has_words(before) && glyph_any_in(before, ":=") && !words_arrow(before)
               ? key.skeleton
               : 0;
}

static bool have_two_keys(const struct records *records, size_t line, const struct token *above,
                          const struct token *peg)
{
    uint64_t second = key_of(records, line, peg);
    uint64_t first = second ? key_of(records, line - 1, above) : 0;
    return first && first != second;
}

size_t records_by_link(const struct records *records, struct record *out)
{
    size_t count = 0;
    const struct token *last = NULL;
    for (size_t i = 0; i < records->sample->line_count; i++) {
        const struct token *start = line_start(records, i), *end = line_start(records, i + 1);
        for (const struct token *at = start; (at = find_peg(records, at, end)) < end; last = at++)
            if (last && at - last > 1 && at - last <= LONGEST_LINK &&
                (last >= start || have_two_keys(records, i, last, at)))
                out[count++] = record_of(last, at + 1);
    }
    return count;
}

/* The token beside a link, if it is on the same line and no other link has it. */
static const struct token *neighbour(const struct records *records, const struct record *links,
                                     size_t count, size_t i, bool left)
{
    const struct token *start = links[i].tokens, *end = start + links[i].length;
    const struct token *floor = i ? links[i - 1].tokens + links[i - 1].length : records->tokens;
    const struct token *ceiling =
        i + 1 < count ? links[i + 1].tokens : records->tokens + records->token_count;
    if (left ? start <= floor : end >= ceiling)
        return NULL;
    const struct token *token = left ? start - 1 : end;
    return token->text.at->line == start->text.at->line ? token : NULL;
}

static bool agrees(const struct token *token, uint32_t class)
{
    return token && token_class(token) == class;
}

/* The bracket around a list of moves stands where the other moves have a comma. */
static bool meets_end_of_list(const struct records *records, const struct record *links,
                              size_t count, bool left, const struct token *model)
{
    const struct token *edge = neighbour(records, links, count, left ? 0 : count - 1, left);
    return edge && is_symbol(model) && !agrees(edge, token_class(model)) &&
           glyph_in(edge->text.at, left ? "[" : "]");
}

static bool widen_once(const struct records *records, struct record *links, size_t *count,
                       bool left)
{
    const struct token *model = neighbour(records, links, *count, *count / 2, left);
    if (!model || (!left && model->kind == TOKEN_NAME && model->alone) ||
        meets_end_of_list(records, links, *count, left, model))
        return false;
    size_t agreeing = 0, kept = 0;
    for (size_t i = 0; i < *count; i++)
        agreeing += agrees(neighbour(records, links, *count, i, left), token_class(model));
    if (!share_is_reached(agreeing, *count, SHARE_LINKS_AGREE))
        return false;
    for (size_t i = 0; i < *count; i++)
        if (agrees(neighbour(records, links, *count, i, left), token_class(model)))
            links[kept++] = (struct record){links[i].tokens - left, links[i].length + 1, 0};
    *count = kept;
    return true;
}

static bool cuts_a_word(const struct records *records, const struct record *links, size_t count,
                        bool left)
{
    for (size_t i = 0; i < count; i++) {
        const struct token *edge = links[i].tokens + (left ? 0 : links[i].length - 1);
        if (is_symbol(edge) ||
            (edge->kind == TOKEN_TEXT &&
             !glyph_is_boundary(records->sample->text, left ? edge->text.at : edge->next)))
            return true;
    }
    return false;
}

size_t records_widen(const struct records *records, struct record *links, size_t count)
{
    for (int left = 1; left >= 0; left--) {
        while (links->length < TEMPLATE_SIZE / 4 && widen_once(records, links, &count, left))
            continue;
        while (cuts_a_word(records, links, count, left))
            for (size_t i = 0; i < count; i++)
                links[i] = (struct record){links[i].tokens + left, links[i].length - 1, 0};
    }
    return count;
}

struct record records_drop_prompt(struct record record)
{
    const struct token *end = record.tokens + record.length;
    struct span prompt =
        words_last(lexicon_prompt, (struct span){record.tokens->text.at, end[-1].next});
    for (const struct token *at = record.tokens; prompt.at && at + 2 < end; at++)
        if (at->text.at >= prompt.end && glyph_in(at->text.at, ":?"))
            return trimmed(at + 1, end, "([{<\"'#", ")]}>\"'");
    return record;
}

static int compare(const void *left, const void *right)
{
    const struct record *a = left, *b = right;
    if (a->length != b->length)
        return a->length < b->length ? -1 : 1;
    if (a->skeleton != b->skeleton)
        return a->skeleton < b->skeleton ? -1 : 1;
    return (a->tokens > b->tokens) - (a->tokens < b->tokens);
}

void records_sort(struct record *list, size_t count)
{
    qsort(list, count, sizeof *list, compare);
}

size_t records_group_size(const struct record *list, size_t count)
{
    size_t size = 1;
    while (size < count && list[size].skeleton == list->skeleton &&
           list[size].length == list->length)
        size++;
    return size;
}

struct span records_text(const struct record *record)
{
    return (struct span){record->tokens->text.at, record->tokens[record->length - 1].next};
}
