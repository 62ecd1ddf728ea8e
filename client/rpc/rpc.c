#include "rpc/rpc.h"

#include <errno.h>
#include <poll.h>
#include <stdlib.h>
#include <sys/socket.h>
#include <unistd.h>

#include "base/memory.h"
#include "wire/framing.h"
#include "wire/message.h"

enum { READ_SIZE = 64 << 10 };

struct rpc {
    struct daemon_socket link;
    struct buffer input;
    struct framing framing;
    json_t *events;
    uint32_t last_id;
    bool request_unread; /* the daemon hung up without having read what we sent */
};

struct rpc *rpc_new(const struct daemon_choice *choice, struct error *error)
{
    struct rpc *rpc = memory_new(1, sizeof *rpc);
    rpc->events = json_array();
    if (daemon_socket_open(choice, &rpc->link, error))
        return rpc;
    rpc_free(rpc);
    return NULL;
}

void rpc_free(struct rpc *rpc)
{
    if (!rpc)
        return;
    daemon_socket_close(&rpc->link);
    buffer_deinit(&rpc->input);
    json_decref(rpc->events);
    free(rpc);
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

static bool read_more(struct rpc *rpc, struct error *error)
{
    ssize_t got = read(rpc->link.fd, buffer_reserve(&rpc->input, READ_SIZE), READ_SIZE);
    rpc->input.length += got > 0 ? (size_t)got : 0;
    if (got > 0 || (got < 0 && errno == EINTR))
        return true;
    rpc->request_unread |= got < 0 && errno == ECONNRESET;
    return error_set(error, RPC_DISCONNECTED, "the daemon closed the connection");
}

static bool take_error(struct error *error, const json_t *code, const json_t *message)
{
    return error_set(error, json_is_string(code) ? json_string_value(code) : "malformed", "%s",
                     json_is_string(message) ? json_string_value(message) : "no reason was given");
}

static bool take_message(struct rpc *rpc, const struct message *message, json_t **result,
                         struct error *error)
{
    if (message->type == MESSAGE_NOTIFICATION) {
        json_auto_t *method = value_unpack(&message->method);
        json_auto_t *params = value_unpack(&message->params);
        json_auto_t *parting = json_string("error");
        json_t *event = json_array_get(params, 0);
        if (json_equal(method, parting))
            return take_error(error, json_object_get(event, "code"),
                              json_object_get(event, "message"));
        json_array_append(rpc->events, event);
    } else if (message->type == MESSAGE_REPLY && message->error.type != MSGPACK_OBJECT_NIL) {
        json_auto_t *pair = value_unpack(&message->error);
        return take_error(error, json_array_get(pair, 0), json_array_get(pair, 1));
    } else if (message->type == MESSAGE_REPLY && result) {
        *result = value_unpack(&message->result);
    }
    return true;
}

/* Deals with the next message if it is all here, and says in `taken` whether it was. */
static bool take_buffered(struct rpc *rpc, json_t **result, bool *taken, struct error *error)
{
    enum framing_status scan =
        framing_scan(&rpc->framing, rpc->input.data, rpc->input.length, error);
    *taken = scan == FRAMING_COMPLETE;
    if (!*taken)
        return scan == FRAMING_INCOMPLETE || error_prefix(error, "the daemon's answer");

    struct message message;
    msgpack_zone *zone = msgpack_zone_new(MSGPACK_ZONE_CHUNK_SIZE);
    bool fine = message_decode(&message, zone, rpc->input.data, rpc->framing.offset, error) &&
                take_message(rpc, &message, result, error);
    msgpack_zone_free(zone);
    buffer_consume(&rpc->input, rpc->framing.offset);
    rpc->framing = (struct framing){0};
    return fine;
}

static json_t *exchange(struct rpc *rpc, const struct buffer *request, struct error *error)
{
    json_t *result = NULL;
    send_all(rpc, request);
    for (bool taken; !result;)
        if (!take_buffered(rpc, &result, &taken, error) || (!taken && !read_more(rpc, error)))
            return NULL;
    return result;
}

/* A private daemon may leave for idleness just as we arrive. */
static bool reconnect_after_near_miss(struct rpc *rpc, struct error *error)
{
    if (!rpc->link.is_private || rpc->last_id > 1 || !rpc->request_unread ||
        !error_is(error, RPC_DISCONNECTED))
        return false;
    daemon_socket_close(&rpc->link);
    rpc->request_unread = false;
    return daemon_socket_open(&(struct daemon_choice){0}, &rpc->link, error);
}

json_t *rpc_call(struct rpc *rpc, const char *method, json_t *params, struct error *error)
{
    struct buffer request = {0};
    message_write_request(&request, ++rpc->last_id, method, params);
    json_decref(params);
    json_t *result = exchange(rpc, &request, error);
    if (!result && reconnect_after_near_miss(rpc, error))
        result = exchange(rpc, &request, error);
    buffer_deinit(&request);
    return result;
}

bool rpc_next_event(struct rpc *rpc, int timeout_ms, json_t **event, struct error *error)
{
    struct pollfd watch = {.fd = rpc->link.fd, .events = POLLIN};
    *event = NULL;
    for (bool taken; json_array_size(rpc->events) == 0;) {
        if (!take_buffered(rpc, NULL, &taken, error))
            return false;
        if (!taken && poll(&watch, 1, timeout_ms) <= 0)
            return true;
        if (!taken && !read_more(rpc, error))
            return false;
    }
    *event = json_incref(json_array_get(rpc->events, 0));
    json_array_remove(rpc->events, 0);
    return true;
}
