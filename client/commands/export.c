#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "cli/options.h"
#include "export/gradescope/gradescope.h"
#include "export/icpc/icpc.h"
#include "views/text/terminal.h"
#include "wire/value.h"

static const struct format {
    const char *name;
    bool (*fill)(struct package *package, struct error *error);
    const char *next_step;
} formats[] = {
    {"icpc", icpc_fill,
     "For DOMjudge, zip the files in that folder. verifyproblem can check them."},
    {"gradescope", gradescope_fill,
     "Zip the files in that folder, not the folder itself, and upload the zip."},
    {0},
};

static void print_result(const json_t *result, const struct format *format)
{
    terminal_print_warnings(json_object_get(result, "warnings"));
    printf("Wrote %zu files to %s.\n%s\n", json_array_size(json_object_get(result, "files")),
           value_text(result, "path"), format->next_step);
}

static void show(const struct invocation *invocation, const struct package *package,
                 const struct format *format)
{
    char path[4096];
    text_format(path, sizeof path, "%s", package->folder);
    json_auto_t *result = json_pack("{ss ss so sO}", "format", format->name, "path", path, "files",
                                    package_list(package), "warnings", package->warnings);
    if (invocation->json)
        terminal_print_json(result);
    else
        print_result(result, format);
}

static int run(struct invocation *invocation)
{
    const struct format *format = formats;
    while (format->name && strcmp(format->name, invocation->arguments[0]) != 0)
        format++;
    if (!format->name)
        return invocation_fail(invocation, ERROR_USAGE,
                               "the format is icpc or gradescope, not '%s'",
                               invocation->arguments[0]);
    struct package package;
    struct error *error = &invocation->error;
    bool written =
        package_init(&package, invocation->arguments[1], invocation->arguments[2], error) &&
        package_fetch_expected(&package, &invocation->rpc,
                               invocation_has(invocation, "no-sandbox")) &&
        format->fill(&package, error) && package_write(&package, error);
    if (written)
        show(invocation, &package, format);
    package_deinit(&package);
    return written ? EXIT_SUCCESS : COMMAND_FAILED;
}

const struct command export_command = {
    .name = "export",
    .section = SECTION_TEACHING,
    .arguments = "FORMAT FILE DIR",
    .least_arguments = 3,
    .most_arguments = 3,
    .summary = "Turn an assignment into a problem package or an autograder",
    .details = "FORMAT is icpc (for DOMjudge and Kattis) or gradescope. FILE is the assignment.\n"
               "DIR must be new or empty. If that system does not support one of your settings,\n"
               "you get an error or a warning. Needs no daemon, unless the assignment has\n"
               "expect-from.\n",
    .examples = "hanoi export icpc hw1.ini hw1\n"
                "hanoi export gradescope hw1.ini autograder\n",
    .options = {options_sandbox},
    .run = run,
};
