#include "command.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <unistd.h>

#include "memfile.h"

enum { CHUNK_SIZE = 64 * 1024 };

/* What we wait on. The two streams are at their own numbers. */
enum { EVENT_OUTCOME = 0, EVENT_COUNT = 3 };

static uint32_t append_words(struct buffer *out, char *const *words)
{
    uint32_t count = 0;
    for (; words && words[count]; count++)
        buffer_append(out, words[count], strlen(words[count]) + 1);
    return count;
}

static int open_words(const struct command *command, struct order *order)
{
    struct buffer words = {0};
    order->argument_count = append_words(&words, command->arguments);
    if (command->last_argument) {
        buffer_append(&words, command->last_argument, strlen(command->last_argument) + 1);
        order->argument_count++;
    }
    append_words(&words, command->environment);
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

static bool send_order(int socket, struct order *order, const int fds[ORDER_FD_COUNT])
{
    enum { SIZE = ORDER_FD_COUNT * sizeof(int) };
    _Alignas(struct cmsghdr) char control[CMSG_SPACE(SIZE)] = {0};
    struct msghdr message = {
        .msg_iov = &(struct iovec){order, sizeof *order},
        .msg_iovlen = 1,
        .msg_control = control,
        .msg_controllen = sizeof control,
    };
    struct cmsghdr *header = (struct cmsghdr *)control;
    header->cmsg_len = CMSG_LEN(SIZE);
    header->cmsg_level = SOL_SOCKET;
    header->cmsg_type = SCM_RIGHTS;
    memcpy(CMSG_DATA(header), fds, SIZE);
    return sendmsg(socket, &message, MSG_NOSIGNAL) == sizeof *order;
}

static bool begin(const struct command *command, int input, struct pollfd events[EVENT_COUNT])
{
    struct order order = {.kind = command->kind, .limits = command->limits};
    int fds[ORDER_FD_COUNT] = {
        [ORDER_STDIN] = input,
        [ORDER_STDOUT] = open_stream(&events[ORDER_STDOUT]),
        [ORDER_STDERR] = open_stream(&events[ORDER_STDERR]),
        [ORDER_WORDS] = open_words(command, &order),
    };
    bool sent = send_order(events[EVENT_OUTCOME].fd, &order, fds);
    for (int i = ORDER_STDOUT; i < ORDER_FD_COUNT; i++)
        memfile_close(fds[i]);
    return sent;
}

enum flow { FLOW_QUIET, FLOW_MORE, FLOW_UNWANTED };

static enum flow relay(const struct command *command, struct pollfd events[EVENT_COUNT])
{
    char chunk[CHUNK_SIZE];
    enum flow flow = FLOW_QUIET;
    for (int stream = ORDER_STDOUT; stream <= ORDER_STDERR; stream++) {
        int *fd = &events[stream].fd;
        ssize_t length = *fd < 0 ? -1 : read(*fd, chunk, sizeof chunk);
        if (length == 0) {
            close(*fd);
            *fd = -1;
        } else if (length > 0) {
            if (!command->hear(command->context, stream, chunk, (size_t)length))
                return FLOW_UNWANTED;
            flow = FLOW_MORE;
        }
    }
    return flow;
}

/* The pipes stay open to the last, so that no runtime takes our loss of interest for an error. */
static bool follow(struct command *command, struct pollfd events[EVENT_COUNT])
{
    int socket = events[EVENT_OUTCOME].fd;
    enum flow flow = FLOW_QUIET;
    while (flow == FLOW_MORE || (flow == FLOW_QUIET && !events[EVENT_OUTCOME].revents)) {
        if (poll(events, EVENT_COUNT, -1) < 0 && errno != EINTR)
            return false;
        flow = relay(command, events);
    }
    if (flow == FLOW_UNWANTED)
        send(socket, &(struct order){.kind = ORDER_STOP}, sizeof(struct order), MSG_NOSIGNAL);
    errno = ECONNRESET;
    if (recv(socket, &command->outcome, sizeof command->outcome, 0) != sizeof command->outcome)
        return false;
    errno = command->outcome.code;
    return command->outcome.ending != ENDING_BROKEN;
}

bool command_run(struct command *command, const struct sandbox *sandbox, struct error *error)
{
    struct pollfd events[EVENT_COUNT] = {
        {sandbox->socket, POLLIN, 0}, {-1, POLLIN, 0}, {-1, POLLIN, 0}};
    int input = memfile_sealed(command->input ? command->input : &(struct buffer){0});
    bool ran = (input >= 0 && begin(command, input, events) && follow(command, events)) ||
               error_from_errno(error, "the sandbox failed while running the program");
    command->took_input = ran && lseek(input, 0, SEEK_CUR) > 0;
    memfile_close(input);
    memfile_close(events[ORDER_STDOUT].fd);
    memfile_close(events[ORDER_STDERR].fd);

    /* A submission's own executable may be unfit to run; a compiler or a runtime must not be. */
    if (ran && command->outcome.ending == ENDING_NOT_STARTED && command->arguments[0][0] == '/')
        return error_set(error, "system", "cannot run %s in the sandbox: %s", command->arguments[0],
                         strerror(command->outcome.code));
    return ran;
}
