#include "host/config.h"

#include <errno.h>
#include <getopt.h>
#include <grp.h>
#include <sched.h>
#include <stddef.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

#include "base/memory.h"
#include "base/setting.h"
#include "base/suggest.h"
#include "base/text.h"
#include "exercise/plan.h"
#include "system/io.h"
#include "text/ini.h"

#define SITE_CONFIG HANOI_SYSCONFDIR "/hanoi/hanoid.conf"
#define SITE_RECIPES HANOI_SYSCONFDIR "/hanoi/languages.ini"

enum { CONFIG_FILE_BYTES = 1 << 20, MIB_SHIFT = 20, FIRST_SETTING = 256 };

enum kind { KIND_FLAG, KIND_TEXT, KIND_GROUP, KIND_NUMBER, KIND_NUMBER_OR_0, KIND_MIB };

/* Each is an option, and those marked `in_file` are also lines of the configuration file. */
static const struct setting {
    const char *name;
    const char *value;
    size_t offset;
    enum kind kind;
    bool in_file;
    uint64_t most;
    const char *help;
} settings[] = {
#define FIELD(field) offsetof(struct config, field)
    {"socket", "PATH", FIELD(socket_path), KIND_TEXT, false, 0,
     "listen here (your private socket)"},
    {"state-dir", "DIR", FIELD(state_directory), KIND_TEXT, false, 0,
     "keep the database here (~/.local/state/hanoi)"},
    {"shared", NULL, FIELD(shared), KIND_FLAG, false, 0, "serve every local user"},
    {"config", "FILE", FIELD(config_path), KIND_TEXT, false, 0,
     "read settings (if shared, " SITE_CONFIG ")"},
    {"idle-exit", "SECONDS", FIELD(idle_seconds), KIND_NUMBER, false, UINT32_MAX,
     "leave after so long with nothing to do"},
    {"log", "FILE", FIELD(log_path), KIND_TEXT, false, 0,
     "once ready, log here instead of on stderr"},
    {"temp", NULL, FIELD(temporary), KIND_FLAG, false, 0,
     "serve only the socket on stdin; keep nothing"},
    {"staff-group", "GROUP", FIELD(staff_group), KIND_GROUP, true, 0,
     "its members are staff (hanoi-staff)"},
    {"workers", "N", FIELD(workers), KIND_NUMBER, true, 1024,
     "programs judged at once (one for each core)"},
    {"languages", "FILE", FIELD(recipes_path), KIND_TEXT, true, 0,
     "more recipes (" SITE_RECIPES ")"},
    {"fix-time-limit", "N", FIELD(most_fix_seconds), KIND_NUMBER_OR_0, true, 3600,
     "most CPU seconds for finding one fix (30)"},
    {"connections", "N", FIELD(quota.connections), KIND_NUMBER, true, UINT32_MAX,
     "open connections for each user (128)"},
    {"sessions", "N", FIELD(quota.sessions), KIND_NUMBER, true, UINT32_MAX,
     "sessions for each user (1000)"},
    {"stored-mib", "N", FIELD(quota.stored_bytes), KIND_MIB, true, UINT32_MAX,
     "MiB stored for each user (256)"},
    {"queued-jobs", "N", FIELD(quota.queued_jobs), KIND_NUMBER, true, UINT32_MAX,
     "waiting jobs for each user (16)"},
    {"stall-seconds", "N", FIELD(stall_seconds), KIND_NUMBER, true, UINT32_MAX,
     "drop a client that stalls so long (30)"},
#undef FIELD
};

static const struct config defaults = {
    .stall_seconds = 30,
    .default_fix_ms = 5000,
    .most_fix_seconds = 30,
    .quota = {.connections = 128,
              .sessions = 1000,
              .stored_bytes = 256 << MIB_SHIFT,
              .queued_jobs = 16},
};

struct config_option config_option(size_t index)
{
    if (index >= LENGTH_OF(settings))
        return (struct config_option){0};
    const struct setting *setting = &settings[index];
    return (struct config_option){setting->name, setting->value, setting->help, setting->in_file};
}

static void print_help(void)
{
    puts("Usage: hanoid [OPTION...]\n"
         "Serve Tower of Hanoi sessions and judge programs, on a Unix socket, in the foreground.\n"
         "You rarely need to run this: hanoi starts a private daemon when it wants one.\n");
    struct config_option option;
    for (size_t i = 0; (option = config_option(i)).name; i++) {
        char usage[64];
        text_format(usage, sizeof usage, "--%s %s", option.name, option.value ? option.value : "");
        printf("%c %-22s %s\n", option.in_file ? '*' : ' ', usage, option.help);
    }
    puts("  --help, --version\n\n* may also stand in the configuration file, as NAME = VALUE.");
}

static void replace(char **field, const char *value)
{
    free(*field);
    *field = memory_strdup(value);
}

static bool apply(struct config *config, const struct setting *setting, const char *value,
                  struct error *error)
{
    void *field = (char *)config + setting->offset;
    if (setting->kind == KIND_FLAG)
        return *(bool *)field = true;
    if (setting->kind == KIND_GROUP && !getgrnam(value))
        return error_set(error, ERROR_USAGE, "there is no group '%s' on this machine", value);
    if (setting->kind == KIND_TEXT || setting->kind == KIND_GROUP) {
        replace(field, value);
        return value[0] || error_set(error, ERROR_USAGE, "%s must not be empty", setting->name);
    }
    uint64_t least = setting->kind != KIND_NUMBER_OR_0;
    if (!setting_integer(setting->name, value, least, setting->most, field, error))
        return false;
    *(uint64_t *)field <<= setting->kind == KIND_MIB ? MIB_SHIFT : 0;
    return true;
}

static bool apply_line(struct config *config, const struct setting *setting, const char *line_end,
                       struct error *error)
{
    char *value = memory_string(line_end, ini_length_before_comment(line_end));
    bool applied = apply(config, setting, value, error);
    free(value);
    return applied;
}

static bool on_line(void *context, const char *section, const char *key, const char *value,
                    int line, struct error *error)
{
    (void)line;
    if (!key)
        return strcasecmp(section, "daemon") == 0 || strcasecmp(section, "limits") == 0 ||
               error_set(error, ERROR_USAGE, "the headings are [daemon] and [limits], not [%s]",
                         section);
    struct suggestion suggestion = {.typed = key};
    for (size_t i = 0; i < LENGTH_OF(settings); i++) {
        if (settings[i].in_file && strcmp(settings[i].name, key) == 0)
            return apply_line(context, &settings[i], value, error);
        if (settings[i].in_file)
            suggest_consider(&suggestion, settings[i].name);
    }
    return suggest_refuse(&suggestion, "setting", error);
}

static bool read_file(struct config *config, struct error *error)
{
    const char *path = config->config_path;
    /* A file that we may not look for is not missing: its limits and its staff would be lost. */
    if (!path && config->shared && (access(SITE_CONFIG, F_OK) == 0 || errno != ENOENT))
        path = SITE_CONFIG;
    if (!path)
        return true;
    SCOPED(buffer) text = {0};
    struct error cause;
    if (!io_read_file(path, &text, CONFIG_FILE_BYTES, &cause))
        return error_set(error, ERROR_USAGE, "%s", cause.message);
    return ini_read(path, buffer_string(&text), text.length, on_line, config, error);
}

static enum config_result read_options(struct config *config, int argc, char **argv,
                                       struct error *error)
{
    struct option options[LENGTH_OF(settings) + 3] = {{"help", 0, NULL, 'h'},
                                                      {"version", 0, NULL, 'V'}};
    for (size_t i = 0; i < LENGTH_OF(settings); i++)
        options[2 + i] =
            (struct option){settings[i].name, !!settings[i].value, NULL, FIRST_SETTING + (int)i};

    optind = 0;
    for (int option; (option = getopt_long(argc, argv, ":h", options, NULL)) != -1;) {
        if (option == 'h')
            print_help();
        else if (option == 'V')
            puts("hanoid " HANOI_VERSION);
        else if (option < FIRST_SETTING)
            error_set(error, ERROR_USAGE, "%s '%s'; see hanoid --help",
                      option == ':' ? "a value must follow" : "unknown option", argv[optind - 1]);
        else if (apply(config, &settings[option - FIRST_SETTING], optarg, error))
            continue;
        return option == 'h' || option == 'V' ? CONFIG_DONE : CONFIG_FAILED;
    }
    if (optind == argc)
        return CONFIG_RUN;
    error_set(error, ERROR_USAGE, "unexpected argument '%s'; see hanoid --help", argv[optind]);
    return CONFIG_FAILED;
}

static uint64_t count_cores(void)
{
    cpu_set_t cores;
    return sched_getaffinity(0, sizeof cores, &cores) == 0 ? (uint64_t)CPU_COUNT(&cores) : 1;
}

/* A private daemon reads no file, and is started with its user's environment. */
static bool read_environment(struct config *config, struct error *error)
{
    const char *name = "HANOI_FIX_TIME", *value = getenv(name);
    return !value || !value[0] || plan_read_fix_time(name, value, &config->default_fix_ms, error);
}

enum config_result config_init(struct config *config, int argc, char **argv, struct error *error)
{
    *config = defaults;
    config->workers = count_cores();
    replace(&config->recipes_path, SITE_RECIPES);
    replace(&config->staff_group, "hanoi-staff");

    /* The options are read twice: first to find the file, then to overrule it. */
    enum config_result result = read_options(config, argc, argv, error);
    if (result != CONFIG_RUN)
        return result;
    if (!read_environment(config, error) || !read_file(config, error))
        return CONFIG_FAILED;
    return read_options(config, argc, argv, error);
}

void config_deinit(struct config *config)
{
    for (size_t i = 0; i < LENGTH_OF(settings); i++)
        if (settings[i].kind == KIND_TEXT || settings[i].kind == KIND_GROUP)
            free(*(char **)((char *)config + settings[i].offset));
}
