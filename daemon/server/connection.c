/*
 * Memory for one client is bounded by construction: we stop reading while whole requests wait, and
 * stop answering while replies wait. A client that does not read only ever holds itself up.
 */
#include "server/connection.h"

#include <poll.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "host/clock.h"
#include "host/log.h"
#include "methods/dispatch.h"
#include "wire/codec.h"

enum {
    READ_AHEAD_BYTES = 64 << 10,
    UNSENT_HIGH_MARK = 128 << 10,
    IDLE_BUFFER_BYTES = 4 << 10,
    TURN_REQUESTS = 128,
    TURN_BYTES = 128 << 10,
    STAFF_ROOM = 16,
};

static uv_stream_t *stream_of(struct connection *connection)
{
    return (uv_stream_t *)&connection->pipe;
}

static bool is_closing(struct connection *connection)
{
    return uv_is_closing((uv_handle_t *)&connection->pipe);
}

static int descriptor_of(struct connection *connection)
{
    int fd = -1;
    uv_fileno((uv_handle_t *)&connection->pipe, &fd);
    return fd;
}

static void on_output(struct peer *peer)
{
    connection_mark_ready((struct connection *)((char *)peer - offsetof(struct connection, peer)));
}

struct connection *connection_new(struct connections *connections)
{
    struct connection *connection = memory_new(1, sizeof *connection);
    connection->connections = connections;
    connection->needs_input = true;
    connection->peer.on_output = on_output;
    uv_pipe_init(connections->loop, &connection->pipe, 0);
    connection->pipe.data = connection;
    LIST_INSERT_HEAD(&connections->all, connection, link);
    connections->count++;
    return connection;
}

static void on_closed(uv_handle_t *handle)
{
    struct connection *connection = handle->data;
    if (connection->is_ready)
        TAILQ_REMOVE(&connection->connections->ready, connection, ready_link);
    buffer_deinit(&connection->input);
    buffer_deinit(&connection->sending);
    buffer_deinit(&connection->peer.output);
    free(connection->peer.name);
    free(connection);
}

static void leave_service(struct connection *connection)
{
    if (!connection->account)
        return;
    service_release(connection->connections->service, &connection->peer);
    connection->account->connections--;
    connection->connections->students -= !connection->peer.staff;
    connection->account = NULL;
}

void connection_close(struct connection *connection)
{
    if (is_closing(connection))
        return;
    leave_service(connection);
    LIST_REMOVE(connection, link);
    connection->connections->count--;
    uv_close((uv_handle_t *)&connection->pipe, on_closed);
}

void connection_mark_ready(struct connection *connection)
{
    if (connection->is_ready || is_closing(connection))
        return;
    connection->is_ready = true;
    TAILQ_INSERT_TAIL(&connection->connections->ready, connection, ready_link);
}

static void on_allocate(uv_handle_t *handle, size_t suggested, uv_buf_t *space)
{
    (void)suggested;
    struct connections *connections = ((struct connection *)handle->data)->connections;
    *space = uv_buf_init(connections->read_buffer, sizeof connections->read_buffer);
}

static void set_reading(struct connection *connection, bool reading);

static void on_read(uv_stream_t *stream, ssize_t length, const uv_buf_t *space)
{
    struct connection *connection = stream->data;
    if (length < 0)
        connection->ended = true;
    else
        buffer_append(&connection->input, space->base, (size_t)length);
    if (length > 0)
        connection->peer.arrived = clock_now();
    if (length > 0 && connection->sending.length == 0)
        connection->stalled_seconds = 0;
    if (connection->ended || connection->input.length >= READ_AHEAD_BYTES)
        set_reading(connection, false);
    connection_mark_ready(connection);
}

static void set_reading(struct connection *connection, bool reading)
{
    if (reading && !connection->reading)
        uv_read_start(stream_of(connection), on_allocate, on_read);
    else if (!reading && connection->reading)
        uv_read_stop(stream_of(connection));
    connection->reading = reading;
}

void connection_halt(struct connection *connection)
{
    leave_service(connection);
    set_reading(connection, false);
    if (connection->sending.length > 0)
        connection_close(connection);
}

/* No request is there to answer, and stock clients crash on a reply with an unknown id. */
static void refuse(struct connection *connection, const struct error *error)
{
    log_line("hanging up on uid %u: %s", connection->peer.uid, error->message);
    json_auto_t *encoded = codec_encode_error(error);
    message_write_notification(&connection->peer.output, "error", encoded);
    buffer_deinit(&connection->input);
    connection->framing = (struct framing){0};
    connection->ended = connection->needs_input = true;
    connection_mark_ready(connection);
}

static bool refuse_too_many(size_t room, struct error *error)
{
    return error_set(error, "busy",
                     "the daemon is busy: it has all the %zu connections that it can hold", room);
}

/* Students together leave room for staff, and each leaves room for the others. */
static bool check_student_room(const struct connections *connections, const struct account *account,
                               struct error *error)
{
    size_t room = connections->room - (size_t)count_min(STAFF_ROOM, connections->room / 4);
    uint64_t most =
        (uint64_t)count_min(connections->service->config->quota.connections, (room + 1) / 2);
    if (account->connections >= most)
        return error_set(error, "limit", "you have reached the limit of %ju connections",
                         (uintmax_t)most);
    return connections->students < room || refuse_too_many(room, error);
}

static bool join_service(struct connection *connection, struct error *error)
{
    struct connections *connections = connection->connections;
    struct service *service = connections->service;
    struct user user = {0};
    bool known = users_identify(service->users, descriptor_of(connection), &user, error);
    connection->peer.uid = user.uid;
    if (!known)
        return false;
    struct account *account = accounts_get(&service->accounts, user.uid);
    if (!user.staff && !check_student_room(connections, account, error))
        return false;
    connection->peer.name = memory_strdup(user.name);
    connection->peer.staff = user.staff;
    connection->account = account;
    account->connections++;
    connections->students += !user.staff;
    return true;
}

/* Until we know who it is, its requests are read, and so stamped, but deferred. */
static bool may_stay(struct connection *connection, struct error *error)
{
    if (join_service(connection, error))
        return true;
    connection->deferred = error_is(error, USERS_PENDING);
    connection->needs_input = false; /* or there would be no end to the reading */
    return connection->deferred;
}

void connection_admit(struct connection *connection)
{
    struct error error;
    size_t room = connection->connections->room;
    if (connection->connections->count <= room ? may_stay(connection, &error)
                                               : refuse_too_many(room, &error)) {
        set_reading(connection, true);
        return;
    }
    /* At once, because a crowd of refused connections must not use up the descriptors. */
    refuse(connection, &error);
    connection_settle(connection, NULL);
}

static size_t unsent_bytes(const struct connection *connection)
{
    return connection->peer.output.length + connection->sending.length;
}

/* Returns the length of the request that was dealt with, or 0 if there is none to deal with. */
static size_t serve_one(struct connection *connection, size_t start)
{
    struct connections *connections = connection->connections;
    size_t available = connection->input.length - start;
    const char *bytes = available ? connection->input.data + start : "";
    struct error error;
    struct message message;
    enum framing_status scan = framing_scan(&connection->framing, bytes, available, &error);
    size_t length = connection->framing.offset;

    connection->needs_input = scan == FRAMING_INCOMPLETE;
    if (connection->needs_input && !(connection->ended && available > 0))
        return 0;
    if (connection->needs_input)
        error_set(&error, "malformed", "the stream ended in the middle of a message");

    msgpack_zone_clear(connections->zone);
    if (scan != FRAMING_COMPLETE ||
        !message_decode(&message, connections->zone, bytes, length, &error)) {
        refuse(connection, &error);
        return 0;
    }
    connection->deferred =
        !dispatch_message(connections->service, &connection->peer, connections->zone, &message);
    if (connection->deferred)
        return 0;
    connection->framing = (struct framing){0};
    return length;
}

static bool can_serve(const struct connection *connection)
{
    return !connection->deferred && unsent_bytes(connection) < UNSENT_HIGH_MARK;
}

static void serve_requests(struct connection *connection)
{
    struct service *service = connection->connections->service;
    if (unsent_bytes(connection) == 0)
        service_catch_up(service, &connection->peer);
    size_t served = 0;
    connection->needs_input = false;
    for (int i = 0; i < TURN_REQUESTS && served < TURN_BYTES && can_serve(connection); i++) {
        size_t length = serve_one(connection, served);
        served += length;
        if (length == 0 || service_is_out_of_time(service))
            break;
    }
    if (connection->input.length > 0) /* a refusal has emptied it */
        buffer_consume(&connection->input, served);
}

void connection_serve(struct connection *connection)
{
    struct error error;
    if (is_closing(connection))
        return;
    if (!connection->account && !connection->deferred && !may_stay(connection, &error))
        refuse(connection, &error);
    if (connection->account)
        serve_requests(connection);
}

void connection_postpone(struct connection *connection)
{
    connection->needs_input = false;
}

static void on_written(uv_write_t *write, int status)
{
    struct connection *connection = write->handle->data;
    buffer_deinit(&connection->sending);
    connection->stalled_seconds = 0;
    if (status < 0)
        connection_close(connection);
    else
        connection_mark_ready(connection);
}

static void send_output(struct connection *connection)
{
    struct buffer *output = &connection->peer.output;
    if (output->length == 0 || connection->sending.length > 0)
        return;
    uv_buf_t bytes = uv_buf_init(output->data, (unsigned)output->length);
    int written = uv_try_write(stream_of(connection), &bytes, 1);
    /* A peer that has gone needs no replies, but its whole requests count, in whatever turn. */
    if (written == (int)output->length || written == UV_EPIPE) {
        output->length = 0;
        return;
    }
    if (written > 0)
        bytes = uv_buf_init(output->data + written, (unsigned)(output->length - (size_t)written));
    connection->sending = *output;
    *output = (struct buffer){0};
    if (uv_write(&connection->write, stream_of(connection), &bytes, 1, on_written) < 0)
        connection_close(connection);
}

static void shrink(struct buffer *buffer)
{
    if (buffer->length == 0 && buffer->capacity > IDLE_BUFFER_BYTES)
        buffer_deinit(buffer);
}

/* The end of input alone proves nothing: a client may close its half and wait for the replies. */
static bool has_hung_up(struct connection *connection)
{
    struct pollfd socket = {.fd = descriptor_of(connection)};
    return poll(&socket, 1, 0) > 0;
}

/* A receipt is on the disk before it is sent. Until then its connection is deferred. */
static bool awaits_sync(struct connection *connection, bool committed)
{
    struct syncer *syncer = connection->connections->syncer;
    if (connection->peer.wants_sync && committed) {
        connection->awaited_commit = syncer->commits;
        syncer_hurry(syncer);
    }
    connection->peer.wants_sync = false;
    bool waiting = connection->awaited_commit > syncer->synced;
    connection->deferred |= waiting;
    /* We can say neither that it is stored nor that it is not. */
    if (waiting && syncer_has_failed(syncer, connection->awaited_commit))
        connection_close(connection);
    return waiting;
}

void connection_settle(struct connection *connection, const struct error *failure)
{
    if (is_closing(connection))
        return;
    if (failure)
        dispatch_retract(&connection->peer, connection->settled, connection->connections->zone,
                         failure);
    if (!awaits_sync(connection, !failure))
        send_output(connection);
    connection->settled = connection->peer.output.length;
    shrink(&connection->input);
    shrink(&connection->peer.output);

    if (connection->ended &&
        (connection->deferred ? connection->account && has_hung_up(connection)
                              : connection->needs_input && unsent_bytes(connection) == 0))
        connection_close(connection);
    if (is_closing(connection))
        return;
    set_reading(connection, !connection->ended && (connection->needs_input ||
                                                   connection->input.length < READ_AHEAD_BYTES));
    if ((!connection->needs_input && can_serve(connection)) ||
        (connection->peer.subscription.lagging && unsent_bytes(connection) == 0))
        connection_mark_ready(connection);
}

void connection_check(struct connection *connection)
{
    size_t unsent = uv_stream_get_write_queue_size(stream_of(connection));
    bool not_reading = unsent > 0 && unsent == connection->last_unsent;
    bool mid_message = connection->needs_input && connection->input.length > 0;
    connection->last_unsent = unsent;
    connection->stalled_seconds = not_reading || mid_message ? connection->stalled_seconds + 1 : 0;

    if (connection->deferred && !connection->reading && has_hung_up(connection)) {
        connection_close(connection);
    } else if (connection->stalled_seconds >
               connection->connections->service->config->stall_seconds) {
        struct error error;
        error_set(&error, "stalled",
                  not_reading ? "the replies were not read in time"
                              : "the rest of a message did not come in time");
        refuse(connection, &error);
        if (not_reading)
            connection_close(connection);
    }
}
