#include "views/screen/session_page.h"

#include "base/buffer.h"
#include "base/memory.h"
#include "base/text.h"
#include "views/text/event_text.h"
#include "wire/codec.h"

void session_page_deinit(struct session_page *live)
{
    json_decref(live->report);
    json_decref(live->ending);
}

/* True if one disk's move, made or taken back, is all that tells the boards apart. */
static bool find_move(const struct board *before, const struct board *after, struct move *move)
{
    *move = (struct move){0};
    for (int peg = 0; peg < MAX_PEGS; peg++) {
        if (before->pegs[peg] & ~after->pegs[peg])
            move->from = (uint8_t)peg;
        if (after->pegs[peg] & ~before->pegs[peg])
            move->to = (uint8_t)peg;
    }
    struct board shifted = *before;
    board_shift(&shifted, move->from, move->to);
    return move->from != move->to && board_equal(&shifted, after);
}

static void animate(struct board_screen *view, const struct board *before)
{
    struct move_input *input = &view->input;
    struct move move;
    if (board_equal(before, &view->board))
        return;
    view->animation = find_move(before, &view->board, &move)
                          ? animation_begin(move, ANIMATION_USUAL_MS)
                          : (struct animation){0};
    if (board_top(before, input->from) != board_top(&view->board, input->from))
        input->holding = false;
    input->over %= view->puzzle.pegs;
}

static void set_counters(struct puzzle_page *page, const json_t *report)
{
    static const char *const counters[][2] = {
        {"rejected", "refused"}, {"undos", "undone"}, {"hints", "hints"}};
    struct buffer text = {0};
    for (size_t i = 0; i < LENGTH_OF(counters); i++)
        if (value_integer(report, counters[i][0]) > 0)
            buffer_printf(&text, "%s%s %lld", text.length ? ", " : "", counters[i][1],
                          value_integer(report, counters[i][0]));
    text_format(page->corner, sizeof page->corner, "%s", buffer_string(&text));
    buffer_deinit(&text);
}

static void tell(struct puzzle_page *page, const json_t *event)
{
    enum verdict verdict = codec_decode_verdict(event);
    char deed[REPORT_TEXT_SIZE];
    if (value_has(event, "illegal"))
        puzzle_page_say(page, TONE_BAD, "%s.", event_text_describe(event, deed, sizeof deed));
    else if (verdict_is_solved(verdict) || value_has(event, "reason"))
        puzzle_page_say(page, terminal_tone_of(verdict), "%s: %s.",
                        verdict_is_solved(verdict) ? "Done" : "Not yet",
                        value_text(event, "message"));
    else if (value_has(event, "by"))
        puzzle_page_say(page, TONE_PLAIN, "%s.", event_text_describe(event, deed, sizeof deed));
    else
        page->message = (struct remark){0};
}

static void take(struct session_page *live, json_t *event)
{
    struct puzzle_page *page = &live->page;
    struct board before = page->view.board;
    if (event_text_is_last(event))
        live->ending = json_incref(event);
    if (!puzzle_page_set_report(page, value_text(event, "session"), event))
        return;
    json_decref(live->report);
    live->report = json_incref(event);
    animate(&page->view, &before);
    set_counters(page, event);
    tell(page, event);
}

bool session_page_update(struct session_page *live)
{
    for (json_t *event; !live->ending && (event = subscription_next(live->subscription));
         json_decref(event))
        take(live, event);
    return !live->ending && !live->subscription->failed;
}

int session_page_show(struct session_page *live, const struct screen *screen)
{
    char outage[SUBSCRIPTION_OUTAGE_SIZE];
    if (subscription_outage(live->subscription, outage))
        puzzle_page_say(&live->page, TONE_FAIR, "%s", outage);
    return puzzle_page_show(&live->page, screen, subscription_descriptor(live->subscription),
                            subscription_timeout_ms(live->subscription));
}
