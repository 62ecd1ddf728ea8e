/*
 * These are lists of what is refused: a list of what is allowed breaks whenever libc or a runtime
 * learns a new call. A refused call fails with an error, which runtimes know how to live with.
 */
#include "sandbox/seccomp.h"

#include <errno.h>
#include <fcntl.h>
#include <sched.h>
#include <seccomp.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/socket.h>

#include "base/memory.h"

/* Linux 6.13 added this call, and many a libseccomp in use cannot name it. */
enum { SETXATTRAT = 463 };

struct denial {
    const char *call;
    int error;
    struct scmp_arg_cmp when; /* always, if it is left out */
};

#define BITS(argument, mask, value)               \
    {                                             \
        argument, SCMP_CMP_MASKED_EQ, mask, value \
    }
#define NOT_ZERO(argument)          \
    {                               \
        argument, SCMP_CMP_NE, 0, 0 \
    }

static const struct denial sandbox_denials[] = {
    /* No socket can be given an address: a pair of datagram sockets could send to one. */
    {"socket", .error = EPERM},
    {"socketpair", EPERM, BITS(1, 0xE, SOCK_DGRAM)},
    /* No new privileges by way of a namespace. A filter cannot see clone3's flags. */
    {"clone", EPERM, BITS(0, CLONE_NEWUSER, CLONE_NEWUSER)},
    {"clone3", .error = ENOSYS},
    {"unshare", .error = EPERM},
    {"setns", .error = EPERM},
    {"mount", .error = EPERM},
    /* No hold on another process. */
    {"ptrace", .error = EPERM},
    {"process_vm_readv", .error = EPERM},
    {"process_vm_writev", .error = EPERM},
    {"pidfd_getfd", .error = EPERM},
    {"prlimit64", EPERM, NOT_ZERO(0)},
    {"setpriority", .error = EPERM},
    {"ioprio_set", .error = EPERM},
    {"sched_setaffinity", .error = EPERM},
    {"sched_setattr", .error = EPERM},
    {"sched_setscheduler", .error = EPERM},
    /* A lease on a file of the compiler cache would make other submissions' compilers wait. */
    {"fcntl", EPERM, BITS(1, UINT32_MAX, F_SETLEASE)},
    /* Nothing that would outlast a command. */
    {"shmget", .error = EPERM},
    {"msgget", .error = EPERM},
    {"semget", .error = EPERM},
    {"mq_open", .error = EPERM},
    {"add_key", .error = EPERM},
    {"request_key", .error = EPERM},
    {"keyctl", .error = EPERM},
    {"setxattr", .error = ENOTSUP},
    {"lsetxattr", .error = ENOTSUP},
    {"fsetxattr", .error = ENOTSUP},
    {"setxattrat", .error = ENOTSUP},
    /* Large parts of the kernel that no solver needs. */
    {"io_uring_setup", .error = ENOSYS},
    {"io_setup", .error = ENOSYS},
    {"bpf", .error = EPERM},
    {"perf_event_open", .error = EPERM},
    {"userfaultfd", .error = EPERM},
    {"fanotify_init", .error = EPERM},
    {"syslog", .error = EPERM},
};

static const struct denial test_denials[] = {
    {"fork", .error = EPERM},
    {"vfork", .error = EPERM},
    {"clone", EPERM, BITS(0, CLONE_THREAD, 0)},
    /* Memory that is not in the process's resident size. */
    {"memfd_create", .error = ENOSYS},
    {"memfd_secret", .error = ENOSYS},
    {"mmap", EPERM, BITS(3, MAP_SHARED | MAP_ANONYMOUS, MAP_SHARED | MAP_ANONYMOUS)},
    {"mmap2", EPERM, BITS(3, MAP_SHARED | MAP_ANONYMOUS, MAP_SHARED | MAP_ANONYMOUS)},
    {"fallocate", .error = ENOTSUP},
    {"vmsplice", .error = EPERM},
    {"fcntl", EPERM, BITS(1, UINT32_MAX, F_SETPIPE_SZ)},
    {"setsockopt", .error = EPERM},
    {"inotify_init", .error = EPERM},
    {"inotify_init1", .error = EPERM},
};

static int add_denial(scmp_filter_ctx context, const struct denial *denial)
{
    bool numbered = strcmp(denial->call, "setxattrat") == 0;
    int call = numbered ? SETXATTRAT : seccomp_syscall_resolve_name(denial->call);
    if (call == __NR_SCMP_ERROR) /* newer than this libseccomp */
        return 0;
    return seccomp_rule_add_array(context, SCMP_ACT_ERRNO((unsigned)denial->error), call,
                                  denial->when.op ? 1 : 0, &denial->when);
}

bool seccomp_write(enum seccomp_level level, int fd)
{
    const struct denial *denials = level == SECCOMP_FOR_TEST ? test_denials : sandbox_denials;
    size_t count = level == SECCOMP_FOR_TEST ? LENGTH_OF(test_denials) : LENGTH_OF(sandbox_denials);
    scmp_filter_ctx context = seccomp_init(SCMP_ACT_ALLOW);
    if (!context) {
        errno = ENOMEM;
        return false;
    }
    /* Calls in another architecture's numbering would pass the list by. */
    int status = seccomp_attr_set(context, SCMP_FLTATR_ACT_BADARCH, SCMP_ACT_ERRNO(ENOSYS));
    for (size_t i = 0; status == 0 && i < count; i++)
        status = add_denial(context, &denials[i]);
    if (status == 0)
        status = seccomp_export_bpf(context, fd);
    seccomp_release(context);
    errno = -status;
    return status == 0;
}
