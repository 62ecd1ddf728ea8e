#include "fake_daemon.h"

#include <stdio.h>
#include <stdlib.h>

#include "base/memory.h"
#include "host/clock.h"
#include "methods/dispatch.h"

struct client {
    struct peer peer; /* first, so that a peer is also its client */
    struct user user;
    json_t *events;
    LIST_ENTRY(client) link;
};

struct child {
    struct child_spec spec;
    json_t *request;
    bool cancelled;
    TAILQ_ENTRY(child) link;
};

struct fake_daemon {
    struct service *service;
    struct executor executor;
    msgpack_zone *zone;
    LIST_HEAD(, client) clients;
    TAILQ_HEAD(, child) children;
    struct task *tasks;
    size_t task_count;
    bool runner_missing;
};

static const struct config default_config = {
    .temporary = true,
    .shared = true,
    .workers = 1,
    .quota = {.connections = 8, .sessions = 8, .stored_bytes = 1 << 20, .queued_jobs = 2},
};

/* Like a real clock, it is shared by all and outlasts a restart. */
static int64_t *current_time(void)
{
    static int64_t seconds = FAKE_DAEMON_FIRST_TIME;
    return &seconds;
}

void fake_daemon_set_time(int64_t seconds)
{
    *current_time() = seconds;
}

struct timespec clock_read(void)
{
    return (struct timespec){.tv_sec = *current_time()};
}

uint64_t clock_steady_ms(void)
{
    return 1000 * (uint64_t)*current_time();
}

static void expect(bool holds, const char *complaint)
{
    if (holds)
        return;
    fprintf(stderr, "fake daemon: %s\n", complaint);
    abort();
}

static void start_task(void *context, struct task task)
{
    struct fake_daemon *daemon = context;
    daemon->tasks = memory_resize(daemon->tasks, daemon->task_count + 1, sizeof task);
    daemon->tasks[daemon->task_count++] = task;
}

static struct child *start_child(void *context, struct child_spec spec, struct error *error)
{
    struct fake_daemon *daemon = context;
    if (daemon->runner_missing) {
        buffer_deinit(&spec.input);
        error_set(error, "system", "there is no runner");
        return NULL;
    }
    struct child *child = memory_new(1, sizeof *child);
    size_t header = sizeof(uint32_t);
    child->spec = spec;
    child->request = value_decode_trusted(spec.input.data + header, spec.input.length - header);
    expect(child->request != NULL, "a runner's input is not MessagePack");
    TAILQ_INSERT_TAIL(&daemon->children, child, link);
    return child;
}

static void cancel_child(struct child *child)
{
    child->cancelled = true;
}

static void end_child(struct fake_daemon *daemon, struct child *child, const struct buffer *output)
{
    struct error failure;
    error_set(&failure, "system", "died: Killed");
    TAILQ_REMOVE(&daemon->children, child, link);
    child->spec.on_ended(child->spec.context, output, &failure);
    buffer_deinit(&child->spec.input);
    json_decref(child->request);
    free(child);
}

/* What a loop would do between two turns. */
static void finish_work(struct fake_daemon *daemon)
{
    for (size_t i = 0; i < daemon->task_count; i++) {
        daemon->tasks[i].run(daemon->tasks[i].context);
        daemon->tasks[i].finish(daemon->tasks[i].context);
    }
    daemon->task_count = 0;
    for (struct child *child = TAILQ_FIRST(&daemon->children), *next; child; child = next) {
        next = TAILQ_NEXT(child, link);
        if (child->cancelled)
            end_child(daemon, child, NULL);
    }
}

static void begin_turn(struct fake_daemon *daemon)
{
    service_begin_turn(daemon->service);
    daemon->service->woken = false;
}

/* True if anything has happened that a deferred request may be waiting for. */
static bool end_turn(struct fake_daemon *daemon)
{
    struct error error;
    expect(service_commit(daemon->service, &error), error.message);
    finish_work(daemon);
    return daemon->service->woken;
}

void fake_daemon_settle(struct fake_daemon *daemon)
{
    do
        begin_turn(daemon);
    while (end_turn(daemon));
}

struct fake_daemon *fake_daemon_new(const struct config *config)
{
    struct error error;
    struct fake_daemon *daemon = memory_new(1, sizeof *daemon);
    daemon->executor = (struct executor){.start_task = start_task,
                                         .start_child = start_child,
                                         .cancel_child = cancel_child,
                                         .context = daemon};
    daemon->zone = msgpack_zone_new(MSGPACK_ZONE_CHUNK_SIZE);
    TAILQ_INIT(&daemon->children);
    daemon->service = service_new(config ? config : &default_config, &daemon->executor, &error);
    expect(daemon->service != NULL, error.message);
    fake_daemon_settle(daemon);
    return daemon;
}

void fake_daemon_free(struct fake_daemon *daemon)
{
    for (struct client *client = LIST_FIRST(&daemon->clients), *next; client; client = next) {
        next = LIST_NEXT(client, link);
        fake_daemon_disconnect(daemon, &client->peer);
    }
    service_close(daemon->service);
    finish_work(daemon);
    service_free(daemon->service);
    msgpack_zone_free(daemon->zone);
    free(daemon->tasks);
    free(daemon);
}

struct service *fake_daemon_service(struct fake_daemon *daemon)
{
    return daemon->service;
}

static void on_output(struct peer *peer)
{
    (void)peer; /* it is read when the test asks */
}

struct peer *fake_daemon_connect(struct fake_daemon *daemon, struct user user)
{
    struct client *client = memory_new(1, sizeof *client);
    client->user = user;
    client->events = json_array();
    client->peer = (struct peer){
        .uid = user.uid, .name = client->user.name, .staff = user.staff, .on_output = on_output};
    LIST_INSERT_HEAD(&daemon->clients, client, link);
    return &client->peer;
}

void fake_daemon_disconnect(struct fake_daemon *daemon, struct peer *peer)
{
    struct client *client = (struct client *)peer;
    service_release(daemon->service, peer);
    LIST_REMOVE(client, link);
    buffer_deinit(&peer->output);
    json_decref(client->events);
    free(client);
    fake_daemon_settle(daemon);
}

/* Keeps the events, and gives a new reference to the reply, if there is one. */
static json_t *read_output(struct client *client)
{
    struct buffer *output = &client->peer.output;
    json_t *reply = NULL;
    msgpack_unpacked sent;
    msgpack_unpacked_init(&sent);
    for (size_t offset = 0; offset < output->length;) {
        expect(msgpack_unpack_next(&sent, output->data, output->length, &offset) > 0,
               "a peer was sent part of a message");
        json_auto_t *message = value_unpack(&sent.data);
        if (json_integer_value(json_array_get(message, 0)) == MESSAGE_REPLY)
            reply = json_incref(message);
        else
            json_array_extend(client->events, json_array_get(message, 2));
    }
    msgpack_unpacked_destroy(&sent);
    output->length = 0;
    return reply;
}

static bool serve(struct fake_daemon *daemon, struct peer *peer, const struct buffer *request)
{
    struct message message;
    struct error error;
    msgpack_zone_clear(daemon->zone);
    expect(message_decode(&message, daemon->zone, request->data, request->length, &error),
           error.message);
    bool answered;
    peer->arrived = clock_now();
    do {
        begin_turn(daemon);
        answered = dispatch_message(daemon->service, peer, daemon->zone, &message);
    } while (end_turn(daemon) && !answered);
    return answered;
}

json_t *fake_daemon_call(struct fake_daemon *daemon, struct peer *peer, const char *method,
                         json_t *params, struct error *error)
{
    struct buffer request = {0};
    message_write_request(&request, 1, method, params);
    json_decref(params);
    bool answered = serve(daemon, peer, &request);
    buffer_deinit(&request);

    json_auto_t *reply = read_output((struct client *)peer);
    const char *code = FAKE_DAEMON_DEFERRED, *message = "the request waits for a job";
    expect(answered == (reply != NULL), "a request was answered without a reply");
    if (answered && json_unpack(json_array_get(reply, 2), "[ss]", &code, &message) != 0)
        return json_incref(json_array_get(reply, 3));
    error_set(error, code, "%s", message);
    return NULL;
}

json_t *fake_daemon_take_events(struct peer *peer)
{
    struct client *client = (struct client *)peer;
    expect(!read_output(client), "a peer was sent a reply to no request");
    json_t *events = client->events;
    client->events = json_array();
    return events;
}

void fake_daemon_hide_runner(struct fake_daemon *daemon, bool hidden)
{
    daemon->runner_missing = hidden;
}

const json_t *fake_daemon_job(const struct fake_daemon *daemon)
{
    const struct child *child = TAILQ_FIRST(&daemon->children);
    return child ? child->request : NULL;
}

void fake_daemon_end_job(struct fake_daemon *daemon, json_t *result)
{
    struct buffer output = {0};
    expect(!TAILQ_EMPTY(&daemon->children), "no job is running");
    value_write(&output, result);
    end_child(daemon, TAILQ_FIRST(&daemon->children), result ? &output : NULL);
    buffer_deinit(&output);
    json_decref(result);
    fake_daemon_settle(daemon);
}
