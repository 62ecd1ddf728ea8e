#include "views/text/gradebook_text.h"

#include <limits.h>
#include <stdio.h>

#include "base/text.h"
#include "views/text/cause_text.h"
#include "views/text/report_text.h"
#include "views/text/result_text.h"
#include "views/text/score_text.h"
#include "wire/value.h"

static void print_names(FILE *out, const char *heading, const json_t *names)
{
    size_t i;
    const json_t *name;
    char clean[512];
    if (json_array_size(names) > 0)
        fprintf(out, "%s\n", heading);
    json_array_foreach (names, i, name)
        fprintf(out, "  %s\n", text_format(clean, sizeof clean, "%s", json_string_value(name)));
}

static void print_changes(FILE *out, const json_t *changes)
{
    size_t i;
    const json_t *change;
    if (json_array_size(changes) > 0)
        fprintf(out, "Changed (the cell held another score):\n");
    json_array_foreach (changes, i, change)
        fprintf(out, "  %s: %s -> %s\n", value_text(change, "name"), value_text(change, "old"),
                value_text(change, "new"));
}

static void print_review(FILE *out, const json_t *review)
{
    size_t i;
    const json_t *entry;
    if (json_array_size(review) > 0)
        fprintf(out, "To review:\n");
    json_array_foreach (review, i, entry)
        fprintf(out, "  %s: %s. %s\n", value_text(entry, "name"), value_text(entry, "code"),
                value_text(entry, "message"));
}

static void print_comments(FILE *out, const json_t *comments)
{
    json_int_t filled = value_integer(comments, "filled");
    fprintf(out, "Wrote %lld comment%s.\n", filled, text_plural((uint64_t)filled));
    print_names(out, "These have a comment from a person, which was kept:",
                json_object_get(comments, "kept"));
}

void gradebook_text_print_filling(FILE *out, const json_t *filling, const char *path)
{
    char line[PATH_MAX];
    json_int_t filled = value_integer(filling, "filled");
    fprintf(out, "%s\n",
            text_format(line, sizeof line, "Wrote %lld score%s into the column '%s' of %s.", filled,
                        text_plural((uint64_t)filled), value_text(filling, "column"), path));
    if (value_has(filling, "comments"))
        print_comments(out, json_object_get(filling, "comments"));
    print_changes(out, json_object_get(filling, "changed"));
    print_review(out, json_object_get(filling, "review"));
    print_names(out, "Missing (in the gradebook, but without a score here):",
                json_object_get(filling, "missing"));
    print_names(out, "Unmatched (with work here, but not found in the gradebook):",
                json_object_get(filling, "unmatched"));
    print_names(out, "Warnings:", json_object_get(filling, "warnings"));
}

void gradebook_text_print_zip(FILE *out, const json_t *report, const char *path)
{
    char line[PATH_MAX];
    json_int_t written = value_integer(report, "written");
    fprintf(out, "%s\n",
            text_format(line, sizeof line, "Wrote %lld feedback file%s into %s.", written,
                        text_plural((uint64_t)written), path));
    print_names(out,
                "Left out (with no file in the download):", json_object_get(report, "left_out"));
}

static void print_dated(const json_t *dated)
{
    struct table table;
    table_init(&table, "lrll", "STUDENT,ID,HANDED IN,NOTES");
    size_t i;
    const json_t *submission;
    json_array_foreach (dated, i, submission) {
        char lateness[SCORE_TEXT_SIZE];
        table_add(&table, "%s", value_text(submission, "user"));
        table_add(&table, "%lld", value_integer(submission, "id"));
        table_add(&table, "%s", value_text(submission, "received_text"));
        table_add(&table, "%s", score_text_describe_lateness(submission, lateness));
    }
    table_finish(&table);
}

void gradebook_text_print_times(const json_t *report)
{
    size_t count = json_array_size(json_object_get(report, "dated"));
    if (count == 0) {
        puts("No submission gets a new time.");
    } else {
        print_dated(json_object_get(report, "dated"));
        score_text_print_changes(json_object_get(report, "changes"));
        if (value_flag(report, "applied"))
            printf("\nSet the time of %zu submission%s.\n", count, text_plural(count));
        else
            puts("\nNothing has changed yet. Add --apply to use these times.");
    }
    print_names(stdout, "Warnings:", json_object_get(report, "warnings"));
}

static void add_sentence(struct buffer *out, const char *gap, const char *label, const char *text)
{
    if (!*text)
        return;
    buffer_printf(out, "%s%s%s%s", out->length ? gap : "", label, text,
                  strchr(".?!", text[strlen(text) - 1]) ? "" : ".");
}

struct feedback {
    struct buffer *out;
    const char *gap;
};

static void add_change(void *context, const struct cause_row *row)
{
    const struct feedback *feedback = context;
    char line[CAUSE_TEXT_SIZE];
    const char *text = row->text + strspn(row->text, " ");
    if (row->mark == '+')
        buffer_printf(feedback->out, "%sAdd `%s`.", feedback->gap, text);
    else
        buffer_printf(feedback->out, "%s%s %s, `%s`.", feedback->gap,
                      row->mark == '-' ? "Remove" : "Keep",
                      cause_text_describe_line(row->cell, row->number, line), text);
}

/* In sentences, since a comment in a gradebook has no room for a diff. */
static void add_cause(struct buffer *out, const char *gap, const json_t *result)
{
    char text[CAUSE_TEXT_SIZE];
    const json_t *diagnosis = json_object_get(result, "diagnosis");
    if (!value_is(diagnosis, "message", value_text(result, "message")))
        add_sentence(out, gap, "Probable bug: ", value_text(diagnosis, "message"));
    add_sentence(out, gap, "See ", cause_text_describe_place(diagnosis, text));
    cause_text_each_change(result, add_change, &(struct feedback){out, gap});
    if (value_has(result, "fix"))
        add_sentence(out, gap, "", cause_text_describe_proof(json_object_get(result, "fix"), text));
}

void gradebook_text_add_feedback(struct buffer *out, const json_t *grade, const char *gap)
{
    char text[SCORE_TEXT_SIZE];
    const json_t *result = json_object_get(grade, "result");
    const json_t *failure = result_text_first_failure(result);
    if (value_has(grade, "score"))
        add_sentence(out, gap, "Score: ", score_text_describe_score(grade, text));
    else if (value_has(grade, "submission"))
        add_sentence(out, gap, "", "Your work has no score yet");
    add_sentence(out, gap, "It was ", score_text_describe_lateness(grade, text));
    if (value_has(grade, "puzzles"))
        add_sentence(out, gap, "Puzzles finished: ",
                     text_format(text, sizeof text, "%lld of %lld",
                                 value_integer(grade, "finished"), value_integer(grade, "total")));
    add_sentence(out, gap, "Verdict: ", value_text(result, "verdict"));
    if (failure)
        add_sentence(out, gap, "The first test that fails has ",
                     report_text_name_test(failure, text));
    add_sentence(out, gap, "Result: ", value_text(result, "message"));
    add_cause(out, gap, result);
    add_sentence(out, gap,
                 "Staff set the score: ", value_text(json_object_get(grade, "override"), "why"));
    add_sentence(out, gap, "Comment from staff: ", value_text(grade, "comment"));
}
