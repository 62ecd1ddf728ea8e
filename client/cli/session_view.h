#pragma once

#include "cli/invocation.h"
#include "rpc/subscription.h"
#include "views/screen/puzzle_page.h"
#include "views/text/board_text.h"

/* --style and --labels, for the commands that show a session's board. */
extern const struct option_spec session_view_options[];

/*
 * Fetches the report of the session that the user means, and reads the options for its puzzle,
 * so that a mistake in them is found before anything changes. NULL on failure.
 */
json_t *session_view_open(struct invocation *invocation, struct board_text *drawing);

/* As JSON or for a person, as the user asked. */
void session_view_print(const struct invocation *invocation, const json_t *report,
                        const struct board_text *drawing);

/* A page that keeps up with a session. Set `subscription` and `page.key_help`; zero the rest. */
struct session_view {
    struct subscription *subscription;
    struct puzzle_page page;
    json_t *report; /* the latest event that had one */
    json_t *ending; /* the event after which there are no more, or NULL */
};

void session_view_deinit(struct session_view *view);

void session_view_take_event(struct session_view *view, json_t *event);

/* Takes in the events that have come. False once the session can be followed no further. */
bool session_view_update(struct session_view *view);

/* As puzzle_page_show(), until there is news. */
int session_view_show(struct session_view *view, const struct screen *screen);
