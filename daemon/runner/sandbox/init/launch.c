#include "sandbox/init/launch.h"

#include <errno.h>
#include <fcntl.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/sendfile.h>
#include <sys/wait.h>
#include <unistd.h>

#define MIB ((rlim_t)1 << 20)

enum { MAX_THREADS = 256, MAX_OPEN_FILES = 256, MAX_COMPILER_OPEN_FILES = 4096 };
enum { MAX_INPUT_BYTES = 1 << 30 };

static bool set_limit(int resource, rlim_t value)
{
    struct rlimit limit;
    if (getrlimit(resource, &limit) < 0)
        return false;
    limit.rlim_cur = limit.rlim_max = value < limit.rlim_max ? value : limit.rlim_max;
    return setrlimit(resource, &limit) == 0;
}

/*
 * Time and memory are judged by watching, so their limits here only stop what outruns the monitor.
 * RLIMIT_AS would keep Java, Node and Go from starting. A core size of 1 is the one value that
 * also keeps a dump from the host's crash handler.
 */
static bool set_limits(const struct launch *launch)
{
    const struct process_limits *limits = &launch->request.limits;
    bool compiling = launch->request.kind == INIT_COMPILE;
    return set_limit(RLIMIT_CPU, limits->cpu_ms / 1000 + 2) &&
           set_limit(RLIMIT_DATA, 2 * limits->memory_bytes + 2048 * MIB) &&
           set_limit(RLIMIT_STACK, 8 * MIB) && set_limit(RLIMIT_CORE, 1) &&
           set_limit(RLIMIT_FSIZE, compiling ? 128 * MIB : limits->memory_bytes) &&
           set_limit(RLIMIT_NOFILE, compiling ? MAX_COMPILER_OPEN_FILES : MAX_OPEN_FILES) &&
           set_limit(RLIMIT_SIGPENDING, 1024) &&
           (!launch->confined || set_limit(RLIMIT_NPROC, MAX_THREADS));
}

static void *map_file(int fd, size_t *size)
{
    off_t end = lseek(fd, 0, SEEK_END);
    *size = (size_t)end;
    void *bytes = end > 0 ? mmap(NULL, *size, PROT_READ, MAP_PRIVATE, fd, 0) : MAP_FAILED;
    return bytes == MAP_FAILED ? NULL : bytes;
}

static bool load_filter(void)
{
    size_t size;
    struct sock_fprog program = {.filter = map_file(INIT_FD_FILTER, &size)};
    program.len = (unsigned short)(size / sizeof *program.filter);
    return program.filter && prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &program) == 0;
}

static bool set_defaults(const struct launch *launch)
{
    return clearenv() == 0 && setenv("PATH", "/usr/local/bin:/usr/bin:/bin", 1) == 0 &&
           setenv("LANG", "C.UTF-8", 1) == 0 &&
           setenv("HOME", launch->scratch->temporary, 1) == 0 &&
           setenv("TMPDIR", launch->scratch->temporary, 1) == 0;
}

static bool is_within(const char *path, const char *directory)
{
    size_t length = strlen(directory);
    return strncmp(path, directory, length) == 0 && (path[length] == '/' || !path[length]);
}

/*
 * Without a sandbox our directories lie elsewhere. A path may follow "NAME=" or an option's "-I".
 */
static char *relocate(char *word, const char *root)
{
    char *path = strchr(word, '/'), *moved;
    if (!root[0] || !path || !(is_within(path, SANDBOX_WORK) || is_within(path, SANDBOX_TEMPORARY)))
        return word;
    int lead = (int)(path - word);
    if (lead > 0 && path[-1] != '=' && !(lead == 2 && word[0] == '-'))
        return word;
    return asprintf(&moved, "%.*s%s%s", lead, word, root, path) < 0 ? word : moved;
}

/* Fills in the arguments, and makes the other words the environment. */
static bool read_words(const struct launch *launch, char **arguments)
{
    size_t size, count = 0;
    char *words = map_file(launch->fds[PROCESS_WORDS], &size);
    if (!words || !set_defaults(launch))
        return false;
    for (char *word = words; word < words + size; word += strlen(word) + 1) {
        char *placed = count ? relocate(word, launch->scratch->root) : word;
        if (count < launch->request.argument_count)
            arguments[count++] = placed;
        else if (putenv(placed) != 0)
            return false;
    }
    return count > 0;
}

static bool unblock_signals(void)
{
    sigset_t none;
    sigemptyset(&none);
    return sigprocmask(SIG_SETMASK, &none, NULL) == 0;
}

/* A folder of that name stays, and is the program's own affair. */
static bool make_room(const char *name)
{
    return name[0] && (unlink(name) == 0 || errno == ENOENT);
}

static bool provide_input(const char *name)
{
    if (!make_room(name))
        return true;
    int fd = open(name, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
    off_t offset = 0;
    return fd >= 0 && sendfile(fd, STDIN_FILENO, &offset, MAX_INPUT_BYTES) >= 0;
}

/* A link to the pipe, so that nobody has to open what the command wrote, and its limits hold. */
static bool provide_output(const char *name)
{
    if (!make_room(name))
        return true;
    char path[32];
    int kept = fcntl(STDOUT_FILENO, F_DUPFD, PROCESS_FD_COUNT);
    int nowhere = open("/dev/null", O_WRONLY | O_CLOEXEC);
    snprintf(path, sizeof path, "/proc/self/fd/%d", kept);
    return kept >= 0 && nowhere >= 0 && dup2(nowhere, STDOUT_FILENO) >= 0 &&
           symlink(path, name) == 0;
}

/* A session of its own keeps kill(0, ...) from reaching the runner. */
static bool prepare(const struct launch *launch, char **arguments)
{
    for (int fd = PROCESS_STDIN; fd <= (int)launch->request.last_fd; fd++)
        if (dup2(launch->fds[fd], fd) < 0)
            return false;
    const struct process_files *files = &launch->request.files;
    bool filtered = launch->confined && launch->request.kind == INIT_TEST;
    return setsid() >= 0 && read_words(launch, arguments) && unblock_signals() &&
           provide_input(files->input) && provide_output(files->output) && set_limits(launch) &&
           (!filtered || load_filter());
}

static _Noreturn void exec_in_child(const struct launch *launch, int complaints)
{
    struct process_end failure = {.cause = END_BROKEN};
    char **arguments = (char **)calloc(launch->request.argument_count + 1, sizeof *arguments);
    if (arguments && prepare(launch, arguments)) {
        execv(arguments[0], arguments);
        failure.cause = END_NOT_STARTED;
    }
    failure.code = errno;
    _exit(write(complaints, &failure, sizeof failure) < 0 ? 126 : 127);
}

pid_t launch_start(const struct launch *launch, struct process_end *failure)
{
    int complaints[2];
    if (pipe2(complaints, O_CLOEXEC) < 0) {
        *failure = (struct process_end){.cause = END_BROKEN, .code = errno};
        return -1;
    }
    pid_t pid = fork();
    if (pid == 0)
        exec_in_child(launch, complaints[1]);
    if (pid < 0)
        *failure = (struct process_end){.cause = END_BROKEN, .code = errno};
    close(complaints[1]);
    if (pid > 0 && read(complaints[0], failure, sizeof *failure) > 0) {
        waitpid(pid, NULL, 0);
        pid = -1;
    }
    close(complaints[0]);
    return pid;
}
