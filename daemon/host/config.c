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
#include "base/option_help.h"
#include "base/setting.h"
#include "base/suggest.h"
#include "exercise/plan.h"
#include "system/io.h"
#include "system/paths.h"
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
     "the Unix socket that clients connect to (default: that of your private daemon)"},
    {"state-dir", "DIR", FIELD(state_directory), KIND_TEXT, false, 0,
     "the folder for the database (default: ~/.local/state/hanoi)"},
    {"shared", NULL, FIELD(shared), KIND_FLAG, false, 0,
     "serve every user of this machine, not only you"},
    {"config", "FILE", FIELD(config_path), KIND_TEXT, false, 0,
     "read settings from FILE (default with --shared: " SITE_CONFIG ")"},
    {"idle-exit", "SECONDS", FIELD(idle_seconds), KIND_NUMBER, false, UINT32_MAX,
     "stop after this long with no client and no work (default: never)"},
    {"log", "FILE", FIELD(log_path), KIND_TEXT, false, 0,
     "after start-up, write the log to FILE instead of stderr"},
    {"temp", NULL, FIELD(temporary), KIND_FLAG, false, 0,
     "serve one client, whose socket is stdin, and store nothing; 'hanoi --temp' uses this"},
    {"staff-group", "GROUP", FIELD(staff_group), KIND_GROUP, true, 0,
     "the Unix group of the teachers, who are called staff (default: hanoi-staff)"},
    {"workers", "N", FIELD(workers), KIND_NUMBER, true, 1024,
     "how many programs are judged at the same time (default: one for each core)"},
    {"languages", "FILE", FIELD(recipes_path), KIND_TEXT, true, 0,
     "a file that adds or changes programming languages (default: " SITE_RECIPES ")"},
    {"fix-time-limit", "N", FIELD(most_fix_seconds), KIND_NUMBER_OR_0, true, 3600,
     "the most CPU seconds for the search for a fix to one program; 0 turns it off (default: 30)"},
    {"connections", "N", FIELD(quota.connections), KIND_NUMBER, true, UINT32_MAX,
     "the most open connections of one student (default: 128)"},
    {"sessions", "N", FIELD(quota.sessions), KIND_NUMBER, true, UINT32_MAX,
     "the most sessions of one student (default: 1000)"},
    {"stored-mib", "N", FIELD(quota.stored_bytes), KIND_MIB, true, UINT32_MAX,
     "the most MiB for one student's moves and practice results; submissions get as much again "
     "(default: 256)"},
    {"queued-jobs", "N", FIELD(quota.queued_jobs), KIND_NUMBER, true, UINT32_MAX,
     "the most programs that one student may have waiting in 'hanoi judge' (default: 16)"},
    {"stall-seconds", "N", FIELD(stall_seconds), KIND_NUMBER, true, UINT32_MAX,
     "disconnect a client that stops for this long in the middle of a request or a reply (default: "
     "30)"},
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

static void print_options(const char *heading, bool in_file)
{
    puts(heading);
    for (const struct setting *at = settings; at < settings + LENGTH_OF(settings); at++)
        if (at->in_file == in_file)
            option_help_print(&(struct option_spec){at->name, 0, at->value, at->help}, stdout);
}

static void print_help(void)
{
    puts("Usage: hanoid [OPTION...]\n"
         "The daemon of hanoi: it keeps sessions and grades, and judges programs.\n"
         "\n"
         "You need not start it for your own work, because hanoi starts a private daemon.\n"
         "For a class, run one shared daemon. It stays in the foreground.");
    print_options("\nOptions:", false);
    option_help_print(&(struct option_spec){"help", 'h', NULL, "show help"}, stdout);
    print_options(
        "\nSettings, which can also be lines of the --config file, such as 'workers = 4':", true);
    puts("\nExample:\n"
         "  hanoid --shared --socket " PATHS_SYSTEM_SOCKET " --state-dir /var/lib/hanoi\n"
         "\n"
         "'hanoid --version' shows the version.");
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
    if (!setting->in_file)
        return error_set(error, ERROR_USAGE,
                         "%s cannot be set in this file; give hanoid the option --%s",
                         setting->name, setting->name);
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
        if (strcmp(settings[i].name, key) == 0)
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

/* After a failure, `optopt` is the option that was misused, an unknown letter, or 0. */
static bool refuse_option(const char *word, struct error *error)
{
    if (optopt >= FIRST_SETTING) {
        const struct setting *setting = &settings[optopt - FIRST_SETTING];
        return error_set(error, ERROR_USAGE, "--%s %s%s", setting->name,
                         setting->value ? "needs a value: " : "takes no value",
                         setting->value ? setting->value : "");
    }
    struct suggestion suggestion = {.typed = word + strspn(word, "-")};
    for (size_t i = 0; !optopt && i < LENGTH_OF(settings); i++)
        suggest_consider(&suggestion, settings[i].name);
    if (suggestion.best)
        return error_set(error, ERROR_USAGE, "unknown option '%s'; did you mean '--%s'?", word,
                         suggestion.best);
    return error_set(error, ERROR_USAGE, "unknown option '%s'; see 'hanoid --help'",
                     optopt && optopt != 'h' && optopt != 'V' ? (char[]){'-', (char)optopt, '\0'}
                                                              : word);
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
            refuse_option(argv[optind - 1], error);
        else if (apply(config, &settings[option - FIRST_SETTING], optarg, error))
            continue;
        return option == 'h' || option == 'V' ? CONFIG_DONE : CONFIG_FAILED;
    }
    if (optind == argc)
        return CONFIG_RUN;
    error_set(error, ERROR_USAGE,
              "unexpected argument '%s': hanoid takes only options; see 'hanoid --help'",
              argv[optind]);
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

    /* The options are read twice: first to find the file, then to override it. */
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
