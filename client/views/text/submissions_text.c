#include "views/text/submissions_text.h"

#include <stdlib.h>

#include "base/memory.h"
#include "base/text.h"
#include "submissions/collect.h"
#include "views/text/report_text.h"
#include "views/text/table.h"
#include "views/text/terminal.h"
#include "wire/codec.h"
#include "wire/value.h"

enum { FILES_SHOWN = 6 };

static json_t *list_names(const struct file_set *set)
{
    json_t *names = json_array();
    size_t i;
    const json_t *file;
    json_array_foreach (set->files, i, file)
        json_array_append(names, json_object_get(file, "name"));
    return names;
}

static json_t *describe(struct submissions *submissions, size_t index)
{
    const struct submissions_student *student = submissions_student(submissions, index);
    json_t *row = json_pack("{ss ss? ss? sb}", "path", submissions_path(submissions, index), "user",
                            student ? student->name : NULL, "site_id",
                            student ? student->site_id : NULL, "late", student && student->late);
    json_object_set_new(row, "site_time", value_nullable_text(student ? student->time : NULL));
    struct file_set set = {0};
    struct error error;
    if (submissions_read(submissions, index, &set, &error))
        json_object_set_new(row, "files", list_names(&set));
    else
        json_object_set_new(row, "error", codec_encode_error(&error));
    json_object_set(row, "file_notes", set.notes);
    file_set_deinit(&set);
    return row;
}

static void add_files(struct table *table, const json_t *names)
{
    SCOPED(buffer) text = {0};
    json_auto_t *keys = json_object();
    for (size_t i = 0; i < json_array_size(names); i++)
        value_count(keys, json_string_value(json_array_get(names, i)));
    collect_list_keys(keys, FILES_SHOWN, &text);
    table_add(table, "%s", buffer_string(&text));
}

static const char *name_of(const json_t *row)
{
    return value_text(row, value_has(row, "user") ? "user" : "path");
}

void submissions_text_print_notes(const struct submissions *submissions)
{
    const struct string_list *notes = submissions_notes(submissions);
    for (size_t i = 0; i < notes->count; i++)
        fprintf(stderr, "hanoi: note: %s\n", notes->items[i]);
}

void submissions_text_print_file_notes(const json_t *rows)
{
    bool several = json_array_size(rows) > 1;
    size_t i, j;
    const json_t *row, *note;
    json_array_foreach (rows, i, row)
        json_array_foreach (json_object_get(row, "file_notes"), j, note)
            printf("Note%s%s: %s.\n", several ? " on " : "", several ? name_of(row) : "",
                   json_string_value(note));
}

static void add_row(struct table *table, const json_t *row)
{
    const char *time = value_text(row, "site_time");
    table_add(table, "%s%s%s", name_of(row), time[0] ? ", " : "", time);
    table_add(table, "%s", value_text(row, "site_id"));
    table_add(table, "%s", value_flag(row, "late") ? "late" : "");
    if (value_has(row, "error")) {
        table_add(table, "error: %s", report_text_message(row));
        table_tone(table, TONE_BAD);
    } else {
        add_files(table, json_object_get(row, "files"));
    }
}

static void print_total(size_t count, size_t failed)
{
    printf("\n%zu submission%s", count - failed, text_plural(count - failed));
    if (failed > 0)
        printf(", and %zu error%s", failed, text_plural(failed));
    puts(". Nothing was run.");
}

int submissions_text_print(struct submissions *submissions, bool json)
{
    struct table table;
    size_t count = submissions_count(submissions), failed = 0;
    json_auto_t *rows = json_array();
    if (!json)
        table_init(&table, "lrll", "SUBMISSION,SITE ID,LATE,FILES");
    for (size_t i = 0; i < count; i++) {
        json_auto_t *row = describe(submissions, i);
        json_array_append(rows, row);
        failed += value_has(row, "error");
        if (json)
            terminal_print_json(row);
        else
            add_row(&table, row);
    }
    if (!json) {
        table_finish(&table);
        submissions_text_print_file_notes(rows);
        print_total(count, failed);
    }
    return failed ? EXIT_FAILURE : EXIT_SUCCESS;
}

void submissions_text_print_files(const json_t *list)
{
    size_t i;
    const json_t *name;
    json_array_foreach (json_object_get(list, "files"), i, name)
        puts(json_string_value(name));
}
