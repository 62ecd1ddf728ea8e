#include "rpc/rpc.h"

#include <errno.h>
#include <poll.h>
#include <stdlib.h>
#include <sys/socket.h>
#include <unistd.h>

#include "wire/message.h"
#include "wire/value.h"

enum { READ_SIZE = 64 << 10 };

bool rpc_connect(struct rpc *rpc)
{
    if (rpc->connected)
        return true;
    rpc->connected = daemon_socket_open(&rpc->choice, &rpc->link, rpc->error);
    if (rpc->connected)
        rpc->events = json_array();
    else
        daemon_socket_close(&rpc->link);
    return rpc->connected;
}

void rpc_disconnect(struct rpc *rpc)
{
    if (!rpc->connected)
        return;
    daemon_socket_close(&rpc->link);
    buffer_deinit(&rpc->input);
    json_decref(rpc->events);
    *rpc = (struct rpc){.choice = rpc->choice, .error = rpc->error};
}

int rpc_descriptor(const struct rpc *rpc)
{
    return rpc->link.fd;
}

/* A failure shows when we read, and the daemon may have left a reason there. */
static void send_all(struct rpc *rpc, const struct buffer *request)
{
    for (size_t done = 0; done < request->length && !rpc->request_unread;) {
        ssize_t sent =
            send(rpc->link.fd, request->data + done, request->length - done, MSG_NOSIGNAL);
        rpc->request_unread = sent < 0 && errno != EINTR;
        done += sent > 0 ? (size_t)sent : 0;
    }
}

static bool read_more(struct rpc *rpc)
{
    ssize_t got = read(rpc->link.fd, buffer_reserve(&rpc->input, READ_SIZE), READ_SIZE);
    rpc->input.length += got > 0 ? (size_t)got : 0;
    if (got > 0 || (got < 0 && errno == EINTR))
        return true;
    rpc->request_unread |= got < 0 && errno == ECONNRESET;
    return error_set(rpc->error, RPC_DISCONNECTED, "the daemon closed the connection");
}

static bool take_error(struct error *error, const json_t *code, const json_t *message)
{
    return error_set(error, json_is_string(code) ? json_string_value(code) : "malformed", "%s",
                     json_is_string(message) ? json_string_value(message) : "no reason was given");
}

static bool take_message(struct rpc *rpc, const struct message *message, json_t **result)
{
    if (message->type == MESSAGE_NOTIFICATION) {
        json_auto_t *method = value_unpack(&message->method);
        json_auto_t *params = value_unpack(&message->params);
        json_auto_t *error_method = json_string("error");
        json_t *event = json_array_get(params, 0);
        if (json_equal(method, error_method))
            return take_error(rpc->error, json_object_get(event, "code"),
                              json_object_get(event, "message"));
        json_array_append(rpc->events, event);
    } else if (message->type == MESSAGE_REPLY && message->error.type != MSGPACK_OBJECT_NIL) {
        json_auto_t *pair = value_unpack(&message->error);
        return take_error(rpc->error, json_array_get(pair, 0), json_array_get(pair, 1));
    } else if (message->type == MESSAGE_REPLY && result) {
        *result = value_unpack(&message->result);
    }
    return true;
}

/* Deals with the next message if it is all here, and says in `taken` whether it was. */
static bool take_buffered(struct rpc *rpc, json_t **result, bool *taken)
{
    enum framing_status scan =
        framing_scan(&rpc->framing, rpc->input.data, rpc->input.length, rpc->error);
    *taken = scan == FRAMING_COMPLETE;
    if (!*taken)
        return scan == FRAMING_INCOMPLETE || error_prefix(rpc->error, "the daemon's answer");

    struct message message;
    msgpack_zone *zone = msgpack_zone_new(MSGPACK_ZONE_CHUNK_SIZE);
    bool fine = message_decode(&message, zone, rpc->input.data, rpc->framing.offset, rpc->error) &&
                take_message(rpc, &message, result);
    msgpack_zone_free(zone);
    buffer_consume(&rpc->input, rpc->framing.offset);
    rpc->framing = (struct framing){0};
    return fine;
}

static json_t *exchange(struct rpc *rpc, const struct buffer *request)
{
    json_t *result = NULL;
    send_all(rpc, request);
    for (bool taken; !result;)
        if (!take_buffered(rpc, &result, &taken) || (!taken && !read_more(rpc)))
            return NULL;
    return result;
}

/* A private daemon may stop for lack of work just as we connect. */
static bool reconnect_after_idle_exit(struct rpc *rpc)
{
    if (!rpc->link.is_private || rpc->last_id > 1 || !rpc->request_unread ||
        !error_is(rpc->error, RPC_DISCONNECTED))
        return false;
    daemon_socket_close(&rpc->link);
    rpc->request_unread = false;
    return daemon_socket_open(&(struct daemon_choice){0}, &rpc->link, rpc->error);
}

json_t *rpc_call(struct rpc *rpc, const char *method, json_t *params)
{
    json_auto_t *owned = params;
    if (!rpc_connect(rpc))
        return NULL;
    struct buffer request = {0};
    message_write_request(&request, ++rpc->last_id, method, owned);
    json_t *result = exchange(rpc, &request);
    if (!result && reconnect_after_idle_exit(rpc))
        result = exchange(rpc, &request);
    buffer_deinit(&request);
    return result;
}

json_t *rpc_call_pages(struct rpc *rpc, const char *method, json_t *params, const char *field)
{
    json_auto_t *request = params ? params : json_object();
    json_auto_t *rows = json_array();
    for (;;) {
        json_auto_t *page = rpc_call(rpc, method, json_incref(request));
        if (!page)
            return NULL;
        json_array_extend(rows, json_object_get(page, field));
        if (!value_has(page, "next"))
            return json_incref(rows);
        json_object_set(request, "after", json_object_get(page, "next"));
    }
}

bool rpc_next_event(struct rpc *rpc, int timeout_ms, json_t **event)
{
    struct pollfd watch = {.fd = rpc->link.fd, .events = POLLIN};
    *event = NULL;
    for (bool taken; json_array_size(rpc->events) == 0;) {
        if (!take_buffered(rpc, NULL, &taken))
            return false;
        if (!taken && poll(&watch, 1, timeout_ms) <= 0)
            return true;
        if (!taken && !read_more(rpc))
            return false;
    }
    *event = json_incref(json_array_get(rpc->events, 0));
    json_array_remove(rpc->events, 0);
    return true;
}
