#include "views/screen/puzzle_page.h"

#include <stdarg.h>
#include <string.h>

#include "base/buffer.h"
#include "base/memory.h"
#include "base/text.h"
#include "text/unicode.h"
#include "views/screen/keyboard.h"
#include "views/screen/screen_text.h"
#include "views/text/event_text.h"
#include "views/text/lab_text.h"
#include "views/text/report_text.h"
#include "wire/codec.h"

enum { HEAD_ROWS = 2, MESSAGE_ROWS = 3, ROOMY_ROWS = 18, GAP = 3 };

bool puzzle_page_set_report(struct puzzle_page *page, const char *name, const json_t *report)
{
    struct board_screen *view = &page->view;
    char puzzle[REPORT_TEXT_SIZE];
    if (!codec_decode_board(report, &view->puzzle, &view->board))
        return false;
    text_format(page->title, sizeof page->title, "%s: %s", name,
                report_text_describe_puzzle(report, &view->labels, puzzle, sizeof puzzle));
    puzzle_page_set_score(page, report, (count_t)value_integer(report, "moves"));
    return true;
}

/* Beyond the search, a wasted move goes unnoticed, so that none was found says nothing. */
static void set_route(struct puzzle_page *page, const json_t *report, count_t moves)
{
    const struct puzzle *puzzle = &page->view.puzzle;
    struct remark *route = &page->route;
    json_int_t wasted = value_integer(report, "first_wasted");
    bool known = value_has(report, "remaining") && (puzzle->pegs == 3 || search_applies(puzzle));
    if (wasted > 0 && (count_t)wasted <= moves) {
        route->tone = TONE_FAIR;
        text_format(route->text, sizeof route->text, "off the shortest route since move %lld",
                    wasted);
    } else {
        *route = known ? (struct remark){TONE_GOOD, "on a shortest route"}
                       : (struct remark){TONE_FAINT, ""};
    }
}

void puzzle_page_set_score(struct puzzle_page *page, const json_t *report, count_t moves)
{
    char digits[COUNT_TEXT_SIZE];
    bool known = value_has(report, "optimum");
    text_format(page->score, sizeof page->score, "Moves %s, %s %s", count_format(moves, digits),
                known && !value_flag(report, "proven") ? "best known" : "optimum",
                known ? value_text(report, "optimum") : "unknown");
    set_route(page, report, moves);
}

void puzzle_page_say(struct puzzle_page *page, enum tone tone, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    text_vformat(page->message.text, sizeof page->message.text, format, arguments);
    va_end(arguments);
    page->message.tone = tone;
}

bool puzzle_page_press(struct puzzle_page *page, int key)
{
    bool was_helping = page->helping;
    if (key != KEYBOARD_NONE)
        page->helping = key == KEYBOARD_HELP && !was_helping;
    return key == KEYBOARD_NONE || key == KEYBOARD_HELP || was_helping;
}

static void draw_head(const struct puzzle_page *page, const struct screen *screen, int columns)
{
    int corner = unicode_width(page->corner);
    corner = corner < columns / 2 ? corner : 0;
    struct screen_text title = {screen, 0, 1, columns - 1}, score = {screen, 1, 1, columns - 1};
    screen_text_write_field(&title, TONE_STRONG, page->title,
                            columns - 2 - (corner ? corner + GAP : 0));
    title.column += GAP;
    screen_text_write(&title, TONE_FAINT, page->corner);
    screen_text_write(&score, TONE_PLAIN, page->score);
    score.column += GAP;
    screen_text_write_field(&score, page->route.tone, page->route.text, score.end - score.column);
}

/* Returns as board_screen_draw() does. */
static bool draw_body(const struct puzzle_page *page, const struct screen *screen,
                      struct area whole)
{
    static const struct key_help leaving[] = {{"any key", "closes this help", ""}, {0}};
    struct area body = {HEAD_ROWS, whole.rows - HEAD_ROWS - 1, whole.columns};
    key_help_draw_bar(page->helping ? leaving : page->key_help, screen, whole);
    if (page->helping) {
        key_help_draw_page(page->key_help, screen, body);
        return false;
    }
    int message_rows = whole.rows >= ROOMY_ROWS ? MESSAGE_ROWS : 1;
    body.rows -= message_rows;
    screen_text_wrap((struct screen_text){screen, body.top + body.rows, 1, whole.columns - 1},
                     page->message.tone, page->message.text, message_rows);
    return board_screen_draw(&page->view, screen, body);
}

int puzzle_page_show(const struct puzzle_page *page, const struct screen *screen, int other,
                     int timeout_ms)
{
    struct area whole = screen_begin();
    draw_head(page, screen, whole.columns);
    bool moving = draw_body(page, screen, whole);
    screen_show();
    return keyboard_wait(
        screen, other, moving && timeout_ms > ANIMATION_FRAME_MS ? ANIMATION_FRAME_MS : timeout_ms);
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
                          ? board_screen_animate(move, ANIMATION_USUAL_MS)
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

static void say_event(struct puzzle_page *page, const json_t *event)
{
    enum verdict verdict = codec_decode_verdict(event);
    char action[REPORT_TEXT_SIZE];
    if (value_has(event, "illegal"))
        puzzle_page_say(page, TONE_BAD, "%s.", event_text_describe(event, action, sizeof action));
    else if (verdict_is_solved(verdict) || value_has(event, "reason"))
        puzzle_page_say(page, terminal_tone_of(verdict), "%s: %s.",
                        verdict_is_solved(verdict) ? "Done" : "Not yet",
                        value_text(event, "message"));
    else if (value_has(event, "by"))
        puzzle_page_say(page, TONE_PLAIN, "%s.", event_text_describe(event, action, sizeof action));
    else
        page->message = (struct remark){0};
}

bool puzzle_page_apply_event(struct puzzle_page *page, const json_t *event)
{
    struct board before = page->view.board;
    char place[LAB_TEXT_SIZE], name[REPORT_TEXT_SIZE];
    text_format(name, sizeof name, "%s%s", value_text(event, "session"),
                lab_text_describe_place(event, place));
    if (!puzzle_page_set_report(page, name, event))
        return false;
    animate(&page->view, &before);
    set_counters(page, event);
    say_event(page, event);
    return true;
}
