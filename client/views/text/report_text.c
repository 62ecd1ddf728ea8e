#include "views/text/report_text.h"

#include "base/slice.h"
#include "base/text.h"
#include "views/text/lab_text.h"
#include "views/text/review_text.h"
#include "views/text/terminal.h"
#include "wire/codec.h"

const char *report_text_verdict(const json_t *judged, const char *otherwise)
{
    if (value_has(judged, "error"))
        return "error";
    if (value_flag(judged, "skipped"))
        return "skipped";
    if (value_has(judged, "verdict"))
        return value_text(judged, "verdict");
    if (value_is(judged, "state", "queued") || value_integer(judged, "pending") > 0)
        return "queued";
    return value_is(judged, "state", "done") ? "hidden" : otherwise;
}

enum tone report_text_tone(const json_t *judged)
{
    if (value_has(judged, "error"))
        return TONE_BAD;
    if (!value_has(judged, "verdict") || value_flag(judged, "skipped"))
        return TONE_FAINT;
    return terminal_tone_of(codec_decode_verdict(judged));
}

const char *report_text_message(const json_t *judged)
{
    return value_text(value_has(judged, "error") ? json_object_get(judged, "error") : judged,
                      "message");
}

void report_text_add_verdict(struct table *table, const json_t *judged)
{
    table_add(table, "%s", report_text_verdict(judged, "-"));
    table_tone(table, report_text_tone(judged));
}

char *report_text_describe_place(const json_t *report, char text[REPORT_TEXT_PLACE_SIZE])
{
    const json_t *at = json_object_get(report, "at");
    char move[32] = "", line[32] = "";
    if (value_has(at, "move"))
        text_format(move, sizeof move, " at move %lld", value_integer(at, "move"));
    if (value_has(at, "line"))
        text_format(line, sizeof line, " (line %lld)", value_integer(at, "line"));
    return text_format(text, REPORT_TEXT_PLACE_SIZE, "%s%s", move, line);
}

void report_text_print_board(const json_t *report, const struct board_text *drawing)
{
    struct puzzle puzzle;
    struct board position;
    if (codec_decode_board(report, &puzzle, &position))
        board_text_draw(drawing, &puzzle, &position, stdout);
}

void report_text_print_verdict(const json_t *report)
{
    char place[REPORT_TEXT_PLACE_SIZE];
    terminal_print(stdout, report_text_tone(report), value_text(report, "verdict"));
    const json_t *at = json_object_get(report, "at");
    const char *message = value_text(report, "message");
    if (!text_starts_with(message, "Move ")) /* such a sentence says its own number */
        printf("%s: %s\n", report_text_describe_place(report, place), message);
    else if (value_has(at, "line"))
        printf(": %s (Line %lld of the output.)\n", message, value_integer(at, "line"));
    else
        printf(": %s\n", message);
}

static void print_detail(const char *label, const char *text)
{
    terminal_print(stdout, TONE_FAINT, label);
    printf(" %s\n", text);
}

void report_text_print_review(const json_t *report, const char *indent)
{
    size_t i;
    const json_t *entry;
    json_array_foreach (json_object_get(report, "review"), i, entry) {
        fputs(indent, stdout);
        terminal_print(stdout, TONE_FAIR, "review:");
        printf(" %s (%s)\n", value_text(entry, "message"), value_text(entry, "code"));
    }
}

void report_text_print_details(const json_t *report)
{
    const json_t *ignored = json_object_get(report, "ignored");
    json_int_t lines = value_integer(ignored, "lines");
    char text[2 * REPORT_TEXT_SIZE];
    if (value_has(report, "called"))
        print_detail("called as:", value_text(json_object_get(report, "called"), "example"));
    if (value_has(report, "first_wasted"))
        print_detail("first wasted move:",
                     text_format(text, sizeof text, "%lld", value_integer(report, "first_wasted")));
    if (value_has(report, "diagnosis"))
        print_detail("probable bug:", value_text(json_object_get(report, "diagnosis"), "message"));
    if (value_has(report, "notation"))
        print_detail("read as:", value_text(report, "notation"));
    if (lines > 0)
        print_detail("ignored:",
                     text_format(text, sizeof text, "text on %lld line%s: %s", lines,
                                 text_plural((uint64_t)lines), value_text(ignored, "sample")));
    size_t i;
    const json_t *note;
    json_array_foreach (json_object_get(report, "notes"), i, note)
        if (!review_text_repeats(report, note))
            print_detail("note:", json_string_value(note));
    report_text_print_review(report, "");
}

void report_text_print(const json_t *report, const struct board_text *drawing)
{
    enum verdict verdict = codec_decode_verdict(report);
    report_text_print_verdict(report);
    if (verdict == VERDICT_ILLEGAL || verdict == VERDICT_UNFINISHED)
        report_text_print_board(report, drawing);
    report_text_print_details(report);
}

void report_text_print_lab(const json_t *report)
{
    const json_t *lab = json_object_get(report, "lab");
    if (!value_has(lab, "place"))
        return;
    char text[REPORT_TEXT_SIZE];
    const char *name = value_text(lab, "assignment");
    json_int_t finished = value_integer(lab, "finished"), total = value_integer(lab, "total");
    print_detail("lab:",
                 text_format(text, sizeof text, "%s, puzzle %lld of %lld (%s); %lld finished", name,
                             value_integer(lab, "place"), total, value_text(lab, "puzzle"),
                             finished));
    if (verdict_is_solved(codec_decode_verdict(report)) && lab_text_is_own(report))
        print_detail("next:",
                     text_format(text, sizeof text,
                                 finished < total ? "hanoi new --assignment %s" : "hanoi grades %s",
                                 name));
}

static const char *name_position(const struct board *board, const struct labels *labels,
                                 char text[POSITION_SIZE])
{
    int peg = board_tower_peg(board);
    return peg >= 0 ? labels_name(labels, peg) : board_format(board, text);
}

/* A teacher who writes a test's whole input gives "-n 1", since every test must have a size. */
bool report_text_has_own_input(const json_t *test)
{
    const char *at = strpbrk(value_text(test, "input"), "0123456789");
    if (!at || value_integer(test, "disks") != 1 || value_has(test, "optimum") ||
        value_has(test, "step"))
        return false;
    for (size_t length; at; at = strpbrk(at + length, "0123456789"))
        if ((length = strspn(at, "0123456789")) == 1 && *at == '1')
            return false;
    return true;
}

char *report_text_name_test(const json_t *test, char text[REPORT_TEXT_NAME_SIZE])
{
    struct slice input = slice_trim(slice_of(value_text(test, "input")));
    json_int_t disks = value_integer(test, "disks");
    if (report_text_has_own_input(test))
        return text_format(text, REPORT_TEXT_NAME_SIZE, "input %.*s", (int)input.length,
                           input.bytes);
    return text_format(text, REPORT_TEXT_NAME_SIZE, "%lld disk%s", disks,
                       text_plural((uint64_t)disks));
}

char *report_text_describe_puzzle(const json_t *report, const struct labels *labels, char *text,
                                  size_t size)
{
    struct puzzle puzzle;
    char name[REPORT_TEXT_NAME_SIZE];
    if (report_text_has_own_input(report))
        return text_format(text, size, "%s", report_text_name_test(report, name));
    if (!codec_decode_puzzle(report, &puzzle))
        return text_format(text, size, "no puzzle");
    char from[POSITION_SIZE], to[POSITION_SIZE], pegs[16] = "", allow[ALLOW_TEXT_SIZE];
    bool free_moves = puzzle_allows_all(&puzzle);
    if (puzzle.pegs != MIN_PEGS)
        text_format(pegs, sizeof pegs, " on %d pegs", puzzle.pegs);
    return text_format(
        text, size, "%d disk%s%s, %s to %s%s%s%s%s%s", puzzle.disks,
        text_plural((uint64_t)puzzle.disks), pegs, name_position(&puzzle.start, labels, from),
        puzzle.any_goal ? "any peg" : name_position(&puzzle.goal, labels, to),
        free_moves ? "" : ", ", free_moves ? "" : puzzle_format_allow(&puzzle, allow),
        free_moves ? "" : " moves only", value_has(report, "step") ? ", step " : "",
        value_text(report, "step"));
}

void report_text_print_session(const json_t *report, const struct board_text *drawing)
{
    char text[REPORT_TEXT_SIZE];
    terminal_print(stdout, TONE_STRONG, value_text(report, "session"));
    printf(": %s\n", report_text_describe_puzzle(report, &drawing->labels, text, sizeof text));
    report_text_print_board(report, drawing);
    report_text_print_verdict(report);
    report_text_print_details(report);
    json_int_t rejected = value_integer(report, "rejected"), undos = value_integer(report, "undos");
    json_int_t hints = value_integer(report, "hints");
    if (rejected || undos || hints)
        print_detail("so far:",
                     text_format(text, sizeof text, "%lld refused, %lld undone, %lld hint%s",
                                 rejected, undos, hints, text_plural((uint64_t)hints)));
    report_text_print_lab(report);
}
