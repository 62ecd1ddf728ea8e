#include "quote.h"

#include <string.h>

#include "base/memory.h"
#include "base/text.h"
#include "notation/writer.h"
#include "program/code.h"
#include "puzzle/hint.h"
#include "wire/value.h"

enum { LINES_AROUND = 3, LINE_SIZE = 200 };

static uint64_t count_lines(const char *text)
{
    uint64_t count = 0;
    for (; *text; text = code_find_line(text, 2))
        count++;
    return count;
}

/* Tabs become four spaces, since a cleaned line would keep only one of each. */
static json_t *encode_line(const char *start)
{
    SCOPED(buffer) line = {0};
    char clean[LINE_SIZE];
    for (const char *at = start; *at && *at != '\n' && line.length <= sizeof clean; at++)
        if (*at == '\t')
            buffer_append_string(&line, "    ");
        else if (*at != '\r')
            buffer_append(&line, at, 1);
    return json_string(text_clean(clean, sizeof clean, buffer_string(&line), line.length));
}

static json_t *encode_around(const char *text, uint64_t line)
{
    uint64_t first = line > LINES_AROUND ? line - LINES_AROUND : 1;
    json_t *lines = json_array();
    const char *at = code_find_line(text, first);
    for (uint64_t i = first; i <= line + LINES_AROUND && *at; i++, at = code_find_line(at, 2))
        json_array_append_new(lines, encode_line(at));
    return json_pack("{sI so}", "first_line", (json_int_t)first, "lines", lines);
}

json_t *quote_source(const struct source_uploads *uploads, const char *file, int line)
{
    for (size_t i = 0; line > 0 && i < uploads->count; i++) {
        if (strcmp(uploads->files[i].name, file) != 0)
            continue;
        SCOPED(buffer) text = {0};
        buffer_append(&text, uploads->files[i].bytes, uploads->files[i].length);
        if (!code_normalize(&text) || !*code_find_line(buffer_string(&text), (uint64_t)line))
            break;
        json_t *quoted = encode_around(buffer_string(&text), (uint64_t)line);
        json_object_set_new(quoted, "file", json_string(file));
        return quoted;
    }
    return json_null();
}

/* Where a test went wrong. */
struct fault_place {
    uint64_t line;       /* of the output; 0 if no one line is at fault */
    uint64_t step;       /* the number of the move that was due; 0 if none was */
    struct board before; /* that move */
    struct move printed;
};

static struct fault_place find_wasted(const struct test_run *test)
{
    uint64_t step = test->report.first_wasted;
    struct fault_place fault = {test->move_lines[step - 1], step, test->report.puzzle.start,
                                test->log->opening[step - 1]};
    for (uint64_t i = 0; i + 1 < step; i++)
        board_shift(&fault.before, test->log->opening[i].from, test->log->opening[i].to);
    fault.printed.disk = (uint8_t)board_top(&fault.before, fault.printed.from);
    return fault;
}

static struct fault_place find_fault(const struct test_run *test)
{
    const struct report *report = &test->report;
    if (report->verdict == VERDICT_ILLEGAL)
        return (struct fault_place){report->at_line, report->at_move, report->position,
                                    report->refused};
    if (report->verdict == VERDICT_UNREADABLE || report_is_about_format(report))
        return (struct fault_place){.line = report->at_line};
    if (report->verdict == test->text_verdict && report->first_wasted &&
        report->first_wasted <= count_min(test->log->count, LENGTH_OF(test->move_lines)))
        return find_wasted(test);
    return (struct fault_place){.step =
                                    report->moves && !report->first_wasted ? report->moves + 1 : 0,
                                .before = report->position};
}

/* In the program's own words. One that only draws boards has none. */
static json_t *encode_move(struct move move, uint64_t step, const struct report *report)
{
    struct notation notation;
    struct error unused;
    int pegs = report->puzzle.pegs;
    if (!notation_parse(&notation, report->notation, pegs, &unused) || !notation.wording_count)
        notation_parse(&notation, "disk {disk} from {from} to {to}", pegs, &unused);
    struct writer *writer = writer_new(&notation, &report->labels);
    SCOPED(buffer) text = {0};
    char clean[LINE_SIZE];
    writer_word(writer, move, step, &text);
    writer_free(writer);
    return json_string(text_clean(clean, sizeof clean, buffer_string(&text), text.length));
}

static json_t *encode_expected(const struct fault_place *fault, const struct report *report)
{
    struct hint hint;
    struct error unused;
    if (!fault->step || !hint_find(&hint, &report->puzzle, NULL, &fault->before, NULL, &unused))
        return json_null();
    return encode_move(hint.move, fault->step, report);
}

static bool shares_line(const struct test_run *test, uint64_t step)
{
    uint64_t known = (uint64_t)count_min(test->log->count, LENGTH_OF(test->move_lines));
    const uint64_t *lines = test->move_lines;
    return step && step <= known &&
           ((step > 1 && lines[step - 2] == lines[step - 1]) ||
            (step < known && lines[step] == lines[step - 1]));
}

/* The line as it was printed, unless that would not show which of its moves is meant. */
static json_t *encode_printed(const char *text, const struct fault_place *fault,
                              const struct test_run *test)
{
    int pegs = test->report.puzzle.pegs;
    if (!fault->line)
        return json_null();
    if (shares_line(test, fault->step) && fault->printed.from < pegs && fault->printed.to < pegs)
        return encode_move(fault->printed, fault->step, &test->report);
    const char *line = code_find_line(text, fault->line);
    return encode_line(line + strspn(line, " \t"));
}

static void decode_output(const struct buffer *bytes, const struct plan *plan, struct buffer *text)
{
    decoder_read(plan->reader.encoding, bytes->data, bytes->length, text);
    for (size_t i = 0; i < text->length; i++)
        if (!text->data[i]) /* it would end the text, and is shown as any other control is */
            text->data[i] = '\1';
}

json_t *quote_output(const struct test_run *test, const struct plan *plan)
{
    const struct execution *execution = &test->execution;
    if (test->skipped || verdict_passes(test->report.verdict) || !execution->opening.length)
        return json_null();
    SCOPED(buffer) decoded = {0};
    decode_output(&execution->opening, plan, &decoded);
    const char *text = buffer_string(&decoded);
    struct fault_place fault = find_fault(test);
    uint64_t count = count_lines(text);
    if (fault.line > count || (fault.step && !fault.line && execution->overflowed))
        return json_null();
    uint64_t middle = test->log->count || execution->overflowed ? count : 1;
    json_t *quoted = encode_around(text, fault.line ? fault.line : middle);
    json_object_set_new(quoted, "line", value_nullable_integer((int64_t)fault.line));
    json_object_set_new(quoted, "printed", encode_printed(text, &fault, test));
    json_object_set_new(quoted, "expected", encode_expected(&fault, &test->report));
    return quoted;
}
