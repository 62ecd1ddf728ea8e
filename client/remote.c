#include "remote.h"

#include <errno.h>
#include <poll.h>
#include <stdlib.h>
#include <sys/socket.h>
#include <unistd.h>

#include "base/memory.h"
#include "wire/framing.h"
#include "wire/message.h"

enum { READ_SIZE = 64 << 10 };

struct remote {
    struct daemon_link link;
    struct buffer input;
    struct framing framing;
    json_t *events;
    uint32_t last_id;
    bool request_unread; /* the daemon hung up without having read what we sent */
};

struct remote *remote_new(const struct daemon_choice *choice, struct error *error)
{
    struct remote *remote = memory_new(1, sizeof *remote);
    remote->events = json_array();
    if (launcher_connect(choice, &remote->link, error))
        return remote;
    remote_free(remote);
    return NULL;
}

void remote_free(struct remote *remote)
{
    if (!remote)
        return;
    launcher_disconnect(&remote->link);
    buffer_deinit(&remote->input);
    json_decref(remote->events);
    free(remote);
}

int remote_descriptor(const struct remote *remote)
{
    return remote->link.fd;
}

/* A failure shows when we read, and the daemon may have left a reason there. */
static void send_all(struct remote *remote, const struct buffer *request)
{
    for (size_t done = 0; done < request->length && !remote->request_unread;) {
        ssize_t sent =
            send(remote->link.fd, request->data + done, request->length - done, MSG_NOSIGNAL);
        remote->request_unread = sent < 0 && errno != EINTR;
        done += sent > 0 ? (size_t)sent : 0;
    }
}

static bool read_more(struct remote *remote, struct error *error)
{
    ssize_t got = read(remote->link.fd, buffer_reserve(&remote->input, READ_SIZE), READ_SIZE);
    remote->input.length += got > 0 ? (size_t)got : 0;
    if (got > 0 || (got < 0 && errno == EINTR))
        return true;
    remote->request_unread |= got < 0 && errno == ECONNRESET;
    return error_set(error, REMOTE_DISCONNECTED, "the daemon closed the connection");
}

static bool take_error(struct error *error, const json_t *code, const json_t *message)
{
    return error_set(error, json_is_string(code) ? json_string_value(code) : "malformed", "%s",
                     json_is_string(message) ? json_string_value(message) : "no reason was given");
}

static bool take_message(struct remote *remote, const struct message *message, json_t **result,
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
        json_array_append(remote->events, event);
    } else if (message->type == MESSAGE_REPLY && message->error.type != MSGPACK_OBJECT_NIL) {
        json_auto_t *pair = value_unpack(&message->error);
        return take_error(error, json_array_get(pair, 0), json_array_get(pair, 1));
    } else if (message->type == MESSAGE_REPLY && result) {
        *result = value_unpack(&message->result);
    }
    return true;
}

/* Deals with the next message if it is all here, and says in `taken` whether it was. */
static bool take_buffered(struct remote *remote, json_t **result, bool *taken, struct error *error)
{
    enum framing_status scan =
        framing_scan(&remote->framing, remote->input.data, remote->input.length, error);
    *taken = scan == FRAMING_COMPLETE;
    if (!*taken)
        return scan == FRAMING_INCOMPLETE || error_prefix(error, "the daemon's answer");

    struct message message;
    msgpack_zone *zone = msgpack_zone_new(MSGPACK_ZONE_CHUNK_SIZE);
    bool fine = message_decode(&message, zone, remote->input.data, remote->framing.offset, error) &&
                take_message(remote, &message, result, error);
    msgpack_zone_free(zone);
    buffer_consume(&remote->input, remote->framing.offset);
    remote->framing = (struct framing){0};
    return fine;
}

static json_t *exchange(struct remote *remote, const struct buffer *request, struct error *error)
{
    json_t *result = NULL;
    send_all(remote, request);
    for (bool taken; !result;)
        if (!take_buffered(remote, &result, &taken, error) || (!taken && !read_more(remote, error)))
            return NULL;
    return result;
}

/* A private daemon may leave for idleness just as we arrive. */
static bool reconnect_after_near_miss(struct remote *remote, struct error *error)
{
    if (!remote->link.is_private || remote->last_id > 1 || !remote->request_unread ||
        !error_is(error, REMOTE_DISCONNECTED))
        return false;
    launcher_disconnect(&remote->link);
    remote->request_unread = false;
    return launcher_connect(&(struct daemon_choice){0}, &remote->link, error);
}

json_t *remote_call(struct remote *remote, const char *method, json_t *params, struct error *error)
{
    struct buffer request = {0};
    message_write_request(&request, ++remote->last_id, method, params);
    json_decref(params);
    json_t *result = exchange(remote, &request, error);
    if (!result && reconnect_after_near_miss(remote, error))
        result = exchange(remote, &request, error);
    buffer_deinit(&request);
    return result;
}

bool remote_next_event(struct remote *remote, int timeout_ms, json_t **event, struct error *error)
{
    struct pollfd watch = {.fd = remote->link.fd, .events = POLLIN};
    *event = NULL;
    for (bool taken; json_array_size(remote->events) == 0;) {
        if (!take_buffered(remote, NULL, &taken, error))
            return false;
        if (!taken && poll(&watch, 1, timeout_ms) <= 0)
            return true;
        if (!taken && !read_more(remote, error))
            return false;
    }
    *event = json_incref(json_array_get(remote->events, 0));
    json_array_remove(remote->events, 0);
    return true;
}
