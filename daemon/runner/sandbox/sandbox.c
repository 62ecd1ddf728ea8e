#include "sandbox/sandbox.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/memory.h"
#include "sandbox/bubblewrap.h"
#include "sandbox/memfile.h"
#include "sandbox/privilege.h"
#include "sandbox/seccomp.h"
#include "system/io.h"
#include "system/paths.h"

enum { COMPLAINT_SIZE = 512 };

/* All that the new process needs, made ready before the fork. */
struct start {
    bool confined;
    char **arguments;
    int fds[BUBBLEWRAP_FD_COUNT]; /* each is to get its index as its number */
};

static int open_archive(const struct sandbox_setup *setup)
{
    struct buffer archive = {0};
    for (size_t i = 0; i < setup->file_count; i++) {
        const struct sandbox_file *file = &setup->files[i];
        struct archive_entry header = {file->executable, file->compile_only,
                                       (uint32_t)strlen(file->name), file->data.length};
        buffer_append(&archive, &header, sizeof header);
        buffer_append_string(&archive, file->name);
        buffer_append(&archive, file->data.data, file->data.length);
    }
    int fd = memfile_sealed(&archive);
    buffer_deinit(&archive);
    return fd;
}

static int open_filter(enum seccomp_level filter)
{
    int fd = memfile_new();
    if (fd >= 0 && seccomp_write(filter, fd) && lseek(fd, 0, SEEK_SET) == 0)
        return fd;
    memfile_close(fd);
    return -1;
}

static bool open_descriptors(struct sandbox *sandbox, const struct sandbox_setup *setup,
                             const char *init, int fds[BUBBLEWRAP_FD_COUNT])
{
    int pair[2] = {-1, -1};
    socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, pair);
    sandbox->socket = pair[0];
    fds[STDIN_FILENO] = open("/dev/null", O_RDONLY | O_CLOEXEC);
    fds[STDOUT_FILENO] = open("/dev/null", O_WRONLY | O_CLOEXEC);
    fds[STDERR_FILENO] = memfile_new();
    fds[INIT_FD_SOCKET] = pair[1];
    fds[INIT_FD_ARCHIVE] = open_archive(setup);
    fds[INIT_FD_FILTER] = open_filter(SECCOMP_FOR_TEST);
    fds[BUBBLEWRAP_FD_INIT] = open(init, O_RDONLY | O_CLOEXEC);
    fds[BUBBLEWRAP_FD_FILTER] = open_filter(SECCOMP_FOR_SANDBOX);
    for (int i = 0; i < BUBBLEWRAP_FD_COUNT; i++)
        if (fds[i] < 0)
            return false;
    return true;
}

static char **split_words(const struct buffer *words)
{
    char **list = (char **)memory_new(words->length + 1, sizeof *list);
    for (size_t at = 0, count = 0; at < words->length; at += strlen(words->data + at) + 1)
        list[count++] = words->data + at;
    return list;
}

static bool place_descriptors(const int fds[BUBBLEWRAP_FD_COUNT])
{
    int aside[BUBBLEWRAP_FD_COUNT];
    for (int i = 0; i < BUBBLEWRAP_FD_COUNT; i++)
        aside[i] = fcntl(fds[i], F_DUPFD, BUBBLEWRAP_FD_COUNT);
    for (int i = 0; i < BUBBLEWRAP_FD_COUNT; i++)
        if (aside[i] < 0 || dup2(aside[i], i) < 0)
            return false;
    closefrom(BUBBLEWRAP_FD_COUNT);
    return true;
}

/* If the machine runs short of memory, the kernel should take a job before anything else. */
static void offer_to_oom_killer(void)
{
    int fd = open("/proc/self/oom_score_adj", O_WRONLY | O_CLOEXEC);
    if (fd >= 0)
        io_write_all(fd, "1000", 4);
    memfile_close(fd);
}

static _Noreturn void complain(const char *complaint)
{
    io_write_all(STDERR_FILENO, complaint, strlen(complaint));
    _exit(127);
}

static _Noreturn void exec_init(const struct start *start)
{
    if (!place_descriptors(start->fds) || chdir("/") < 0)
        _exit(127);
    offer_to_oom_killer();
    if (!start->confined) {
        /* It has files to remove, so it must outlive a kill of the runner's group. */
        setsid();
        execv(start->arguments[0], start->arguments);
        complain("hanoi-init cannot be run");
    }
    if (!privilege_drop())
        complain("root cannot become the user nobody");
    execvpe(start->arguments[0], start->arguments, (char *[]){NULL});
    complain(BUBBLEWRAP_MISSING);
}

static bool spawn(struct sandbox *sandbox, struct start *start, const struct buffer *words)
{
    start->arguments = split_words(words);
    sandbox->pid = fork();
    if (sandbox->pid == 0)
        exec_init(start);
    free((void *)start->arguments);
    return sandbox->pid > 0;
}

static bool await_ready(struct sandbox *sandbox, const struct start *start,
                        char complaint[COMPLAINT_SIZE], struct error *error)
{
    struct process_end ready;
    if (recv(sandbox->socket, &ready, sizeof ready, 0) == sizeof ready) {
        errno = ready.code;
        return ready.cause != END_BROKEN ||
               error_from_errno(error, "cannot prepare a directory for the program");
    }
    sandbox_deinit(sandbox);
    ssize_t length = pread(start->fds[STDERR_FILENO], complaint, COMPLAINT_SIZE - 1, 0);
    complaint[length > 0 ? length : 0] = '\0';
    complaint[strcspn(complaint, "\n")] = '\0';
    return start->confined ? bubblewrap_explain(complaint, error)
                           : error_set(error, "system", "cannot run programs: %s", complaint);
}

struct attempt {
    const struct sandbox_setup *setup;
    const char *init;
    bool sized;
    char complaint[COMPLAINT_SIZE];
};

static bool try_start(struct sandbox *sandbox, struct attempt *attempt, struct error *error)
{
    struct buffer words = {0};
    if (attempt->setup->confined)
        bubblewrap_arguments(attempt->setup, attempt->sized, &words);
    else
        buffer_printf(&words, "%s%c%s%c", attempt->init, '\0', INIT_UNCONFINED, '\0');

    struct start start = {.confined = attempt->setup->confined};
    bool started = (open_descriptors(sandbox, attempt->setup, attempt->init, start.fds) &&
                    spawn(sandbox, &start, &words)) ||
                   error_from_errno(error, "cannot start %s", attempt->init);
    for (int i = 0; i < BUBBLEWRAP_FD_COUNT; i++)
        if (i != STDERR_FILENO)
            memfile_close(start.fds[i]);
    started = started && await_ready(sandbox, &start, attempt->complaint, error);
    memfile_close(start.fds[STDERR_FILENO]);
    buffer_deinit(&words);
    return started;
}

bool sandbox_init(struct sandbox *sandbox, const struct sandbox_setup *setup, struct error *error)
{
    *sandbox = (struct sandbox){.socket = -1};
    char *init = paths_program("hanoi-init", error);
    if (!init)
        return false;
    struct attempt attempt = {setup, init, .sized = true};
    bool started = try_start(sandbox, &attempt, error);
    if (!started && bubblewrap_lacks_size(attempt.complaint)) {
        attempt.sized = false;
        started = try_start(sandbox, &attempt, error);
    }
    free(init);
    return started;
}

void sandbox_deinit(struct sandbox *sandbox)
{
    memfile_close(sandbox->socket);
    if (sandbox->pid > 0)
        waitpid(sandbox->pid, NULL, 0);
    *sandbox = (struct sandbox){.socket = -1};
}
