#pragma once

#include "views/screen/screen.h"
#include "views/screen/timeline.h"

/* In moves a second. */
enum { REPLAY_SCREEN_USUAL_SPEED = 2, REPLAY_SCREEN_TOP_SPEED = 4096 };

/* Plays a timeline, under the viewer's keys, until they leave. */
void replay_screen_run(struct timeline *timeline, const struct screen *screen, int speed,
                       bool paused);
