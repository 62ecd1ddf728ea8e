#include "checker/host_value.h"

#include "base/memory.h"
#include "exercise/question.h"
#include "puzzle/solver.h"

static enum host_verdict judge(struct question *question, FILE *output, struct report *report,
                               struct error *error)
{
    SCOPED(buffer) text = {0};
    char *bytes = buffer_reserve(&text, HOST_VALUE_MOST_BYTES + 1);
    text.length = fread(bytes, 1, HOST_VALUE_MOST_BYTES + 1, output);
    if (ferror(output)) {
        error_from_errno(error, "cannot read the solver's output");
        return HOST_VERDICT_FAILED;
    }
    question_judge(question, slice_of_buffer(&text), NULL, report);
    if (text.length > HOST_VALUE_MOST_BYTES)
        report_overrule(report, VERDICT_OUTPUT_LIMIT, NULL, "The output is longer than %d MiB.",
                        HOST_VALUE_MOST_BYTES >> 20);
    return verdict_passes(report->verdict) ? HOST_VERDICT_ACCEPTED : host_verdict_reject(report);
}

enum host_verdict host_value_compare(const char *expected, const struct settings *settings,
                                     FILE *output, struct report *report, struct error *error)
{
    if (!expected[strspn(expected, " \t\r\n")]) {
        error_set(error, ERROR_USAGE, "the jury's answer is empty, so there is nothing to compare");
        return HOST_VERDICT_FAILED;
    }
    SCOPED(question) question = {.puzzle.pegs = 3, .exact = settings->exact != NULL};
    buffer_append_string(&question.expected, expected);
    return judge(&question, output, report, error);
}

enum host_verdict host_value_expect(const char *input, const struct puzzle *puzzle,
                                    const struct settings *settings, FILE *output,
                                    struct report *report, struct error *error)
{
    const char *template = settings->expect;
    struct labels labels;
    if (placeholder_kinds(template) & PLACEHOLDER_CASE) {
        error_set(error, ERROR_USAGE,
                  "--expect has {case}, but a checker takes no --cases; use --compare");
        return HOST_VERDICT_FAILED;
    }
    if (!labels_parse(&labels, settings->labels, puzzle->pegs, error) ||
        !question_check_template(template, puzzle->step > 0, error) ||
        !question_is_defined(template, puzzle, error))
        return HOST_VERDICT_FAILED;
    bool counts = placeholder_kinds(template) & PLACEHOLDER_OPTIMUM;
    struct search *search = counts ? solver_search(puzzle) : NULL;
    SCOPED(question) question;
    question_init(&question, template,
                  &(struct placeholder_source){puzzle, search, settings->labels},
                  settings->exact != NULL);
    search_free(search);
    buffer_append_string(&question.input, input);
    return judge(&question, output, report, error);
}
