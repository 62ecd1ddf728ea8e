#pragma once

#include "base/compare.h"
#include "exercise/value_scan.h"
#include "puzzle/report.h"

/*
 * Reads an answer among words. Outputs with as many values as each other are laid side by side, so
 * that their values form columns. The answer is in the columns that vary, and that are no echo of
 * the input. Those are learnt once, and every output is then read there, right or wrong.
 */

/* One run. */
struct value_output {
    const char *input;   /* all that the program was told, the size first */
    const char *answers; /* the right values, with white space between them */
    struct slice output;
    const struct labels *labels; /* NULL for A, B, C */
    int pegs;                    /* 0 for three */
    bool is_unscored;            /* it only shows what varies, and its values may be wrong */
};

enum value_outcome {
    VALUE_RIGHT,
    VALUE_WRONG,
    VALUE_MISSING,
    VALUE_SEVERAL, /* more values vary than were asked for */
    VALUE_UNSURE,  /* the right values are there, but others may as well be the answer */
};

/* All zeros is a place that has not been learnt. */
struct value_place {
    size_t count; /* of the answers */
    size_t width; /* the values in an output */
    uint8_t columns[MOST_VALUES];
    bool from_end;   /* how to count in an output of another width */
    bool has_rival;  /* a column that varies too, or that may be the answer */
    bool is_several; /* and several outputs have shown that it does vary */
    uint8_t rival;   /* that column */
    bool always_right;
    bool is_doubtful; /* outputs for other inputs might show another place, or no rival */
};

struct value_reading {
    enum value_outcome outcome;
    bool needs_look;              /* it fails, though the right values were always there */
    uint64_t line;                /* of the first wrong value, or 0 */
    char found[REPORT_TEXT_SIZE]; /* the values, spelt as in value_scan.h */
    char rival[COMPARE_QUOTE_SIZE];
};

/* Whether a text is a few whole numbers and nothing else, and so can serve as `answers`. */
bool value_read_is_numbers(const char *text);

void value_read_learn(const struct value_output *outputs, size_t count, struct value_place *place);

/* Without a place, or with one for another number of answers, it learns from this output alone. */
void value_read(const struct value_output *output, const struct value_place *place,
                struct value_reading *reading);
