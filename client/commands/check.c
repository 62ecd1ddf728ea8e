#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "cli/options.h"
#include "cli/transcript_input.h"
#include "diagnosis/diagnosis.h"
#include "notation/typed.h"
#include "views/html/html.h"
#include "views/text/report_text.h"
#include "views/text/table.h"
#include "views/text/terminal.h"
#include "wire/codec.h"

enum { EXPLAINED_LINES = 20, EXPLAINED_MOVES = 64, EXPLAINED_WIDTH = 100 };

struct moves_read {
    struct move_log move_log;
    uint64_t lines[EXPLAINED_MOVES]; /* of the first moves */
};

static void on_moves(void *context, const struct move *moves, const uint64_t *lines, size_t count)
{
    struct moves_read *moves_read = context;
    for (size_t i = 0; i < count && moves_read->move_log.count + i < EXPLAINED_MOVES; i++)
        moves_read->lines[moves_read->move_log.count + i] = lines[i];
    move_log_add(&moves_read->move_log, moves, lines, count);
}

/* [{line, text, moves}] */
static json_t *explain(const struct transcript *transcript, const struct moves_read *moves_read)
{
    json_t *lines = json_array();
    char text[EXPLAINED_WIDTH], typed[TYPED_MOVE_SIZE];
    size_t next = 0, count = (size_t)count_min(moves_read->move_log.count, EXPLAINED_MOVES);
    uint64_t first = transcript_first_line(transcript);
    for (uint64_t line = first; line < first + EXPLAINED_LINES && next < EXPLAINED_MOVES &&
                                transcript_line(transcript, line, text, sizeof text);
         line++) {
        json_t *moves = json_array();
        for (; next < count && moves_read->lines[next] <= line; next++)
            json_array_append_new(
                moves, json_string(typed_format(moves_read->move_log.opening[next], typed)));
        json_array_append_new(
            lines, json_pack("{sI ss so}", "line", (json_int_t)line, "text", text, "moves", moves));
    }
    return lines;
}

/* [{subject, line, name, description, evidence}] */
static json_t *explain_rules(const struct transcript *transcript)
{
    static const char *const evidence[] = {
        [EVIDENCE_STATED] = "stated", [EVIDENCE_GUESSED] = "guessed"};
    struct explanation explanation;
    transcript_explain(transcript, &explanation);
    json_t *rules = json_array();
    for (const struct applied_rule *at = explanation.rules;
         at < explanation.rules + explanation.count; at++)
        json_array_append_new(
            rules, json_pack("{ss so ss ss ss?}", "subject", at->subject, "line",
                             at->line ? json_integer((json_int_t)at->line) : json_null(), "name",
                             at->rule->name, "description", at->rule->description, "evidence",
                             evidence[at->rule->evidence]));
    return rules;
}

static void print_rules(const json_t *rules)
{
    size_t i;
    const json_t *rule;
    json_array_foreach (rules, i, rule) {
        const char *evidence = json_string_value(json_object_get(rule, "evidence"));
        printf("%s", value_text(rule, "subject"));
        if (json_is_integer(json_object_get(rule, "line")))
            printf(" %lld", value_integer(rule, "line"));
        printf(": %s (%s%s%s)\n", value_text(rule, "description"), value_text(rule, "name"),
               evidence ? ", " : "", evidence ? evidence : "");
    }
    if (json_array_size(rules))
        putchar('\n');
}

static void print_explanation(const json_t *lines)
{
    struct table table;
    table_init(&table, "rll", "LINE,TEXT,READ AS");
    size_t i, j;
    const json_t *line, *move;
    json_array_foreach (lines, i, line) {
        struct buffer moves = {0};
        json_array_foreach (json_object_get(line, "moves"), j, move)
            buffer_printf(&moves, "%s%s", j ? " " : "", json_string_value(move));
        table_add(&table, "%lld", value_integer(line, "line"));
        table_add(&table, "%s", value_text(line, "text"));
        table_add(&table, "%s", moves.length ? buffer_string(&moves) : "-");
        buffer_deinit(&moves);
    }
    table_finish(&table);
    putchar('\n');
}

/* Returns the encoded report, or NULL. For a page, it also sets `excerpt`. */
static json_t *read_and_judge(struct invocation *invocation, const struct referee *referee,
                              bool sized, json_t **excerpt)
{
    struct moves_read *moves_read = memory_new(1, sizeof *moves_read);
    uint64_t wanted = diagnosis_moves_wanted(&referee->puzzle);
    struct transcript_setup setup = {.referee = referee,
                                     .infer_disks = !sized,
                                     .options = options_read_reader(invocation),
                                     .listener = {on_moves, moves_read},
                                     .moves_after_fault = wanted,
                                     .moves_heard_at_most = MOVE_LOG_OPENING_MOVES + 1};
    struct transcript_input input = {.path = invocation_argument(invocation, 0),
                                     .transcript = transcript_new(&setup, &invocation->error)};
    json_t *encoded = NULL;
    if (input.transcript && transcript_input_run(&input, &invocation->error)) {
        struct report report;
        transcript_finish(input.transcript, &report);
        diagnosis_add(&report, &moves_read->move_log,
                      report.verdict != VERDICT_ILLEGAL ||
                          moves_read->move_log.count <= report.moves + wanted);
        encoded = codec_encode_report(&report);
        if (invocation_has(invocation, "html"))
            *excerpt = codec_encode_excerpt(&moves_read->move_log, &report);
        if (invocation_has(invocation, "explain")) {
            json_object_set_new(encoded, "explanation", explain(input.transcript, moves_read));
            json_object_set_new(encoded, "reader_rules", explain_rules(input.transcript));
        }
    }
    transcript_free(input.transcript);
    free(moves_read);
    return encoded;
}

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

static int run(struct invocation *invocation)
{
    struct puzzle puzzle;
    struct board_text drawing = {0};
    bool sized;
    if (!options_read_puzzle(invocation, &puzzle, &sized) ||
        !options_read_labels(invocation, puzzle.pegs, &drawing.labels))
        return COMMAND_FAILED;
    if (!sized && invocation_has(invocation, "strict"))
        return invocation_fail(invocation, ERROR_USAGE,
                               "--strict needs -n: the start of a larger solution is a perfect "
                               "smaller one");

    struct search *search = sized ? search_new(&puzzle) : NULL;
    struct referee referee;
    referee_init(&referee, &puzzle, search);
    json_auto_t *excerpt = NULL;
    json_auto_t *report = read_and_judge(invocation, &referee, sized, &excerpt);
    search_free(search);
    if (!report)
        return COMMAND_FAILED;

    if (invocation->json) {
        terminal_print_json(report);
    } else {
        if (value_has(report, "explanation"))
            print_explanation(json_object_get(report, "explanation"));
        print_rules(json_object_get(report, "reader_rules"));
        report_text_print(report, &drawing);
    }
    if (excerpt && !write_page(invocation, report, excerpt, &drawing.labels))
        return COMMAND_FAILED;
    return verdict_exit_code(codec_decode_verdict(report));
}

static const struct option_spec options[] = {
    {"explain", 0, NULL, "show the first lines beside their moves, and why they were read so"},
    {0},
};

const struct command check_command = {
    .name = "check",
    .arguments = "[FILE]",
    .most_arguments = 1,
    .summary = "Judge a solver's output, from FILE or stdin",
    .details = "The notation is worked out from the text. Without -n so is the number of disks;\n"
               "give -n when grading, because a solution that stops half-way can be a perfect\n"
               "smaller one. Exits with 0 if optimal, 10 if solved in more moves, 11 if\n"
               "unfinished, 12 if illegal, 13 if unreadable and 15 if it fails --total or\n"
               "--exact. Needs no daemon.\n",
    .examples = "echo 10 | python3 solver.py | hanoi check -n 10\n"
                "hanoi check -n 3 --to any --explain output.txt\n",
    .options = {puzzle_options, plan_label_options, plan_reader_options, plan_format_options,
                options, options_html},
    .run = run,
};
