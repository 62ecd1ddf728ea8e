#include "cli/lab_session.h"

#include "cli/options.h"
#include "wire/value.h"

const struct option_spec lab_session_options[] = {
    {"assignment", 0, "NAME", "go to the first puzzle of this lab that you have not finished"},
    {"puzzle", 0, "NAME",
     "with --assignment: go to this puzzle, even if you have finished it; your best finish counts"},
    {0},
};

static bool check_options(struct invocation *invocation)
{
    if (!invocation_check_needs(invocation, "puzzle", "assignment"))
        return false;
    if (options_any_given(invocation, puzzle_options) || invocation->argument_count > 0 ||
        invocation_has(invocation, "session"))
        return error_set(&invocation->error, ERROR_USAGE,
                         "a lab chooses its own puzzles and names their sessions, so --assignment "
                         "takes no puzzle options and no session name");
    return true;
}

json_t *lab_session_open(struct invocation *invocation)
{
    const char *name = invocation_value(invocation, "assignment");
    if (!check_options(invocation))
        return NULL;
    json_t *params = json_object();
    options_set_text(params, "assignment", name);
    options_set_text(params, "puzzle", invocation_value(invocation, "puzzle"));
    json_auto_t *started = rpc_call(&invocation->rpc, "lab.start", params);
    if (value_has(started, "session"))
        return json_incref(json_object_get(started, "session"));
    if (started)
        error_set(&invocation->error, LAB_SESSION_ALL_FINISHED,
                  "you have finished every puzzle of %s; add --puzzle NAME to try one again", name);
    return NULL;
}
