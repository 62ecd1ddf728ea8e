#include "system/paths.h"

#include <errno.h>
#include <limits.h>
#include <pwd.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/memory.h"
#include "base/text.h"

static const char socket_name[] = "hanoi.sock";

static const char *absolute_variable(const char *name)
{
    const char *value = getenv(name);
    return value && value[0] == '/' ? value : NULL;
}

char *paths_private_state(struct error *error)
{
    const char *state = absolute_variable("XDG_STATE_HOME"), *home = absolute_variable("HOME");
    if (state)
        return memory_printf("%s/hanoi", state);
    const struct passwd *account = home ? NULL : getpwuid(getuid());
    if (home || account)
        return memory_printf("%s/.local/state/hanoi", home ? home : account->pw_dir);
    error_set(error, "system",
              "there is no home directory to keep sessions in: set HOME or "
              "XDG_STATE_HOME, or use --temp");
    return NULL;
}

char *paths_cache(void)
{
    const char *chosen = getenv("HANOI_CACHE_DIR");
    if (chosen && chosen[0])
        return chosen[0] == '/' ? memory_strdup(chosen) : NULL;
    if (geteuid() == 0) /* root's sandboxes are started as nobody, who cannot enter /root */
        return memory_printf("/var/cache/hanoi-root");
    const char *cache = absolute_variable("XDG_CACHE_HOME"), *home = absolute_variable("HOME");
    if (cache)
        return memory_printf("%s/hanoi", cache);
    return home ? memory_printf("%s/.cache/hanoi", home) : NULL;
}

static bool is_ours(const char *directory)
{
    struct stat status;
    return stat(directory, &status) == 0 && S_ISDIR(status.st_mode) && status.st_uid == geteuid();
}

static bool claim_directory(const char *path, struct error *error)
{
    struct stat status;
    if (lstat(path, &status) < 0 && !paths_make_directories(path, 0700, error))
        return false;
    if (lstat(path, &status) < 0)
        return error_from_errno(error, "cannot use %s", path);
    if (!S_ISDIR(status.st_mode) || status.st_uid != geteuid() || (status.st_mode & 077))
        return error_set(error, "unsafe-directory",
                         "%s is not safe for a private socket: it must be a directory that you "
                         "own, with mode 0700",
                         path);
    return true;
}

static char *private_socket_directory(struct error *error)
{
    /* After `su`, this variable can still name someone else's directory. */
    const char *runtime = absolute_variable("XDG_RUNTIME_DIR");
    if (runtime && is_ours(runtime))
        return memory_printf("%s/hanoi", runtime);

    char *state = paths_private_state(error);
    if (!state)
        return NULL;
    char *directory = memory_printf("%s/run", state);
    if (strlen(directory) + 1 + sizeof socket_name > sizeof((struct sockaddr_un){0}).sun_path) {
        free(directory);
        directory = memory_printf("/tmp/hanoi-%u-%08x", geteuid(), text_hash(state));
    }
    free(state);
    return directory;
}

char *paths_private_socket(struct error *error)
{
    char *directory = private_socket_directory(error), *path = NULL;
    if (directory && claim_directory(directory, error))
        path = memory_printf("%s/%s", directory, socket_name);
    free(directory);
    return path;
}

char *paths_program(const char *name, struct error *error)
{
    static const char *const places[] = {".", HANOI_BINDIR_TO_LIBEXECDIR};
    char self[PATH_MAX] = "";
    if (readlink("/proc/self/exe", self, sizeof self - 1) < 0) {
        error_from_errno(error, "cannot find %s without /proc/self/exe", name);
        return NULL;
    }
    *strrchr(self, '/') = '\0';
    for (size_t i = 0; i < LENGTH_OF(places); i++) {
        char *candidate = memory_printf("%s/%s/%s", self, places[i], name);
        char *path = access(candidate, X_OK) == 0 ? realpath(candidate, NULL) : NULL;
        free(candidate);
        if (path)
            return path;
    }
    error_set(error, "system", "cannot find the program %s near %s: install hanoi again", name,
              self);
    return NULL;
}

bool paths_make_directories(const char *path, unsigned mode, struct error *error)
{
    char *prefix = memory_strdup(path);
    bool made = true;
    for (size_t end = 1; made && path[end - 1]; end++) {
        if (path[end] != '/' && path[end] != '\0')
            continue;
        prefix[end] = '\0';
        if (mkdir(prefix, mode) < 0 && errno != EEXIST)
            made = error_from_errno(error, "cannot create the directory %s", prefix);
        prefix[end] = path[end];
    }
    free(prefix);
    return made;
}

bool paths_make_parents(const char *path, unsigned mode, struct error *error)
{
    const char *slash = strrchr(path, '/');
    char *parent = memory_string(path, slash ? (size_t)(slash - path) : 0);
    bool made = paths_make_directories(parent, mode, error);
    free(parent);
    return made;
}

bool paths_socket_address(struct sockaddr_un *address, const char *path, struct error *error)
{
    *address = (struct sockaddr_un){.sun_family = AF_UNIX};
    size_t length = strlen(path);
    if (length == 0)
        return error_set(error, ERROR_USAGE, "the socket path is empty");
    if (length >= sizeof address->sun_path)
        return error_set(error, "socket-path",
                         "the socket path is too long (%zu bytes; the most is %zu): %s", length,
                         sizeof address->sun_path - 1, path);
    memcpy(address->sun_path, path, length + 1);
    return true;
}

int paths_connect(const struct sockaddr_un *address)
{
    int fd = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0);
    if (fd < 0 || connect(fd, (const struct sockaddr *)address, sizeof *address) == 0)
        return fd;
    int cause = errno;
    close(fd);
    errno = cause;
    return -1;
}
