#include "config.h"

#include <getopt.h>
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "assignment/setting.h"
#include "base/memory.h"
#include "base/text.h"
#include "system/paths.h"

static const char help[] =
    "Usage: hanoid [OPTION...]\n"
    "Serve Tower of Hanoi sessions on a Unix socket, in the foreground.\n"
    "\n"
    "  --socket PATH        listen here instead of on your private socket\n"
    "  --state-dir DIR      keep the database here instead of in ~/.local/state/hanoi\n"
    "  --languages FILE     extend the language recipes with FILE\n"
    "  --workers N          judge N programs at once, instead of one for each core\n"
    "  --idle-exit SECONDS  leave after so long without a client\n"
    "  --log FILE           once listening, log to FILE instead of stderr\n"
    "  --temp               serve only the socket on stdin, and keep nothing\n"
    "  --help, --version\n"
    "\n"
    "You rarely need to run this: hanoi starts a private daemon when it wants one.\n";

static const struct option options[] = {
    {"socket", required_argument, NULL, 's'},
    {"state-dir", required_argument, NULL, 'd'},
    {"idle-exit", required_argument, NULL, 'i'},
    {"languages", required_argument, NULL, 'L'},
    {"workers", required_argument, NULL, 'w'},
    {"log", required_argument, NULL, 'l'},
    {"temp", no_argument, NULL, 't'},
    {"help", no_argument, NULL, 'h'},
    {"version", no_argument, NULL, 'V'},
    {0},
};

static const struct config defaults = {
    .stall_seconds = 30,
    .quota = {.connections = 128, .sessions = 1000, .stored_bytes = 256 << 20, .queued_jobs = 16},
};

static bool replace(char **field, const char *value)
{
    free(*field);
    *field = memory_string(value, strlen(value));
    return true;
}

static bool take_option(struct config *config, int option, const char *given, struct error *error)
{
    switch (option) {
    case 's':
        return replace(&config->socket_path, optarg);
    case 'd':
        return replace(&config->state_directory, optarg);
    case 'l':
        return replace(&config->log_path, optarg);
    case 'i':
        return text_to_number(optarg, UINT32_MAX, &config->idle_seconds) ||
               error_set(error, ERROR_USAGE, "--idle-exit takes whole seconds, not '%s'", optarg);
    case 'L':
        return replace(&config->recipes_path, optarg);
    case 'w':
        return setting_integer("--workers", optarg, 1, 1024, &config->workers, error);
    case 't':
        return config->temporary = true;
    case ':':
        return error_set(error, ERROR_USAGE, "%s needs a value", given);
    default:
        return error_set(error, ERROR_USAGE, "unknown option '%s'; see hanoid --help", given);
    }
}

static bool fill_in_paths(struct config *config, struct error *error)
{
    if (config->temporary)
        return true;
    if (!config->state_directory)
        config->state_directory = paths_private_state(error);
    if (config->state_directory && !config->socket_path)
        config->socket_path = paths_private_socket(error);
    return config->state_directory && config->socket_path;
}

static uint64_t count_cores(void)
{
    cpu_set_t cores;
    return sched_getaffinity(0, sizeof cores, &cores) == 0 ? (uint64_t)CPU_COUNT(&cores) : 1;
}

enum config_result config_init(struct config *config, int argc, char **argv, struct error *error)
{
    *config = defaults;
    config->workers = count_cores();
    replace(&config->recipes_path, HANOI_SYSCONFDIR "/hanoi/languages.ini");
    for (int option; (option = getopt_long(argc, argv, ":h", options, NULL)) != -1;) {
        if (option == 'h' || option == 'V') {
            fputs(option == 'h' ? help : "hanoid " HANOI_VERSION "\n", stdout);
            return CONFIG_DONE;
        }
        if (!take_option(config, option, argv[optind - 1], error))
            return CONFIG_FAILED;
    }
    if (optind < argc) {
        error_set(error, ERROR_USAGE, "unexpected argument '%s'; see hanoid --help", argv[optind]);
        return CONFIG_FAILED;
    }
    return fill_in_paths(config, error) ? CONFIG_RUN : CONFIG_FAILED;
}

void config_deinit(struct config *config)
{
    free(config->socket_path);
    free(config->state_directory);
    free(config->log_path);
    free(config->staff_group);
    free(config->recipes_path);
}
