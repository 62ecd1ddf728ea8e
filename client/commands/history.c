#include <stdlib.h>

#include "cli/options.h"
#include "cli/session_view.h"
#include "rpc/remote_session.h"
#include "views/text/moves_text.h"
#include "wire/codec.h"

static int run(struct invocation *invocation)
{
    const char *notation = invocation_value(invocation, "notation");
    struct moves_text_format format = {
        .notation = notation ? notation : "{step}. Move disk {disk} from {from} to {to}"};
    json_auto_t *report = session_view_open(invocation, &format.drawing);
    json_auto_t *heading = remote_session_params(report);
    format.json = invocation->json ? heading : NULL;

    struct puzzle puzzle;
    struct board position;
    struct moves_text printer;
    if (!report || !remote_session_board(report, &puzzle, &position, &invocation->error) ||
        !moves_text_init(&printer, &format, &puzzle, &invocation->error))
        return COMMAND_FAILED;
    struct solver_listener listener =
        moves_text_begin(&printer, (count_t)value_integer(report, "moves"));
    bool whole = remote_session_history(&invocation->rpc, report, &listener);
    if (whole)
        moves_text_end(&printer);
    else
        putchar('\n'); /* left unfinished, so that half a history cannot pass for a whole one */
    moves_text_deinit(&printer);
    return whole ? EXIT_SUCCESS : COMMAND_FAILED;
}

static const struct option_spec options[] = {
    {"notation", 0, "TEMPLATE", "how to write the moves, as for solve"},
    {0},
};

const struct command history_command = {
    .name = "history",
    .section = SECTION_PLAYING,
    .summary = "Print a session's moves",
    .examples = "hanoi history\n"
                "hanoi history -s warmup --notation pairs\n",
    .options = {options_session, plan_label_options, options},
    .run = run,
};
