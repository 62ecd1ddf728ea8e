#include "history.h"

#include <stdlib.h>

#include "options.h"
#include "session_view.h"
#include "views/listing.h"
#include "wire/codec.h"

static int run(struct invocation *invocation)
{
    const char *notation = invocation_value(invocation, "notation");
    struct listing_format format = {
        .notation = notation ? notation : "{step}. Move disk {disk} from {from} to {to}"};
    json_auto_t *report = session_view_open(invocation, &format.picture);
    json_auto_t *heading = session_view_params(report);
    format.json = invocation->json ? heading : NULL;

    struct puzzle puzzle;
    struct board position;
    struct listing listing;
    if (!report || !session_view_board(invocation, report, &puzzle, &position) ||
        !listing_init(&listing, &format, &puzzle, &invocation->error))
        return COMMAND_FAILED;
    struct solver_listener listener =
        listing_begin(&listing, (count_t)value_integer(report, "moves"));
    bool whole = history_fetch(invocation, report, &listener);
    if (whole)
        listing_end(&listing);
    else
        putchar('\n'); /* left unfinished, so that half a history cannot pass for a whole one */
    listing_deinit(&listing);
    return whole ? EXIT_SUCCESS : COMMAND_FAILED;
}

static const struct option_spec options[] = {
    {"notation", 0, "TEMPLATE", "how to write the moves, as for solve"},
    {0},
};

const struct command history_command = {
    .name = "history",
    .summary = "Print a session's moves",
    .examples = "hanoi history\n"
                "hanoi history -s warmup --notation pairs\n",
    .options = {options_session, options_labels, options},
    .run = run,
};
