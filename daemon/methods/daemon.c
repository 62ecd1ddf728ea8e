#include "log.h"
#include "methods/dispatch.h"
#include "methods/methods.h"

static json_t *encode_limits(const struct quota *quota)
{
    return json_pack("{si si si si sI sI sI sI}", "message_bytes", LIMIT_MESSAGE_BYTES,
                     "message_depth", LIMIT_MESSAGE_DEPTH, "message_values", LIMIT_MESSAGE_VALUES,
                     "session_moves", LIMIT_SESSION_MOVES, "connections",
                     (json_int_t)quota->connections, "sessions", (json_int_t)quota->sessions,
                     "stored_bytes", (json_int_t)quota->stored_bytes, "queued_jobs",
                     (json_int_t)quota->queued_jobs);
}

static enum outcome hello(struct call *call)
{
    return call_reply(call,
                      json_pack("{si ss ss sb so so}", "protocol", PROTOCOL_VERSION, "version",
                                HANOI_VERSION, "user", call->peer->name, "staff", call->peer->staff,
                                "limits", encode_limits(&call->service->config->quota), "methods",
                                dispatch_method_names()));
}

static enum outcome stop(struct call *call)
{
    log_line("stopping at the request of %s", call->peer->name);
    call->service->stopping = true;
    return call_reply(call, json_pack("{sb}", "stopped", true));
}

const struct method daemon_methods[] = {
    {.name = "hello", .handle = hello},
    {.name = "daemon.stop", .handle = stop, .staff_only = true},
    {0},
};
