/* hanoi-checker is `hanoi checker` as one file, to copy to a machine that has nothing of ours. */
#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "checker/checker.h"

static const char help[] =
    "Usage: hanoi-checker HOST [OPTION...] ARGUMENT...\n"
    "Act as an online judge's checker for the Tower of Hanoi.\n"
    "\n"
    "HOST is testlib, icpc, cms, dmoj, hustoj or tpj. Leave it out if this program's\n"
    "name ends in -HOST, or is spj or tpj under HUSTOJ, or checker under CMS. The\n"
    "options are those of 'hanoi checker --help', but for --json. Exits with 3 if it\n"
    "fails.\n";

/* Takes --NAME, --NAME=VALUE or --NAME VALUE, and leaves `word` on the last word used. */
static bool take_option(char ***word, struct settings *settings, struct error *error)
{
    const char *given = **word, *value = strchr(given, '='), *unused;
    char name[32];
    text_format(name, sizeof name, "%.*s", (int)strcspn(given + 2, "="), given + 2);
    bool is_flag = false, is_testlibs = strcmp(name, "testset") == 0 || strcmp(name, "group") == 0;
    const char **field = is_testlibs ? &unused : settings_field(settings, name, &is_flag);
    if (!field)
        return error_set(error, ERROR_USAGE, "unknown option '%s'", given);
    if (is_flag && value)
        return error_set(error, ERROR_USAGE, "--%s takes no value", name);
    if (!is_flag && !value && !(*word)[1])
        return error_set(error, ERROR_USAGE, "--%s needs a value", name);
    *field = is_flag ? "" : value ? value + 1 : *++*word;
    return true;
}

/* Gathers the arguments at the front of `words`. */
static bool read_words(char **words, struct checker *checker, struct error *error)
{
    bool options_ended = false;
    checker->arguments = words;
    for (char **word = words; *word; word++) {
        if (options_ended || strncmp(*word, "--", 2) != 0)
            words[checker->argument_count++] = *word;
        else if (strcmp(*word, "--") == 0)
            options_ended = true;
        else if (!take_option(&word, &checker->settings, error))
            return false;
    }
    return true;
}

static bool choose_host(const char *program, struct checker *checker, struct error *error)
{
    checker->host = host_recognise(program, checker->arguments, checker->argument_count);
    if (checker->host)
        return true;
    if (checker->argument_count == 0)
        return error_set(error, ERROR_USAGE, "name a host; see --help");
    checker->host = *checker->arguments++;
    checker->argument_count--;
    return true;
}

int main(int argc, char **argv)
{
    if (argc == 2 && strcmp(argv[1], "--help") == 0)
        return fputs(help, stdout) < 0 ? HOST_EXIT_FAILED : EXIT_SUCCESS;
    if (argc == 2 && strcmp(argv[1], "--version") == 0)
        return puts("hanoi-checker " HANOI_VERSION) < 0 ? HOST_EXIT_FAILED : EXIT_SUCCESS;
    struct checker checker = {0};
    struct error error;
    if (read_words(argv + 1, &checker, &error) && choose_host(argv[0], &checker, &error) &&
        checker_run(&checker, &error))
        return checker.exit_code;
    fprintf(stderr, "hanoi-checker: %s\n", error.message);
    return HOST_EXIT_FAILED;
}
