#include "cli/options.h"
#include "cli/session_view.h"
#include "rpc/remote_session.h"
#include "wire/value.h"

static void print_hint(const json_t *report)
{
    const json_t *hint = json_object_get(report, "hint");
    printf("%s: %s\n", value_text(hint, "move"), value_text(hint, "message"));
}

static int run(struct invocation *invocation)
{
    struct board_text drawing;
    json_auto_t *before = session_view_open(invocation, &drawing);
    if (!before)
        return COMMAND_FAILED;
    json_t *params = remote_session_params(before);
    options_set_text(params, "labels", invocation_value(invocation, "labels"));
    return invocation_show(invocation, rpc_call(&invocation->rpc, "session.hint", params),
                           print_hint);
}

const struct command hint_command = {
    .name = "hint",
    .section = SECTION_PLAYING,
    .summary = "Suggest the next optimal move, and say why",
    .details = "It does not make the move. The session counts how many hints you ask for.\n",
    .examples = "hanoi hint\n"
                "hanoi move $(hanoi hint --json | jq -r .hint.move)\n",
    .options = {options_session, plan_label_options},
    .run = run,
};
