/* The records of a shape form a table, and each column's meaning shows in how its values vary. */
#include "notation/infer/shape.h"

#include <string.h>

#include "base/text.h"
#include "notation/scan/words.h"

/* Most fields are letters within words. Of the others, a move has only a few. */
enum { MOST_FIELDS = 48, MOST_PLAIN_FIELDS = 14, STUDIED_ROWS = 512 };

struct table {
    struct shape *shape;
    const struct names *names;
    const struct token *first; /* the tokens of the first record */
    int length;
    size_t rows;
    int fields[MOST_FIELDS]; /* places of the numbers and names */
    int field_count;
    enum slot slots[MOST_FIELDS];
    bool both_pegs[MOST_FIELDS]; /* "13" after "1 -> 3" */
};

static uint32_t cell(const struct table *table, size_t row, int place)
{
    return shape_value(table->shape, row, place);
}

static bool is_most(const struct table *table, size_t rows)
{
    return rows * 4 >= table->rows * 3;
}

static bool varies(const struct table *table, int place)
{
    for (size_t row = 1; row < table->rows; row++)
        if (cell(table, row, place) != cell(table, 0, place))
            return true;
    return false;
}

static size_t agreements(const struct table *table, int a, int b)
{
    size_t count = 0;
    for (size_t row = 0; row < table->rows; row++)
        count += cell(table, row, a) == cell(table, row, b);
    return count;
}

/* The text strictly between two places; -1 and `length` are the ends of the record. */
static struct span between(const struct table *table, int a, int b)
{
    return (struct span){
        a < 0 ? table->first->text.at : table->first[a].text.end,
        b == table->length ? table->first[b - 1].next : table->first[b].text.at,
    };
}

/* As in "3rd disk" or "3号盘". */
static bool precedes(const struct table *table, int place, const char *list)
{
    struct span after = {table->first[place].next, between(table, place, table->length).end};
    for (int skipped = 0; skipped < 3 && after.at < after.end; skipped++, after.at++) {
        if (words_start(list, after))
            return true;
        if (after.at->kind != GLYPH_IDEOGRAPH && after.at->fold != '.')
            break;
    }
    return false;
}

static bool mostly_rises(const struct table *table, int place, int sign)
{
    size_t count = 0;
    for (size_t row = 1; row < table->rows; row++)
        count += ((int64_t)cell(table, row, place) - cell(table, row - 1, place)) * sign > 0;
    return count && count * 10 >= (table->rows - 1) * 9;
}

/* In "2nd disk: 1 -> 3" the word belongs to the number before it. */
static bool follows_disk_word(const struct table *table, int place)
{
    int earlier = place - 1;
    while (earlier >= 0 && table->first[earlier].kind != TOKEN_NUMBER)
        earlier--;
    if (earlier >= 0 && table->first[place].text.at[-1].fold == ':' &&
        precedes(table, earlier, lexicon_disk) && !mostly_rises(table, earlier, 1) &&
        !words_end(lexicon_step, between(table, -1, earlier)))
        return false;
    return words_announce_disk(between(table, -1, place));
}

static int name_score(const struct table *table, int place)
{
    const struct token *token = &table->first[place];
    if (token->kind != TOKEN_NAME)
        return 0;
    return varies(table, place)               ? 40
           : !token->alone                    ? 0
           : glyph_is_capital(token->text.at) ? 12
                                              : 10;
}

static int score_names(const struct table *table, int a, int b)
{
    int first = name_score(table, a), second = name_score(table, b);
    if (!first || !second)
        return 0;
    return first + second + (agreements(table, a, b) * 2 <= table->rows ? 8 : 0) +
           (words_give_direction(between(table, a, b)) ? 6 : 0);
}

/* How many rows have, in both places, numbers that could be pegs. */
static size_t rows_in_range(const struct table *table, int a, int b)
{
    uint32_t pegs = (uint32_t)table->names->number_count, least = UINT32_MAX;
    if (table->first[a].text.at->kind != GLYPH_DIGIT ||
        table->first[b].text.at->kind != GLYPH_DIGIT)
        return 0;
    for (size_t row = 0; row < table->rows; row++) {
        least = cell(table, row, a) < least ? cell(table, row, a) : least;
        least = cell(table, row, b) < least ? cell(table, row, b) : least;
    }
    if (least <= pegs || table->rows < 3 || !varies(table, a) || !varies(table, b))
        least = 0;
    size_t count = 0;
    for (size_t row = 0; row < table->rows; row++) {
        uint32_t x = cell(table, row, a), y = cell(table, row, b);
        count += (x - least <= pegs || names_peg_of_number(table->names, x) < pegs) &&
                 (y - least <= pegs || names_peg_of_number(table->names, y) < pegs);
    }
    return count;
}

static int score_numbers(const struct table *table, int a, int b, bool neighbours)
{
    size_t in_range = rows_in_range(table, a, b);
    if (in_range * 3 < table->rows * 2)
        return 0;
    size_t distinct = table->rows - agreements(table, a, b);
    bool directed = words_give_direction(between(table, a, b));
    struct span link = between(table, a, b);
    if (distinct * 2 < table->rows && (!directed || (table->rows < 3 && link.end - link.at > 12)))
        return 0;
    int score = 200 + (int)((in_range + distinct) * 100 / table->rows);
    score += directed && neighbours ? 15 : 0;
    score -= table->rows > 3 ? 40 * (!varies(table, a) + !varies(table, b)) : 0;
    /* "Move disk 1 -> 3" has no other number to be the source. */
    return score - 60 * (follows_disk_word(table, a) + follows_disk_word(table, b));
}

static bool find_pegs(struct table *table)
{
    bool numbered = table->names->number_count > 0;
    int best = 0, a = 0, b = 0;
    for (int j = 1; j < table->field_count; j++) {
        for (int i = 0; i < j; i++) {
            int left = table->fields[i], right = table->fields[j];
            int score = numbered ? score_numbers(table, left, right, j == i + 1)
                                 : score_names(table, left, right);
            /* On a tie the disk comes before numbered pegs, and the spare after named ones. */
            if (score > best || (score && score == best && (numbered || right == b))) {
                best = score;
                a = left;
                b = right;
            }
        }
    }
    if (!best)
        return false;
    struct shape *shape = table->shape;
    bool reversed = words_reverse(between(table, -1, a), between(table, a, b),
                                  between(table, b, table->length));
    shape->from = reversed ? b : a;
    shape->to = reversed ? a : b;
    shape->directed = words_give_direction(between(table, a, b));
    shape->apart = agreements(table, a, b) * 7 <= table->rows;
    int varying = varies(table, a) + varies(table, b);
    shape->varied = varying >= (table->rows > 2 ? 2 : 1);
    shape->frozen = varying == 0;
    return true;
}

/* A column that repeats a peg, or always holds the third. */
static enum slot peg_slot(const struct table *table, int place)
{
    size_t from = agreements(table, place, table->shape->from);
    size_t to = agreements(table, place, table->shape->to);
    if (is_most(table, from) || is_most(table, to))
        return from >= to ? SLOT_FROM : SLOT_TO;
    return (from + to) * 10 <= table->rows ? SLOT_SPARE : SLOT_NONE;
}

static bool is_counter(const struct table *table, int place)
{
    if (table->rows < 3)
        return mostly_rises(table, place, 1) && !follows_disk_word(table, place);
    return mostly_rises(table, place, 1) || mostly_rises(table, place, -1);
}

static bool holds_both_pegs(const struct table *table, int place)
{
    const struct token *token = &table->first[place];
    size_t count = 0;
    for (size_t row = 0; row < table->rows; row++)
        count += cell(table, row, place) ==
                 cell(table, row, table->shape->from) * 10 + cell(table, row, table->shape->to);
    return table->names->number_count && token->text.end - token->text.at == 2 &&
           is_most(table, count);
}

/* The peg again under another name, as in "A(1)". In three rows, wrong disks can look the same. */
static bool shadows(const struct table *table, int place, int peg)
{
    for (size_t row = 1; row < table->rows; row++)
        if (cell(table, row, place) - cell(table, row, peg) !=
            cell(table, 0, place) - cell(table, 0, peg))
            return false;
    bool bracketed = place == peg + 2 && glyph_in(table->first[peg + 1].text.at, "([");
    return table->rows > (bracketed ? 2 : 3);
}

/* Part of a time or a decimal fraction. */
static bool is_compound(const struct table *table, int place)
{
    for (int other = place - 2; other <= place + 2; other += 4) {
        if (other < 0 || other >= table->length || table->first[other].kind != TOKEN_NUMBER ||
            other == table->shape->from || other == table->shape->to)
            continue;
        const struct glyph *joint = table->first[(place + other) / 2].text.at;
        if (glyph_in(joint, ":.,") && !joint->spaced && !joint[1].spaced &&
            table->first[place].text.end - table->first[place].text.at > 1 &&
            !is_counter(table, other))
            return true;
    }
    return false;
}

static bool could_be_disks(const struct table *table, int place)
{
    size_t count = 0;
    for (size_t row = 0; row < table->rows; row++)
        count += cell(table, row, place) <= MAX_DISKS;
    return count * 2 >= table->rows && !is_compound(table, place);
}

/* SLOT_DISK here only means that nothing else explains the number. */
static enum slot number_slot(const struct table *table, int place)
{
    bool called_disk = follows_disk_word(table, place);
    if (is_counter(table, place)) {
        table->shape->counter_called_disk |= called_disk;
        return SLOT_STEP;
    }
    if (called_disk)
        return SLOT_DISK;
    if (words_end(lexicon_step, between(table, -1, place)) && !precedes(table, place, lexicon_disk))
        return SLOT_STEP;
    if (!varies(table, place))
        return cell(table, 0, place) == 1 ? SLOT_NONE : SLOT_NUMBER;
    if (table->first[place].next < between(table, place, table->length).end &&
        table->first[place].next->kind == GLYPH_IDEOGRAPH &&
        words_start(lexicon_step, between(table, place, table->length)))
        return SLOT_STEP;
    if (table->names->number_count && table->rows > 3 && peg_slot(table, place) &&
        is_most(table, rows_in_range(table, place, table->shape->from)))
        return peg_slot(table, place);
    if (shadows(table, place, table->shape->from) || shadows(table, place, table->shape->to))
        return SLOT_NUMBER;
    return could_be_disks(table, place) ? SLOT_DISK : SLOT_NUMBER;
}

static void choose_disk(struct table *table)
{
    int best = -1, best_score = -1;
    for (int i = 0; i < table->field_count; i++) {
        int place = table->fields[i];
        if (table->slots[i] != SLOT_DISK)
            continue;
        table->slots[i] = SLOT_NUMBER;
        int score = 4 * varies(table, place) + 2 * follows_disk_word(table, place) +
                    precedes(table, place, lexicon_disk);
        if (score > best_score) {
            best = i;
            best_score = score;
        }
    }
    if (best >= 0) {
        table->slots[best] = SLOT_DISK;
        table->shape->disk = table->fields[best];
        table->shape->one_disk = !varies(table, table->fields[best]);
    }
}

static bool assign_slots(struct table *table)
{
    struct shape *shape = table->shape;
    int spares = 0, last_peg = shape->from > shape->to ? shape->from : shape->to;
    for (int i = 0; i < table->field_count; i++) {
        int place = table->fields[i];
        enum slot *slot = &table->slots[i];
        if (place == shape->from || place == shape->to) {
            *slot = place == shape->from ? SLOT_FROM : SLOT_TO;
        } else if (table->first[place].kind == TOKEN_NUMBER) {
            table->both_pegs[i] = holds_both_pegs(table, place);
            *slot = table->both_pegs[i] ? SLOT_FROM : number_slot(table, place);
        } else if (varies(table, place)) {
            *slot = peg_slot(table, place);
            if (!*slot)
                return false;
        } else if (table->first[place].alone && (table->rows == 1 || !shape->varied) &&
                   (place > last_peg || glyph_is_capital(table->first[place].text.at))) {
            *slot = peg_slot(table, place);
        }
        spares += *slot == SLOT_SPARE;
    }
    choose_disk(table);
    shape->summary = spares || words_in(lexicon_summary, between(table, -1, last_peg));
    return spares <= 1;
}

static void write_token(struct buffer *out, const struct token *token)
{
    struct glyph single = *token->text.at;
    single.repeat = 1; /* two bars would part the wordings of a notation */
    glyph_append(out, single.fold == '|' ? (struct span){&single, &single + 1}
                                         : (struct span){token->text.at, token->next});
}

static bool write_template(const struct table *table)
{
    struct buffer out = {0};
    for (int place = 0, field = 0; place < table->length; place++) {
        const struct token *token = &table->first[place];
        if (place && token->text.at->spaced)
            buffer_append_string(&out,
                                 token->text.at->line == token[-1].text.at->line ? " " : "\\n");
        int i = token->kind == TOKEN_TEXT ? -1 : field++;
        if (i < 0 || !table->slots[i])
            write_token(&out, token);
        else
            buffer_printf(&out, "%s%s", template_slot_name(table->slots[i]),
                          table->both_pegs[i] ? template_slot_name(SLOT_TO) : "");
    }
    bool fits = out.length < TEMPLATE_SIZE;
    if (fits)
        memcpy(table->shape->template, buffer_string(&out), out.length + 1);
    buffer_deinit(&out);
    return fits;
}

bool shape_init(struct shape *shape, const struct record *records, size_t count,
                const struct names *names)
{
    *shape = (struct shape){.records = records, .count = count, .disk = -1};
    struct table table = {
        .shape = shape,
        .names = names,
        .first = records->tokens,
        .length = records->length,
        .rows = count < STUDIED_ROWS ? count : STUDIED_ROWS,
    };
    int plain_fields = 0;
    for (int place = 0; place < table.length; place++) {
        if (table.first[place].kind == TOKEN_TEXT)
            continue;
        plain_fields += table.first[place].kind == TOKEN_NUMBER || table.first[place].alone;
        if (table.field_count == MOST_FIELDS || plain_fields > MOST_PLAIN_FIELDS)
            return false;
        table.fields[table.field_count++] = place;
    }
    return table.length < TEMPLATE_SIZE && find_pegs(&table) && assign_slots(&table) &&
           write_template(&table);
}

void shape_reverse(struct shape *shape)
{
    const char *slots[] = {template_slot_name(SLOT_FROM), template_slot_name(SLOT_TO)};
    struct buffer out = {0};
    for (const char *at = shape->template; *at;) {
        int i = strncmp(at, slots[0], strlen(slots[0])) == 0 ? 0 : 1;
        bool is_peg = strncmp(at, slots[i], strlen(slots[i])) == 0;
        buffer_append(&out, is_peg ? slots[!i] : at, is_peg ? strlen(slots[!i]) : 1);
        at += is_peg ? strlen(slots[i]) : 1;
    }
    text_format(shape->template, TEMPLATE_SIZE, "%s", buffer_string(&out));
    buffer_deinit(&out);
    int from = shape->from;
    shape->from = shape->to;
    shape->to = from;
}

struct span shape_link(const struct shape *shape)
{
    const struct token *from = &shape->records->tokens[shape->from];
    const struct token *to = &shape->records->tokens[shape->to];
    return from < to ? (struct span){from->next, to->text.at}
                     : (struct span){to->next, from->text.at};
}
