#pragma once

#include <jansson.h>

#include "puzzle/report.h"
#include "views/screen/board_screen.h"
#include "views/screen/key_help.h"
#include "views/text/terminal.h"

struct remark {
    enum tone tone;
    char text[2 * REPORT_TEXT_SIZE];
};

/* The page that play, watch and replay show. Set `key_help` and zero the rest. */
struct puzzle_page {
    const struct key_help *key_help;
    struct board_screen view;
    char title[REPORT_TEXT_SIZE];
    char corner[128]; /* at the end of the title's row */
    char score[128];
    struct remark route;
    struct remark message;
    bool helping;
};

/* Shows a report's puzzle under a name, at its last position. False if it has no puzzle. */
bool puzzle_page_set_report(struct puzzle_page *page, const char *name, const json_t *report);

/* Says how things stood after so many of the report's moves. */
void puzzle_page_set_score(struct puzzle_page *page, const json_t *report, count_t moves);

void puzzle_page_say(struct puzzle_page *page, enum tone tone, const char *format, ...)
    PRINTF_LIKE(3);

/* Opens or closes the help. Returns whether that was all that the key was for. */
bool puzzle_page_press(struct puzzle_page *page, int key);

/* Draws the page and then does as keyboard_wait(), but returns in time for the next frame. */
int puzzle_page_show(const struct puzzle_page *page, const struct screen *screen, int other,
                     int timeout_ms);

/* Shows what an event did to a session. False if it has no board, and so changes nothing. */
bool puzzle_page_apply_event(struct puzzle_page *page, const json_t *event);
