#pragma once

#include <stdbool.h>

enum filter {
    FILTER_SANDBOX, /* for everything inside, compilers too */
    FILTER_TEST,    /* more, for the submission: one process, whose memory can all be counted */
};

/* Writes a seccomp program to a file. False with errno. */
bool filter_write(enum filter filter, int fd);
