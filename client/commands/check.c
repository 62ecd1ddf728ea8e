#include <string.h>

#include "cli/options.h"
#include "commands/check_many.h"
#include "commands/check_text.h"
#include "views/html/html.h"
#include "views/text/report_text.h"
#include "views/text/terminal.h"
#include "wire/codec.h"

static const struct option_spec field_options[] = {
    {"text-field", 0, "FIELD",
     "the JSON field with the moves, such as choices.0.text (default: text)"},
    {"disks-field", 0, "FIELD",
     "the field with the number of disks, such as metadata.size (default: disks)"},
    {"id-field", 0, "FIELD", "the field that names the answer (default: id)"},
    {0},
};

static bool write_page(struct invocation *invocation, json_t *report, json_t *excerpt,
                       const struct labels *labels)
{
    const char *path = invocation_argument(invocation, 0);
    json_t *names = json_array();
    for (int peg = 0; peg < MAX_PEGS; peg++)
        json_array_append_new(names, json_string_nocheck(labels_name(labels, peg)));
    json_object_update_new(report, json_pack("{sO so}", "excerpt", excerpt, "labels", names));
    return html_write_report(invocation_value(invocation, "html"),
                             path && strcmp(path, "-") != 0 ? path : "Standard input", report,
                             &invocation->error);
}

static int check_one(struct invocation *invocation)
{
    struct answer answer = {0};
    struct board_text drawing = {0};
    if (!options_read_puzzle(invocation, &answer.puzzle, &answer.sized) ||
        !options_read_labels(invocation, answer.puzzle.pegs, &drawing.labels))
        return COMMAND_FAILED;

    struct check_text *check = check_text_new(invocation);
    json_auto_t *report =
        check_text_judge(check, &answer, invocation_argument(invocation, 0), &invocation->error);
    json_auto_t *excerpt = report && invocation_has(invocation, "html")
                               ? codec_encode_excerpt(&check->move_log, &check->report)
                               : NULL;
    check_text_free(check);
    if (!report)
        return COMMAND_FAILED;

    if (invocation->json) {
        terminal_print_json(report);
    } else {
        check_text_print_explanation(report);
        report_text_print(report, &drawing);
    }
    if (excerpt && !write_page(invocation, report, excerpt, &drawing.labels))
        return COMMAND_FAILED;
    return verdict_exit_code(codec_decode_verdict(report));
}

static int run(struct invocation *invocation)
{
    bool has_rows = invocation_has(invocation, "jsonl");
    if (!has_rows && options_any_given(invocation, field_options))
        return invocation_fail(invocation, ERROR_USAGE,
                               "--text-field, --disks-field and --id-field work only with --jsonl");
    bool is_many = has_rows || invocation->argument_count > 1 ||
                   invocation_has(invocation, "csv") || invocation_has(invocation, "summary");
    return is_many ? check_many_run(invocation) : check_one(invocation);
}

static const struct option_spec options[] = {
    {"explain", 0, NULL, "show how the first lines were read as moves, and why"},
    {"csv", 0, NULL, "print a row of CSV for each answer"},
    {"summary", 0, NULL, "print only the table of results for each size"},
    {"jsonl", 0, NULL, "each line of FILE is one answer: a JSON object with text, id, disks, ..."},
    {0},
};

const struct command check_command = {
    .name = "check",
    .section = SECTION_SCRIPTS,
    .arguments = "[FILE...]",
    .most_arguments = COMMAND_ANY_NUMBER,
    .summary = "Judge a solver's output, from FILE or stdin",
    .details = "hanoi works out how the moves are written. Without -n, it also works out the\n"
               "number of disks. Give -n when grading: half of a solution can be a perfect\n"
               "solution for fewer disks. Needs no daemon.\n"
               "\n"
               "The exit code is 0 if optimal, 10 if solved in more moves, 11 if unfinished, 12\n"
               "if illegal, 13 if unreadable, and 15 if it fails --total or --exact.\n"
               "\n"
               "With several files or --jsonl, it prints a line for each answer, and then how\n"
               "many were solved at each size. The exit code is then the highest of all, or 1\n"
               "if an answer could not be judged. Puzzle options in a JSON row replace those\n"
               "that you give here.\n",
    .examples = "echo 10 | python3 solver.py | hanoi check -n 10\n"
                "hanoi check -n 3 --to any --explain output.txt\n"
                "hanoi check -n 5 --last replies/*.txt\n"
                "hanoi check --jsonl --last --summary --html accuracy.html replies.jsonl\n",
    .options = {puzzle_options, plan_label_options, plan_reader_options, plan_format_options,
                options, field_options, options_html},
    .run = run,
};
