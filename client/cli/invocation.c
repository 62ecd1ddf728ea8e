/*
 * Reads the command line into an invocation. Not getopt_long(): it accepts abbreviations, and a
 * script that used one would break as soon as a new option shared its first letters.
 */
#include "cli/invocation.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/memory.h"
#include "base/setting.h"
#include "base/suggest.h"
#include "base/text.h"
#include "views/text/terminal.h"

struct cursor {
    char **word; /* ends with NULL */
    bool options_ended;
};

bool invocation_find_command(struct invocation *invocation, const char *name,
                             const struct command **command)
{
    struct suggestion suggestion = {.typed = name};
    for (const struct command *const *known = invocation->commands; *known; known++) {
        *command = *known;
        if (strcmp((*known)->name, name) == 0)
            return true;
        suggest_consider(&suggestion, (*known)->name);
    }
    *command = NULL;
    if (suggestion.best)
        return suggest_refuse(&suggestion, "command", &invocation->error);
    if (access(name, F_OK) == 0)
        return error_set(&invocation->error, ERROR_USAGE,
                         "there is no command '%s'; to judge a program, write 'hanoi judge FILE'",
                         name);
    return error_set(&invocation->error, ERROR_USAGE,
                     "there is no command '%s'; 'hanoi --help' lists them", name);
}

/* Sets `attached` to a value that is part of the word, as in -n3 and --disks=3. */
static const struct option_spec *match_option(const struct command *command, const char *word,
                                              const char **attached)
{
    const struct option_spec *spec;
    size_t length = strcspn(word, "=");
    for (size_t i = 0; (spec = command_option(command, i)); i++) {
        if (word[1] == '-'
                ? strlen(spec->name) == length - 2 && strncmp(spec->name, word + 2, length - 2) == 0
                : word[1] == spec->letter)
            break;
    }
    const char *rest = word[1] == '-' ? word + length : word + 2;
    *attached = *rest ? rest + (*rest == '=') : NULL;
    return spec;
}

static bool refuse_option(struct invocation *invocation, const char *word)
{
    const struct command *command = invocation->command;
    struct suggestion suggestion = {.typed = word + strspn(word, "-")};
    const struct option_spec *spec;
    for (size_t i = 0; (spec = command_option(command, i)); i++)
        suggest_consider(&suggestion, spec->name);
    if (suggestion.best)
        return error_set(&invocation->error, ERROR_USAGE,
                         "unknown option '%s'; did you mean '--%s'?", word, suggestion.best);
    return error_set(&invocation->error, ERROR_USAGE, "unknown option '%s'; see 'hanoi %s%s--help'",
                     word, command ? command->name : "", command ? " " : "");
}

static bool take_option(struct invocation *invocation, struct cursor *cursor)
{
    const char *word = *cursor->word, *value;
    const struct option_spec *spec = match_option(invocation->command, word, &value);
    if (!spec)
        return refuse_option(invocation, word);
    if (!spec->value && value)
        return error_set(&invocation->error, ERROR_USAGE, "--%s takes no value", spec->name);
    if (spec->value && !value && !cursor->word[1])
        return error_set(&invocation->error, ERROR_USAGE, "%s needs a value: %s", word,
                         spec->value);
    if (!value)
        value = spec->value ? *++cursor->word : "";
    invocation->options[invocation->option_count++] = (struct given_option){spec, value};
    return true;
}

static bool is_option(const char *word)
{
    return word[0] == '-' && word[1] != '\0' && strcmp(word, "->") != 0 && strcmp(word, "-->") != 0;
}

static bool takes_next_word(const struct command *const *commands, const char *word)
{
    for (const struct command *const *command = commands; *command; command++) {
        const char *attached;
        const struct option_spec *spec = match_option(*command, word, &attached);
        if (spec)
            return spec->value && !attached;
    }
    return false;
}

/* Options may come before the command's name, so it is found first. */
static char **find_name(const struct command *const *commands, char **word)
{
    while (*word && is_option(*word))
        word += takes_next_word(commands, *word) && word[1] ? 2 : 1;
    return word;
}

static bool check_argument_count(struct invocation *invocation)
{
    const struct command *command = invocation->command;
    size_t count = invocation->argument_count;
    if (!command || invocation_has(invocation, "help"))
        return true;
    if (count < (size_t)command->least_arguments)
        return error_set(&invocation->error, ERROR_USAGE, "%s needs %s, as in: %.*s", command->name,
                         command->arguments, (int)strcspn(command->examples, "\n"),
                         command->examples);
    if (command->most_arguments != COMMAND_ANY_NUMBER && count > (size_t)command->most_arguments)
        return error_set(
            &invocation->error, ERROR_USAGE,
            "unexpected argument '%s': %s takes only %s%soptions; see 'hanoi %s --help'",
            invocation->arguments[command->most_arguments], command->name,
            command->arguments ? command->arguments : "", command->arguments ? " and " : "",
            command->name);
    return true;
}

bool invocation_init(struct invocation *invocation, const struct command *const *commands, int argc,
                     char **argv)
{
    *invocation = (struct invocation){
        .commands = commands,
        .options = memory_new((size_t)argc, sizeof *invocation->options),
        .arguments = memory_new((size_t)argc, sizeof *invocation->arguments),
    };
    /* Known early, so that a mistake further on is reported in the right form. */
    for (int i = 1; i < argc && strcmp(argv[i], "--") != 0; i++)
        invocation->json |= strcmp(argv[i], "--json") == 0;

    char **name = find_name(commands, argv + 1);
    if (*name && !invocation_find_command(invocation, *name, &invocation->command))
        return false;
    for (struct cursor cursor = {.word = argv + 1}; *cursor.word; cursor.word++) {
        if (cursor.word == name)
            continue;
        if (cursor.options_ended || !is_option(*cursor.word))
            invocation->arguments[invocation->argument_count++] = *cursor.word;
        else if (strcmp(*cursor.word, "--") == 0)
            cursor.options_ended = true;
        else if (!take_option(invocation, &cursor))
            return false;
    }
    invocation->rpc = (struct rpc){.choice = {.socket = invocation_value(invocation, "socket"),
                                              .temporary = invocation_has(invocation, "temp")},
                                   .error = &invocation->error};
    return check_argument_count(invocation);
}

void invocation_deinit(struct invocation *invocation)
{
    rpc_disconnect(&invocation->rpc);
    free(invocation->options);
    free(invocation->arguments);
}

const char *invocation_value(const struct invocation *invocation, const char *name)
{
    for (size_t i = invocation->option_count; i-- > 0;)
        if (strcmp(invocation->options[i].spec->name, name) == 0)
            return invocation->options[i].value;
    return NULL;
}

bool invocation_has(const struct invocation *invocation, const char *name)
{
    return invocation_value(invocation, name) != NULL;
}

bool invocation_number(struct invocation *invocation, const char *name, uint64_t least,
                       uint64_t most, uint64_t *number)
{
    const char *text = invocation_value(invocation, name);
    char option[64];
    text_format(option, sizeof option, "--%s", name);
    return !text || setting_integer(option, text, least, most, number, &invocation->error);
}

bool invocation_check_not_both(struct invocation *invocation, const char *one, const char *other)
{
    return !invocation_has(invocation, one) || !invocation_has(invocation, other) ||
           error_set(&invocation->error, ERROR_USAGE, "give --%s or --%s, not both", one, other);
}

bool invocation_check_needs(struct invocation *invocation, const char *name, const char *needed)
{
    return !invocation_has(invocation, name) || invocation_has(invocation, needed) ||
           error_set(&invocation->error, ERROR_USAGE, "--%s works only with --%s", name, needed);
}

bool invocation_id(struct invocation *invocation, const char *noun, json_int_t *id)
{
    uint64_t number = 0;
    bool valid = text_to_number(invocation->arguments[0], INT64_MAX, &number);
    *id = (json_int_t)number;
    return valid || error_set(&invocation->error, ERROR_USAGE, "'%s' is not the number of %s",
                              invocation->arguments[0], noun);
}

const char *invocation_argument(const struct invocation *invocation, size_t index)
{
    return index < invocation->argument_count ? invocation->arguments[index] : NULL;
}

int invocation_show(const struct invocation *invocation, json_t *result,
                    void (*print)(const json_t *result))
{
    if (!result)
        return COMMAND_FAILED;
    (invocation->json ? terminal_print_json : print)(result);
    json_decref(result);
    return EXIT_SUCCESS;
}
