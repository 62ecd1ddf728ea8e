/*
 * Any shortest solution must pass, so the text is compared with the notation's wordings, and not
 * with moves of ours. It waits in a buffer, without the white space at the ends of its lines,
 * until there is enough of it to hold any one move.
 */
#include "notation/read/exact_format.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/text.h"
#include "notation/scan/lexer.h"
#include "notation/scan/words.h"
#include "notation/writer.h"

enum {
    PEG_SIZE = 2 * LABEL_SIZE + 2, /* in JSON's quotes */
    LONGEST_NUMBER = 20,
    LOOKAHEAD = 2 * TEMPLATE_SIZE + TEMPLATE_PIECES * PEG_SIZE,
    SHOWN_SIZE = 64,
};

/* Where the text stops being what a slot or a piece of plain text asks for. */
struct mismatch {
    size_t at; /* in the buffer */
    enum slot slot;
    const char *plain; /* with SLOT_NONE: the rest of what was expected */
    size_t length;
};

struct exact_format {
    struct notation notation;
    enum total_place total;
    int pegs;
    struct template wordings[NOTATION_WORDINGS];
    char names[MAX_PEGS][PEG_SIZE];

    struct buffer text;
    size_t solid;          /* the end of the buffer's last character that is not white space */
    size_t done;           /* how much of it has been compared */
    uint64_t line, column; /* of the start of the buffer, from 0 */
    uint64_t moves;
    bool has_begun, has_total, is_closed, differs;
    struct mismatch furthest; /* of the ways to read what comes next */
};

static bool is_blank(char byte)
{
    return byte == ' ' || byte == '\t' || byte == '\r' || byte == '\v' || byte == '\f';
}

static void trim_piece(struct template *wording, struct template_piece *piece, bool ends_line)
{
    char *plain = wording->plain + piece->start;
    unsigned short kept = 0;
    for (unsigned short i = 0; i <= piece->length; i++) {
        while ((i < piece->length ? plain[i] == '\n' : ends_line) && kept &&
               is_blank(plain[kept - 1]))
            kept--;
        if (i < piece->length)
            plain[kept++] = plain[i];
    }
    piece->length = kept;
}

/* The writer knows how a peg is spelt, which in a list may be with quotes. */
static void spell_pegs(struct exact_format *exact)
{
    for (int peg = 0; peg < exact->pegs; peg++) {
        struct buffer name = {0};
        writer_peg(&exact->notation, peg, &name);
        text_format(exact->names[peg], PEG_SIZE, "%s", buffer_string(&name));
        buffer_deinit(&name);
    }
}

struct exact_format *exact_format_new(const struct reader_settings *settings, int pegs)
{
    struct exact_format *exact = memory_new(1, sizeof *exact);
    exact->notation = settings->notation;
    exact->notation.labels = settings->labels;
    if (exact->notation.form == NOTATION_LIST) /* any quotes belong to the names */
        exact->notation.wording_count = 1;
    exact->total = settings->total;
    exact->pegs = pegs;
    spell_pegs(exact);
    for (int i = 0; i < exact->notation.wording_count; i++) {
        struct template *wording = &exact->wordings[i];
        *wording = exact->notation.wordings[i];
        for (int piece = 0; piece < wording->count; piece++)
            trim_piece(wording, &wording->pieces[piece], piece + 1 == wording->count);
    }
    return exact;
}

void exact_format_free(struct exact_format *exact)
{
    if (exact)
        buffer_deinit(&exact->text);
    free(exact);
}

/* The take_ functions move `at` past what they ask for, or note the difference and return false. */
static bool differ(struct exact_format *exact, struct mismatch mismatch)
{
    if (mismatch.at > exact->furthest.at || !(exact->furthest.slot || exact->furthest.plain))
        exact->furthest = mismatch;
    return false;
}

/* Line ends may be missing at the end of the text. */
static bool take_plain(struct exact_format *exact, size_t *at, const char *plain, size_t length)
{
    size_t same = 0, left = exact->solid - *at;
    while (same < length && (same < left ? exact->text.data[*at + same] : '\n') == plain[same])
        same++;
    while (same && same < length && text_is_continuation(plain[same]))
        same--;
    *at += same < left ? same : left;
    return same == length ||
           differ(exact, (struct mismatch){*at, SLOT_NONE, plain + same, length - same});
}

static bool take_string(struct exact_format *exact, size_t *at, const char *plain)
{
    return take_plain(exact, at, plain, strlen(plain));
}

static bool take_peg(struct exact_format *exact, size_t *at)
{
    const char *text = exact->text.data + *at;
    size_t longest = 0;
    for (int peg = 0; peg < exact->pegs && *at < exact->solid; peg++) {
        const char *name = exact->names[peg];
        size_t length = *name == *text ? strlen(name) : 0;
        if (length > longest && length <= exact->solid - *at && memcmp(text, name, length) == 0)
            longest = length;
    }
    *at += longest;
    return longest || differ(exact, (struct mismatch){.at = *at, .slot = SLOT_FROM});
}

static bool take_number(struct exact_format *exact, size_t *at, enum slot slot)
{
    const char *text = exact->text.data + *at;
    size_t digits = 0;
    count_t value = 0;
    while (digits < LONGEST_NUMBER && *at + digits < exact->solid &&
           (unsigned)(text[digits] - '0') < 10)
        value = value * 10 + (unsigned)(text[digits++] - '0');
    if (!digits || (digits > 1 && text[0] == '0') ||
        (slot == SLOT_STEP && value != exact->moves + 1))
        return differ(exact, (struct mismatch){.at = *at, .slot = slot});
    *at += digits;
    return true;
}

static bool take_piece(struct exact_format *exact, size_t *at, const struct template *wording,
                       const struct template_piece *piece)
{
    if (piece->slot == SLOT_NONE)
        return take_plain(exact, at, wording->plain + piece->start, piece->length);
    if (piece->slot == SLOT_FROM || piece->slot == SLOT_TO)
        return take_peg(exact, at);
    return take_number(exact, at, piece->slot);
}

static bool take_wording(struct exact_format *exact, size_t at, const struct template *wording)
{
    bool is_list = exact->notation.form == NOTATION_LIST;
    if (is_list && !take_string(exact, &at, exact->moves ? ", " : "["))
        return false;
    for (int i = 0; i < wording->count; i++)
        if (!take_piece(exact, &at, wording, &wording->pieces[i]))
            return false;
    const struct template_piece *last = &wording->pieces[wording->count - 1];
    bool has_line_end = last->length && wording->plain[last->start + last->length - 1] == '\n';
    if (!is_list && !has_line_end && !take_string(exact, &at, "\n"))
        return false;
    exact->done = at;
    exact->moves++;
    return true;
}

static bool take_move(struct exact_format *exact)
{
    for (int i = 0; i < exact->notation.wording_count && !exact->is_closed; i++)
        if (take_wording(exact, exact->done, &exact->wordings[i]))
            return true;
    return false;
}

static bool is_in_list(const struct exact_format *exact)
{
    return exact->notation.form == NOTATION_LIST && exact->moves && !exact->is_closed;
}

static bool take_list_end(struct exact_format *exact)
{
    size_t at = exact->done;
    if (exact->notation.form != NOTATION_LIST || exact->is_closed ||
        !take_string(exact, &at, exact->moves ? "]\n" : "[]\n"))
        return false;
    exact->done = at;
    return exact->is_closed = true;
}

/* One total passes on any line: that it is misplaced or wrong is said better by asked_total.c. */
static bool take_total(struct exact_format *exact)
{
    size_t at = exact->done;
    struct mismatch of_move = exact->furthest;
    bool taken = exact->total && !exact->has_total && !is_in_list(exact) &&
                 take_number(exact, &at, SLOT_NUMBER) && take_string(exact, &at, "\n");
    exact->furthest = of_move;
    exact->has_total |= taken;
    if (taken)
        exact->done = at;
    return taken;
}

static bool take_next(struct exact_format *exact)
{
    exact->furthest = (struct mismatch){.at = exact->done};
    bool total_is_due = exact->total == TOTAL_FIRST && !exact->moves;
    return (total_is_due && take_total(exact)) || take_move(exact) || take_list_end(exact) ||
           take_total(exact);
}

static void compare(struct exact_format *exact, size_t lookahead)
{
    if (exact->solid <= exact->done + lookahead)
        return;
    if (!exact->has_begun) {
        size_t mark = encoding_mark_length(exact->text.data, exact->solid);
        buffer_consume(&exact->text, mark);
        exact->solid -= mark;
    }
    exact->has_begun = true;
    while (!exact->differs && exact->solid > exact->done + lookahead)
        exact->differs = !take_next(exact);
}

/* Moves the line and the column on, past the buffer's first bytes. */
static void count_place(struct exact_format *exact, size_t length)
{
    uint64_t line = exact->line, column = exact->column;
    for (const char *at = exact->text.data, *end = at + length; at < end; at++) {
        line += *at == '\n';
        column = *at == '\n' ? 0 : column + !text_is_continuation(*at);
    }
    exact->line = line;
    exact->column = column;
}

/* No wording has a longer run of white space than is kept. */
static void append_trimmed(struct exact_format *exact, const char *text, size_t length)
{
    buffer_reserve(&exact->text, length);
    char *out = exact->text.data;
    size_t used = exact->text.length, solid = exact->solid;
    for (size_t i = 0; i < length; i++) {
        while (text[i] == '\n' && used > solid && is_blank(out[used - 1]))
            used--;
        bool is_white = text[i] == '\n' || is_blank(text[i]);
        if (!is_white || used - solid < TEMPLATE_SIZE)
            out[used++] = text[i];
        solid = is_white ? solid : used;
    }
    exact->text.length = used;
    exact->solid = solid;
}

void exact_format_feed(struct exact_format *exact, const char *text, size_t length)
{
    if (exact->differs)
        return;
    append_trimmed(exact, text, length);
    compare(exact, LOOKAHEAD);
    if (exact->differs || exact->done < LOOKAHEAD)
        return;
    count_place(exact, exact->done);
    buffer_consume(&exact->text, exact->done);
    exact->solid -= exact->done;
    exact->done = 0;
}

static void write_example(const struct exact_format *exact, struct buffer *out)
{
    struct writer *writer = writer_new(&exact->notation, NULL);
    writer_word(writer, (struct move){.disk = 1, .to = (uint8_t)(exact->pegs - 1)}, 1, out);
    writer_free(writer);
}

bool exact_format_check(const struct reader_settings *settings, int pegs, struct error *error)
{
    struct exact_format *exact = exact_format_new(settings, pegs);
    struct buffer example = {0};
    buffer_append_string(&example, exact->notation.form == NOTATION_LIST ? "[" : "");
    write_example(exact, &example);
    exact_format_feed(exact, example.data, example.length);
    bool is_like_total =
        exact->total && strspn(buffer_string(&example), "0123456789") == example.length;
    bool is_clear = (take_move(exact) && !is_like_total) ||
                    error_set(error, ERROR_USAGE,
                              "exact cannot tell where each part of the move '%s' ends; put a "
                              "space or a sign between the numbers",
                              buffer_string(&example));
    buffer_deinit(&example);
    exact_format_free(exact);
    return is_clear;
}

static size_t line_length(const char *text, size_t length)
{
    const char *end = length ? memchr(text, '\n', length) : NULL;
    return end ? (size_t)(end - text) : length;
}

/*
 * The text up to the end of its line. A tab would look like a space, and a quote end the quoting.
 */
static void quote_line(const char *text, size_t length, struct buffer *out)
{
    struct buffer visible = {0};
    char shown[SHOWN_SIZE];
    length = line_length(text, length);
    for (size_t i = 0; i < length && i < SHOWN_SIZE; i++)
        if (text[i] == '\t' || text[i] == '\r')
            buffer_append_string(&visible, text[i] == '\t' ? "\\t" : "\\r");
        else
            buffer_append(&visible, text + i, 1);
    if (length)
        buffer_printf(out, "\"%s\"",
                      text_clean(shown, sizeof shown, buffer_string(&visible), visible.length));
    else
        buffer_append_string(out, "the end of the line");
    buffer_deinit(&visible);
}

static void write_expected(const struct exact_format *exact, struct buffer *out)
{
    const struct mismatch *mismatch = &exact->furthest;
    if (mismatch->slot == SLOT_NONE)
        quote_line(mismatch->plain, mismatch->length, out);
    else if (mismatch->slot == SLOT_STEP)
        buffer_printf(out, "\"%" PRIu64 "\", the number of this move", exact->moves + 1);
    else if (mismatch->slot != SLOT_FROM)
        buffer_append_string(out, mismatch->slot == SLOT_DISK ? "a disk's number" : "a number");
    for (int peg = 0; mismatch->slot == SLOT_FROM && peg < exact->pegs; peg++)
        buffer_printf(out, "%s%s",
                      !peg                    ? "the peg "
                      : peg + 1 < exact->pegs ? ", "
                                              : " or ",
                      exact->names[peg]);
}

/* What should stand where no move should, or NULL. `report` is of the moves that could be read. */
static const char *find_other_expected(const struct exact_format *exact,
                                       const struct report *report)
{
    bool is_over = exact->is_closed || (!is_in_list(exact) && exact->moves == report->moves &&
                                        puzzle_is_goal(&report->puzzle, &report->position));
    if (!exact->has_total &&
        (exact->total == TOTAL_FIRST ? !exact->moves : exact->total && is_over))
        return "the number of moves alone";
    return is_over ? "the end of the output" : NULL;
}

static bool has_prompt(const char *text, size_t length)
{
    struct glyph glyphs[SHOWN_SIZE];
    struct span line = {glyphs, glyphs + lexer_convert(text, length, glyphs, LENGTH_OF(glyphs))};
    return line.at < line.end &&
           (glyph_in(line.end - 1, ":") || glyph_any_in(line, "?") ||
            (words_in(lexicon_prompt, line) && !words_in(lexicon_total, line)));
}

static void write_advice(const struct exact_format *exact, bool wants_move, struct buffer *out)
{
    const char *text = exact->text.data + exact->done;
    size_t length = line_length(text, exact->solid - exact->done);
    if ((!exact->moves || !wants_move) && has_prompt(text, count_min(length, SHOWN_SIZE))) {
        buffer_append_string(out, " A prompt or a title is part of the output, so print none.");
    } else if (wants_move) {
        struct buffer example = {0};
        write_example(exact, &example);
        buffer_append_string(out, " A move is written like ");
        quote_line(example.data, example.length, out);
        buffer_append_string(out, ".");
        buffer_deinit(&example);
    }
}

static void refuse(struct exact_format *exact, struct report *report)
{
    struct buffer words = {0};
    const char *other = find_other_expected(exact, report);
    size_t at = other ? exact->done : exact->furthest.at;
    if (other)
        buffer_append_string(&words, other);
    else
        write_expected(exact, &words);
    buffer_append_string(&words, ", but got ");
    count_place(exact, at);
    if (at == exact->solid)
        buffer_append_string(&words, "the end of the output");
    else if (exact->text.data[at] == '\n' && !exact->column)
        buffer_append_string(&words, "an empty line");
    else
        quote_line(exact->text.data + at, exact->solid - at, &words);
    buffer_append_string(&words, ".");
    write_advice(exact, !other, &words);
    report_overrule(report, VERDICT_WRONG_ANSWER, "wrong-format",
                    "The format is wrong at line %" PRIu64 ", column %" PRIu64 ": expected %s",
                    exact->line + 1, exact->column + 1, buffer_string(&words));
    report->at_line = exact->line + 1;
    buffer_deinit(&words);
}

void exact_format_finish(struct exact_format *exact, bool is_whole, struct report *report)
{
    compare(exact, 0);
    if (!exact->differs && is_in_list(exact)) {
        exact->furthest = (struct mismatch){.at = exact->done};
        exact->differs = !take_list_end(exact);
    }
    bool is_cut_off = !is_whole && exact->furthest.at == exact->solid;
    bool is_after_fault = report->verdict == VERDICT_ILLEGAL && exact->moves >= report->at_move;
    if (!exact->differs && verdict_is_solved(report->verdict) && exact->moves > report->moves)
        report_overrule(report, VERDICT_WRONG_ANSWER, "wrong-format",
                        "The output has several solutions, but it must have only one.");
    if (!exact->differs || is_cut_off || is_after_fault)
        return;
    report->note_count = 0;
    report->review = (struct review){0};
    refuse(exact, report);
}
