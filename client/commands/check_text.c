#include "commands/check_text.h"

#include <stdlib.h>

#include "base/memory.h"
#include "cli/options.h"
#include "cli/transcript_input.h"
#include "diagnosis/diagnosis.h"
#include "notation/typed.h"
#include "views/text/table.h"
#include "wire/codec.h"
#include "wire/value.h"

enum { EXPLAINED_LINES = 20, EXPLAINED_WIDTH = 100 };

struct check_text *check_text_new(const struct invocation *invocation)
{
    struct check_text *check = memory_new(1, sizeof *check);
    check->options = options_read_reader(invocation);
    check->explains = invocation_has(invocation, "explain");
    return check;
}

void check_text_free(struct check_text *check)
{
    if (check)
        search_list_deinit(&check->searches);
    free(check);
}

static void on_moves(void *context, const struct move *moves, const uint64_t *lines, size_t count)
{
    struct check_text *check = context;
    for (size_t i = 0; i < count && check->move_log.count + i < CHECK_TEXT_EXPLAINED_MOVES; i++)
        check->lines[check->move_log.count + i] = lines[i];
    move_log_add(&check->move_log, moves, lines, count);
}

/* [{line, text, moves}] */
static json_t *explain(const struct transcript *transcript, const struct check_text *check)
{
    json_t *lines = json_array();
    char text[EXPLAINED_WIDTH], typed[TYPED_MOVE_SIZE];
    size_t next = 0, count = (size_t)count_min(check->move_log.count, CHECK_TEXT_EXPLAINED_MOVES);
    uint64_t first = transcript_first_line(transcript);
    for (uint64_t line = first;
         line < first + EXPLAINED_LINES && next < CHECK_TEXT_EXPLAINED_MOVES &&
         transcript_line(transcript, line, text, sizeof text);
         line++) {
        json_t *moves = json_array();
        for (; next < count && check->lines[next] <= line; next++)
            json_array_append_new(moves,
                                  json_string(typed_format(check->move_log.opening[next], typed)));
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
        json_array_append_new(rules, json_pack("{ss so ss ss ss?}", "subject", at->subject, "line",
                                               value_nullable_integer((int64_t)at->line), "name",
                                               at->rule->name, "description", at->rule->description,
                                               "evidence", evidence[at->rule->evidence]));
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

static void print_lines(const json_t *lines)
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

void check_text_print_explanation(const json_t *report)
{
    if (value_has(report, "explanation"))
        print_lines(json_object_get(report, "explanation"));
    print_rules(json_object_get(report, "reader_rules"));
}

static bool check_size(const struct reader_options *options, bool sized, struct error *error)
{
    return sized || !options->strict ||
           error_set(error, ERROR_USAGE,
                     "--strict needs -n, because an unfinished solution can look like a perfect "
                     "one for fewer disks");
}

bool check_text_check_options(const struct reader_options *options, const struct puzzle *puzzle,
                              bool sized, struct error *error)
{
    struct referee referee;
    referee_init(&referee, puzzle, NULL);
    struct transcript *transcript =
        transcript_new(&(struct transcript_setup){.referee = &referee, .options = *options}, error);
    bool accepted = transcript && check_size(options, sized, error);
    transcript_free(transcript);
    return accepted;
}

static struct transcript *begin_text(struct check_text *check, const struct answer *answer,
                                     struct error *error)
{
    const struct puzzle *puzzle = &answer->puzzle;
    struct referee referee;
    referee_init(&referee, puzzle,
                 answer->sized ? search_list_get(&check->searches, puzzle) : NULL);
    check->move_log.count = 0;
    struct transcript_setup setup = {.referee = &referee,
                                     .infer_disks = !answer->sized,
                                     .searches = &check->searches,
                                     .options = check->options,
                                     .listener = {on_moves, check},
                                     .moves_after_fault = diagnosis_moves_wanted(puzzle),
                                     .moves_heard_at_most = MOVE_LOG_OPENING_MOVES + 1};
    return transcript_new(&setup, error);
}

static json_t *finish_text(struct check_text *check, const struct puzzle *puzzle,
                           struct transcript *transcript)
{
    struct report *report = &check->report;
    transcript_finish(transcript, report);
    diagnosis_add(report, &check->move_log,
                  report->verdict != VERDICT_ILLEGAL ||
                      check->move_log.count <= report->moves + diagnosis_moves_wanted(puzzle));
    json_t *encoded = codec_encode_report(report);
    if (check->explains) {
        json_object_set_new(encoded, "explanation", explain(transcript, check));
        json_object_set_new(encoded, "reader_rules", explain_rules(transcript));
    }
    return encoded;
}

json_t *check_text_judge(struct check_text *check, const struct answer *answer, const char *path,
                         struct error *error)
{
    if (!check_size(&check->options, answer->sized, error))
        return NULL;
    struct transcript_input input = {.path = path, .transcript = begin_text(check, answer, error)};
    if (!input.transcript)
        return NULL;
    if (answer->text.bytes)
        transcript_feed(input.transcript, answer->text.bytes, answer->text.length);
    bool read = answer->text.bytes || transcript_input_run(&input, error);
    json_t *report = read ? finish_text(check, &answer->puzzle, input.transcript) : NULL;
    transcript_free(input.transcript);
    return report;
}
