#include "sandbox/bubblewrap.h"

#include <fcntl.h>
#include <limits.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/memory.h"

#define INIT_PATH "/hanoi-init"

enum { SCRATCH_BYTES = 512 << 20, QUOTED_BYTES = 120 };

static void add_word(struct buffer *words, const char *word)
{
    buffer_append(words, word, strlen(word) + 1);
}

static void add_words(struct buffer *words, const char *const *list)
{
    for (; *list; list++)
        add_word(words, *list);
}

#define ADD(words, ...) add_words(words, (const char *const[]){__VA_ARGS__, NULL})

static void add_number(struct buffer *words, const char *option, int number)
{
    add_word(words, option);
    buffer_printf(words, "%d%c", number, '\0');
}

static void add_system(struct buffer *words)
{
    static const char *const paths[] = {"/usr", "/bin", "/sbin", "/lib", "/lib64"};
    for (size_t i = 0; i < LENGTH_OF(paths); i++) {
        char target[PATH_MAX] = "";
        if (i > 0 && readlink(paths[i], target, sizeof target - 1) > 0)
            ADD(words, "--symlink", target, paths[i]);
        else
            ADD(words, "--ro-bind-try", paths[i], paths[i]);
    }
    ADD(words, "--ro-bind-try", "/etc/ld.so.cache", "/etc/ld.so.cache");
    ADD(words, "--proc", "/proc", "--remount-ro", "/proc");
}

/* No /dev/zero: a shared mapping of it is memory that cannot be counted. */
static void add_devices(struct buffer *words)
{
    ADD(words, "--dev-bind", "/dev/null", "/dev/null");
    ADD(words, "--dev-bind", "/dev/urandom", "/dev/urandom");
    ADD(words, "--symlink", "urandom", "/dev/random");
    ADD(words, "--symlink", "/proc/self/fd", "/dev/fd");
    ADD(words, "--symlink", "fd/0", "/dev/stdin");
    ADD(words, "--symlink", "fd/1", "/dev/stdout");
    ADD(words, "--symlink", "fd/2", "/dev/stderr");
}

static void add_scratch(struct buffer *words, const char *path, bool sized)
{
    if (sized)
        add_number(words, "--size", SCRATCH_BYTES);
    ADD(words, "--tmpfs", path);
}

/*
 * There is no --die-with-parent: bwrap killed as it starts leaves its child waiting for ever,
 * while left alone it goes on to hanoi-init, which sees that the runner is gone.
 */
void bubblewrap_arguments(const struct sandbox_setup *setup, bool sized, struct buffer *words)
{
    ADD(words, "bwrap", "--unshare-all", "--unshare-user", "--cap-drop", "ALL", "--as-pid-1",
        "--hostname", "sandbox");
    add_system(words);
    add_devices(words);
    for (char *const *mounts = setup->mounts; mounts && *mounts; mounts++)
        ADD(words, "--ro-bind-try", *mounts, *mounts);
    if (setup->cache)
        ADD(words, "--ro-bind", setup->cache, SANDBOX_CACHE);
    add_scratch(words, SANDBOX_WORK, sized);
    add_scratch(words, SANDBOX_TEMPORARY, sized);
    ADD(words, "--perms", "0500");
    add_number(words, "--file", BUBBLEWRAP_FD_INIT);
    ADD(words, INIT_PATH, "--remount-ro", "/");
    add_number(words, "--seccomp", BUBBLEWRAP_FD_FILTER);
    ADD(words, INIT_PATH, INIT_CONFINED);
}

bool bubblewrap_lacks_size(const char *complaint)
{
    return strstr(complaint, "Unknown option --size");
}

/* A chroot into a mount of its own looks like any other root, so the last fix names it too. */
static bool is_in_chroot(void)
{
    struct statx root;
    return statx(AT_FDCWD, "/", 0, 0, &root) == 0 &&
           (root.stx_attributes_mask & ~root.stx_attributes & STATX_ATTR_MOUNT_ROOT);
}

static const char *find_fix(const char *complaint)
{
    static const char apparmor[] = "On Ubuntu 24.04 and later, give bwrap an AppArmor profile "
                                   "that allows userns (see docs/sandbox.md)";
    if (strstr(complaint, BUBBLEWRAP_MISSING) || strstr(complaint, "Unknown option"))
        return "Install the package bubblewrap, 0.5 or later";
    if (is_in_chroot())
        return "Linux allows no sandbox in a chroot: use a container or a virtual machine";
    if (strstr(complaint, "uid map") || strstr(complaint, "RTM_NEW"))
        return apparmor;
    return "Enable user namespaces: set the sysctl user.max_user_namespaces above 0, let a "
           "container create them and mount /proc, and on Ubuntu 24.04 give bwrap an AppArmor "
           "profile. A chroot cannot have them (see docs/sandbox.md)";
}

/* In whole words, and without bwrap's own guess at the cause, which may be wrong. */
static int quoted_length(const char *complaint)
{
    const char *guess = strstr(complaint, ", likely because");
    size_t length = guess ? (size_t)(guess - complaint) : strlen(complaint);
    if (length <= QUOTED_BYTES)
        return (int)length;
    const char *space = memrchr(complaint, ' ', QUOTED_BYTES + 1);
    return space ? (int)(space - complaint) : QUOTED_BYTES;
}

bool bubblewrap_explain(const char *complaint, struct error *error)
{
    return error_set(error, BUBBLEWRAP_ERROR,
                     "the sandbox cannot start (%.*s). %s. For programs that you trust, a private "
                     "daemon also takes --no-sandbox",
                     quoted_length(complaint), complaint, find_fix(complaint));
}
