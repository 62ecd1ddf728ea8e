#pragma once

#include "notation/scan/names.h"
#include "notation/scan/unfilled.h"
#include "notation/template.h"

/* No move is longer than this many glyphs. */
enum { PATTERN_REACH = 1024 };

struct pattern_item {
    uint32_t fold; /* of plain text */
    uint8_t slot;
    bool starts_word;
    bool touches_next; /* no space or text parts it from the next slot */
};

/* A template made ready for matching glyphs. */
struct pattern {
    int count;
    struct pattern_item items[TEMPLATE_SIZE];
    int plain_count;
    bool open_start, open_end; /* {text} stands there */
    bool spans_lines;
    uint32_t first_disk;
    enum unfilled unfilled; /* it stands for the disk, so no move can be right */
    bool has_signed_peg;    /* a minus sign stands before a peg */
};

struct match {
    struct span text;
    struct move move;
    uint32_t disk_number; /* as written, if the move has a disk */
    uint32_t step;        /* 0 if there is no counter */
    bool strange_peg;     /* a letter or number that is no peg's name */
};

void pattern_init(struct pattern *pattern, const struct template *template, bool disks_from_zero);

/* Matches at the very start of `text`. */
bool pattern_match(const struct pattern *pattern, const struct names *names, struct span text,
                   struct match *match);

/* Does `text` hold all of a move from its first slot on, but for one slot? */
bool pattern_core_nearly_matches(const struct pattern *pattern, const struct names *names,
                                 struct span text);

/*
 * Is `text` a move but for a slip or two: a typo, or a slot missing or garbled? With `open_end`,
 * it need only start with one.
 */
bool pattern_nearly_matches(const struct pattern *pattern, const struct names *names,
                            struct span text, bool open_end);
