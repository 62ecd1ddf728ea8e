#include "methods/dispatch.h"

#include <string.h>

#include "base/memory.h"
#include "methods/access.h"
#include "methods/methods.h"

/* Searched in order, so the busiest come first. */
static const struct method *const method_tables[] = {
    move_methods,       session_methods,    daemon_methods,  upload_methods,  job_methods,
    assignment_methods, submission_methods, grade_methods,   rejudge_methods, correction_methods,
    lab_methods,        finish_methods,     hand_in_methods,
};

static const struct method *find_method(const msgpack_object *name, struct error *error)
{
    /* Some stock clients send the name as bin. */
    if (name->type != MSGPACK_OBJECT_STR && name->type != MSGPACK_OBJECT_BIN) {
        error_set(error, ERROR_USAGE, "a method's name must be a string");
        return NULL;
    }
    const msgpack_object_str *text = &name->via.str;
    for (size_t i = 0; i < LENGTH_OF(method_tables); i++)
        for (const struct method *method = method_tables[i]; method->name; method++)
            if (strlen(method->name) == text->size && !memcmp(method->name, text->ptr, text->size))
                return method;
    error_set(error, "no-such-method", "there is no method '%.*s'; hello lists them",
              text->size < 64 ? (int)text->size : 64, text->size ? text->ptr : "");
    return NULL;
}

static enum call_status handle(struct call *call, const struct message *message)
{
    call->method = find_method(&message->method, call->error);
    if (!call->method)
        return CALL_FAILED;
    if (call->method->staff_only && !access_check_staff(call, call->method->staff_only))
        return CALL_FAILED;
    return call_bind(call, &message->params) ? call->method->handle(call) : CALL_FAILED;
}

bool dispatch_message(struct service *service, struct peer *peer, msgpack_zone *zone,
                      const struct message *message)
{
    /* Stock clients open with notifications of their own. */
    if (message->type != MESSAGE_REQUEST)
        return true;
    struct error error;
    struct call call = {
        .service = service, .peer = peer, .id = &message->id, .zone = zone, .error = &error};
    enum call_status status = handle(&call, message);
    if (status == CALL_FAILED && error_is(&error, CALL_PENDING))
        return false;
    if (status != CALL_DEFERRED)
        progress_clear(&peer->progress);
    if (status == CALL_FAILED)
        message_write_error(&peer->output, &message->id, &error);
    return status != CALL_DEFERRED;
}

void dispatch_retract(struct peer *peer, size_t keep, msgpack_zone *zone,
                      const struct error *failure)
{
    struct buffer refusals = {0};
    for (size_t offset = keep; offset < peer->output.length;) {
        msgpack_object sent;
        msgpack_zone_clear(zone);
        if (msgpack_unpack(peer->output.data, peer->output.length, &offset, zone, &sent) <= 0)
            break;
        if (sent.via.array.ptr[0].via.u64 == MESSAGE_REPLY)
            message_write_error(&refusals, &sent.via.array.ptr[1], failure);
    }
    progress_clear(&peer->progress);
    peer->output.length = keep;
    buffer_append(&peer->output, refusals.data, refusals.length);
    buffer_deinit(&refusals);
}

json_t *dispatch_method_names(void)
{
    json_t *names = json_array();
    for (size_t i = 0; i < LENGTH_OF(method_tables); i++)
        for (const struct method *method = method_tables[i]; method->name; method++)
            json_array_append_new(names, json_string(method->name));
    return names;
}
