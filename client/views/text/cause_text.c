#include "views/text/cause_text.h"

#include <ctype.h>
#include <string.h>

#include "base/memory.h"
#include "base/text.h"
#include "views/text/terminal.h"
#include "wire/value.h"

char *cause_text_clean_line(const char *line, char text[CAUSE_TEXT_SIZE])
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

char *cause_text_describe_part(const char *file, json_int_t cell, char text[CAUSE_TEXT_SIZE])
{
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

/* An edit that only adds lines has the old one among them, which is shown as it stands. */
static void visit_edit(const json_t *edit, cause_text_visitor *visit, void *context)
{
    char text[CAUSE_TEXT_SIZE];
    const char *file = value_text(edit, "file"), *before = value_text(edit, "before");
    const char *after = value_text(edit, "after"), *unchanged = find_line(after, before);
    json_int_t line = value_integer(edit, "line"), cell = value_integer(edit, "cell");
    if (!unchanged)
        visit(context,
              &(struct cause_row){'-', file, line, cause_text_clean_line(before, text), cell});
    for (const char *at = after; *at; at += *at == '\n') {
        bool is_old = at == unchanged;
        visit(context, &(struct cause_row){is_old ? ' ' : '+', file, is_old ? line : 0,
                                           cause_text_clean_line(at, text), cell});
        at += strcspn(at, "\n");
    }
}

void cause_text_each_change(const json_t *result, cause_text_visitor *visit, void *context)
{
    size_t i;
    const json_t *edit;
    json_array_foreach (json_object_get(json_object_get(result, "fix"), "edits"), i, edit)
        visit_edit(edit, visit, context);
}

void cause_text_each_line(const json_t *piece, json_int_t marked, cause_text_visitor *visit,
                          void *context)
{
    char text[CAUSE_TEXT_SIZE];
    size_t i;
    const json_t *line;
    json_array_foreach (json_object_get(piece, "lines"), i, line) {
        json_int_t number = value_integer(piece, "first_line") + (json_int_t)i;
        cause_text_clean_line(json_is_string(line) ? json_string_value(line) : "", text);
        visit(context, &(struct cause_row){number == marked ? '>' : ' ', value_text(piece, "file"),
                                           number, text, value_integer(piece, "cell")});
    }
}

struct listing {
    struct buffer *out;
    const char *file; /* that the rows so far are of */
    json_int_t cell;
};

static void write_row(void *context, const struct cause_row *row)
{
    struct listing *listing = context;
    char part[CAUSE_TEXT_SIZE];
    if (strcmp(row->file, listing->file) != 0 || row->cell != listing->cell)
        buffer_printf(listing->out, "In %s:\n",
                      cause_text_describe_part(row->file, row->cell, part));
    listing->file = row->file;
    listing->cell = row->cell;
    buffer_printf(listing->out, "  %c %3.0lld%s%s\n", row->mark, row->number,
                  row->text[0] ? "  " : "", row->text);
}

void cause_text_write_lines(const json_t *result, struct buffer *out)
{
    char proof[CAUSE_TEXT_SIZE];
    const json_t *diagnosis = json_object_get(result, "diagnosis");
    struct listing listing = {out, value_text(diagnosis, "file"), value_integer(diagnosis, "cell")};
    if (!value_has(result, "fix")) {
        cause_text_each_line(json_object_get(result, "source"), value_integer(diagnosis, "line"),
                             write_row, &listing);
        return;
    }
    cause_text_each_change(result, write_row, &listing);
    buffer_printf(out, "%s\n", cause_text_describe_proof(json_object_get(result, "fix"), proof));
}

static void print_move(const char *label, const json_t *output, const char *key)
{
    char text[CAUSE_TEXT_SIZE];
    if (!value_has(output, key))
        return;
    terminal_print(stdout, TONE_FAINT, label);
    puts(cause_text_clean_line(value_text(output, key), text));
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
