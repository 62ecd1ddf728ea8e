#include "views/game/projector.h"

#include "base/text.h"
#include "system/io.h"
#include "views/game/keys.h"
#include "views/game/scene.h"
#include "wire/codec.h"

enum { MOST_STEPS_A_SECOND = 25, OPENING_PAUSE_MS = 600, LEAPS = 10 };

struct projector {
    struct film *film;
    struct scene scene;
    int speed;
    bool paused;
    bool at_fault; /* one frame past the last move, where the illegal one is tried */
    uint64_t next_ms;
};

static const struct legend legend[] = {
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

static bool is_over(const struct projector *projector)
{
    const struct film *film = projector->film;
    return film->at == film->last && projector->at_fault == film->ends_in_fault;
}

/* 0 unless the film has one. */
static count_t wasted_step(const struct film *film)
{
    count_t step = (count_t)value_integer(film->report, "first_wasted");
    return step > film->first && step <= film->last ? step : 0;
}

static void say_verdict(struct scene *scene, const json_t *report)
{
    const json_t *at = json_object_get(report, "at");
    const char *bug = value_string(json_object_get(report, "diagnosis"), "message");
    char move[48] = "", line[48] = "";
    if (value_has(at, "move"))
        text_format(move, sizeof move, " at move %lld", value_integer(at, "move"));
    if (value_has(at, "line"))
        text_format(line, sizeof line, " (line %lld)", value_integer(at, "line"));
    scene_say(scene, terminal_tone_of(codec_decode_verdict(report)), "%s%s%s: %s%s%s",
              value_text(report, "verdict"), move, line, value_text(report, "message"),
              bug ? ". Probable bug: " : "", bug ? bug : "");
}

static void say_move(struct scene *scene, const struct film *film)
{
    struct move move = film_latest(film);
    bool wasted = film->at == wasted_step(film);
    scene_say(scene, wasted ? TONE_FAIR : TONE_PLAIN, "Disk %d from %s to %s%s.", move.disk,
              labels_name(&film->labels, move.from), labels_name(&film->labels, move.to),
              wasted ? ": the first wasted move" : "");
}

static void narrate(struct projector *projector)
{
    const struct film *film = projector->film;
    struct scene *scene = &projector->scene;
    char digits[COUNT_TEXT_SIZE];
    if (is_over(projector))
        say_verdict(scene, film->report);
    else if (film->at > film->first)
        say_move(scene, film);
    else if (film->first > 0)
        scene_say(scene, TONE_PLAIN, "The first %s moves were not kept.",
                  count_format(film->first, digits));
    else
        scene_say(scene, TONE_PLAIN, "The start.");
}

/* The disk of an illegal move hangs over the peg that it was meant for. */
static struct hand hand_at_fault(const struct film *film)
{
    struct move move = film->refused;
    if (move.from >= film->puzzle.pegs)
        return (struct hand){0};
    return (struct hand){.holding = true,
                         .from = move.from,
                         .over = move.to < film->puzzle.pegs ? move.to : move.from};
}

/* Frames are numbered as moves are, and the illegal move has one too. */
static void jump(struct projector *projector, count_t frame)
{
    struct film *film = projector->film;
    struct stage *stage = &projector->scene.stage;
    film_wind(film, frame);
    projector->at_fault = film->ends_in_fault && frame > film->last;
    stage->board = film->board;
    stage->flight = (struct flight){0};
    stage->hand = projector->at_fault ? hand_at_fault(film) : (struct hand){0};
    scene_set_score(&projector->scene, film->report, film->at);
    narrate(projector);
}

static void step_on(struct projector *projector, int duration_ms)
{
    struct film *film = projector->film;
    count_t before = film->at;
    jump(projector, before + 1);
    if (film->at > before)
        projector->scene.stage.flight = flight_begin(film_latest(film), duration_ms);
}

static void step_back(struct projector *projector)
{
    struct film *film = projector->film;
    if (projector->at_fault || film->at == film->first) {
        jump(projector, film->at);
        return;
    }
    struct move move = film_latest(film);
    jump(projector, film->at - 1);
    projector->scene.stage.flight =
        flight_begin((struct move){.from = move.to, .to = move.from}, FLIGHT_USUAL_MS);
}

static void go_to_mistake(struct projector *projector)
{
    const struct film *film = projector->film;
    count_t wasted = wasted_step(film);
    bool seen = film->at == wasted && !projector->at_fault;
    if (wasted && !(seen && film->ends_in_fault)) {
        jump(projector, wasted - 1);
        step_on(projector, 2 * FLIGHT_USUAL_MS);
    } else if (film->ends_in_fault) {
        jump(projector, film->last + 1);
    } else {
        scene_say(&projector->scene, TONE_PLAIN,
                  "None of these moves is illegal, or known to be wasted.");
    }
}

/* Returns whether the key is one that winds the film. */
static bool wind(struct projector *projector, int key)
{
    const struct film *film = projector->film;
    count_t leap = (film->last - film->first) / LEAPS + 1;
    if (key == KEYS_RIGHT)
        step_on(projector, FLIGHT_USUAL_MS);
    else if (key == KEYS_LEFT || key == KEYS_BACKSPACE)
        step_back(projector);
    else if (key == KEYS_PAGE_UP || key == KEYS_PAGE_DOWN)
        jump(projector,
             key == KEYS_PAGE_UP ? film->at - count_min(leap, film->at) : film->at + leap);
    else if (key == KEYS_HOME || key == KEYS_END)
        jump(projector, key == KEYS_HOME ? film->first : film->last + 1);
    else if (key == 'm')
        go_to_mistake(projector);
    else
        return false;
    return true;
}

static void press(struct projector *projector, int key)
{
    int speed = projector->speed;
    if (wind(projector, key)) {
        projector->paused = true;
    } else if (key == '+' || key == '=' || key == KEYS_UP) {
        projector->speed = 2 * speed < PROJECTOR_TOP_SPEED ? 2 * speed : PROJECTOR_TOP_SPEED;
    } else if (key == '-' || key == KEYS_DOWN) {
        projector->speed = (speed + 1) / 2;
    } else if (key == ' ' && is_over(projector)) {
        jump(projector, projector->film->first);
        projector->paused = false;
        projector->next_ms = io_now_ms() + OPENING_PAUSE_MS;
    } else if (key == ' ') {
        projector->paused = !projector->paused;
    }
}

/* Plays the next step if it is due, and returns how long it is until the one after. */
static int advance(struct projector *projector)
{
    uint64_t now = io_now_ms();
    if (projector->paused || projector->scene.helping || is_over(projector))
        return KEYS_LONGEST_WAIT_MS;
    if (now < projector->next_ms)
        return (int)(projector->next_ms - now);
    int moves = (projector->speed + MOST_STEPS_A_SECOND - 1) / MOST_STEPS_A_SECOND;
    int interval_ms = 1000 * moves / projector->speed;
    if (moves == 1)
        step_on(projector, interval_ms * 3 / 4);
    else
        jump(projector, projector->film->at + (count_t)moves);
    projector->next_ms = now + (uint64_t)interval_ms;
    return interval_ms;
}

static int show(struct projector *projector, const struct screen *screen)
{
    struct scene *scene = &projector->scene;
    int timeout_ms = advance(projector);
    text_format(scene->corner, sizeof scene->corner, "%s%d move%s a second",
                is_over(projector) ? "the end; " : (projector->paused ? "paused; " : ""),
                projector->speed, text_plural((uint64_t)projector->speed));
    return scene_show(scene, screen, -1, timeout_ms);
}

void projector_run(struct film *film, const struct screen *screen, int speed, bool paused)
{
    struct projector projector = {.film = film,
                                  .scene = {.legend = legend, .stage.labels = film->labels},
                                  .speed = speed,
                                  .paused = paused,
                                  .next_ms = io_now_ms() + OPENING_PAUSE_MS};
    scene_set_report(&projector.scene, film->name, film->report);
    jump(&projector, film->first);
    for (int key; (key = show(&projector, screen)) != KEYS_QUIT;)
        if (!scene_press(&projector.scene, key))
            press(&projector, key);
}
