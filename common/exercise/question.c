#include "exercise/question.h"

#include "base/text.h"

bool question_check_template(const char *template, bool has_step, struct error *error)
{
    unsigned kinds = placeholder_kinds(template);
    if (!template[strspn(template, " \t\n")])
        return error_set(error, ERROR_USAGE, "expect is empty; give a text such as '{optimum}'");
    if (!placeholder_check("expect", template, ~0U, error))
        return false;
    if (!has_step && kinds & (PLACEHOLDER_MOVE | PLACEHOLDER_STEP))
        return error_set(error, ERROR_USAGE,
                         "expect '%s' is about one move, but there is no step to say which",
                         template);
    if (has_step && !(kinds & PLACEHOLDER_MOVE))
        return error_set(error, ERROR_USAGE,
                         "step is given, but expect does not ask about that move; use {disk}, "
                         "{source}, {target}, {heights} or {position}");
    return true;
}

static bool check_optimum(const struct puzzle *puzzle, struct error *error)
{
    return search_applies(puzzle) || distance_to_goal(puzzle, NULL, &puzzle->start).proven ||
           error_set(error, ERROR_USAGE,
                     "the fewest moves for this puzzle with %d disks on %d pegs are not proven, so "
                     "{optimum} has no value; use fewer disks, or give the answers by expect-from",
                     puzzle->disks, puzzle->pegs);
}

static bool check_step(const struct puzzle *puzzle, struct error *error)
{
    int disks = puzzle->disks;
    if (puzzle->pegs > 3)
        return error_set(error, ERROR_USAGE,
                         "step needs three pegs: with %d there are usually many shortest "
                         "solutions, so move %ju is not defined",
                         puzzle->pegs, (uintmax_t)puzzle->step);
    count_t moves = distance_to_goal(puzzle, NULL, &puzzle->start).moves;
    if (puzzle->step > moves)
        return error_set(error, ERROR_USAGE,
                         "step %ju is past the end: with %d disk%s the solution has %ju move%s; "
                         "use more disks or a smaller step",
                         (uintmax_t)puzzle->step, disks, text_plural((uint64_t)disks),
                         (uintmax_t)moves, text_plural((uint64_t)moves));
    return distance_is_unique(puzzle) ||
           error_set(error, ERROR_USAGE,
                     "with %d disk%s this puzzle has more than one shortest solution, so move %ju "
                     "is not defined",
                     disks, text_plural((uint64_t)disks), (uintmax_t)puzzle->step);
}

bool question_is_defined(const char *template, const struct puzzle *puzzle, struct error *error)
{
    unsigned kinds = placeholder_kinds(template);
    return (!(kinds & PLACEHOLDER_OPTIMUM) || check_optimum(puzzle, error)) &&
           (!(kinds & PLACEHOLDER_MOVE) || check_step(puzzle, error));
}

void question_init(struct question *question, const char *template,
                   const struct placeholder_source *source, bool exact)
{
    const struct puzzle *puzzle = source->puzzle;
    struct error unused;
    *question = (struct question){.puzzle = *puzzle, .exact = exact};
    labels_parse(&question->labels, source->labels, puzzle->pegs, &unused);
    buffer_printf(&question->input, "%d\n", puzzle->disks);
    if (puzzle->step)
        buffer_printf(&question->input, "%ju\n", (uintmax_t)puzzle->step);
    if (puzzle->case_number)
        buffer_printf(&question->input, "%d\n", puzzle->case_number);
    if (!template)
        return;
    placeholder_fill(template, source, &question->expected);
    placeholder_fill_answers(template, source, &question->answers);
    if (!question->answers.length && value_read_is_numbers(buffer_string(&question->expected)))
        buffer_append(&question->answers, question->expected.data, question->expected.length);
}

void question_deinit(struct question *question)
{
    buffer_deinit(&question->input);
    buffer_deinit(&question->expected);
    buffer_deinit(&question->answers);
}

struct value_output question_with_output(struct question *question, struct slice output)
{
    return (struct value_output){
        .input = buffer_string(&question->input),
        .answers = buffer_string(&question->answers),
        .output = output,
        .labels = &question->labels,
        .pegs = question->puzzle.pegs,
    };
}

static void join_tokens(char out[REPORT_TEXT_SIZE], struct slice text)
{
    struct buffer joined = {0};
    for (struct slice token;
         joined.length < REPORT_TEXT_SIZE && (token = slice_take_token(&text)).length > 0;) {
        buffer_append_string(&joined, joined.length ? " " : "");
        buffer_append(&joined, token.bytes, token.length);
    }
    text_clean(out, REPORT_TEXT_SIZE, buffer_string(&joined), joined.length);
    buffer_deinit(&joined);
}

static void report_difference(const struct difference *difference, const char *reason,
                              struct report *report)
{
    char sentence[REPORT_TEXT_SIZE];
    report_overrule(report, VERDICT_WRONG_ANSWER, reason, "%s",
                    compare_describe(difference, sentence, sizeof sentence));
}

static void report_rival(const struct value_reading *reading, struct report *report)
{
    char both[REPORT_TEXT_SIZE] = "several values"; /* in this test they may happen to be equal */
    if (strcmp(reading->found, reading->rival) != 0)
        text_format(both, sizeof both, "both %s and %s", reading->found, reading->rival);
    if (reading->outcome == VALUE_UNSURE)
        report_overrule(report, VERDICT_UNREADABLE, "ambiguous",
                        "The output has %s, and the judge cannot tell which is the answer. Print "
                        "only the answer.",
                        both);
    else
        report_overrule(report, VERDICT_WRONG_ANSWER, "wrong-value",
                        "The output has more than one answer: %s change with the input. Print "
                        "only one.",
                        both);
    if (reading->needs_look)
        review_add(&report->review, REVIEW_SEVERAL_VALUES,
                   "The right value is printed, but so is another that may be the answer.");
}

static void report_reading(const struct value_reading *reading, bool is_silent,
                           struct report *report)
{
    enum { SHOWN = 200 }; /* of each value, so that both fit */
    char expected[SHOWN], found[SHOWN];
    text_format(expected, sizeof expected, "%s", report->expected);
    text_format(found, sizeof found, "%s", reading->found);
    if (reading->outcome == VALUE_WRONG)
        report_overrule(report, VERDICT_WRONG_ANSWER, "wrong-value",
                        "Expected %s, but the answer was %s.", expected, found);
    else if (reading->outcome == VALUE_MISSING)
        report_overrule(report, VERDICT_WRONG_ANSWER, "wrong-value", "Expected %s, but %s.",
                        expected,
                        is_silent ? "there was no output" : "the output has no such value");
    else if (reading->outcome != VALUE_RIGHT)
        report_rival(reading, report);
}

/* A wrong value matters more than its format. */
static void judge_values(const struct question *question, const struct value_output *run,
                         const struct value_place *place, const struct difference *difference,
                         struct report *report)
{
    struct value_reading reading;
    bool is_silent = slice_is_blank(run->output);
    value_read(run, place, &reading);
    memcpy(report->found, reading.found, sizeof report->found);
    if (question->exact && reading.outcome != VALUE_WRONG && !is_silent)
        report_difference(difference, "wrong-format", report);
    else
        report_reading(&reading, is_silent, report);
}

void question_judge(struct question *question, struct slice output, const struct value_place *place,
                    struct report *report)
{
    struct value_output run = question_with_output(question, output);
    struct slice expected = {buffer_string(&question->expected), question->expected.length};
    struct difference difference;
    *report = (struct report){.verdict = VERDICT_CORRECT,
                              .puzzle = question->puzzle,
                              .position = question->puzzle.start,
                              .optimum.moves = COUNT_UNKNOWN,
                              .remaining.moves = COUNT_UNKNOWN,
                              .message = "The answer is right."};
    join_tokens(report->expected, run.answers[0] ? slice_of(run.answers) : expected);
    bool has_tokens = compare_tokens(expected, output, &difference);
    if (has_tokens) {
        memcpy(report->found, report->expected, sizeof report->found);
        if (question->exact && !compare_exact(expected, output, &difference))
            report_difference(&difference, "wrong-format", report);
    } else if (run.answers[0]) {
        compare_exact(expected, output, &difference);
        judge_values(question, &run, place, &difference, report);
    } else {
        join_tokens(report->found, output);
        if (question->exact)
            compare_exact(expected, output, &difference);
        report_difference(&difference, "wrong-value", report);
    }
}
