#include "base/memory.h"
#include "cli/options.h"
#include "views/text/table.h"
#include "wire/value.h"

static const struct option_spec options[] = {
    {"watch", 0, "USER", "let USER see the session"},
    {"play", 0, "USER", "let USER make moves in it too"},
    {"revoke", 0, "USER", "stop sharing the session with USER, at once"},
    {0},
};

static const char *access_given_by(const struct option_spec *option)
{
    static const char *const names[] = {"watch", "play", "none"};
    for (size_t i = 0; i < LENGTH_OF(names); i++)
        if (option == &options[i])
            return names[i];
    return NULL;
}

static void print_shares(const json_t *result)
{
    const json_t *shares = json_object_get(result, "shares"), *share;
    if (json_array_size(shares) == 0) {
        printf("%s is not shared\n", value_text(result, "session"));
        return;
    }
    struct table table;
    table_init(&table, "ll", "USER,MAY");
    size_t i;
    json_array_foreach (shares, i, share) {
        table_add(&table, "%s", value_text(share, "user"));
        table_add(&table, "%s %s", value_text(share, "access"), value_text(result, "session"));
    }
    table_finish(&table);
}

static int run(struct invocation *invocation)
{
    json_t *result =
        rpc_call(&invocation->rpc, "session.share", options_session_params(invocation));
    for (size_t i = 0; result && i < invocation->option_count; i++) {
        const char *access = access_given_by(invocation->options[i].spec);
        if (!access)
            continue;
        json_t *params =
            json_pack("{ss ss}", "session", value_text(result, "session"), "access", access);
        options_set_text(params, "user", invocation->options[i].value);
        json_decref(result);
        result = rpc_call(&invocation->rpc, "session.share", params);
    }
    return invocation_show(invocation, result, print_shares);
}

const struct command share_command = {
    .name = "share",
    .section = SECTION_PLAYING,
    .summary = "Let others watch or play your session, or list who may",
    .details = "Others use the session with -s YOUR-LOGIN/NAME. This needs a shared daemon.\n",
    .examples = "hanoi share -s warmup --play student2\n"
                "hanoi share -s warmup --revoke student2\n",
    .options = {options_session, options},
    .run = run,
};
