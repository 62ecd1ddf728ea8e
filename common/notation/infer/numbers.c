#include "notation/infer/numbers.h"

#include "notation/scan/words.h"
#include "notation/weights.h"

static struct span text_before(const struct move_table *table, int place)
{
    return move_table_between(table, -1, place);
}

static struct span text_after(const struct move_table *table, int place)
{
    return (struct span){table->first[place].next, table->first[table->length - 1].next};
}

static bool precedes_disk_word(const struct move_table *table, int place)
{
    return words_lead_to_disk(text_after(table, place));
}

static size_t count_rises(const struct move_table *table, int place, int sign)
{
    size_t count = 0;
    for (size_t row = 1; row < table->rows; row++)
        count +=
            ((int64_t)move_table_cell(table, row, place) - move_table_cell(table, row - 1, place)) *
                sign >
            0;
    return count;
}

static bool mostly_rises(const struct move_table *table, int place, int sign)
{
    size_t count = count_rises(table, place, sign);
    return count && share_is_reached(count, table->rows - 1, SHARE_COUNTER_RISES);
}

/* In "2nd disk: 1 -> 3" the word belongs to the number before it. */
bool numbers_follows_disk_word(const struct move_table *table, int place)
{
    int earlier = place - 1;
    while (earlier >= 0 && table->first[earlier].kind != TOKEN_NUMBER)
        earlier--;
    if (earlier >= 0 && table->first[place].text.at[-1].fold == ':' &&
        precedes_disk_word(table, earlier) && !mostly_rises(table, earlier, 1) &&
        !words_end(lexicon_step, text_before(table, earlier)))
        return false;
    return words_announce_disk(text_before(table, place));
}

bool numbers_is_counter(const struct move_table *table, int place)
{
    if (table->rows < FEW_MOVES)
        return mostly_rises(table, place, 1) && !numbers_follows_disk_word(table, place);
    return mostly_rises(table, place, 1) || mostly_rises(table, place, -1);
}

bool numbers_are_bare(const struct move_table *table)
{
    int values = 0;
    for (int place = 0; place < table->length; place++) {
        const struct token *token = &table->first[place];
        if (token->kind == TOKEN_TEXT && token->text.at->kind != GLYPH_SYMBOL)
            return false;
        values += token->kind == TOKEN_NAME ||
                  (token->kind == TOKEN_NUMBER && !numbers_is_counter(table, place));
    }
    return values <= 3;
}

static bool holds_both_pegs(const struct move_table *table, int place)
{
    const struct token *token = &table->first[place];
    size_t count = 0;
    for (size_t row = 0; row < table->rows; row++)
        count += move_table_cell(table, row, place) ==
                 move_table_cell(table, row, table->shape->from) * 10 +
                     move_table_cell(table, row, table->shape->to);
    return table->names->number_count && token->text.end - token->text.at == 2 &&
           move_table_is_most(table, count);
}

/* The peg again under another name, as in "A(1)". In three rows, wrong disks can look the same. */
static bool shadows(const struct move_table *table, int place, int peg)
{
    for (size_t row = 1; row < table->rows; row++)
        if (move_table_cell(table, row, place) - move_table_cell(table, row, peg) !=
            move_table_cell(table, 0, place) - move_table_cell(table, 0, peg))
            return false;
    bool bracketed = place == peg + 2 && glyph_in(table->first[peg + 1].text.at, "([");
    return bracketed ? table->rows >= FEW_MOVES : table->rows > FEW_MOVES;
}

/* Part of a time or a decimal fraction. */
static bool is_compound(const struct move_table *table, int place)
{
    for (int other = place - 2; other <= place + 2; other += 4) {
        if (other < 0 || other >= table->length || table->first[other].kind != TOKEN_NUMBER ||
            other == table->shape->from || other == table->shape->to)
            continue;
        const struct glyph *joint = table->first[(place + other) / 2].text.at;
        bool is_padded = table->first[place].text.at->fold == '0' &&
                         table->first[place].text.end - table->first[place].text.at > 1;
        if (!joint->spaced && !joint[1].spaced &&
            (joint->fold == '.' ||
             (joint->fold == ':' && (is_padded || !numbers_is_counter(table, other)))))
            return true;
    }
    return false;
}

/* A depth, a height, a percentage or a time. The peg "left" is no word for what remains. */
static bool is_measure(const struct move_table *table, int place)
{
    struct span after = text_after(table, place);
    bool text_follows = after.at < after.end && table->first[place + 1].kind == TOKEN_TEXT;
    return is_compound(table, place) ||
           words_in(lexicon_measure, move_table_column(table, place)->label) ||
           words_end(lexicon_measure, text_before(table, place)) ||
           (text_follows && words_start(lexicon_unit, after));
}

static bool travels(const struct move_table *table, int place)
{
    return move_table_travels(table, place, table->shape->from, table->shape->to);
}

/* Disks have small numbers, or else a few large ones that come again and again. */
static bool could_be_disks(const struct move_table *table, int place)
{
    size_t small = 0, repeats = 0;
    for (size_t row = 0; row < table->rows; row++) {
        small += move_table_cell(table, row, place) <= MAX_DISKS;
        repeats += row && move_table_cell(table, row, place) == move_table_cell(table, 0, place);
    }
    return share_is_reached(small, table->rows, SHARE_NUMBERS_ARE_DISKS) ||
           (share_is_reached(repeats, table->rows, SHARE_FIRST_DISK_RETURNS) &&
            travels(table, place));
}

/* One line cannot show that its number never changes, and it may be a title. */
static bool is_telling(const struct move_table *table, int place)
{
    return (move_table_varies(table, place) || table->rows >= FEW_MOVES) &&
           could_be_disks(table, place);
}

static bool has_disk_title(const struct move_table *table, int place)
{
    const struct column *column = move_table_column(table, place);
    return column->has_title && words_in(lexicon_disk, column->label);
}

/* As in "3rd disk", "第3个盘" or "3号盘". Unlike "1 disk", it never says how many. */
static bool is_ordinal(const struct move_table *table, int place)
{
    const struct token *token = &table->first[place];
    return precedes_disk_word(table, place) &&
           (token->next != token->text.end ||
            words_start(lexicon_ordinal, text_after(table, place)) ||
            (place && words_start(lexicon_ordinal, token[-1].text)));
}

static bool is_disk_ordinal(const struct move_table *table, int place)
{
    return is_ordinal(table, place) && is_telling(table, place);
}

/* As in "第3步". */
static bool precedes_step_word(const struct move_table *table, int place)
{
    struct span after = text_after(table, place);
    return after.at < after.end && after.at->kind == GLYPH_IDEOGRAPH &&
           words_start(lexicon_step, after);
}

static bool follows_step_word(const struct move_table *table, int place)
{
    return words_end(lexicon_step, text_before(table, place)) && !precedes_disk_word(table, place);
}

static bool is_counter_called_disk(const struct move_table *table, int place)
{
    return numbers_is_counter(table, place) &&
           (numbers_follows_disk_word(table, place) || has_disk_title(table, place) ||
            (is_ordinal(table, place) && text_after(table, place).at->fold != '.' &&
             !precedes_step_word(table, place)));
}

static bool is_always_one(const struct move_table *table, int place)
{
    return !move_table_varies(table, place) && move_table_cell(table, 0, place) == 1;
}

static bool is_constant(const struct move_table *table, int place)
{
    return !move_table_varies(table, place);
}

/* "4: A -> C" in every move is a wrong disk, or else a counter that is stuck. */
static bool is_constant_label(const struct move_table *table, int place)
{
    return is_constant(table, place) && is_telling(table, place) && numbers_are_bare(table);
}

/* A share of the work done, or a clock, may stand still but never goes back. */
static bool never_turns(const struct move_table *table, int place)
{
    return table->rows > FEW_MOVES &&
           (!count_rises(table, place, 1) || !count_rises(table, place, -1));
}

static bool is_another_peg(const struct move_table *table, int place)
{
    return table->names->number_count && table->rows > FEW_MOVES &&
           move_table_peg_slot(table, place) && move_table_varies(table, place) &&
           move_table_is_most(table, move_table_rows_of_pegs(table, place, table->shape->from));
}

static bool renames_a_peg(const struct move_table *table, int place)
{
    return move_table_varies(table, place) &&
           (shadows(table, place, table->shape->from) || shadows(table, place, table->shape->to));
}

/* After the pegs, "2 disks" is rather what one of them now holds. */
static bool names_disk_early(const struct move_table *table, int place)
{
    return precedes_disk_word(table, place) && is_telling(table, place) &&
           (place < table->shape->from || place < table->shape->to);
}

static bool follows_verb(const struct move_table *table, int place)
{
    return words_end(lexicon_move, text_before(table, place)) && is_telling(table, place);
}

/* As in "Move 3 from A to C". */
static bool is_what_moves(const struct move_table *table, int place)
{
    return words_start(lexicon_from, text_after(table, place)) &&
           (follows_verb(table, place) || (place == 0 && is_telling(table, place)));
}

/* What stands between a column and the next, without quotes and signs. */
static uint64_t separator_after(const struct move_table *table, const struct column *column)
{
    uint64_t hash = 0;
    struct span text = move_table_between(table, column->place, column[1].place);
    for (; text.at < text.end; text.at++)
        hash = glyph_in(text.at, "\"'") ? hash : glyph_hash(hash, text.at->fold);
    return hash;
}

/* "2 A C" or "[2, 0, 1]". After the pegs the convention is weaker, so the numbers must agree. */
static bool completes_triple(const struct move_table *table, int place)
{
    const struct column *column = move_table_column(table, place), *last = table->columns;
    last += table->column_count - 1;
    if (!numbers_are_bare(table) || !is_telling(table, place) || last - column > 2 ||
        separator_after(table, last - 2) != separator_after(table, last - 1))
        return false;
    return column == last - 2 || travels(table, place);
}

static bool acts_like_disk(const struct move_table *table, int place)
{
    return could_be_disks(table, place) && travels(table, place);
}

/* "2: A -> C", as a person types a move with its disk, or "A -2-> C". */
static bool labels_the_move(const struct move_table *table, int place)
{
    bool is_between = (place < table->shape->from) != (place < table->shape->to);
    return (is_between || (place == 0 && table->first[1].value == ':')) &&
           numbers_are_bare(table) && acts_like_disk(table, place);
}

/* As in "[[3, 2], [], [1]]", on either side of the pegs. */
static bool is_in_board(const struct move_table *table, int place)
{
    enum { FEWEST_STACKS = 3 };
    int from = table->shape->from, to = table->shape->to;
    int first = from < to ? from : to, last = from < to ? to : from;
    struct span side = place < first ? text_before(table, first) : text_after(table, last);
    int stacks = 0;
    bool is_inside = false;
    for (const struct glyph *at = side.at; at < side.end; at++) {
        stacks += at->fold == '[';
        if (at < table->first[place].text.at && glyph_in(at, "[]"))
            is_inside = at->fold == '[';
    }
    return is_inside && stacks >= FEWEST_STACKS;
}

/*
 * What is a number that is neither the source nor the target? The first rule that applies decides.
 * A rule has a name if it gives the disk, or if it leaves unchecked what may have been meant as
 * one.
 */
static const struct number_rule {
    bool (*applies)(const struct move_table *table, int place); /* NULL always does */
    enum slot slot; /* SLOT_SPARE is any peg: move_table_peg_slot() says which */
    struct reader_rule rule;
} number_rules[] = {
    {.applies = holds_both_pegs, .slot = SLOT_FROM},
    {is_counter_called_disk,
     SLOT_STEP,
     {"counter", "the number that is called a disk counts the moves", EVIDENCE_NONE}},
    {.applies = numbers_is_counter, .slot = SLOT_STEP},
    {has_disk_title, SLOT_DISK, {"header", "the table's header names its column", EVIDENCE_STATED}},
    {numbers_follows_disk_word,
     SLOT_DISK,
     {"word-before", "its number follows a word such as \"disk\"", EVIDENCE_STATED}},
    {.applies = follows_step_word, .slot = SLOT_STEP},
    {.applies = precedes_step_word, .slot = SLOT_STEP},
    {is_disk_ordinal,
     SLOT_DISK,
     {"word-after", "a word such as \"disk\" follows its number", EVIDENCE_STATED}},
    {.applies = is_measure, .slot = SLOT_NUMBER},
    {.applies = is_another_peg, .slot = SLOT_SPARE},
    {.applies = renames_a_peg, .slot = SLOT_NUMBER},
    {completes_triple,
     SLOT_DISK,
     {"bare-triple", "it is the number beside the pegs of a triple", EVIDENCE_STATED}},
    {is_constant_label,
     SLOT_NUMBER,
     {"constant", "the number beside them never changes", EVIDENCE_NONE}},
    {.applies = is_always_one, .slot = SLOT_NONE},
    {names_disk_early,
     SLOT_DISK,
     {"word-later", "a word such as \"disk\" follows a number before the target", EVIDENCE_STATED}},
    {is_what_moves,
     SLOT_DISK,
     {"object", "the sentence says that this number moves", EVIDENCE_STATED}},
    {.applies = is_constant, .slot = SLOT_NUMBER},
    {.applies = never_turns, .slot = SLOT_NUMBER},
    {.applies = is_in_board, .slot = SLOT_NUMBER},
    {labels_the_move,
     SLOT_DISK,
     {"label", "it labels a bare move, as in 2: A -> C", EVIDENCE_STATED}},
    {follows_verb,
     SLOT_DISK,
     {"after-verb", "a number after a word such as \"move\" is taken for it", EVIDENCE_GUESSED}},
    {acts_like_disk,
     SLOT_DISK,
     {"other-number", "a number that goes from peg to peg is taken for it", EVIDENCE_GUESSED}},
    {could_be_disks,
     SLOT_NUMBER,
     {"side-number", "a number beside the pegs does not fit the disks", EVIDENCE_NONE}},
    {.slot = SLOT_NUMBER},
};

void numbers_explain(const struct move_table *table, struct column *column)
{
    const struct number_rule *row = number_rules;
    while (row->applies && !row->applies(table, column->place))
        row++;
    column->slot = row->slot == SLOT_SPARE ? move_table_peg_slot(table, column->place) : row->slot;
    column->both_pegs = row->applies == holds_both_pegs;
    column->rule = &row->rule;
    if (row->rule.name && row->slot != SLOT_DISK)
        table->shape->roles.unchecked = &row->rule;
}

static int score_disk(const struct move_table *table, const struct column *column)
{
    return SCORE_DISK_VARIES * move_table_varies(table, column->place) +
           SCORE_DISK_STATED * (column->rule->evidence == EVIDENCE_STATED) +
           SCORE_DISK_WORD_BEFORE * numbers_follows_disk_word(table, column->place);
}

void numbers_choose_disk(struct move_table *table)
{
    struct shape *shape = table->shape;
    struct column *best = NULL;
    for (struct column *at = table->columns; at < table->columns + table->column_count; at++) {
        if (at->slot != SLOT_DISK)
            continue;
        at->slot = SLOT_NUMBER;
        if (!best || score_disk(table, at) > score_disk(table, best))
            best = at;
    }
    if (!best)
        return;
    best->slot = SLOT_DISK;
    shape->roles.disk = best->rule;
    shape->roles.unchecked = NULL;
    shape->disk = best->place;
    shape->one_disk = !move_table_varies(table, best->place);
}
