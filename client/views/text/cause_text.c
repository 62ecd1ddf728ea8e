#include "views/text/cause_text.h"

#include <ctype.h>
#include <string.h>

#include "base/memory.h"
#include "base/text.h"
#include "views/text/terminal.h"
#include "wire/value.h"

/* Up to any line feed, with tabs as spaces. Returns `text`. */
static char *clean_line(const char *line, char text[CAUSE_TEXT_SIZE])
{
    SCOPED(buffer) spaced = {0};
    for (; *line && *line != '\n' && spaced.length <= CAUSE_TEXT_SIZE; line++)
        buffer_append(&spaced, *line == '\t' ? "    " : line, *line == '\t' ? 4 : 1);
    const char *bytes = buffer_string(&spaced);
    return text_clean(text, CAUSE_TEXT_SIZE, bytes, spaced.length);
}

char *cause_text_describe_line(json_int_t cell, json_int_t line, char text[CAUSE_TEXT_SIZE])
{
    return cell ? text_format(text, CAUSE_TEXT_SIZE, "cell %lld, line %lld", cell, line)
                : text_format(text, CAUSE_TEXT_SIZE, "line %lld", line);
}

char *cause_text_describe_part(const json_t *place, char text[CAUSE_TEXT_SIZE])
{
    const char *file = value_text(place, "file");
    json_int_t cell = value_integer(place, "cell");
    return cell ? text_format(text, CAUSE_TEXT_SIZE, "cell %lld of %s", cell, file)
                : text_format(text, CAUSE_TEXT_SIZE, "%s", file);
}

char *cause_text_describe_place(const json_t *diagnosis, char text[CAUSE_TEXT_SIZE])
{
    if (!value_has(diagnosis, "line"))
        return text_format(text, CAUSE_TEXT_SIZE, "%s", "");
    char line[CAUSE_TEXT_SIZE];
    cause_text_describe_line(value_integer(diagnosis, "cell"), value_integer(diagnosis, "line"),
                             line);
    return text_format(text, CAUSE_TEXT_SIZE, "%s of %s", line, value_text(diagnosis, "file"));
}

char *cause_text_describe_proof(const json_t *fix, char text[CAUSE_TEXT_SIZE])
{
    json_int_t tests = value_integer(fix, "tests");
    if (value_has(fix, "fixed_size"))
        return text_format(text, CAUSE_TEXT_SIZE,
                           "With that change, it solves %lld disks, whatever number it is given.",
                           value_integer(fix, "fixed_size"));
    return text_format(text, CAUSE_TEXT_SIZE,
                       tests == 1 ? "With that change, the test passes."
                                  : "With that change, all %lld tests pass.",
                       tests);
}

static bool is_same_line(const char *line, const char *whole)
{
    size_t length = strcspn(line, "\n");
    return strlen(whole) == length && strncmp(line, whole, length) == 0;
}

/* The first of some lines that equals `whole`, or NULL. */
static const char *find_line(const char *lines, const char *whole)
{
    for (const char *at = lines; *at; at += *at == '\n') {
        if (is_same_line(at, whole))
            return at;
        at += strcspn(at, "\n");
    }
    return NULL;
}

struct listing {
    cause_text_visitor *visit;
    void *context;
    const json_t *place; /* it has the file and the cell of the rows so far */
};

/* `place` is an edit, a `source` or an `output`. */
static void visit_row(struct listing *listing, const json_t *place, char mark, json_int_t number,
                      const char *line)
{
    char text[CAUSE_TEXT_SIZE], part[CAUSE_TEXT_SIZE];
    json_int_t cell = value_integer(place, "cell");
    bool is_new = strcmp(value_text(place, "file"), value_text(listing->place, "file")) != 0 ||
                  cell != value_integer(listing->place, "cell");
    struct cause_row row = {.heading = is_new ? cause_text_describe_part(place, part) : NULL,
                            .mark = mark,
                            .cell = cell,
                            .number = number,
                            .text = clean_line(line, text)};
    listing->place = place;
    listing->visit(listing->context, &row);
}

/* An edit that only adds lines has the old one among them, which is shown as it stands. */
static void visit_edit(struct listing *listing, const json_t *edit)
{
    const char *before = value_text(edit, "before"), *after = value_text(edit, "after");
    const char *unchanged = find_line(after, before);
    json_int_t line = value_integer(edit, "line");
    if (!unchanged)
        visit_row(listing, edit, '-', line, before);
    for (const char *at = after; *at; at += *at == '\n') {
        visit_row(listing, edit, at == unchanged ? ' ' : '+', at == unchanged ? line : 0, at);
        at += strcspn(at, "\n");
    }
}

void cause_text_each_change(const json_t *result, cause_text_visitor *visit, void *context)
{
    struct listing listing = {visit, context, json_object_get(result, "diagnosis")};
    size_t i;
    const json_t *edit;
    json_array_foreach (json_object_get(json_object_get(result, "fix"), "edits"), i, edit)
        visit_edit(&listing, edit);
}

void cause_text_each_line(const json_t *piece, json_int_t marked, cause_text_visitor *visit,
                          void *context)
{
    struct listing listing = {visit, context, piece};
    size_t i;
    const json_t *line;
    json_array_foreach (json_object_get(piece, "lines"), i, line) {
        json_int_t number = value_integer(piece, "first_line") + (json_int_t)i;
        visit_row(&listing, piece, number == marked ? '>' : ' ', number,
                  json_is_string(line) ? json_string_value(line) : "");
    }
}

static void write_row(void *out, const struct cause_row *row)
{
    if (row->heading)
        buffer_printf(out, "In %s:\n", row->heading);
    buffer_printf(out, "  %c %3.0lld%s%s\n", row->mark, row->number, row->text[0] ? "  " : "",
                  row->text);
}

void cause_text_write_lines(const json_t *result, struct buffer *out)
{
    char proof[CAUSE_TEXT_SIZE];
    if (!value_has(result, "fix")) {
        json_int_t line = value_integer(json_object_get(result, "diagnosis"), "line");
        cause_text_each_line(json_object_get(result, "source"), line, write_row, out);
        return;
    }
    cause_text_each_change(result, write_row, out);
    buffer_printf(out, "%s\n", cause_text_describe_proof(json_object_get(result, "fix"), proof));
}

static void print_move(const char *label, const json_t *output, const char *key)
{
    char text[CAUSE_TEXT_SIZE];
    if (!value_has(output, key))
        return;
    terminal_print(stdout, TONE_FAINT, label);
    puts(clean_line(value_text(output, key), text));
}

void cause_text_print_output(const json_t *test)
{
    const json_t *output = json_object_get(test, "output");
    print_move("  you printed   ", output, "printed");
    print_move(value_has(output, "printed") ? "  expected      " : "  expected next ", output,
               "expected");
}

/* The message of a crash is its diagnosis too, and has been printed. */
static void print_diagnosis(const json_t *result)
{
    char place[CAUSE_TEXT_SIZE];
    const json_t *diagnosis = json_object_get(result, "diagnosis");
    bool is_news = value_has(diagnosis, "message") &&
                   !value_is(diagnosis, "message", value_text(result, "message"));
    if (cause_text_describe_place(diagnosis, place)[0]) {
        place[0] = (char)toupper((unsigned char)place[0]);
        terminal_print(stdout, TONE_STRONG, place);
        printf(":%s%s\n", is_news ? " " : "", is_news ? value_text(diagnosis, "message") : "");
    } else if (is_news) {
        terminal_print(stdout, TONE_FAINT, "probable bug:");
        printf(" %s\n", value_text(diagnosis, "message"));
    }
}

static enum tone tone_of_row(const char *row)
{
    return text_starts_with(row, "  -")   ? TONE_BAD
           : text_starts_with(row, "  +") ? TONE_GOOD
           : text_starts_with(row, "  >") ? TONE_STRONG
                                          : TONE_PLAIN;
}

void cause_text_print(const json_t *result)
{
    SCOPED(buffer) lines = {0};
    print_diagnosis(result);
    cause_text_write_lines(result, &lines);
    char *rest = buffer_string(&lines);
    for (const char *row; (row = strsep(&rest, "\n")) && rest;) {
        terminal_print(stdout, tone_of_row(row), row);
        putchar('\n');
    }
}
