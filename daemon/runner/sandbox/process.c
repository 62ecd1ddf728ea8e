#include "sandbox/process.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <unistd.h>

#include "sandbox/cpu_wait.h"
#include "sandbox/memfile.h"

enum { CHUNK_SIZE = 64 * 1024 };

/* What we wait on. The streams are at their own numbers. */
enum { EVENT_END = 0, EVENT_COUNT = PROCESS_REPORT + 1 };

static uint32_t append_words(struct buffer *out, char *const *words)
{
    uint32_t count = 0;
    for (; words && words[count]; count++)
        buffer_append(out, words[count], strlen(words[count]) + 1);
    return count;
}

static int open_words(const struct process *process, struct init_request *request)
{
    struct buffer words = {0};
    request->argument_count = append_words(&words, process->arguments);
    append_words(&words, process->environment);
    int fd = memfile_sealed(&words);
    buffer_deinit(&words);
    return fd;
}

/* Returns the end to write to. Its mode lets a command of another uid open /dev/stdout. */
static int open_stream(struct pollfd *event)
{
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) < 0)
        return -1;
    fchmod(ends[1], 0622);
    fcntl(ends[0], F_SETFL, O_NONBLOCK);
    event->fd = ends[0];
    return ends[1];
}

static bool send_request(int socket, struct init_request *request, const int fds[PROCESS_FD_COUNT])
{
    enum { SIZE = PROCESS_FD_COUNT * sizeof(int) };
    _Alignas(struct cmsghdr) char control[CMSG_SPACE(SIZE)] = {0};
    struct msghdr message = {
        .msg_iov = &(struct iovec){request, sizeof *request},
        .msg_iovlen = 1,
        .msg_control = control,
        .msg_controllen = sizeof control,
    };
    struct cmsghdr *header = (struct cmsghdr *)control;
    header->cmsg_len = CMSG_LEN(SIZE);
    header->cmsg_level = SOL_SOCKET;
    header->cmsg_type = SCM_RIGHTS;
    memcpy(CMSG_DATA(header), fds, SIZE);
    return sendmsg(socket, &message, MSG_NOSIGNAL) == sizeof *request;
}

static bool begin(const struct process *process, int input, struct pollfd events[EVENT_COUNT])
{
    struct init_request request = {.kind = process->kind,
                                   .last_fd = process->has_report ? PROCESS_REPORT : PROCESS_STDERR,
                                   .limits = process->limits,
                                   .files = process->files};
    int fds[PROCESS_FD_COUNT] = {
        [PROCESS_STDIN] = input,
        [PROCESS_STDOUT] = open_stream(&events[PROCESS_STDOUT]),
        [PROCESS_STDERR] = open_stream(&events[PROCESS_STDERR]),
        [PROCESS_REPORT] = open_stream(&events[PROCESS_REPORT]),
        [PROCESS_WORDS] = open_words(process, &request),
    };
    if (process->files.output[0]) /* some libraries open every new file for reading too */
        fchmod(fds[PROCESS_STDOUT], 0666);
    bool sent = send_request(events[EVENT_END].fd, &request, fds);
    for (int i = PROCESS_STDOUT; i < PROCESS_FD_COUNT; i++)
        memfile_close(fds[i]);
    return sent;
}

enum flow { FLOW_QUIET, FLOW_MORE, FLOW_UNWANTED };

static enum flow relay(struct process *process, struct pollfd events[EVENT_COUNT])
{
    char chunk[CHUNK_SIZE];
    enum flow flow = FLOW_QUIET;
    for (int stream = PROCESS_STDOUT; stream < EVENT_COUNT; stream++) {
        int *fd = &events[stream].fd;
        ssize_t length = *fd < 0 ? -1 : read(*fd, chunk, sizeof chunk);
        if (length == 0) {
            close(*fd);
            *fd = -1;
        } else if (length > 0) {
            process->filled_pipe |= length > CHUNK_SIZE / 2;
            if (!process->on_output(process->context, stream, chunk, (size_t)length))
                return FLOW_UNWANTED;
            flow = FLOW_MORE;
        }
    }
    return flow;
}

/* The pipes stay open to the last, so that no runtime takes our loss of interest for an error. */
static bool follow(struct process *process, struct pollfd events[EVENT_COUNT])
{
    int socket = events[EVENT_END].fd;
    enum flow flow = FLOW_QUIET;
    while (flow == FLOW_MORE || (flow == FLOW_QUIET && !events[EVENT_END].revents)) {
        if (poll(events, EVENT_COUNT, -1) < 0 && errno != EINTR)
            return false;
        flow = relay(process, events);
    }
    if (flow == FLOW_UNWANTED)
        send(socket, &(struct init_request){.kind = INIT_STOP}, sizeof(struct init_request),
             MSG_NOSIGNAL);
    errno = ECONNRESET;
    if (recv(socket, &process->end, sizeof process->end, 0) != sizeof process->end)
        return false;
    errno = process->end.code;
    return process->end.cause != END_BROKEN;
}

static uint64_t own_wait_ms(void)
{
    return cpu_wait_ms(getpid(), gettid());
}

/* A program also stands still at a full pipe while we, its reader, wait for a processor. */
static bool was_held_up(const struct process *process, uint64_t earlier_wait_ms)
{
    return process->end.cause == END_HOST_BUSY ||
           (process->end.cause == END_WALL_LIMIT && process->filled_pipe &&
            own_wait_ms() - earlier_wait_ms > process->limits.wall_ms / 2);
}

bool process_run(struct process *process, const struct sandbox *sandbox, struct error *error)
{
    struct pollfd events[EVENT_COUNT] = {
        {sandbox->socket, POLLIN, 0}, {-1, POLLIN, 0}, {-1, POLLIN, 0}, {-1, POLLIN, 0}};
    uint64_t earlier_wait_ms = own_wait_ms();
    int input = memfile_sealed(process->input ? process->input : &(struct buffer){0});
    bool ran = (input >= 0 && begin(process, input, events) && follow(process, events)) ||
               error_from_errno(error, "the sandbox failed while running the program");
    process->took_input = ran && (process->files.input[0] || lseek(input, 0, SEEK_CUR) > 0);
    memfile_close(input);
    for (int stream = PROCESS_STDOUT; stream < EVENT_COUNT; stream++)
        memfile_close(events[stream].fd);

    if (ran && was_held_up(process, earlier_wait_ms))
        return error_set(error, "system", "this machine is too busy to run the program in time");
    /* A submission's own executable may be unfit to run; a compiler or a runtime must not be. */
    if (ran && process->end.cause == END_NOT_STARTED && process->arguments[0][0] == '/')
        return error_set(error, "system", "cannot run %s in the sandbox: %s", process->arguments[0],
                         strerror(process->end.code));
    return ran;
}
