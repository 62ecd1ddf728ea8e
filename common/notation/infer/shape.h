#pragma once

#include "notation/scan/token.h"
#include "notation/template.h"

/* A run of tokens that may be one move. */
struct record {
    const struct token *tokens;
    int length;
    uint64_t skeleton; /* equal for records whose tokens are of the same classes */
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
    bool counter_called_disk;
    char template[TEMPLATE_SIZE];
};

/* False if the records do not name a source and a target. The rules of the puzzle play no part. */
bool shape_init(struct shape *shape, const struct record *records, size_t count,
                const struct names *names);

/* Makes the source the target, and the target the source. */
void shape_reverse(struct shape *shape);

/* The number or name at one place of one record. */
static inline uint32_t shape_value(const struct shape *shape, size_t record, int place)
{
    return shape->records[record].tokens[place].value;
}

/* The text between the two pegs. */
struct span shape_link(const struct shape *shape);
