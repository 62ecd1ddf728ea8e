#include "views/screen/replay_screen.h"

#include "base/text.h"
#include "system/io.h"
#include "views/screen/keyboard.h"
#include "views/screen/puzzle_page.h"
#include "views/text/report_text.h"
#include "wire/value.h"

enum { MOST_STEPS_A_SECOND = 25, OPENING_PAUSE_MS = 600, PAGES = 10 };

struct replay_screen {
    struct timeline *timeline;
    struct puzzle_page page;
    int speed;
    bool paused;
    bool at_fault; /* one frame past the last move, where the illegal one is tried */
    uint64_t next_ms;
};

static const struct key_help key_help[] = {
    {"space", "pause", "Pause, or go on."},
    {"arrows", "step", "Step a move back (left) or on (right)."},
    {"+ -", "speed", "Go twice or half as fast."},
    {"m", "mistake", "Jump to the first wasted move; again, to the illegal one."},
    {"PgUp PgDn", NULL, "Jump a tenth of the way back or on."},
    {"Home End", NULL, "Jump to the start or the end."},
    {"?", "help", "Show this help."},
    {"q", "quit", "Leave."},
    {0},
};

static bool is_over(const struct replay_screen *replay)
{
    const struct timeline *timeline = replay->timeline;
    return timeline->at == timeline->last && replay->at_fault == timeline->ends_in_fault;
}

/* 0 unless the timeline has one. */
static count_t wasted_step(const struct timeline *timeline)
{
    count_t step = (count_t)value_integer(timeline->report, "first_wasted");
    return step > timeline->first && step <= timeline->last ? step : 0;
}

static void say_verdict(struct puzzle_page *page, const json_t *report)
{
    char place[REPORT_TEXT_PLACE_SIZE];
    const char *bug = value_string(json_object_get(report, "diagnosis"), "message");
    puzzle_page_say(page, report_text_tone(report), "%s%s: %s%s%s", value_text(report, "verdict"),
                    report_text_describe_place(report, place), value_text(report, "message"),
                    bug ? ". Probable bug: " : "", bug ? bug : "");
}

static void say_move(struct puzzle_page *page, const struct timeline *timeline)
{
    struct move move = timeline_latest(timeline);
    bool wasted = timeline->at == wasted_step(timeline);
    puzzle_page_say(page, wasted ? TONE_FAIR : TONE_PLAIN, "Disk %d from %s to %s%s.", move.disk,
                    labels_name(&timeline->labels, move.from),
                    labels_name(&timeline->labels, move.to),
                    wasted ? ": the first wasted move" : "");
}

static void say_step(struct replay_screen *replay)
{
    const struct timeline *timeline = replay->timeline;
    struct puzzle_page *page = &replay->page;
    char digits[COUNT_TEXT_SIZE];
    if (is_over(replay))
        say_verdict(page, timeline->report);
    else if (timeline->at > timeline->first)
        say_move(page, timeline);
    else if (timeline->first > 0)
        puzzle_page_say(page, TONE_PLAIN, "The first %s moves were not kept.",
                        count_format(timeline->first, digits));
    else
        puzzle_page_say(page, TONE_PLAIN, "The start.");
}

/* The disk of an illegal move hangs over the peg that it was meant for. */
static struct move_input input_at_fault(const struct timeline *timeline)
{
    struct move move = timeline->refused;
    if (move.from >= timeline->puzzle.pegs)
        return (struct move_input){0};
    return (struct move_input){.holding = true,
                               .from = move.from,
                               .over = move.to < timeline->puzzle.pegs ? move.to : move.from};
}

/* Frames are numbered as moves are, and the illegal move has one too. */
static void jump(struct replay_screen *replay, count_t frame)
{
    struct timeline *timeline = replay->timeline;
    struct board_screen *view = &replay->page.view;
    timeline_seek(timeline, frame);
    replay->at_fault = timeline->ends_in_fault && frame > timeline->last;
    view->board = timeline->board;
    view->animation = (struct animation){0};
    view->input = replay->at_fault ? input_at_fault(timeline) : (struct move_input){0};
    puzzle_page_set_score(&replay->page, timeline->report, timeline->at);
    say_step(replay);
}

static void step_on(struct replay_screen *replay, int duration_ms)
{
    struct timeline *timeline = replay->timeline;
    count_t before = timeline->at;
    jump(replay, before + 1);
    if (timeline->at > before)
        replay->page.view.animation = board_screen_animate(timeline_latest(timeline), duration_ms);
}

static void step_back(struct replay_screen *replay)
{
    struct timeline *timeline = replay->timeline;
    if (replay->at_fault || timeline->at == timeline->first) {
        jump(replay, timeline->at);
        return;
    }
    struct move move = timeline_latest(timeline);
    jump(replay, timeline->at - 1);
    replay->page.view.animation =
        board_screen_animate((struct move){.from = move.to, .to = move.from}, ANIMATION_USUAL_MS);
}

static void go_to_mistake(struct replay_screen *replay)
{
    const struct timeline *timeline = replay->timeline;
    count_t wasted = wasted_step(timeline);
    bool seen = timeline->at == wasted && !replay->at_fault;
    if (wasted && !(seen && timeline->ends_in_fault)) {
        jump(replay, wasted - 1);
        step_on(replay, 2 * ANIMATION_USUAL_MS);
    } else if (timeline->ends_in_fault) {
        jump(replay, timeline->last + 1);
    } else {
        puzzle_page_say(&replay->page, TONE_PLAIN,
                        "None of these moves is illegal, or known to be wasted.");
    }
}

/* Returns whether the key is one that moves along the timeline. */
static bool seek_by_key(struct replay_screen *replay, int key)
{
    const struct timeline *timeline = replay->timeline;
    count_t page_moves = (timeline->last - timeline->first) / PAGES + 1;
    if (key == KEYBOARD_RIGHT)
        step_on(replay, ANIMATION_USUAL_MS);
    else if (key == KEYBOARD_LEFT || key == KEYBOARD_BACKSPACE)
        step_back(replay);
    else if (key == KEYBOARD_PAGE_UP || key == KEYBOARD_PAGE_DOWN)
        jump(replay, key == KEYBOARD_PAGE_UP ? timeline->at - count_min(page_moves, timeline->at)
                                             : timeline->at + page_moves);
    else if (key == KEYBOARD_HOME || key == KEYBOARD_END)
        jump(replay, key == KEYBOARD_HOME ? timeline->first : timeline->last + 1);
    else if (key == 'm')
        go_to_mistake(replay);
    else
        return false;
    return true;
}

static void press(struct replay_screen *replay, int key)
{
    int speed = replay->speed;
    if (seek_by_key(replay, key)) {
        replay->paused = true;
    } else if (key == '+' || key == '=' || key == KEYBOARD_UP) {
        replay->speed = 2 * speed < REPLAY_SCREEN_TOP_SPEED ? 2 * speed : REPLAY_SCREEN_TOP_SPEED;
    } else if (key == '-' || key == KEYBOARD_DOWN) {
        replay->speed = (speed + 1) / 2;
    } else if (key == ' ' && is_over(replay)) {
        jump(replay, replay->timeline->first);
        replay->paused = false;
        replay->next_ms = io_now_ms() + OPENING_PAUSE_MS;
    } else if (key == ' ') {
        replay->paused = !replay->paused;
    }
}

/* Plays the next step if it is due, and returns how long it is until the one after. */
static int advance(struct replay_screen *replay)
{
    uint64_t now = io_now_ms();
    if (replay->paused || replay->page.helping || is_over(replay))
        return KEYBOARD_LONGEST_WAIT_MS;
    if (now < replay->next_ms)
        return (int)(replay->next_ms - now);
    int moves = (replay->speed + MOST_STEPS_A_SECOND - 1) / MOST_STEPS_A_SECOND;
    int interval_ms = 1000 * moves / replay->speed;
    if (moves == 1)
        step_on(replay, interval_ms * 3 / 4);
    else
        jump(replay, replay->timeline->at + (count_t)moves);
    replay->next_ms = now + (uint64_t)interval_ms;
    return interval_ms;
}

static int show(struct replay_screen *replay, const struct screen *screen)
{
    struct puzzle_page *page = &replay->page;
    int timeout_ms = advance(replay);
    text_format(page->corner, sizeof page->corner, "%s%d move%s a second",
                is_over(replay) ? "the end; " : (replay->paused ? "paused; " : ""), replay->speed,
                text_plural((uint64_t)replay->speed));
    return puzzle_page_show(page, screen, -1, timeout_ms);
}

void replay_screen_run(struct timeline *timeline, const struct screen *screen, int speed,
                       bool paused)
{
    struct replay_screen replay = {.timeline = timeline,
                                   .page = {.key_help = key_help, .view.labels = timeline->labels},
                                   .speed = speed,
                                   .paused = paused,
                                   .next_ms = io_now_ms() + OPENING_PAUSE_MS};
    puzzle_page_set_report(&replay.page, timeline->name, timeline->report);
    jump(&replay, timeline->first);
    for (int key; (key = show(&replay, screen)) != KEYBOARD_QUIT;)
        if (!puzzle_page_press(&replay.page, key))
            press(&replay, key);
}
