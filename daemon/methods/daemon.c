#include "base/memory.h"
#include "host/log.h"
#include "methods/dispatch.h"
#include "methods/methods.h"
#include "submission/size_limits.h"

static json_t *encode_limits(const struct config *config)
{
    const struct {
        const char *name;
        uint64_t value;
    } limits[] = {
        {"message_bytes", LIMIT_MESSAGE_BYTES},
        {"message_depth", LIMIT_MESSAGE_DEPTH},
        {"message_values", LIMIT_MESSAGE_VALUES},
        {"session_moves", LIMIT_SESSION_MOVES},
        {"submission_bytes", LIMIT_SUBMISSION_BYTES},
        {"submission_files", LIMIT_SUBMISSION_FILES},
        {"connections", config->quota.connections},
        {"sessions", config->quota.sessions},
        {"stored_bytes", config->quota.stored_bytes},
        {"queued_jobs", config->quota.queued_jobs},
        {"workers", config->workers},
    };
    json_t *encoded = json_object();
    for (size_t i = 0; i < LENGTH_OF(limits); i++)
        json_object_set_new(encoded, limits[i].name, json_integer((json_int_t)limits[i].value));
    return encoded;
}

static enum call_status hello(struct call *call)
{
    return call_reply(call,
                      json_pack("{si ss ss sb so so}", "protocol", PROTOCOL_VERSION, "version",
                                HANOI_VERSION, "user", call->peer->name, "staff", call->peer->staff,
                                "limits", encode_limits(call->service->config), "methods",
                                dispatch_method_names()));
}

static enum call_status stop(struct call *call)
{
    log_line("stopping at the request of %s", call->peer->name);
    call->service->stopping = true;
    return call_reply(call, json_pack("{sb}", "stopped", true));
}

static bool begin_backup(struct call *call)
{
    struct service *service = call->service;
    if (service->config->temporary)
        return error_set(call->error, ERROR_USAGE, "a temporary daemon keeps nothing to back up");
    if (service->snapshot)
        return error_set(call->error, "busy", "another backup is being taken");
    if (call_has(call, "after"))
        return error_set(call->error, ERROR_USAGE, "this connection has begun no backup");
    service->snapshot = snapshot_new(service->store, service->config->state_directory, call->error);
    service->snapshot_reader = service->snapshot ? call->peer : NULL;
    return service->snapshot != NULL;
}

static enum call_status backup(struct call *call)
{
    struct service *service = call->service;
    if (service->snapshot_reader != call->peer && !begin_backup(call))
        return CALL_FAILED;
    if (!snapshot_is_finished(service->snapshot))
        return CALL_DEFERRED;
    uint64_t offset = call_integer(call, "after", 0);
    struct buffer page = {0};
    bool read = snapshot_read(service->snapshot, offset, LIMIT_PAGE_BYTES, &page, call->error);
    uint64_t next = offset + page.length;
    json_auto_t *reply = json_pack("{so so?}", "data", value_bytes(page.data, page.length), "next",
                                   page.length ? json_integer((json_int_t)next) : NULL);
    if (page.length == 0)
        service_end_backup(service, call->peer);
    buffer_deinit(&page);
    return read ? call_reply(call, json_incref(reply)) : CALL_FAILED;
}

const struct method daemon_methods[] = {
    {.name = "hello", .handle = hello},
    {.name = "daemon.stop", .handle = stop, .staff_only = "stop the daemon"},
    {
        .name = "daemon.backup",
        .handle = backup,
        .staff_only = "make a backup",
        .parameters = {OPTIONAL("after", INTEGER)},
    },
    {0},
};
