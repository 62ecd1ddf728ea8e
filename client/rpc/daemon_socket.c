#include "rpc/daemon_socket.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/memory.h"
#include "system/io.h"
#include "system/paths.h"

#define IDLE_SECONDS "600"

/* Returns its pid, or 0. `input` becomes its stdin unless negative. */
static pid_t spawn(const char *const arguments[], int input, int messages, struct error *error)
{
    char *program = paths_program("hanoid", error);
    if (!program)
        return 0;
    posix_spawn_file_actions_t files;
    posix_spawn_file_actions_init(&files);
    if (input >= 0)
        posix_spawn_file_actions_adddup2(&files, input, STDIN_FILENO);
    else
        posix_spawn_file_actions_addopen(&files, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    posix_spawn_file_actions_adddup2(&files, messages, STDERR_FILENO);
    posix_spawn_file_actions_addopen(&files, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
    /* It outlives us, so it must not keep our caller's pipes open or their disk mounted. */
    posix_spawn_file_actions_addclosefrom_np(&files, STDERR_FILENO + 1);
    posix_spawn_file_actions_addchdir_np(&files, "/");
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSID);

    pid_t pid = 0;
    errno = posix_spawn(&pid, program, &files, &attributes, (char *const *)arguments, environ);
    if (errno != 0) {
        error_from_errno(error, "cannot start %s", program);
        pid = 0;
    }
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&files);
    free(program);
    return pid;
}

/* Given --log, a daemon closes its stderr once it is ready, or says there why it gave up. */
static pid_t start_daemon(const char *const arguments[], int input, struct error *error)
{
    int messages[2];
    if (pipe2(messages, O_CLOEXEC) < 0)
        return error_from_errno(error, "cannot start the daemon");
    pid_t pid = spawn(arguments, input, messages[1], error);
    close(messages[1]);
    struct buffer said = {0};
    io_read_all(messages[0], &said, sizeof error->message);
    close(messages[0]);
    if (pid && said.length > 0) {
        said.length--;
        error_set(error, "no-daemon", "the daemon could not start: %s", buffer_string(&said));
        waitpid(pid, NULL, 0);
        pid = 0;
    }
    buffer_deinit(&said);
    return pid;
}

static bool connect_temporary(struct daemon_socket *link, struct error *error)
{
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) < 0)
        return error_from_errno(error, "cannot start the daemon");
    link->fd = ends[0];
    link->child = start_daemon((const char *[]){"hanoid", "--temp", "--log", "/dev/null", NULL},
                               ends[1], error);
    close(ends[1]);
    return link->child > 0;
}

static bool connect_to(const char *path, struct daemon_socket *link, struct error *error)
{
    struct sockaddr_un address;
    if (!paths_socket_address(&address, path, error))
        return false;
    link->fd = paths_connect(&address);
    return link->fd >= 0 ||
           error_set(error, "no-daemon", "no daemon answers at %s: %s", path, strerror(errno));
}

/* Whether a daemon has locked the state. If so, `socket` gets the path that it noted there. */
static bool find_running(const char *state, struct buffer *socket)
{
    char *path = memory_printf("%s/" PATHS_STATE_LOCK, state);
    int fd = open(path, O_RDONLY | O_CLOEXEC);
    bool running = fd >= 0 && flock(fd, LOCK_SH | LOCK_NB) < 0 && errno == EWOULDBLOCK &&
                   io_read_all(fd, socket, PATH_MAX);
    if (fd >= 0)
        close(fd);
    free(path);
    return running;
}

/* Clients take turns here, so of twenty that come at once, one starts the daemon. */
static bool start_private(const char *socket, const char *state, struct daemon_socket *link,
                          struct error *error)
{
    char *turn_path = memory_printf("%s.start", socket),
         *log = memory_printf("%s/hanoid.log", state);
    const char *const arguments[] = {"hanoid",      "--socket",   socket,  "--state-dir", state,
                                     "--idle-exit", IDLE_SECONDS, "--log", log,           NULL};
    int turn = open(turn_path, O_RDWR | O_CREAT | O_CLOEXEC, 0600);
    bool connected;
    if (turn < 0 || flock(turn, LOCK_EX) < 0)
        connected = error_from_errno(error, "cannot lock %s", turn_path);
    else
        connected = connect_to(socket, link, error) ||
                    (start_daemon(arguments, -1, error) && connect_to(socket, link, error));
    if (turn >= 0)
        close(turn);
    free(turn_path);
    free(log);
    return connected;
}

static bool report_absence(bool running, struct error *error)
{
    if (running)
        return error_set(error, "no-daemon",
                         "your daemon is running, but its socket is gone; it will stop by itself "
                         "when its work is done");
    return error_set(error, "not-running", "no daemon is running");
}

/*
 * A running daemon comes first, wherever it listens. A cron job and a login can disagree on
 * XDG_RUNTIME_DIR and still share one state, and systemd's socket would start a second daemon.
 */
static bool connect_private(bool never_start, struct daemon_socket *link, struct error *error)
{
    SCOPED(buffer) noted = {0};
    char *state = paths_private_state(error);
    char *socket = state ? paths_private_socket(error) : NULL;
    bool running = socket && find_running(state, &noted);
    bool connected = (running && connect_to(buffer_string(&noted), link, error)) ||
                     (socket && connect_to(socket, link, error));
    if (socket && !connected && error_is(error, "no-daemon"))
        connected = never_start ? report_absence(running, error)
                                : start_private(socket, state, link, error);
    link->is_private = true;
    free(socket);
    free(state);
    return connected;
}

static bool connect_system(struct daemon_socket *link, struct error *error)
{
    return connect_to(PATHS_SYSTEM_SOCKET, link, error) ||
           error_prefix(error, "ask your administrator to check the shared daemon");
}

bool daemon_socket_open(const struct daemon_choice *choice, struct daemon_socket *link,
                        struct error *error)
{
    *link = (struct daemon_socket){.fd = -1};
    const char *variable = getenv("HANOI_SOCKET");
    if (choice->temporary && choice->socket)
        return error_set(error, ERROR_USAGE, "give --temp or --socket, not both");
    if (choice->temporary)
        return connect_temporary(link, error);
    if (choice->socket || (variable && variable[0]))
        return connect_to(choice->socket ? choice->socket : variable, link, error);
    /* Falling back from a silent system socket would hand in work where no teacher looks. */
    if (access(PATHS_SYSTEM_SOCKET, F_OK) == 0 || errno == EACCES)
        return connect_system(link, error);
    return connect_private(choice->never_start, link, error);
}

void daemon_socket_close(struct daemon_socket *link)
{
    if (link->fd >= 0)
        close(link->fd);
    if (link->child > 0)
        waitpid(link->child, NULL, 0);
    *link = (struct daemon_socket){.fd = -1};
}
