#pragma once

#include <stdbool.h>

enum seccomp_level {
    SECCOMP_FOR_SANDBOX, /* for everything inside, compilers too */
    SECCOMP_FOR_TEST, /* more, for the submission: one process, whose memory can all be counted */
};

/* Writes a seccomp program to a file. False with errno. */
bool seccomp_write(enum seccomp_level level, int fd);
