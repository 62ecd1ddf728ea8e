#include "views/text/grades_text.h"

#include <stdlib.h>

#include "base/memory.h"
#include "base/text.h"
#include "views/text/csv_writer.h"
#include "views/text/lab_text.h"
#include "views/text/mistakes_text.h"
#include "views/text/report_text.h"
#include "views/text/review_text.h"
#include "views/text/score_text.h"
#include "wire/value.h"

static const char *diagnosis_of(const json_t *grade)
{
    return value_text(json_object_get(grade, "diagnosis"), "code");
}

static void add_note(struct buffer *notes, const char *label, const char *text)
{
    if (text[0])
        buffer_printf(notes, "%s%s%s", notes->length ? "; " : "", label, text);
}

static void add_notes(struct table *table, const json_t *grade)
{
    struct buffer notes = {0};
    char lateness[SCORE_TEXT_SIZE];
    const json_t *diagnosis = json_object_get(grade, "diagnosis");
    add_note(&notes, "",
             value_text(diagnosis, value_is(diagnosis, "code", "crash") ? "message" : "code"));
    add_note(&notes, "", score_text_describe_lateness(grade, lateness));
    add_note(&notes, "extended to ", value_text(grade, "extension_text"));
    add_note(&notes, "overridden: ", value_text(json_object_get(grade, "override"), "why"));
    add_note(&notes, "comment: ", value_text(grade, "comment"));
    add_note(&notes, "", value_integer(grade, "pending") ? "being judged" : "");
    table_add(table, "%s", buffer_string(&notes));
    buffer_deinit(&notes);
}

static void print_summary(const json_t *all_grades)
{
    size_t count;
    double mean = score_text_mean(json_object_get(all_grades, "grades"), &count);
    if (count < 2)
        return;
    printf("\n%zu students have a score; the mean is %.1f of %.10g.\n", count, mean,
           value_number(all_grades, "possible"));
    mistakes_text_print(json_object_get(all_grades, "grades"), "user");
}

static void add_work(struct table *table, const json_t *grade, bool is_lab)
{
    if (is_lab) {
        table_add(table, "%lld/%lld", value_integer(grade, "finished"),
                  value_integer(grade, "total"));
        return;
    }
    table_add(table, "%lld", value_integer(grade, "attempts"));
    table_add(table, value_has(grade, "submission") ? "%lld" : "-",
              value_integer(grade, "submission"));
}

void grades_text_print_table(const json_t *all_grades)
{
    struct table table;
    size_t marked = review_text_count_marked(json_object_get(all_grades, "grades"));
    bool is_lab = value_flag(all_grades, "lab");
    char alignment[8], headings[64];
    text_format(alignment, sizeof alignment, "lrl%s%sl", is_lab ? "r" : "rr", marked ? "l" : "");
    table_init(&table, alignment,
               text_format(headings, sizeof headings, "STUDENT,SCORE,VERDICT,%s,%sNOTES",
                           is_lab ? "FINISHED" : "ATTEMPTS,ID", marked ? "REVIEW," : ""));
    size_t i;
    const json_t *grade;
    json_array_foreach (json_object_get(all_grades, "grades"), i, grade) {
        char score[SCORE_TEXT_SIZE];
        table_add(&table, "%s", value_text(grade, "user"));
        table_add(&table, "%s", score_text_describe_score(grade, score));
        report_text_add_verdict(&table, grade);
        add_work(&table, grade, is_lab);
        if (marked)
            review_text_add_codes(&table, grade);
        add_notes(&table, grade);
    }
    table_finish(&table);
    if (is_lab) {
        putchar('\n');
        lab_text_print_finishes(json_object_get(all_grades, "grades"));
    }
    print_summary(all_grades);
    if (marked)
        printf("\n%zu grade%s marked for review; 'hanoi grades %s --review' says why.\n", marked,
               marked == 1 ? " is" : "s are", value_text(all_grades, "assignment"));
}

void grades_text_print_review(const json_t *all_grades)
{
    const json_t *grades = json_object_get(all_grades, "grades");
    if (review_text_count_marked(grades) == 0)
        fputs("No grade is marked for review.\n", stderr);
    review_text_print_table(grades, "STUDENT", "user");
}

static void add_csv_headings(struct csv_writer *csv, const json_t *groups, bool is_lab)
{
    csv_writer_add_headings(csv,
                            "user,score,possible,verdict,attempts,submission,received,penalty,"
                            "site_id,late,diagnosis,override,comment," REVIEW_TEXT_CSV_HEADINGS);
    size_t i;
    const json_t *group;
    json_array_foreach (groups, i, group) {
        char *heading = memory_printf("test:%s", value_text(group, "name"));
        if (is_lab)
            lab_text_add_csv_headings(csv, value_text(group, "name"));
        else
            csv_writer_add_text(csv, heading);
        free(heading);
    }
    csv_writer_end_row(csv);
}

/* NULL if the work has no score, or was judged before the assignment had that group. */
static const json_t *find_group(const json_t *grade, const char *name)
{
    size_t i;
    const json_t *result = json_object_get(grade, "result"), *group;
    json_array_foreach (json_object_get(result, "groups"), i, group)
        if (value_is(group, "name", name) && value_has(grade, "earned"))
            return group;
    return NULL;
}

static void add_group_scores(struct csv_writer *csv, const json_t *grade, const json_t *groups)
{
    size_t i;
    const json_t *group;
    json_array_foreach (groups, i, group)
        csv_writer_add_field(csv, find_group(grade, value_text(group, "name")), "score");
}

void grades_text_print_csv(const json_t *all_grades)
{
    static const char *const plain[] = {"user",     "score",      "possible",      "verdict",
                                        "attempts", "submission", "received_text", "penalty",
                                        "site_id",  NULL};
    struct csv_writer csv = {0};
    const json_t *groups = json_object_get(all_grades, "groups");
    bool is_lab = value_flag(all_grades, "lab");
    add_csv_headings(&csv, groups, is_lab);
    size_t i;
    const json_t *grade;
    json_array_foreach (json_object_get(all_grades, "grades"), i, grade) {
        for (const char *const *key = plain; *key; key++)
            csv_writer_add_field(&csv, grade, *key);
        csv_writer_add_text(&csv, value_flag(grade, "late") ? "yes" : "no");
        csv_writer_add_text(&csv, diagnosis_of(grade));
        csv_writer_add_field(&csv, json_object_get(grade, "override"), "why");
        csv_writer_add_field(&csv, grade, "comment");
        review_text_add_csv(&csv, grade);
        if (is_lab)
            lab_text_add_csv_cells(&csv, grade);
        else
            add_group_scores(&csv, grade, groups);
        csv_writer_end_row(&csv);
    }
    csv_writer_finish(&csv);
}
