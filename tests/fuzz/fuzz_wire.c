/*
 * The input is two bytes of choices and a client's stream, served by a fresh daemon with no workers
 * and no files. Each request must get one well-formed reply, and each turn must commit.
 */
#include <string.h>

#include "base/memory.h"
#include "fake_daemon.h"
#include "fuzz.h"
#include "methods/dispatch.h"
#include "puzzle/count.h"
#include "wire/framing.h"

static const struct config config = {
    .temporary = true,
    .quota = {.connections = 1, .sessions = 3, .stored_bytes = 4096, .queued_jobs = 2},
};

struct conversation {
    struct fake_daemon *daemon;
    struct service *service;
    struct peer peer;
    msgpack_zone *zone;
    size_t chunk;
};

/* Takes the next message off a stream that arrives in chunks. False if there is none. */
static bool take_message(struct conversation *talk, struct input *stream, struct message *message)
{
    struct framing framing = {0};
    struct error error;
    enum framing_status scan = FRAMING_INCOMPLETE;
    for (size_t arrived = 0; scan == FRAMING_INCOMPLETE && arrived < stream->length;) {
        arrived = (size_t)count_min(arrived + talk->chunk, stream->length);
        scan = framing_scan(&framing, stream->bytes, arrived, &error);
    }
    if (scan == FRAMING_INCOMPLETE)
        return false;
    msgpack_zone_clear(talk->zone);
    if (scan == FRAMING_REFUSED ||
        !message_decode(message, talk->zone, stream->bytes, framing.offset, &error)) {
        insist(fuzz_is_clear(&error));
        return false;
    }
    insist(framing.offset <= stream->length);
    stream->bytes += framing.offset;
    stream->length -= framing.offset;
    return true;
}

static bool take_turn(struct conversation *talk, const struct message *message)
{
    struct error error;
    service_begin_turn(talk->service);
    bool answered = dispatch_message(talk->service, &talk->peer, talk->zone, message);
    insist(service_commit(talk->service, &error));
    return answered;
}

static int take_replies(struct conversation *talk)
{
    struct input output = {talk->peer.output.data, talk->peer.output.length};
    int replies = 0;
    while (output.length > 0) {
        struct message sent;
        insist(take_message(talk, &output, &sent));
        replies += sent.type == MESSAGE_REPLY;
    }
    talk->peer.output.length = 0;
    return replies;
}

/* A request that waits for a search gets it. One that waits for a job is dropped. */
static void serve(struct conversation *talk, const struct message *message)
{
    bool answered = take_turn(talk, message);
    if (!answered) {
        fake_daemon_settle(talk->daemon);
        answered = take_turn(talk, message);
    }
    insist(take_replies(talk) == (answered && message->type == MESSAGE_REQUEST));
}

static void on_output(struct peer *peer)
{
    (void)peer;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct input input = {(const char *)data, size};
    struct fake_daemon *daemon = fake_daemon_new(&config);
    char name[] = "root";
    struct conversation talk = {
        .daemon = daemon,
        .service = fake_daemon_service(daemon),
        .peer = {.name = name, .staff = input_choose(&input, 2), .on_output = on_output},
        .zone = msgpack_zone_new(MSGPACK_ZONE_CHUNK_SIZE),
    };
    talk.chunk = 1 + (size_t)input_choose(&input, 256);

    for (struct message message; take_message(&talk, &input, &message);)
        serve(&talk, &message);

    service_release(talk.service, &talk.peer);
    fake_daemon_settle(daemon);
    fake_daemon_free(daemon);
    msgpack_zone_free(talk.zone);
    buffer_deinit(&talk.peer.output);
    return 0;
}
