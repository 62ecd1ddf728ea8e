#pragma once

#include <stddef.h>
#include <stdint.h>

#include "base/error.h"

/* What one user may hold. Staff are exempt. */
struct quota {
    uint64_t connections;
    uint64_t sessions;
    uint64_t stored_bytes;
    uint64_t queued_jobs;
};

struct config {
    char *socket_path; /* these two are NULL for the private defaults */
    char *state_directory;
    char *config_path;
    char *log_path; /* NULL for stderr */
    char *staff_group;
    char *recipes_path; /* the site's own languages */
    uint64_t workers;
    bool shared;
    bool temporary;        /* serve only the connection on stdin, and keep nothing */
    uint64_t idle_seconds; /* leave after so long without a client; 0 for never */
    uint64_t stall_seconds;
    uint64_t default_fix_ms;   /* for finding a fix, where a job does not say */
    uint64_t most_fix_seconds; /* whatever it says */
    struct quota quota;
};

/* What the help says of an option. */
struct config_option {
    const char *name;
    const char *value; /* NULL for a flag */
    const char *help;
    bool in_file;
};

/* Its name is NULL past the last. */
struct config_option config_option(size_t index);

enum config_result { CONFIG_RUN, CONFIG_DONE, CONFIG_FAILED };

/* CONFIG_DONE means that --help or --version was answered. Deinit whatever the result. */
enum config_result config_init(struct config *config, int argc, char **argv, struct error *error);
void config_deinit(struct config *config);
