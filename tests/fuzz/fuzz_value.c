/*
 * The input is a byte for the size, one for the step and one for `exact`; then a line with a
 * template, a line with labels, and an output. The template is refused clearly, or its own text is
 * right, and any other output gets a verdict that can be shown.
 */
#include <stdlib.h>

#include "base/memory.h"
#include "exercise/question.h"
#include "fuzz.h"

static void judge(struct question *question, struct slice output)
{
    struct report report;
    SCOPED(buffer) right = {0}; /* a copy, since judging may move the question's own */
    buffer_append(&right, question->expected.data, question->expected.length);
    question_judge(question, (struct slice){buffer_string(&right), right.length}, NULL, &report);
    insist(report.verdict == VERDICT_CORRECT);

    struct value_place place;
    size_t half = output.length / 2;
    struct value_output halves[] = {
        question_with_output(question, (struct slice){output.bytes, half}),
        question_with_output(question, (struct slice){output.bytes + half, output.length - half}),
    };
    value_read_learn(halves, LENGTH_OF(halves), &place);
    for (int learnt = 0; learnt < 2; learnt++) {
        question_judge(question, output, learnt ? &place : NULL, &report);
        insist(report.message[0] && fuzz_is_printable(report.message));
        insist(fuzz_is_printable(report.expected) && fuzz_is_printable(report.found));
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct input input = {(const char *)data, size};
    struct puzzle_spec spec = {.disks = 1 + input_choose(&input, MAX_DISKS)};
    struct puzzle puzzle;
    struct labels names;
    struct error error;
    insist(puzzle_init(&puzzle, &spec, &error));
    puzzle.step = (uint64_t)input_choose(&input, UINT8_MAX);
    bool exact = input_choose(&input, 2);
    char *template = input_line(&input), *labels = input_line(&input);
    struct placeholder_source source = {&puzzle, .labels = labels[0] ? labels : NULL};
    if (labels_parse(&names, source.labels, puzzle.pegs, &error) &&
        question_check_template(template, puzzle.step, &error) &&
        question_is_defined(template, &puzzle, &error)) {
        SCOPED(question) question;
        question_init(&question, template, &source, exact);
        judge(&question, (struct slice){input.bytes, input.length});
    } else {
        insist(fuzz_is_clear(&error));
    }
    free(template);
    free(labels);
    return 0;
}
