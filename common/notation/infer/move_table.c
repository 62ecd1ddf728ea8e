#include "notation/infer/move_table.h"

#include <assert.h>

#include "notation/scan/words.h"
#include "notation/weights.h"

/* Most columns are letters within words. Of the others, a move has only a few. */
enum { MOST_PLAIN_COLUMNS = 14, STUDIED_ROWS = 512 };

static bool is_in_name(const struct glyph *glyph)
{
    return glyph->kind != GLYPH_SYMBOL || glyph->fold == '_';
}

/* The name before a value, as in "start_peg": "A" or end=C. Otherwise it is empty. */
static struct span find_key(struct span before)
{
    bool assigns = false;
    for (; before.end > before.at && !is_in_name(before.end - 1); before.end--)
        assigns |= glyph_in(before.end - 1, ":=");
    struct span key = {before.end, before.end};
    while (assigns && key.at > before.at && is_in_name(key.at - 1) &&
           (key.at == key.end || !key.at->spaced))
        key.at--;
    return key;
}

static void set_label(struct column *column, struct span label)
{
    bool source = words_in(lexicon_from, label) || words_in(lexicon_roles.words[0], label) ||
                  words_in(lexicon_source_key, label);
    bool target = words_in(lexicon_to, label) || words_in(lexicon_roles.words[2], label) ||
                  words_in(lexicon_target_key, label);
    column->label = label;
    column->labelled_as = source == target ? SLOT_NONE : source ? SLOT_FROM : SLOT_TO;
}

bool move_table_init(struct move_table *table, struct shape *shape, const struct names *names)
{
    *table = (struct move_table){
        .shape = shape,
        .names = names,
        .first = shape->records->tokens,
        .length = shape->records->length,
        .rows = shape->count < STUDIED_ROWS ? shape->count : STUDIED_ROWS,
    };
    int plain_columns = 0;
    for (int place = 0; place < table->length; place++) {
        const struct token *token = &table->first[place];
        if (token->kind == TOKEN_TEXT)
            continue;
        bool is_plain = token->kind == TOKEN_NUMBER || token->alone;
        plain_columns += is_plain;
        if (table->column_count == MOVE_TABLE_COLUMNS || plain_columns > MOST_PLAIN_COLUMNS)
            return false;
        struct column *column = &table->columns[table->column_count++];
        column->place = place;
        if (is_plain)
            set_label(column, find_key(move_table_between(table, -1, place)));
    }
    return table->length < TEMPLATE_SIZE;
}

/* The nearest line above the first row that is more than a rule. */
static struct span find_header(const struct sample *sample, const struct glyph *first_row)
{
    struct span header = {first_row, first_row};
    for (size_t i = 0; i < sample->line_count && sample->lines[i].end <= first_row; i++)
        if (!glyph_only_symbols(sample->lines[i]))
            header = sample->lines[i];
    return header;
}

static bool is_delimiter(const struct glyph *glyph)
{
    return glyph_in(glyph, ",;|");
}

/* Takes the next word, or all up to a delimiter. It is empty at the end of the text. */
static struct span take_cell(struct span *rest, bool delimited)
{
    while (rest->at < rest->end && rest->at->kind == GLYPH_SYMBOL && rest->at->fold != '#')
        rest->at++;
    struct span cell = {rest->at, rest->at + (rest->at < rest->end)};
    while (cell.end < rest->end &&
           (delimited ? !is_delimiter(cell.end) : is_in_name(cell.end) && !cell.end->spaced))
        cell.end++;
    rest->at = cell.end;
    return cell;
}

/* Prose has such words too, so there must be exactly one title for each cell. */
bool move_table_read_header(struct move_table *table, const struct sample *sample, bool continues)
{
    struct span row = move_table_between(table, -1, table->length),
                header = find_header(sample, row.at);
    bool delimited = false;
    for (const struct glyph *at = row.at; at < row.end; at++)
        delimited |= is_delimiter(at);
    struct column *column = table->columns, *end = column + table->column_count;
    unsigned slots = 0;
    for (;;) {
        struct span cell = take_cell(&row, delimited), title = take_cell(&header, delimited);
        if (cell.at == cell.end || title.at == title.end)
            return cell.at == cell.end && (continues || title.at == title.end) &&
                   slots >> SLOT_FROM & slots >> SLOT_TO & 1;
        for (; column < end && table->first[column->place].text.at < cell.end; column++) {
            set_label(column, title);
            column->has_title = true;
            slots |= 1U << column->labelled_as;
        }
    }
}

const struct column *move_table_column(const struct move_table *table, int place)
{
    int i = 0;
    while (i < table->column_count - 1 && table->columns[i].place != place)
        i++;
    assert(table->columns[i].place == place);
    return &table->columns[i];
}

bool move_table_is_most(const struct move_table *table, size_t rows)
{
    return share_is_reached(rows, table->rows, SHARE_MOST_ROWS);
}

bool move_table_varies(const struct move_table *table, int place)
{
    for (size_t row = 1; row < table->rows; row++)
        if (move_table_cell(table, row, place) != move_table_cell(table, 0, place))
            return true;
    return false;
}

size_t move_table_agreements(const struct move_table *table, int a, int b)
{
    size_t count = 0;
    for (size_t row = 0; row < table->rows; row++)
        count += move_table_cell(table, row, a) == move_table_cell(table, row, b);
    return count;
}

size_t move_table_rows_of_pegs(const struct move_table *table, int a, int b)
{
    uint32_t pegs = (uint32_t)table->names->number_count, least = UINT32_MAX;
    if (table->first[a].text.at->kind != GLYPH_DIGIT ||
        table->first[b].text.at->kind != GLYPH_DIGIT)
        return 0;
    for (size_t row = 0; row < table->rows; row++) {
        least = move_table_cell(table, row, a) < least ? move_table_cell(table, row, a) : least;
        least = move_table_cell(table, row, b) < least ? move_table_cell(table, row, b) : least;
    }
    bool moves =
        table->rows >= FEW_MOVES && move_table_varies(table, a) && move_table_varies(table, b);
    uint32_t numbers[MAX_PEGS];
    if (moves && least > 1 && a < b && words_give_direction(move_table_between(table, a, b)) &&
        shape_peg_numbers(table->shape, a, b, (int)pegs, numbers))
        return table->rows;
    if (least <= pegs || !moves)
        least = 0;
    size_t count = 0;
    for (size_t row = 0; row < table->rows; row++) {
        uint32_t x = move_table_cell(table, row, a), y = move_table_cell(table, row, b);
        count += (x - least <= pegs || names_peg_of_number(table->names, x) < pegs) &&
                 (y - least <= pegs || names_peg_of_number(table->names, y) < pegs);
    }
    return count;
}

enum slot move_table_peg_slot(const struct move_table *table, int place)
{
    size_t from = move_table_agreements(table, place, table->shape->from);
    size_t to = move_table_agreements(table, place, table->shape->to);
    if (move_table_is_most(table, from) || move_table_is_most(table, to))
        return from >= to ? SLOT_FROM : SLOT_TO;
    return share_is_passed(from + to, table->rows, SHARE_SPARE_REPEATS) ? SLOT_NONE : SLOT_SPARE;
}

bool move_table_travels(const struct move_table *table, int place, int from, int to)
{
    size_t count = 0;
    for (size_t row = 0; row < table->rows; row++) {
        size_t last = row;
        while (last > 0 &&
               move_table_cell(table, last - 1, place) != move_table_cell(table, row, place))
            last--;
        count += !last || move_table_cell(table, last - 1, to) == move_table_cell(table, row, from);
    }
    return share_is_passed(count, table->rows, SHARE_DISKS_TRAVEL);
}

struct span move_table_between(const struct move_table *table, int a, int b)
{
    return (struct span){
        a < 0 ? table->first->text.at : table->first[a].text.end,
        b == table->length ? table->first[b - 1].next : table->first[b].text.at,
    };
}
