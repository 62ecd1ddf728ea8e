#include "views/html/stepper.h"

#include <string.h>

#include "notation/typed.h"
#include "views/html/board_svg.h"
#include "views/html/markup.h"
#include "wire/codec.h"

enum { LISTED_ROWS = 9, NOWHERE = -1 };

/* Step i is the board before move i of the excerpt. The last step has the illegal move, or none. */
struct stepper {
    struct puzzle puzzle;
    const struct labels *labels;
    struct board start;
    struct move moves[EXCERPT_MOVES + 1];
    int last;
    int wasted; /* a step, or NOWHERE */
    bool refused;
    json_int_t skipped, later; /* the legal moves before and after the excerpt */
};

static void read_excerpt(struct stepper *stepper, const json_t *report)
{
    struct excerpt excerpt;
    if (!codec_decode_excerpt(report, &excerpt))
        return;
    memcpy(stepper->moves, excerpt.moves, excerpt.count * sizeof *excerpt.moves);
    stepper->start = excerpt.start;
    stepper->last = (int)excerpt.count;
    stepper->skipped = (json_int_t)excerpt.skipped;
    stepper->refused = codec_decode_refused(report, &stepper->moves[stepper->last]);
}

/* A report that lost its excerpt to a size limit still has its last board. */
static bool read_report(struct stepper *stepper, const json_t *report)
{
    if (!codec_decode_board(report, &stepper->puzzle, &stepper->start))
        return false;
    stepper->skipped = value_integer(report, "moves");
    read_excerpt(stepper, report);
    stepper->later = value_integer(report, "moves") - stepper->skipped - stepper->last;
    json_int_t wasted = value_integer(report, "first_wasted") - stepper->skipped - 1;
    stepper->wasted = wasted >= 0 && wasted < stepper->last ? (int)wasted : NOWHERE;
    return value_integer(report, "moves") > 0 || codec_decode_verdict(report) == VERDICT_ILLEGAL;
}

/* Where a solution went astray matters most, unless it also ends badly and we have that end. */
static int opening_step(const struct stepper *stepper, const json_t *report)
{
    bool ends_badly = stepper->later == 0 && !verdict_is_solved(codec_decode_verdict(report));
    return stepper->wasted == NOWHERE || ends_badly ? stepper->last : stepper->wasted;
}

static struct board board_at(const struct stepper *stepper, int step)
{
    struct board board = stepper->start;
    rules_play(&stepper->puzzle, &board, stepper->moves, (size_t)step);
    return board;
}

static const char *tone_at(const struct stepper *stepper, int step)
{
    if (step == stepper->last)
        return stepper->refused ? "bad" : "quiet";
    return step == stepper->wasted ? "fair" : "plain";
}

/* A row of the list of moves. page.js makes the same of the steps that it moves to. */
static void add_row(struct buffer *out, const struct stepper *stepper, int step, bool current)
{
    markup_add(out, "<li class='%s' data-step='%d' aria-current='%s'>", tone_at(stepper, step),
               step, current ? "step" : "false");
    if (step == stepper->last && !stepper->refused) {
        if (stepper->later > 0)
            markup_add(out, "<span></span> <span>%lld more, not shown</span>", stepper->later);
        else
            markup_add(out, "<span></span> <span>end</span>");
        return;
    }
    struct move move = stepper->moves[step];
    struct board board = board_at(stepper, step);
    markup_add(out, "<span>%lld</span> <span>", stepper->skipped + step + 1);
    int disk = board_svg_disk_of(&board, move);
    if (disk)
        markup_add(out, "disk %d: ", disk);
    markup_add(out, "%s → %s</span>", labels_name(stepper->labels, move.from),
               labels_name(stepper->labels, move.to));
    if (step == stepper->last || step == stepper->wasted)
        markup_add(out, " <b>%s</b>", step == stepper->last ? "illegal" : "first wasted");
}

static void add_list(struct buffer *out, const struct stepper *stepper, int current)
{
    int first = current - LISTED_ROWS / 2;
    first = first + LISTED_ROWS > stepper->last ? stepper->last - LISTED_ROWS + 1 : first;
    first = first < 0 ? 0 : first;
    markup_add(out, "<ol class='moves' data-rows='%d'>", LISTED_ROWS);
    for (int step = first; step < first + LISTED_ROWS && step <= stepper->last; step++)
        add_row(out, stepper, step, step == current);
    markup_add(out, "</ol><template>");
    add_row(out, stepper, stepper->last, false);
    markup_add(out, "</template>\n");
}

static void add_controls(struct buffer *out, const struct stepper *stepper, int current)
{
    markup_add(out,
               "<div class='controls'><button data-step='0'>Start</button>"
               "<button data-by='-1'>Back</button><button data-play>Play</button>"
               "<button data-by='1'>Next</button>"
               "<input type='range' max='%d' value='%d' aria-label='Move' autocomplete='off'>",
               stepper->last, current);
    if (stepper->wasted != NOWHERE)
        markup_add(out, "<button class='fair' data-step='%d'>First wasted</button>",
                   stepper->wasted);
    markup_add(out, "<button class='%s' data-step='%d'>%s</button></div>",
               stepper->refused ? "bad" : "", stepper->last,
               stepper->refused ? "Illegal move" : "End");
}

static void add_board(struct buffer *out, const struct stepper *stepper, int step)
{
    bool moves_on = step < stepper->last || stepper->refused;
    struct board_svg svg = {.puzzle = &stepper->puzzle,
                            .labels = stepper->labels,
                            .board = board_at(stepper, step),
                            .next = moves_on ? &stepper->moves[step] : NULL,
                            .tone = tone_at(stepper, step)};
    markup_add(out, "<figure>");
    board_svg_add(out, &svg);
    markup_add(out, "<figcaption aria-live='polite'>%s move %lld</figcaption></figure>",
               moves_on ? "Before" : "After", stepper->skipped + step + moves_on);
}

void stepper_add(struct buffer *out, const json_t *report, const struct labels *labels)
{
    struct stepper stepper = {.labels = labels};
    if (!read_report(&stepper, report))
        return;
    int step = opening_step(&stepper, report);
    char position[POSITION_SIZE], moves[3 * EXCERPT_MOVES];
    markup_add(out,
               "<div class='stepper' data-position='%s' data-moves='%s' data-skipped='%lld' "
               "data-wasted='%d'>",
               board_format(&stepper.start, position),
               typed_format_all(stepper.moves, (size_t)stepper.last, moves), stepper.skipped,
               stepper.wasted);
    add_board(out, &stepper, step);
    if (stepper.last > 0 || stepper.refused)
        add_list(out, &stepper, step);
    if (stepper.last > 0)
        add_controls(out, &stepper, step);
    markup_add(out, "</div>\n");
}
