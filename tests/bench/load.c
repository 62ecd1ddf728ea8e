/*
 * Usage: load redis|hanoi SOCKET CLIENTS DEPTH REQUESTS PAUSE_US
 *
 * Each client sends REQUESTS in all, DEPTH at a time, and waits for those replies before it sends
 * more. Client N increments the key cN, or solves 20 disks in the new session cN. Prints the
 * requests per second, and the 99th percentile of a round trip in milliseconds.
 */
#include <err.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/epoll.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <time.h>
#include <unistd.h>

#include "base/memory.h"
#include "system/io.h"
#include "wire/framing.h"

enum { READ_SIZE = 64 << 10, MOST_EVENTS = 64 };

struct client {
    int fd;
    char name[16];
    unsigned sent, answered;
    double sent_at;
    struct buffer input;
};

struct load {
    bool redis;
    unsigned depth, requests, pause_us;
    struct buffer output;
    double *round_trips;
    size_t round_trip_count;
};

static double now(void)
{
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

static void add_increment(struct buffer *out, const char *name)
{
    buffer_append_string(out, "*2\r\n$4\r\nINCR\r\n$");
    buffer_append(out, (char[]){(char)('0' + strlen(name)), '\r', '\n'}, 3);
    buffer_append_string(out, name);
    buffer_append_string(out, "\r\n");
}

/* [0, 1, "session.move", [{"session": name, "moves": "AB"}]] */
static void add_move(struct buffer *out, const char *name, unsigned step)
{
    static const char head[] = "\x94\0\1\xACsession.move\x91\x82\xA7session", pegs[] = "ACB";
    buffer_append(out, head, sizeof head - 1);
    buffer_append(out, (char[]){(char)(0xA0 + strlen(name))}, 1);
    buffer_append_string(out, name);
    buffer_append_string(out, "\xA5moves\xA2");
    buffer_append(out, (char[]){pegs[(step & (step - 1)) % 3], pegs[((step | (step - 1)) + 1) % 3]},
                  2);
}

static void send_batch(struct load *load, struct client *client)
{
    load->output.length = 0;
    for (unsigned i = 0; i < load->depth && client->sent < load->requests; i++) {
        client->sent++;
        if (load->redis)
            add_increment(&load->output, client->name);
        else
            add_move(&load->output, client->name, client->sent);
    }
    if (load->pause_us)
        usleep(load->pause_us);
    client->sent_at = now();
    if (!io_write_all(client->fd, load->output.data, load->output.length))
        err(1, "cannot send");
}

/* 0 if it is not all there. The caller checks afterwards that every request took effect. */
static size_t length_of_reply(const struct load *load, const char *bytes, size_t length)
{
    if (load->redis) {
        const char *end = memchr(bytes, '\n', length);
        return end ? (size_t)(end + 1 - bytes) : 0;
    }
    struct framing framing = {0};
    struct error error;
    return framing_scan(&framing, bytes, length, &error) == FRAMING_COMPLETE ? framing.offset : 0;
}

/* Returns whether the client has finished. */
static bool receive(struct load *load, struct client *client)
{
    struct buffer *input = &client->input;
    ssize_t received = read(client->fd, buffer_reserve(input, READ_SIZE), READ_SIZE);
    if (received <= 0)
        errx(1, "the server hung up");
    input->length += (size_t)received;
    size_t used = 0;
    for (size_t length; (length = length_of_reply(load, input->data + used, input->length - used));
         used += length)
        client->answered++;
    buffer_consume(input, used);
    if (client->answered < client->sent)
        return false;
    load->round_trips[load->round_trip_count++] = now() - client->sent_at;
    if (client->sent < load->requests)
        send_batch(load, client);
    return client->answered == load->requests;
}

static void connect_client(struct client *client, unsigned number, const char *path, int poller)
{
    struct sockaddr_un address = {.sun_family = AF_UNIX};
    snprintf(address.sun_path, sizeof address.sun_path, "%s", path);
    snprintf(client->name, sizeof client->name, "c%u", number);
    client->fd = socket(AF_UNIX, SOCK_STREAM, 0);
    if (connect(client->fd, (struct sockaddr *)&address, sizeof address) < 0)
        err(1, "cannot connect to %s", path);
    epoll_ctl(poller, EPOLL_CTL_ADD, client->fd, &(struct epoll_event){EPOLLIN, {.ptr = client}});
}

static void drive(struct load *load, struct client *clients, unsigned count, int poller)
{
    for (unsigned i = 0; i < count; i++)
        send_batch(load, &clients[i]);
    for (unsigned finished = 0; finished < count;) {
        struct epoll_event events[MOST_EVENTS];
        for (int i = epoll_wait(poller, events, MOST_EVENTS, -1); i-- > 0;)
            finished += receive(load, events[i].data.ptr);
    }
}

static int compare(const void *one, const void *other)
{
    double a = *(const double *)one, b = *(const double *)other;
    return (a > b) - (a < b);
}

static unsigned number(const char *text)
{
    return (unsigned)strtoul(text, NULL, 10);
}

int main(int argc, char **argv)
{
    if (argc != 7)
        errx(2, "usage: load redis|hanoi SOCKET CLIENTS DEPTH REQUESTS PAUSE_US");
    unsigned count = number(argv[3]);
    struct load load = {.redis = strcmp(argv[1], "redis") == 0,
                        .depth = number(argv[4]),
                        .requests = number(argv[5]),
                        .pause_us = number(argv[6])};
    load.round_trips = memory_new((size_t)count * load.requests, sizeof *load.round_trips);
    struct client *clients = memory_new(count, sizeof *clients);
    int poller = epoll_create1(0);
    for (unsigned i = 0; i < count; i++)
        connect_client(&clients[i], i, argv[2], poller);

    double start = now();
    drive(&load, clients, count, poller);
    double rate = (double)count * load.requests / (now() - start);
    qsort(load.round_trips, load.round_trip_count, sizeof *load.round_trips, compare);
    printf("%f %f\n", rate, 1000 * load.round_trips[load.round_trip_count * 99 / 100]);

    for (unsigned i = 0; i < count; i++)
        buffer_deinit(&clients[i].input);
    buffer_deinit(&load.output);
    free(load.round_trips);
    free(clients);
    return 0;
}
