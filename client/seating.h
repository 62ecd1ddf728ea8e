#pragma once

#include <jansson.h>
#include <stdbool.h>

#include "puzzle/count.h"

enum { SEATING_USUAL_STUCK_SECONDS = 120, SEATING_AWAY_SECONDS = 900 };

/* In the order in which they need a teacher. */
enum standing { STANDING_STUCK, STANDING_PLAYING, STANDING_SOLVED, STANDING_AWAY };

/* A user, at the session of theirs that changed last. */
struct seat {
    json_t *report;
    count_t nearest;        /* the fewest moves that there have been to go */
    json_int_t progress_at; /* when that last fell, in seconds since 1970 */
    enum standing standing;
    bool confirmed; /* heard of since events were last missed */
    bool newly_stuck;
};

/* Who is on what, worked out from everyone's events. Set `stuck_seconds` and zero the rest. */
struct seating {
    json_int_t stuck_seconds;
    json_int_t now;
    struct seat *seats;
    size_t count;
};

void seating_deinit(struct seating *seating);
void seating_hear(struct seating *seating, json_t *event);

/* Drops the seats that are gone, sets each standing, and sorts by standing and name. */
void seating_review(struct seating *seating, json_int_t now);
