/*
 * A turn runs just before the loop would sleep: answer those who are ready while there is time,
 * commit once, and only then send. That order is the promise that a reply means "stored".
 */
#include "server/server.h"

#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <unistd.h>

#include "base/memory.h"
#include "host/log.h"
#include "server/connection.h"
#include "server/loop_executor.h"

/* libuv drops the backlog in silence when descriptors run out, so we refuse well before. */
enum { SPARE_DESCRIPTORS = 32, MOST_DESCRIPTORS = 1 << 16 };

static const int stop_signals[] = {SIGTERM, SIGINT, SIGHUP};

struct server {
    struct connections connections;
    struct service *service;
    struct syncer syncer;
    uv_loop_t *loop;
    const struct listener *socket; /* NULL for a temporary daemon */
    uv_pipe_t listener;
    uv_prepare_t turn;
    uv_idle_t spin; /* keeps the loop from sleeping while work is left over */
    uv_timer_t tick;
    uv_signal_t signals[LENGTH_OF(stop_signals)];
    uint64_t idle_seconds;
    bool served_none; /* in the last turn, for lack of time */
};

static void on_spin(uv_idle_t *spin)
{
    (void)spin;
}

static void wake_deferred(struct server *server)
{
    struct connection *connection;
    server->service->woken = false;
    LIST_FOREACH (connection, &server->connections.all, link) {
        if (connection->deferred) {
            connection->deferred = false;
            connection_mark_ready(connection);
        }
    }
}

/* Those for whom there is no time left come first in the next turn. */
static void serve_all(struct server *server)
{
    struct connection_queue *ready = &server->connections.ready;
    struct connection *next = TAILQ_FIRST(ready), *connection;
    /* The service's own work can take all the time, but not that of two turns running. */
    bool in_time = server->served_none || !service_is_out_of_time(server->service);
    server->served_none = !in_time;
    for (; next && in_time; next = TAILQ_NEXT(next, ready_link)) {
        connection_serve(next);
        in_time = !service_is_out_of_time(server->service);
    }
    for (connection = next; connection; connection = TAILQ_NEXT(connection, ready_link))
        connection_postpone(connection);
    while (next && (connection = TAILQ_FIRST(ready)) != next) {
        TAILQ_REMOVE(ready, connection, ready_link);
        TAILQ_INSERT_TAIL(ready, connection, ready_link);
    }
}

static void settle_all(struct connection_queue *ready, const struct error *failure)
{
    /* Settling may queue a connection again, behind the last of this turn's. */
    struct connection *last = TAILQ_LAST(ready, connection_queue), *connection = NULL;
    while (connection != last) {
        connection = TAILQ_FIRST(ready);
        TAILQ_REMOVE(ready, connection, ready_link);
        connection->is_ready = false;
        connection_settle(connection, failure);
    }
}

static void on_turn(uv_prepare_t *turn)
{
    struct server *server = turn->data;
    struct service *service = server->service;
    struct connection_queue *ready = &server->connections.ready;
    if (syncer_holds_store(&server->syncer)) {
        uv_idle_stop(&server->spin);
        return;
    }
    service_begin_turn(service);
    if (service->woken)
        wake_deferred(server);

    serve_all(server);
    struct error failure;
    bool committed = service_commit(service, &failure);
    syncer_note_commits(&server->syncer, service->commits);
    settle_all(ready, committed ? NULL : &failure);

    if (service->stopping || (service->config->temporary && server->connections.count == 0))
        uv_stop(server->loop);
    else if (TAILQ_EMPTY(ready) && !service->woken)
        uv_idle_stop(&server->spin);
    else
        uv_idle_start(&server->spin, on_spin);
}

/* Nobody can reach us any more, and the next daemon needs the state that we have locked. */
static void leave_if_unreachable(struct server *server, bool idle)
{
    enum listener_file file =
        server->socket ? listener_check_file(server->socket) : LISTENER_FILE_OURS;
    if (file == LISTENER_FILE_REPLACED || (file == LISTENER_FILE_REMOVED && idle)) {
        log_line("leaving, because the socket was %s",
                 file == LISTENER_FILE_REPLACED ? "replaced" : "removed");
        server->service->stopping = true;
    }
}

static void on_tick(uv_timer_t *tick)
{
    struct server *server = tick->data;
    struct connection *connection = LIST_FIRST(&server->connections.all);
    for (struct connection *next; connection; connection = next) {
        next = LIST_NEXT(connection, link);
        connection_check(connection);
    }
    server->service->woken |= server->service->store_failing; /* to tell those who wait for jobs */
    uint64_t patience = server->service->config->idle_seconds;
    bool idle = server->connections.count == 0 && jobs_are_idle(server->service->jobs);
    leave_if_unreachable(server, idle);
    server->idle_seconds = idle ? server->idle_seconds + 1 : 0;
    if (patience > 0 && server->idle_seconds > patience) {
        log_line("leaving after %ju idle seconds", (uintmax_t)patience);
        server->service->stopping = true;
    }
}

static void on_signal(uv_signal_t *signal, int number)
{
    struct server *server = signal->data;
    log_line("stopping on signal %d", number);
    server->service->stopping = true;
}

static void on_connection(uv_stream_t *listener, int status)
{
    struct server *server = listener->data;
    if (status < 0) {
        log_line("cannot accept a connection: %s", uv_strerror(status));
        return;
    }
    struct connection *connection = connection_new(&server->connections);
    server->idle_seconds = 0;
    if (uv_accept(listener, (uv_stream_t *)&connection->pipe) == 0)
        connection_admit(connection);
    else
        connection_close(connection);
}

static size_t room_for_connections(const struct config *config)
{
    rlim_t kept = SPARE_DESCRIPTORS + LOOP_EXECUTOR_CHILD_DESCRIPTORS * config->workers;
    struct rlimit limit = {0};
    getrlimit(RLIMIT_NOFILE, &limit);
    limit.rlim_cur = limit.rlim_max < MOST_DESCRIPTORS ? limit.rlim_max : MOST_DESCRIPTORS;
    setrlimit(RLIMIT_NOFILE, &limit);
    return limit.rlim_cur > kept ? limit.rlim_cur - kept : 1;
}

struct server *server_new(uv_loop_t *loop, struct service *service)
{
    struct server *server = memory_new(1, sizeof *server);
    server->service = server->connections.service = service;
    server->loop = server->connections.loop = loop;
    server->connections.syncer = &server->syncer;
    syncer_init(&server->syncer, loop, service->store, &service->woken);
    server->connections.room = room_for_connections(service->config);
    server->connections.zone = msgpack_zone_new(MSGPACK_ZONE_CHUNK_SIZE);
    TAILQ_INIT(&server->connections.ready);

    uv_pipe_init(server->loop, &server->listener, 0);
    uv_prepare_init(server->loop, &server->turn);
    uv_idle_init(server->loop, &server->spin);
    uv_timer_init(server->loop, &server->tick);
    server->listener.data = server->turn.data = server->tick.data = server;
    uv_prepare_start(&server->turn, on_turn);
    uv_timer_start(&server->tick, on_tick, 1000, 1000);
    for (size_t i = 0; i < LENGTH_OF(stop_signals); i++) {
        uv_signal_init(server->loop, &server->signals[i]);
        server->signals[i].data = server;
        uv_signal_start(&server->signals[i], on_signal, stop_signals[i]);
    }
    return server;
}

/* libuv closes what it is given, so it gets a copy. */
static int open_copy(uv_pipe_t *pipe, int fd)
{
    return uv_pipe_open(pipe, fcntl(fd, F_DUPFD_CLOEXEC, STDERR_FILENO + 1));
}

bool server_listen(struct server *server, const struct listener *listener, struct error *error)
{
    server->socket = listener;
    int status = open_copy(&server->listener, listener->fd);
    if (status == 0)
        status = uv_listen((uv_stream_t *)&server->listener, SOMAXCONN, on_connection);
    return status == 0 || error_set(error, "system", "cannot listen: %s", uv_strerror(status));
}

bool server_adopt(struct server *server, int fd, struct error *error)
{
    struct connection *connection = connection_new(&server->connections);
    int type;
    if (getsockopt(fd, SOL_SOCKET, SO_TYPE, &type, &(socklen_t){sizeof type}) < 0 ||
        open_copy(&connection->pipe, fd) < 0)
        return error_set(error, ERROR_USAGE, "--temp needs a connected Unix socket on stdin");
    connection_admit(connection);
    return true;
}

void server_halt(struct server *server)
{
    if (!server)
        return;
    syncer_close(&server->syncer);
    uv_close((uv_handle_t *)&server->listener, NULL);
    uv_close((uv_handle_t *)&server->turn, NULL);
    uv_close((uv_handle_t *)&server->spin, NULL);
    uv_close((uv_handle_t *)&server->tick, NULL);
    for (size_t i = 0; i < LENGTH_OF(stop_signals); i++)
        uv_unref((uv_handle_t *)&server->signals[i]);

    struct connection *connection = LIST_FIRST(&server->connections.all);
    for (struct connection *next; connection; connection = next) {
        next = LIST_NEXT(connection, link);
        connection_halt(connection);
    }
}

void server_free(struct server *server)
{
    if (!server)
        return;
    for (size_t i = 0; i < LENGTH_OF(stop_signals); i++)
        uv_close((uv_handle_t *)&server->signals[i], NULL);
    while (!LIST_EMPTY(&server->connections.all))
        connection_close(LIST_FIRST(&server->connections.all));
    uv_run(server->loop, UV_RUN_DEFAULT);
    msgpack_zone_free(server->connections.zone);
    free(server);
}
