#include "checker/checker.h"
#include "cli/options.h"
#include "views/text/terminal.h"
#include "wire/codec.h"

static struct settings read_settings(const struct invocation *invocation)
{
    struct settings settings = {0};
    for (size_t i = 0; i < invocation->option_count; i++) {
        const struct given_option *option = &invocation->options[i];
        bool is_flag;
        const char **field = settings_field(&settings, option->spec->name, &is_flag);
        if (field)
            *field = option->value;
    }
    return settings;
}

static int run(struct invocation *invocation)
{
    struct checker checker = {.host = invocation->arguments[0],
                              .arguments = invocation->arguments + 1,
                              .argument_count = invocation->argument_count - 1,
                              .settings = read_settings(invocation),
                              .quiet = invocation->json};
    if (!checker_run(&checker, &invocation->error))
        return COMMAND_FAILED;
    if (invocation->json) {
        json_auto_t *report = codec_encode_report(&checker.report);
        json_object_set_new(report, "accepted",
                            json_boolean(checker.verdict == HOST_VERDICT_ACCEPTED));
        terminal_print_json(report);
    }
    return checker.exit_code;
}

static const struct option_spec options[] = {
    {"input", 0, "TEMPLATE", "how the test file is laid out, as for judge"},
    {"any-length", 0, NULL, "accept a solution that is not the shortest"},
    {"expect", 0, "TEMPLATE", "ask for a value instead of the moves, as for judge"},
    {"compare", 0, NULL, "compare the output with the host's answer file"},
    {"step", 0, "LIST", "not allowed here: the test file gives the step"},
    {"cases", 0, "HOW", "not allowed here: use --compare"},
    {"expect-from", 0, "FILE", "not allowed here: use --compare"},
    {"testset", 0, "NAME", "ignored; testlib's hosts may pass it"},
    {"group", 0, "NAME", "ignored; testlib's hosts may pass it"},
    {0},
};

const struct command checker_command = {
    .name = "checker",
    .section = SECTION_SCRIPTS,
    .arguments = "HOST ARGUMENT...",
    .least_arguments = 1,
    .most_arguments = COMMAND_ANY_NUMBER,
    .summary = "Act as an online judge's checker",
    .details = "HOST is the online judge: testlib, icpc, cms, dmoj, hustoj or tpj (a second kind\n"
               "of checker in HUSTOJ). The arguments and exit codes are those that it expects.\n"
               "The test file holds the number of disks, and may then give the start and the\n"
               "goal. A bad test file or a usage error exits with 3. Needs no daemon.\n",
    .examples = "hanoi checker testlib test.in output.txt test.ans\n"
                "hanoi checker icpc --pegs 4 test.in test.ans feedback < output.txt\n",
    .options = {PUZZLE_OPTIONS_BUT_DISKS, plan_label_options, plan_reader_options,
                plan_format_options, options},
    .failure_exit_code = HOST_EXIT_FAILED,
    .run = run,
};
