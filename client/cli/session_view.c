#include "cli/session_view.h"

#include "cli/options.h"
#include "views/text/json.h"
#include "views/text/report_text.h"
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
        invocation_call(invocation, "session.status", options_session_params(invocation));
    int pegs = (int)value_integer(json_object_get(report, "puzzle"), "pegs");
    return report && read_drawing(invocation, pegs, drawing) ? json_incref(report) : NULL;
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
                        const struct board_text *drawing)
{
    if (invocation->json)
        json_print_line(report);
    else
        report_text_print_session(report, drawing);
}
