/* Which columns of a table are the pegs, and which of those is the source. */
#include "notation/infer/roles.h"

#include "notation/infer/numbers.h"
#include "notation/scan/words.h"
#include "notation/weights.h"

static bool differ(const struct move_table *table, int a, int b, struct share share)
{
    return share_is_reached(table->rows - move_table_agreements(table, a, b), table->rows, share);
}

static enum direction by_labels(const struct move_table *table, int a, int b)
{
    enum slot first = move_table_column(table, a)->labelled_as;
    enum slot second = move_table_column(table, b)->labelled_as;
    if (!first || !second || first == second)
        return DIRECTION_UNKNOWN;
    return first == SLOT_FROM ? DIRECTION_FORWARD : DIRECTION_BACKWARD;
}

static enum direction by_header(const struct move_table *table, int a, int b)
{
    return move_table_column(table, a)->has_title ? by_labels(table, a, b) : DIRECTION_UNKNOWN;
}

/* In "pop A, push C" and in "C.push(A.pop())" the words come in the order of their pegs. */
static enum direction by_stack(const struct move_table *table, int a, int b)
{
    (void)a;
    (void)b;
    struct span text = move_table_between(table, -1, table->length);
    const struct glyph *pop = words_last(lexicon_pop, text).at;
    const struct glyph *push = pop ? words_last(lexicon_push, text).at : NULL;
    return !push ? DIRECTION_UNKNOWN : pop < push ? DIRECTION_FORWARD : DIRECTION_BACKWARD;
}

static enum direction by_arrow(const struct move_table *table, int a, int b)
{
    return words_arrow(move_table_between(table, a, b));
}

static enum direction by_word(const struct move_table *table, int a, int b)
{
    struct span before = move_table_between(table, -1, a), link = move_table_between(table, a, b);
    if (words_reverse(before, link, move_table_between(table, b, table->length)))
        return DIRECTION_BACKWARD;
    return words_give_direction(link) || words_end(lexicon_from, before) ? DIRECTION_FORWARD
                                                                         : DIRECTION_UNKNOWN;
}

/* "C = A" may be an assignment. */
static enum direction by_convention(const struct move_table *table, int a, int b)
{
    struct span link = move_table_between(table, a, b);
    bool assigns = link.at < link.end && link.end[-1].fold == '=' && link.end[-1].repeat == 1;
    return numbers_are_bare(table) && !assigns ? DIRECTION_FORWARD : DIRECTION_UNKNOWN;
}

/* Which of the pegs at `a` and `b` is the source? The first rule that knows decides. */
static const struct direction_rule {
    struct reader_rule rule;
    enum direction (*find)(const struct move_table *table, int a,
                           int b); /* NULL is always forward */
} direction_rules[] = {
    {{"header", "the table's header names its columns", EVIDENCE_STATED}, by_header},
    {{"keys", "each peg has a key such as \"start\" or \"end\"", EVIDENCE_STATED}, by_labels},
    {{"stack", "\"pop\" marks the source and \"push\" the target", EVIDENCE_STATED}, by_stack},
    {{"arrow", "an arrow points to the target", EVIDENCE_STATED}, by_arrow},
    {{"word", "a word such as \"from\" or \"to\" marks a peg", EVIDENCE_STATED}, by_word},
    {{"bare-pair", "in a pair or a triple the source comes first", EVIDENCE_STATED}, by_convention},
    {{"first-peg", "the first peg is taken for the source", EVIDENCE_GUESSED}, NULL},
};

static void set_direction(struct move_table *table, int a, int b)
{
    const struct direction_rule *row = direction_rules;
    enum direction direction = DIRECTION_UNKNOWN;
    while (row->find && !(direction = row->find(table, a, b)))
        row++;
    table->shape->from = direction == DIRECTION_BACKWARD ? b : a;
    table->shape->to = direction == DIRECTION_BACKWARD ? a : b;
    table->shape->roles.direction = &row->rule;
    table->shape->directed =
        row->find == by_stack || words_give_direction(move_table_between(table, a, b));
}

static int name_score(const struct move_table *table, int place)
{
    const struct token *token = &table->first[place];
    if (token->kind != TOKEN_NAME)
        return 0;
    return move_table_varies(table, place)    ? SCORE_NAME_VARIES
           : !token->alone                    ? 0
           : glyph_is_capital(token->text.at) ? SCORE_NAME_CAPITAL
                                              : SCORE_NAME_PLAIN;
}

static int score_names(const struct move_table *table, int a, int b)
{
    int first = name_score(table, a), second = name_score(table, b);
    if (!first || !second)
        return 0;
    return first + second + (differ(table, a, b, SHARE_PEGS_DIFFER) ? SCORE_NAMES_DIFFER : 0) +
           (words_give_direction(move_table_between(table, a, b)) ? SCORE_NAMES_DIRECTED : 0);
}

/* "Take disk 2 from 1" and "push 2 onto 3" each name a disk and only one peg. */
static bool is_half_a_move(const struct move_table *table, int a, int b)
{
    struct span before = move_table_between(table, -1, a), link = move_table_between(table, a, b);
    if (words_start(lexicon_from, link) && !words_in(lexicon_to, link))
        return numbers_follows_disk_word(table, a) || words_end(lexicon_pop, before);
    return words_start(lexicon_to, link) && words_in(lexicon_push, before) &&
           !words_in(lexicon_from, before) && !words_in(lexicon_pop, before);
}

/* In a triple of numbers the disk may come last, as in "1 3 1". */
static bool leaves_the_disk(const struct move_table *table, int a, int b)
{
    return table->column_count == 3 && table->rows >= FEW_MOVES &&
           (a == table->columns[1].place || b == table->columns[1].place) &&
           move_table_travels(table, table->columns[a == table->columns->place ? 2 : 0].place, a,
                              b);
}

static int score_numbers(const struct move_table *table, int a, int b, bool neighbours)
{
    size_t in_range = move_table_rows_of_pegs(table, a, b);
    if (!share_is_reached(in_range, table->rows, SHARE_NUMBERS_ARE_PEGS) ||
        is_half_a_move(table, a, b))
        return 0;
    size_t distinct = table->rows - move_table_agreements(table, a, b);
    struct span link = move_table_between(table, a, b);
    bool directed = words_give_direction(link);
    if (!share_is_reached(distinct, table->rows, SHARE_PEGS_DIFFER) &&
        (!directed || (table->rows < FEW_MOVES && link.end - link.at > LONG_LINK)))
        return 0;
    int score =
        SCORE_NUMBERS + (int)((in_range + distinct) * SCORE_NUMBERS_EVERY_ROW / table->rows);
    score += directed && neighbours ? SCORE_NUMBERS_DIRECTED : 0;
    score += leaves_the_disk(table, a, b) ? SCORE_NUMBERS_LEAVE_DISK : 0;
    score -= table->rows > FEW_MOVES ? PENALTY_NUMBER_CONSTANT * (!move_table_varies(table, a) +
                                                                  !move_table_varies(table, b))
                                     : 0;
    /* "Move disk 1 -> 3" has no other number to be the source. */
    return score - PENALTY_NUMBER_CALLED_DISK *
                       (numbers_follows_disk_word(table, a) + numbers_follows_disk_word(table, b));
}

static bool find_pegs(struct move_table *table)
{
    bool numbered = table->names->number_count > 0;
    int best = 0, a = 0, b = 0;
    for (int j = 1; j < table->column_count; j++) {
        for (int i = 0; i < j; i++) {
            int left = table->columns[i].place, right = table->columns[j].place;
            int score = numbered ? score_numbers(table, left, right, j == i + 1)
                                 : score_names(table, left, right);
            score += score && by_labels(table, left, right) ? SCORE_PEGS_LABELLED : 0;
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
    shape->apart = differ(table, a, b, SHARE_PEGS_APART);
    int varying = move_table_varies(table, a) + move_table_varies(table, b);
    shape->varied = varying >= (table->rows >= FEW_MOVES ? 2 : 1);
    shape->frozen = varying == 0;
    return true;
}

/* Alone, "1 3 1" may have its disk first or last. */
static bool may_end_in_disk(const struct move_table *table)
{
    return table->names->number_count && table->rows == 1 && table->column_count == 3 &&
           move_table_cell(table, 0, table->columns[2].place) == 1;
}

/* A solution moves the disks 1, 2, 1, 3, 1, 2, 1, 4. Up to the 4, wrong pegs may do so too. */
static bool is_in_disk_order(const struct move_table *table, int place)
{
    enum { FIRST_MOVE_OF_FOURTH_DISK = 8 };
    uint32_t smallest = move_table_cell(table, 0, place);
    for (size_t row = 0; row < table->rows; row++)
        if (move_table_cell(table, row, place) != smallest + (uint32_t)__builtin_ctzll(row + 1))
            return false;
    return table->rows >= FIRST_MOVE_OF_FOURTH_DISK;
}

/* Nothing says which two of three pegs take part, or that a number called a disk is a peg. */
static void doubt_columns(const struct move_table *table, bool has_spare)
{
    static const struct reader_rule some = {"some-values", "two of its values are taken for pegs",
                                            EVIDENCE_GUESSED};
    struct shape *shape = table->shape;
    bool is_stated = shape->directed || by_labels(table, shape->from, shape->to);
    bool has_rival = has_spare || may_end_in_disk(table) ||
                     (table->names->number_count && shape->roles.unchecked);
    if ((has_rival && !is_stated) ||
        (table->names->number_count && numbers_follows_disk_word(table, shape->from)))
        shape->roles.columns = &some;
    shape->roles.peg_may_be_disk =
        is_in_disk_order(table, shape->from) || is_in_disk_order(table, shape->to);
}

static bool assign_slots(struct move_table *table)
{
    struct shape *shape = table->shape;
    int spares = 0, last_peg = shape->from > shape->to ? shape->from : shape->to;
    for (int i = 0; i < table->column_count; i++) {
        int place = table->columns[i].place;
        enum slot *slot = &table->columns[i].slot;
        if (place == shape->from || place == shape->to) {
            *slot = place == shape->from ? SLOT_FROM : SLOT_TO;
        } else if (table->first[place].kind == TOKEN_NUMBER) {
            numbers_explain(table, &table->columns[i]);
        } else if (move_table_varies(table, place)) {
            *slot = move_table_peg_slot(table, place);
            if (!*slot)
                return false;
        } else if (table->first[place].alone && (table->rows == 1 || !shape->varied) &&
                   (place > last_peg || glyph_is_capital(table->first[place].text.at))) {
            *slot = move_table_peg_slot(table, place);
        }
        spares += *slot == SLOT_SPARE;
    }
    numbers_choose_disk(table);
    doubt_columns(table, spares);
    shape->summary = spares || words_in(lexicon_summary, move_table_between(table, -1, last_peg));
    return spares <= 1;
}

static bool explain_table(struct move_table *table)
{
    return find_pegs(table) && assign_slots(table) &&
           shape_write_template(table->shape, table->columns);
}

bool roles_find(struct shape *shape, const struct record *records, size_t count,
                const struct names *names)
{
    struct move_table table;
    *shape = (struct shape){.records = records, .count = count, .disk = -1};
    return move_table_init(&table, shape, names) && explain_table(&table);
}

void roles_follow_header(struct shape *shape, const struct sample *sample,
                         const struct names *names, bool continues)
{
    struct move_table table;
    struct shape titled = {.records = shape->records, .count = shape->count, .disk = -1};
    if (!shape->directed && move_table_init(&table, &titled, names) &&
        move_table_read_header(&table, sample, continues) && explain_table(&table))
        *shape = titled;
}
