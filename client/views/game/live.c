#include "views/game/live.h"

#include "base/buffer.h"
#include "base/memory.h"
#include "base/text.h"
#include "views/event.h"
#include "wire/codec.h"

void live_deinit(struct live *live)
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

static void animate(struct stage *stage, const struct board *before)
{
    struct hand *hand = &stage->hand;
    struct move move;
    if (board_equal(before, &stage->board))
        return;
    stage->flight = find_move(before, &stage->board, &move) ? flight_begin(move, FLIGHT_USUAL_MS)
                                                            : (struct flight){0};
    if (board_top(before, hand->from) != board_top(&stage->board, hand->from))
        hand->holding = false;
    hand->over %= stage->puzzle.pegs;
}

static void set_counters(struct scene *scene, const json_t *report)
{
    static const char *const counters[][2] = {
        {"rejected", "refused"}, {"undos", "undone"}, {"hints", "hints"}};
    struct buffer text = {0};
    for (size_t i = 0; i < LENGTH_OF(counters); i++)
        if (value_integer(report, counters[i][0]) > 0)
            buffer_printf(&text, "%s%s %lld", text.length ? ", " : "", counters[i][1],
                          value_integer(report, counters[i][0]));
    text_format(scene->corner, sizeof scene->corner, "%s", buffer_string(&text));
    buffer_deinit(&text);
}

static void tell(struct scene *scene, const json_t *event)
{
    enum verdict verdict = codec_decode_verdict(event);
    char deed[REPORT_TEXT_SIZE];
    if (value_has(event, "illegal"))
        scene_say(scene, TONE_BAD, "%s.", event_describe(event, deed, sizeof deed));
    else if (verdict_is_solved(verdict) || value_has(event, "reason"))
        scene_say(scene, terminal_tone_of(verdict), "%s: %s.",
                  verdict_is_solved(verdict) ? "Done" : "Not yet", value_text(event, "message"));
    else if (value_has(event, "by"))
        scene_say(scene, TONE_PLAIN, "%s.", event_describe(event, deed, sizeof deed));
    else
        scene->message = (struct remark){0};
}

static void take(struct live *live, json_t *event)
{
    struct scene *scene = &live->scene;
    struct board before = scene->stage.board;
    if (event_is_last(event))
        live->ending = json_incref(event);
    if (!scene_set_report(scene, value_text(event, "session"), event))
        return;
    json_decref(live->report);
    live->report = json_incref(event);
    animate(&scene->stage, &before);
    set_counters(scene, event);
    tell(scene, event);
}

bool live_update(struct live *live)
{
    for (json_t *event; !live->ending && (event = follower_next(live->follower));
         json_decref(event))
        take(live, event);
    return !live->ending && !live->follower->failed;
}

int live_show(struct live *live, const struct screen *screen)
{
    char outage[FOLLOWER_OUTAGE_SIZE];
    if (follower_outage(live->follower, outage))
        scene_say(&live->scene, TONE_FAIR, "%s", outage);
    return scene_show(&live->scene, screen, follower_descriptor(live->follower),
                      follower_patience_ms(live->follower));
}
