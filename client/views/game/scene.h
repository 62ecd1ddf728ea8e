#pragma once

#include <jansson.h>

#include "puzzle/report.h"
#include "views/game/legend.h"
#include "views/game/stage.h"
#include "views/terminal.h"

struct remark {
    enum tone tone;
    char text[2 * REPORT_TEXT_SIZE];
};

/* The page that play, watch and replay show. Set `legend` and zero the rest. */
struct scene {
    const struct legend *legend;
    struct stage stage;
    char title[REPORT_TEXT_SIZE];
    char corner[128]; /* at the end of the title's row */
    char score[128];
    struct remark route;
    struct remark message;
    bool helping;
};

/* Shows a report's puzzle under a name, at its last position. False if it has no puzzle. */
bool scene_set_report(struct scene *scene, const char *name, const json_t *report);

/* Says how things stood after so many of the report's moves. */
void scene_set_score(struct scene *scene, const json_t *report, count_t moves);

void scene_say(struct scene *scene, enum tone tone, const char *format, ...) PRINTF_LIKE(3);

/* Opens or closes the help. Returns whether that was all that the key was for. */
bool scene_press(struct scene *scene, int key);

/* Draws the page and then does as keys_wait(), but returns in time for the next frame. */
int scene_show(const struct scene *scene, const struct screen *screen, int other, int timeout_ms);
