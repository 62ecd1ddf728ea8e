#include <string.h>

#include "cli/options.h"
#include "commands/check_many.h"
#include "commands/check_text.h"
#include "views/html/html.h"
#include "views/text/report_text.h"
#include "views/text/terminal.h"
#include "wire/codec.h"

static const struct option_spec field_options[] = {
    {"text-field", 0, "FIELD", "a row's text, such as choices.0.text (text)"},
    {"disks-field", 0, "FIELD", "its number of disks, such as metadata.size (disks)"},
    {"id-field", 0, "FIELD", "what its report is known by (id)"},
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
                               "--text-field, --disks-field and --id-field go with --jsonl");
    bool is_many = has_rows || invocation->argument_count > 1 ||
                   invocation_has(invocation, "csv") || invocation_has(invocation, "summary");
    return is_many ? check_many_run(invocation) : check_one(invocation);
}

static const struct option_spec options[] = {
    {"explain", 0, NULL, "show the first lines beside their moves, and why they were read so"},
    {"csv", 0, NULL, "print a row of CSV for each answer"},
    {"summary", 0, NULL, "print only the table of sizes"},
    {"jsonl", 0, NULL, "read a JSON object a line: text, id, disks, ..."},
    {0},
};

const struct command check_command = {
    .name = "check",
    .section = SECTION_SCRIPTS,
    .arguments = "[FILE...]",
    .most_arguments = COMMAND_ANY_NUMBER,
    .summary = "Judge a solver's output, from FILE or stdin",
    .details = "The notation is worked out from the text. Without -n so is the number of disks;\n"
               "give -n when grading, because a solution that stops half-way can be a perfect\n"
               "smaller one. Exits with 0 if optimal, 10 if solved in more moves, 11 if\n"
               "unfinished, 12 if illegal, 13 if unreadable and 15 if it fails --total or\n"
               "--exact. Needs no daemon.\n"
               "\n"
               "Several files, or the rows of --jsonl, get a line each, and then a table of the\n"
               "share solved at each size. The exit code is the highest of theirs, or 1 if one\n"
               "could not be judged. A row's own puzzle options replace those given here.\n",
    .examples = "echo 10 | python3 solver.py | hanoi check -n 10\n"
                "hanoi check -n 3 --to any --explain output.txt\n"
                "hanoi check -n 5 --last replies/*.txt\n"
                "hanoi check --jsonl --last --summary --html accuracy.html replies.jsonl\n",
    .options = {puzzle_options, plan_label_options, plan_reader_options, plan_format_options,
                options, field_options, options_html},
    .run = run,
};
