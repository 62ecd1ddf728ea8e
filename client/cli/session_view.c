#include "cli/session_view.h"

#include "cli/options.h"
#include "views/text/report_text.h"
#include "views/text/terminal.h"
#include "wire/codec.h"

const struct option_spec session_view_options[] = {
    {"style", 0, "STYLE", "draw the board as art, grid or stacks"},
    {"labels", 0, "LIST", "what the pegs are called, such as X,Y,Z"},
    {0},
};

static bool read_drawing(struct invocation *invocation, int pegs, struct board_text *drawing)
{
    return board_text_parse_style(invocation_value(invocation, "style"), &drawing->style,
                                  &invocation->error) &&
           options_read_labels(invocation, pegs, &drawing->labels);
}

json_t *session_view_open(struct invocation *invocation, struct board_text *drawing)
{
    json_auto_t *report =
        rpc_call(&invocation->rpc, "session.status", options_session_params(invocation));
    int pegs = (int)value_integer(json_object_get(report, "puzzle"), "pegs");
    return report && read_drawing(invocation, pegs, drawing) ? json_incref(report) : NULL;
}

void session_view_print(const struct invocation *invocation, const json_t *report,
                        const struct board_text *drawing)
{
    if (invocation->json)
        terminal_print_json(report);
    else
        report_text_print_session(report, drawing);
}

void session_view_deinit(struct session_view *view)
{
    json_decref(view->report);
    json_decref(view->ending);
}

void session_view_take_event(struct session_view *view, json_t *event)
{
    if (subscription_is_last_event(event))
        view->ending = json_incref(event);
    if (puzzle_page_apply_event(&view->page, event)) {
        json_decref(view->report);
        view->report = json_incref(event);
    }
}

bool session_view_update(struct session_view *view)
{
    for (json_t *event; !view->ending && (event = subscription_next(view->subscription));
         json_decref(event))
        session_view_take_event(view, event);
    return !view->ending && !view->subscription->failed;
}

int session_view_show(struct session_view *view, const struct screen *screen)
{
    char outage[SUBSCRIPTION_OUTAGE_SIZE];
    if (subscription_outage(view->subscription, outage))
        puzzle_page_say(&view->page, TONE_FAIR, "%s", outage);
    return puzzle_page_show(&view->page, screen, subscription_descriptor(view->subscription),
                            subscription_timeout_ms(view->subscription));
}
