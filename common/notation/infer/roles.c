/* The records of a shape form a table, and each column's meaning shows in how its values vary. */
#include "notation/infer/roles.h"

#include "notation/scan/words.h"
#include "notation/weights.h"

/* Most columns are letters within words. Of the others, a move has only a few. */
enum { MOST_COLUMNS = 48, MOST_PLAIN_COLUMNS = 14, STUDIED_ROWS = 512 };

struct table {
    struct shape *shape;
    const struct names *names;
    const struct token *first; /* the tokens of the first record */
    int length;
    size_t rows;
    struct column columns[MOST_COLUMNS]; /* the numbers and names */
    int column_count;
};

static uint32_t cell(const struct table *table, size_t row, int place)
{
    return shape_value(table->shape, row, place);
}

static bool is_most(const struct table *table, size_t rows)
{
    return share_is_reached(rows, table->rows, SHARE_MOST_ROWS);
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

static bool differ(const struct table *table, int a, int b, struct share share)
{
    return share_is_reached(table->rows - agreements(table, a, b), table->rows, share);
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
    return count && share_is_reached(count, table->rows - 1, SHARE_COUNTER_RISES);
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
    return varies(table, place)               ? SCORE_NAME_VARIES
           : !token->alone                    ? 0
           : glyph_is_capital(token->text.at) ? SCORE_NAME_CAPITAL
                                              : SCORE_NAME_PLAIN;
}

static int score_names(const struct table *table, int a, int b)
{
    int first = name_score(table, a), second = name_score(table, b);
    if (!first || !second)
        return 0;
    return first + second + (differ(table, a, b, SHARE_PEGS_DIFFER) ? SCORE_NAMES_DIFFER : 0) +
           (words_give_direction(between(table, a, b)) ? SCORE_NAMES_DIRECTED : 0);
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
    if (least <= pegs || table->rows < FEW_MOVES || !varies(table, a) || !varies(table, b))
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
    if (!share_is_reached(in_range, table->rows, SHARE_NUMBERS_ARE_PEGS))
        return 0;
    size_t distinct = table->rows - agreements(table, a, b);
    bool directed = words_give_direction(between(table, a, b));
    struct span link = between(table, a, b);
    if (!share_is_reached(distinct, table->rows, SHARE_PEGS_DIFFER) &&
        (!directed || (table->rows < FEW_MOVES && link.end - link.at > LONG_LINK)))
        return 0;
    int score =
        SCORE_NUMBERS + (int)((in_range + distinct) * SCORE_NUMBERS_EVERY_ROW / table->rows);
    score += directed && neighbours ? SCORE_NUMBERS_DIRECTED : 0;
    score -= table->rows > FEW_MOVES
                 ? PENALTY_NUMBER_CONSTANT * (!varies(table, a) + !varies(table, b))
                 : 0;
    /* "Move disk 1 -> 3" has no other number to be the source. */
    return score -
           PENALTY_NUMBER_CALLED_DISK * (follows_disk_word(table, a) + follows_disk_word(table, b));
}

/* Two or three values, with nothing but symbols around them. */
static bool is_bare(const struct table *table)
{
    int values = 0;
    for (const struct token *at = table->first; at < table->first + table->length; at++) {
        if (at->kind == TOKEN_TEXT && at->text.at->kind != GLYPH_SYMBOL)
            return false;
        values += at->kind != TOKEN_TEXT;
    }
    return values <= 3;
}

static enum direction by_arrow(const struct table *table, int a, int b)
{
    return words_arrow(between(table, a, b));
}

static enum direction by_word(const struct table *table, int a, int b)
{
    struct span before = between(table, -1, a), link = between(table, a, b);
    if (words_reverse(before, link, between(table, b, table->length)))
        return DIRECTION_BACKWARD;
    return words_give_direction(link) || words_end(lexicon_from, before) ? DIRECTION_FORWARD
                                                                         : DIRECTION_UNKNOWN;
}

static enum direction by_convention(const struct table *table, int a, int b)
{
    (void)a;
    (void)b;
    return is_bare(table) ? DIRECTION_FORWARD : DIRECTION_UNKNOWN;
}

/* Which of the pegs at `a` and `b` is the source? The first rule that knows decides. */
static const struct direction_rule {
    struct reader_rule rule;
    enum direction (*find)(const struct table *table, int a, int b); /* NULL is always forward */
} direction_rules[] = {
    {{"arrow", "an arrow points to the target", EVIDENCE_STATED}, by_arrow},
    {{"word", "a word such as \"from\" or \"to\" marks a peg", EVIDENCE_STATED}, by_word},
    {{"bare-pair", "in a pair or a triple the source comes first", EVIDENCE_STATED}, by_convention},
    {{"first-peg", "the first peg is taken for the source", EVIDENCE_GUESSED}, NULL},
};

static void set_direction(struct table *table, int a, int b)
{
    const struct direction_rule *row = direction_rules;
    enum direction direction = DIRECTION_UNKNOWN;
    while (row->find && !(direction = row->find(table, a, b)))
        row++;
    table->shape->from = direction == DIRECTION_BACKWARD ? b : a;
    table->shape->to = direction == DIRECTION_BACKWARD ? a : b;
    table->shape->roles.direction = &row->rule;
}

static bool find_pegs(struct table *table)
{
    bool numbered = table->names->number_count > 0;
    int best = 0, a = 0, b = 0;
    for (int j = 1; j < table->column_count; j++) {
        for (int i = 0; i < j; i++) {
            int left = table->columns[i].place, right = table->columns[j].place;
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
    set_direction(table, a, b);
    shape->directed = words_give_direction(between(table, a, b));
    shape->apart = differ(table, a, b, SHARE_PEGS_APART);
    int varying = varies(table, a) + varies(table, b);
    shape->varied = varying >= (table->rows >= FEW_MOVES ? 2 : 1);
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
    return share_is_passed(from + to, table->rows, SHARE_SPARE_REPEATS) ? SLOT_NONE : SLOT_SPARE;
}

static bool is_counter(const struct table *table, int place)
{
    if (table->rows < FEW_MOVES)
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
    return bracketed ? table->rows >= FEW_MOVES : table->rows > FEW_MOVES;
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
    return share_is_reached(count, table->rows, SHARE_NUMBERS_ARE_DISKS) &&
           !is_compound(table, place);
}

static bool follows_step_word(const struct table *table, int place)
{
    return words_end(lexicon_step, between(table, -1, place)) &&
           !precedes(table, place, lexicon_disk);
}

static bool is_always_one(const struct table *table, int place)
{
    return !varies(table, place) && cell(table, 0, place) == 1;
}

static bool is_constant(const struct table *table, int place)
{
    return !varies(table, place);
}

/* As in "第3步". */
static bool precedes_step_word(const struct table *table, int place)
{
    struct span after = between(table, place, table->length);
    const struct glyph *next = table->first[place].next;
    return next < after.end && next->kind == GLYPH_IDEOGRAPH && words_start(lexicon_step, after);
}

static bool is_another_peg(const struct table *table, int place)
{
    return table->names->number_count && table->rows > FEW_MOVES && peg_slot(table, place) &&
           is_most(table, rows_in_range(table, place, table->shape->from));
}

static bool renames_a_peg(const struct table *table, int place)
{
    return shadows(table, place, table->shape->from) || shadows(table, place, table->shape->to);
}

static bool precedes_disk_word(const struct table *table, int place)
{
    return precedes(table, place, lexicon_disk) && could_be_disks(table, place);
}

static bool completes_triple(const struct table *table, int place)
{
    return is_bare(table) && could_be_disks(table, place);
}

/*
 * What is a number that is neither the source nor the target? The first rule that applies decides.
 * Only a disk's rule is ever shown, and choose_disk() keeps one disk of several.
 */
static const struct number_rule {
    bool (*applies)(const struct table *table, int place); /* NULL always does */
    enum slot slot; /* SLOT_SPARE is any peg: peg_slot() says which */
    struct reader_rule rule;
} number_rules[] = {
    {.applies = holds_both_pegs, .slot = SLOT_FROM},
    {.applies = is_counter, .slot = SLOT_STEP},
    {follows_disk_word,
     SLOT_DISK,
     {"word-before", "its number follows a word such as \"disk\"", EVIDENCE_STATED}},
    {.applies = follows_step_word, .slot = SLOT_STEP},
    {.applies = is_always_one, .slot = SLOT_NONE},
    {.applies = is_constant, .slot = SLOT_NUMBER},
    {.applies = precedes_step_word, .slot = SLOT_STEP},
    {.applies = is_another_peg, .slot = SLOT_SPARE},
    {.applies = renames_a_peg, .slot = SLOT_NUMBER},
    {precedes_disk_word,
     SLOT_DISK,
     {"word-after", "a word such as \"disk\" follows its number", EVIDENCE_STATED}},
    {completes_triple,
     SLOT_DISK,
     {"bare-triple", "it is the number beside the pegs of a triple", EVIDENCE_STATED}},
    {could_be_disks,
     SLOT_DISK,
     {"other-number", "a small number that varies is taken for the disk", EVIDENCE_GUESSED}},
    {.slot = SLOT_NUMBER},
};

static void explain_number(const struct table *table, struct column *column)
{
    const struct number_rule *row = number_rules;
    while (row->applies && !row->applies(table, column->place))
        row++;
    column->slot = row->slot == SLOT_SPARE ? peg_slot(table, column->place) : row->slot;
    column->both_pegs = row->applies == holds_both_pegs;
    column->rule = &row->rule;
    if (row->applies == is_counter && follows_disk_word(table, column->place))
        table->shape->counter_called_disk = true;
}

static void choose_disk(struct table *table)
{
    int best = -1, best_score = -1;
    for (int i = 0; i < table->column_count; i++) {
        int place = table->columns[i].place;
        if (table->columns[i].slot != SLOT_DISK)
            continue;
        table->columns[i].slot = SLOT_NUMBER;
        int score = SCORE_DISK_VARIES * varies(table, place) +
                    SCORE_DISK_WORD_BEFORE * follows_disk_word(table, place) +
                    SCORE_DISK_WORD_AFTER * precedes(table, place, lexicon_disk);
        if (score > best_score) {
            best = i;
            best_score = score;
        }
    }
    if (best >= 0) {
        table->columns[best].slot = SLOT_DISK;
        table->shape->roles.disk = table->columns[best].rule;
        table->shape->disk = table->columns[best].place;
        table->shape->one_disk = !varies(table, table->columns[best].place);
    }
}

static bool assign_slots(struct table *table)
{
    struct shape *shape = table->shape;
    int spares = 0, last_peg = shape->from > shape->to ? shape->from : shape->to;
    for (int i = 0; i < table->column_count; i++) {
        int place = table->columns[i].place;
        enum slot *slot = &table->columns[i].slot;
        if (place == shape->from || place == shape->to) {
            *slot = place == shape->from ? SLOT_FROM : SLOT_TO;
        } else if (table->first[place].kind == TOKEN_NUMBER) {
            explain_number(table, &table->columns[i]);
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

bool roles_find(struct shape *shape, const struct record *records, size_t count,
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
    int plain_columns = 0;
    for (int place = 0; place < table.length; place++) {
        if (table.first[place].kind == TOKEN_TEXT)
            continue;
        plain_columns += table.first[place].kind == TOKEN_NUMBER || table.first[place].alone;
        if (table.column_count == MOST_COLUMNS || plain_columns > MOST_PLAIN_COLUMNS)
            return false;
        table.columns[table.column_count++].place = place;
    }
    return table.length < TEMPLATE_SIZE && find_pegs(&table) && assign_slots(&table) &&
           shape_write_template(shape, table.columns);
}

static bool has_titles(const struct shape *shape, const struct sample *sample, const char *source,
                       const char *target)
{
    return words_in(source, shape_title(shape, sample, shape->from)) &&
           words_in(target, shape_title(shape, sample, shape->to));
}

void roles_follow_header(struct shape *shape, const struct sample *sample)
{
    static const struct reader_rule header = {"header", "the table's header names its columns",
                                              EVIDENCE_STATED};
    if (shape->disk >= 0 && words_in(lexicon_disk, shape_title(shape, sample, shape->disk)))
        shape->roles.disk = &header;
    if (shape->directed)
        return;
    bool reversed = has_titles(shape, sample, lexicon_to, lexicon_from);
    if (reversed || has_titles(shape, sample, lexicon_from, lexicon_to))
        shape->roles.direction = &header;
    if (reversed)
        shape_reverse(shape);
}
