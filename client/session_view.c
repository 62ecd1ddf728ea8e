#include "session_view.h"

#include "options.h"
#include "views/json.h"
#include "views/summary.h"
#include "wire/codec.h"

const struct option_spec session_view_options[] = {
    {"style", 0, "STYLE", "draw the board as art, grid or stacks"},
    {"labels", 0, "LIST", "what the pegs are called, such as X,Y,Z"},
    {0},
};

static bool read_picture(struct invocation *invocation, int pegs, struct picture *picture)
{
    return picture_parse_style(invocation_value(invocation, "style"), &picture->style,
                               &invocation->error) &&
           options_read_labels(invocation, pegs, &picture->labels);
}

json_t *session_view_open(struct invocation *invocation, struct picture *picture)
{
    json_auto_t *report =
        invocation_call(invocation, "session.status", options_session_params(invocation));
    int pegs = (int)value_integer(json_object_get(report, "puzzle"), "pegs");
    return report && read_picture(invocation, pegs, picture) ? json_incref(report) : NULL;
}

bool session_view_board(struct invocation *invocation, const json_t *report, struct puzzle *puzzle,
                        struct board *position)
{
    return codec_decode_board(report, puzzle, position) ||
           error_set(&invocation->error, "malformed", "the daemon's report has no puzzle");
}

json_t *session_view_params(const json_t *report)
{
    return json_pack("{ss}", "session", value_text(report, "session"));
}

void session_view_print(const struct invocation *invocation, const json_t *report,
                        const struct picture *picture)
{
    if (invocation->json)
        json_print_line(report);
    else
        summary_print_session(report, picture);
}
