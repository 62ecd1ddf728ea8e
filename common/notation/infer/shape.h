#pragma once

#include "notation/scan/sample.h"
#include "notation/scan/token.h"
#include "notation/template.h"

/* A run of tokens that may be one move. */
struct record {
    const struct token *tokens;
    int length;
    uint64_t skeleton; /* equal for records whose tokens are of the same classes */
};

/* The rules that gave a wording's numbers and names their roles. */
struct roles {
    const struct reader_rule *direction; /* which peg is the source */
    const struct reader_rule *disk;      /* NULL if the wording names no disk */
    const struct reader_rule *columns;   /* which values are the pegs; NULL unless it is a guess */
    const struct reader_rule *unchecked; /* why a number that may be meant as the disk is not */
    bool peg_may_be_disk;                /* as in "1 -> C", which then names only one peg */
};

/* What a number or a name stands for, in every record of a shape. */
struct column {
    int place;
    enum slot slot;
    bool both_pegs;                 /* "13" after "1 -> 3" */
    const struct reader_rule *rule; /* that gave a number its slot */
    struct span label;              /* its key or its title; it may be empty */
    bool has_title;                 /* the label is from the table's header */
    enum slot labelled_as;          /* SLOT_FROM or SLOT_TO, if the label says so */
};

/* Records with one skeleton, and what each varying place in them means. */
struct shape {
    const struct record *records; /* borrowed, in the order of the text */
    size_t count;
    int from, to;  /* places of the pegs */
    int disk;      /* place of the disk, or -1 */
    bool directed; /* an arrow or a word such as "to" joins the pegs */
    bool varied;   /* the pegs are not the same in every record */
    bool frozen;   /* neither of them ever changes */
    bool apart;    /* nearly every record names two different pegs */
    bool one_disk; /* every record names the same disk */
    bool summary;  /* it looks like a banner or a call trace */
    struct roles roles;
    char template[TEMPLATE_SIZE];
};

/* There is a column for each number and name of a record. False if the template is too long. */
bool shape_write_template(struct shape *shape, const struct column *columns);

/* Lists the numbers at two places, from the least. False unless there are exactly `pegs`. */
bool shape_peg_numbers(const struct shape *shape, int a, int b, int pegs,
                       uint32_t numbers[MAX_PEGS]);

/* The number or name at one place of one record. */
static inline uint32_t shape_value(const struct shape *shape, size_t record, int place)
{
    return shape->records[record].tokens[place].value;
}

/* The text between the two pegs. */
struct span shape_link(const struct shape *shape);
