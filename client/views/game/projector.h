#pragma once

#include "film.h"
#include "views/game/screen.h"

/* In moves a second. */
enum { PROJECTOR_USUAL_SPEED = 2, PROJECTOR_TOP_SPEED = 4096 };

/* Shows a film, under the viewer's keys, until they leave. */
void projector_run(struct film *film, const struct screen *screen, int speed, bool paused);
