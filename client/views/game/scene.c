#include "views/game/scene.h"

#include <stdarg.h>
#include <string.h>

#include "base/text.h"
#include "views/game/keys.h"
#include "views/game/pen.h"
#include "views/summary.h"
#include "wire/codec.h"

enum { HEAD_ROWS = 2, MESSAGE_ROWS = 3, ROOMY_ROWS = 18, GAP = 3 };

bool scene_set_report(struct scene *scene, const char *name, const json_t *report)
{
    struct stage *stage = &scene->stage;
    char puzzle[REPORT_TEXT_SIZE];
    if (!codec_decode_board(report, &stage->puzzle, &stage->board))
        return false;
    text_format(scene->title, sizeof scene->title, "%s: %s", name,
                summary_describe_puzzle(report, &stage->labels, puzzle, sizeof puzzle));
    scene_set_score(scene, report, (count_t)value_integer(report, "moves"));
    return true;
}

/* Beyond the search, a wasted move goes unnoticed, so that none was found says nothing. */
static void set_route(struct scene *scene, const json_t *report, count_t moves)
{
    const struct puzzle *puzzle = &scene->stage.puzzle;
    struct remark *route = &scene->route;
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

void scene_set_score(struct scene *scene, const json_t *report, count_t moves)
{
    char digits[COUNT_TEXT_SIZE];
    bool known = value_has(report, "optimum");
    text_format(scene->score, sizeof scene->score, "Moves %s, %s %s", count_format(moves, digits),
                known && !value_flag(report, "proven") ? "best known" : "optimum",
                known ? value_text(report, "optimum") : "unknown");
    set_route(scene, report, moves);
}

void scene_say(struct scene *scene, enum tone tone, const char *format, ...)
{
    char raw[sizeof scene->message.text];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(raw, sizeof raw, format, arguments);
    va_end(arguments);
    text_clean(scene->message.text, sizeof scene->message.text, raw, strlen(raw));
    scene->message.tone = tone;
}

bool scene_press(struct scene *scene, int key)
{
    bool was_helping = scene->helping;
    if (key != KEYS_NONE)
        scene->helping = key == KEYS_HELP && !was_helping;
    return key == KEYS_NONE || key == KEYS_HELP || was_helping;
}

static void draw_head(const struct scene *scene, const struct screen *screen, int columns)
{
    int corner = terminal_width_of(scene->corner);
    corner = corner < columns / 2 ? corner : 0;
    struct pen title = {screen, 0, 1, columns - 1}, score = {screen, 1, 1, columns - 1};
    pen_write_field(&title, TONE_STRONG, scene->title, columns - 2 - (corner ? corner + GAP : 0));
    title.column += GAP;
    pen_write(&title, TONE_FAINT, scene->corner);
    pen_write(&score, TONE_PLAIN, scene->score);
    score.column += GAP;
    pen_write_field(&score, scene->route.tone, scene->route.text, score.end - score.column);
}

/* Returns as stage_draw() does. */
static bool draw_body(const struct scene *scene, const struct screen *screen, struct area page)
{
    static const struct legend leaving[] = {{"any key", "closes this help", ""}, {0}};
    struct area body = {HEAD_ROWS, page.rows - HEAD_ROWS - 1, page.columns};
    legend_draw_bar(scene->helping ? leaving : scene->legend, screen, page);
    if (scene->helping) {
        legend_draw_help(scene->legend, screen, body);
        return false;
    }
    int message_rows = page.rows >= ROOMY_ROWS ? MESSAGE_ROWS : 1;
    body.rows -= message_rows;
    pen_wrap((struct pen){screen, body.top + body.rows, 1, page.columns - 1}, scene->message.tone,
             scene->message.text, message_rows);
    return stage_draw(&scene->stage, screen, body);
}

int scene_show(const struct scene *scene, const struct screen *screen, int other, int timeout_ms)
{
    struct area page = screen_begin();
    draw_head(scene, screen, page.columns);
    bool moving = draw_body(scene, screen, page);
    screen_show();
    return keys_wait(screen, other,
                     moving && timeout_ms > FLIGHT_FRAME_MS ? FLIGHT_FRAME_MS : timeout_ms);
}
