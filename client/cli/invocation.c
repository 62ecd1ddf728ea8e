#include "cli/invocation.h"

#include <stdlib.h>
#include <string.h>

#include "base/setting.h"
#include "base/text.h"
#include "rpc/rpc.h"
#include "views/text/json.h"
#include "wire/value.h"

void invocation_deinit(struct invocation *invocation)
{
    rpc_free(invocation->rpc);
    free(invocation->options);
    free(invocation->arguments);
}

const char *invocation_value(const struct invocation *invocation, const char *name)
{
    for (size_t i = invocation->option_count; i-- > 0;)
        if (strcmp(invocation->options[i].spec->name, name) == 0)
            return invocation->options[i].value;
    return NULL;
}

bool invocation_has(const struct invocation *invocation, const char *name)
{
    return invocation_value(invocation, name) != NULL;
}

bool invocation_number(struct invocation *invocation, const char *name, uint64_t least,
                       uint64_t most, uint64_t *number)
{
    const char *text = invocation_value(invocation, name);
    char option[64];
    text_format(option, sizeof option, "--%s", name);
    return !text || setting_integer(option, text, least, most, number, &invocation->error);
}

const char *invocation_argument(const struct invocation *invocation, size_t index)
{
    return index < invocation->argument_count ? invocation->arguments[index] : NULL;
}

/* Connects on first use. NULL, with the error, on failure. */
static struct rpc *reach_daemon(struct invocation *invocation)
{
    if (!invocation->rpc) {
        struct daemon_choice choice = {.socket = invocation_value(invocation, "socket"),
                                       .temporary = invocation_has(invocation, "temp")};
        invocation->rpc = rpc_new(&choice, &invocation->error);
    }
    return invocation->rpc;
}

json_t *invocation_call(struct invocation *invocation, const char *method, json_t *params)
{
    if (reach_daemon(invocation))
        return rpc_call(invocation->rpc, method, params, &invocation->error);
    json_decref(params);
    return NULL;
}

json_t *invocation_call_pages(struct invocation *invocation, const char *method, json_t *params,
                              const char *field)
{
    json_auto_t *request = params ? params : json_object();
    json_auto_t *rows = json_array();
    for (;;) {
        json_auto_t *page = invocation_call(invocation, method, json_incref(request));
        if (!page)
            return NULL;
        json_array_extend(rows, json_object_get(page, field));
        if (!value_has(page, "next"))
            return json_incref(rows);
        json_object_set(request, "after", json_object_get(page, "next"));
    }
}

int invocation_show(const struct invocation *invocation, json_t *result,
                    void (*print)(const json_t *result))
{
    if (!result)
        return COMMAND_FAILED;
    (invocation->json ? json_print_line : print)(result);
    json_decref(result);
    return EXIT_SUCCESS;
}
