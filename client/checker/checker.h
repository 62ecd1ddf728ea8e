#pragma once

#include "checker/host.h"

/* One call by an online judge. Nothing in this folder may use more than libc and the pure core. */
struct checker {
    const char *host;
    char *const *arguments; /* the host's own */
    size_t argument_count;
    struct settings settings;
    bool quiet; /* tell the host nothing but the exit code */

    enum host_verdict verdict;
    struct report report;
    int exit_code;
};

/* Sets the last three fields. If it fails, the program must exit with HOST_EXIT_FAILED. */
bool checker_run(struct checker *checker, struct error *error);
