#include "views/text/answers_text.h"

#include <stdlib.h>

#include "base/memory.h"
#include "base/text.h"
#include "views/text/report_text.h"
#include "views/text/review_text.h"
#include "wire/codec.h"

enum { SHOWN_ID_SIZE = 128 };

/* A new string that is safe to print: the id itself if it is text, or else its JSON. */
static json_t *id_as_text(const json_t *row)
{
    const json_t *id = json_object_get(row, "id");
    if (json_is_string(id))
        return value_clean_text(json_string_value(id), json_string_length(id));
    char *dumped =
        json_is_null(id) ? NULL : json_dumps(id, JSON_ENCODE_ANY | JSON_REAL_PRECISION(15));
    json_t *text = dumped ? value_clean_text(dumped, strlen(dumped)) : json_string("");
    free(dumped);
    return text;
}

char *answers_text_name(const json_t *row, bool with_path, char text[ANSWERS_TEXT_SIZE])
{
    const char *path = value_text(row, "path");
    if (!value_has(row, "line"))
        return text_format(text, ANSWERS_TEXT_SIZE, "%s", path);
    json_auto_t *whole = id_as_text(row);
    char id[SHOWN_ID_SIZE];
    text_clean(id, sizeof id, json_string_value(whole), json_string_length(whole));
    return text_format(text, ANSWERS_TEXT_SIZE, "%s%s%s%sline %lld%s", id, id[0] ? " (" : "",
                       with_path ? path : "", with_path ? ", " : "", value_integer(row, "line"),
                       id[0] ? ")" : "");
}

void answers_text_print_error(FILE *out, const json_t *row, bool with_path)
{
    char name[ANSWERS_TEXT_SIZE];
    fprintf(out, "%s: ", answers_text_name(row, with_path, name));
    terminal_print(out, TONE_BAD, "error");
    fprintf(out, ": %s\n", report_text_message(row));
}

void answers_text_print_row(const json_t *row, bool with_path)
{
    char name[ANSWERS_TEXT_SIZE];
    printf("%s: ", answers_text_name(row, with_path, name));
    report_text_print_verdict(row);
    report_text_print_review(row, "  ");
}

void answers_text_begin_csv(struct csv_writer *csv)
{
    csv_writer_add_headings(csv,
                            "id,path,line,verdict,solved,disks,pegs,moves,optimum,first_wasted,"
                            "reason,fault_move,fault_line,message," REVIEW_TEXT_CSV_HEADINGS);
    csv_writer_end_row(csv);
}

void answers_text_add_csv(struct csv_writer *csv, const json_t *row)
{
    json_auto_t *id = id_as_text(row);
    const json_t *at = json_object_get(row, "at"), *error = json_object_get(row, "error");
    bool solved = verdict_is_solved(codec_decode_verdict(row));
    csv_writer_add_text(csv, json_string_value(id));
    csv_writer_add_field(csv, row, "path");
    csv_writer_add_field(csv, row, "line");
    csv_writer_add_text(csv, report_text_verdict(row, ""));
    csv_writer_add_text(csv, error ? "" : solved ? "1" : "0");
    csv_writer_add_field(csv, row, "disks");
    csv_writer_add_field(csv, json_object_get(row, "puzzle"), "pegs");
    csv_writer_add_field(csv, row, "moves");
    csv_writer_add_field(csv, row, "optimum");
    csv_writer_add_field(csv, row, "first_wasted");
    csv_writer_add_text(csv, error ? value_text(error, "code") : value_text(row, "reason"));
    csv_writer_add_field(csv, at, "move");
    csv_writer_add_field(csv, at, "line");
    csv_writer_add_text(csv, report_text_message(row));
    review_text_add_csv(csv, row);
    csv_writer_end_row(csv);
}

char *answers_text_share(const json_t *counts, char text[ANSWERS_TEXT_SIZE])
{
    json_int_t solved = value_integer(counts, "solved"), all = value_integer(counts, "answers");
    json_int_t tenths = all ? (1000 * solved + all / 2) / all : 0;
    /* Rounding must not turn a few into none, nor most into all. */
    tenths += (tenths == 0 && solved > 0) - (tenths == 1000 && solved < all);
    return text_format(text, ANSWERS_TEXT_SIZE, "%lld.%lld%%", tenths / 10, tenths % 10);
}

static void format_number(const json_t *size, const char *key, const char *otherwise, char *cell)
{
    if (value_has(size, key))
        text_format(cell, ANSWERS_TEXT_SIZE, "%lld", value_integer(size, key));
    else
        text_format(cell, ANSWERS_TEXT_SIZE, "%s", otherwise);
}

void answers_text_cells(const json_t *size, char cells[ANSWERS_TEXT_COLUMNS][ANSWERS_TEXT_SIZE])
{
    format_number(size, "disks", "?", cells[0]);
    format_number(size, "answers", "", cells[1]);
    format_number(size, "solved", "", cells[2]);
    answers_text_share(size, cells[3]);
    format_number(size, "optimal", "", cells[4]);
    format_number(size, "fault_move", "-", cells[5]);
    if (value_has(size, "fault"))
        text_format(cells[6], ANSWERS_TEXT_SIZE, "%s (%lld)", value_text(size, "fault"),
                    value_integer(size, "fault_count"));
    else
        text_format(cells[6], ANSWERS_TEXT_SIZE, "-");
}

json_t *answers_text_notes(const json_t *summary)
{
    static const struct {
        const char *key, *label, *meaning;
    } kinds[] = {
        {"errors", "Rows or files not judged", "They are left out of the table."},
        {"unreadable", "Unreadable answers", "They count as not solved."},
        {"for_review", "Answers for review", "A person should look at them."},
        {"disks_inferred", "Sizes taken from the text",
         "Without the number of disks, an unfinished solution may pass."},
    };
    json_t *notes = json_array();
    for (size_t i = 0; i < LENGTH_OF(kinds); i++)
        if (value_integer(summary, kinds[i].key) > 0)
            json_array_append_new(notes, json_sprintf("%s: %lld. %s", kinds[i].label,
                                                      value_integer(summary, kinds[i].key),
                                                      kinds[i].meaning));
    return notes;
}

static void print_table(const json_t *sizes)
{
    struct table table;
    table_init(&table, "rrrrrrl",
               "DISKS,ANSWERS,SOLVED,SHARE,OPTIMAL,FAULT AT MOVE,COMMONEST FAULT");
    size_t i;
    const json_t *size;
    json_array_foreach (sizes, i, size) {
        char cells[ANSWERS_TEXT_COLUMNS][ANSWERS_TEXT_SIZE];
        answers_text_cells(size, cells);
        for (int column = 0; column < ANSWERS_TEXT_COLUMNS; column++)
            table_add(&table, "%s", cells[column]);
    }
    table_finish(&table);
}

void answers_text_print_summary(const json_t *summary)
{
    char share[ANSWERS_TEXT_SIZE];
    if (value_integer(summary, "answers") > 0) {
        print_table(json_object_get(summary, "sizes"));
        printf("\n%lld of %lld solved (%s).\n", value_integer(summary, "solved"),
               value_integer(summary, "answers"), answers_text_share(summary, share));
    } else {
        puts("No answer was judged.");
    }
    json_auto_t *notes = answers_text_notes(summary);
    size_t i;
    const json_t *note;
    json_array_foreach (notes, i, note)
        puts(json_string_value(note));
}

void answers_text_print_summary_csv(const json_t *summary)
{
    static const char *const keys[] = {"disks",      "answers", "solved",
                                       "share",      "optimal", "unreadable",
                                       "fault_move", "fault",   "fault_count"};
    struct csv_writer csv = {0};
    for (size_t key = 0; key < LENGTH_OF(keys); key++)
        csv_writer_add_headings(&csv, keys[key]);
    csv_writer_end_row(&csv);
    size_t i;
    const json_t *size;
    json_array_foreach (json_object_get(summary, "sizes"), i, size) {
        for (size_t key = 0; key < LENGTH_OF(keys); key++)
            csv_writer_add_field(&csv, size, keys[key]);
        csv_writer_end_row(&csv);
    }
    csv_writer_finish(&csv);
}
