#include "cli/command.h"

#include "base/option_help.h"
#include "views/text/terminal.h"

const struct option_spec command_global_options[] = {
    {"json", 0, NULL, "print the output and any error as JSON"},
    {"socket", 0, "PATH", "use the daemon whose socket is PATH"},
    {"temp", 0, NULL, "start a new, empty daemon for this command only"},
    {"help", 'h', NULL, "show help"},
    {0},
};

static const struct option_spec *option_in(const struct option_spec *list, size_t *index)
{
    for (; list && list->name; list++)
        if ((*index)-- == 0)
            return list;
    return NULL;
}

const struct option_spec *command_option(const struct command *command, size_t index)
{
    const struct option_spec *option = NULL;
    for (size_t i = 0; command && !option && i < COMMAND_MAX_OPTION_LISTS; i++)
        option = option_in(command->options[i], &index);
    return option ? option : option_in(command_global_options, &index);
}

static void print_options(const struct command *command, FILE *out)
{
    const struct option_spec *option;
    terminal_print(out, TONE_STRONG, "\nOptions:\n");
    for (size_t i = 0; (option = command_option(command, i)); i++)
        option_help_print(option, out);
}

static void print_examples(const char *examples, FILE *out)
{
    terminal_print(out, TONE_STRONG, "\nExamples:\n");
    terminal_print_indented(out, "  ", examples);
}

static void print_section(const struct command *const *commands, enum command_section section,
                          FILE *out)
{
    static const char *const headings[SECTION_COUNT] = {
        [SECTION_PROGRAMS] = "\nFor students and teachers, to judge and hand in programs:\n",
        [SECTION_PLAYING] = "\nFor students, to solve puzzles by hand:\n",
        [SECTION_TEACHING] = "\nFor teachers, to run a course:\n",
        [SECTION_SCRIPTS] = "\nFor scripts and other judges:\n",
        [SECTION_RUNNING] = "\nFor administrators, and for help:\n",
    };
    terminal_print(out, TONE_STRONG, headings[section]);
    for (const struct command *const *command = commands; *command; command++)
        if ((*command)->section == section)
            fprintf(out, "  %-12s %s\n", (*command)->name, (*command)->summary);
}

static void print_overview(const struct command *const *commands, FILE *out)
{
    fputs("Usage: hanoi COMMAND [OPTION...]\n"
          "A Tower of Hanoi judge.\n",
          out);
    for (enum command_section section = 0; section < SECTION_COUNT; section++)
        print_section(commands, section, out);
    print_options(NULL, out);
    print_examples("hanoi judge solver.c\n"
                   "hanoi play -n 4\n"
                   "hanoi assign hw1.ini\n"
                   "echo 10 | python3 solver.py | hanoi check -n 10\n",
                   out);
    fputs("\nThe daemon is the background program that keeps sessions and judges programs.\n"
          "'hanoi COMMAND --help' explains a command. 'hanoi --version' shows the version.\n",
          out);
}

void command_print_help(const struct command *const *commands, const struct command *command,
                        FILE *out)
{
    if (!command) {
        print_overview(commands, out);
        return;
    }
    fprintf(out, "Usage: hanoi %s [OPTION...]%s%s\n%s.\n", command->name,
            command->arguments ? " " : "", command->arguments ? command->arguments : "",
            command->summary);
    if (command->details)
        fprintf(out, "\n%s", command->details);
    print_options(command, out);
    print_examples(command->examples, out);
}
