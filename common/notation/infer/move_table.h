/* The records of a shape form a table, and each column's meaning shows in how its values vary. */
#pragma once

#include "notation/infer/shape.h"

enum { MOVE_TABLE_COLUMNS = 48 };

struct move_table {
    struct shape *shape;
    const struct names *names;
    const struct token *first; /* the tokens of the first record */
    int length;
    size_t rows;
    struct column columns[MOVE_TABLE_COLUMNS]; /* the numbers and names */
    int column_count;
};

/* Studies the records of `shape`. False if they have more columns than a move could have. */
bool move_table_init(struct move_table *table, struct shape *shape, const struct names *names);

/*
 * Labels the columns with the line above the first row, if it names a source and a target. Where
 * the rows `continue` past their records, so may that line.
 */
bool move_table_read_header(struct move_table *table, const struct sample *sample, bool continues);

/* A place is the number of a token within a record. There must be a column there. */
const struct column *move_table_column(const struct move_table *table, int place);

static inline uint32_t move_table_cell(const struct move_table *table, size_t row, int place)
{
    return shape_value(table->shape, row, place);
}

bool move_table_is_most(const struct move_table *table, size_t rows);
bool move_table_varies(const struct move_table *table, int place);

/* In how many rows two places hold the same. */
size_t move_table_agreements(const struct move_table *table, int a, int b);

/* How many rows have, in both places, numbers that could be pegs. */
size_t move_table_rows_of_pegs(const struct move_table *table, int a, int b);

/* The slot of a column that repeats a peg or always holds the third, or else SLOT_NONE. */
enum slot move_table_peg_slot(const struct move_table *table, int place);

/* Does each number at `place` mostly leave the peg where it last arrived, as a disk must? */
bool move_table_travels(const struct move_table *table, int place, int from, int to);

/* The text strictly between two places; -1 and `length` are the ends of the record. */
struct span move_table_between(const struct move_table *table, int a, int b);
