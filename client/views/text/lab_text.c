#include "views/text/lab_text.h"

#include <string.h>

#include "base/memory.h"
#include "base/text.h"
#include "puzzle/report.h"
#include "views/text/report_text.h"
#include "views/text/score_text.h"
#include "wire/value.h"

static const char *const finish_columns[] = {"moves", "hints", "undos", "seconds"};

/* Another's session is named USER/NAME. */
bool lab_text_is_own(const json_t *report)
{
    return !strchr(value_text(report, "session"), '/');
}

char *lab_text_describe_place(const json_t *report, char text[LAB_TEXT_SIZE])
{
    const json_t *lab = json_object_get(report, "lab");
    text[0] = '\0';
    if (value_has(lab, "place"))
        text_format(text, LAB_TEXT_SIZE, " (puzzle %lld of %lld)", value_integer(lab, "place"),
                    value_integer(lab, "total"));
    return text;
}

char *lab_text_describe_time(json_int_t seconds, char text[LAB_TEXT_SIZE])
{
    json_int_t minutes = seconds / 60;
    if (minutes == 0)
        return text_format(text, LAB_TEXT_SIZE, "%lld s", seconds);
    if (minutes < 60)
        return text_format(text, LAB_TEXT_SIZE, "%lld min %02lld s", minutes, seconds % 60);
    return text_format(text, LAB_TEXT_SIZE, "%lld h %02lld min", minutes / 60, minutes % 60);
}

const char *lab_text_describe_unfinished(const json_t *puzzle)
{
    return value_flag(puzzle, "outdated") ? "puzzle changed"
           : value_has(puzzle, "started") ? "started"
                                          : "not started";
}

static void add_finish(struct table *table, const json_t *finish)
{
    char time[LAB_TEXT_SIZE];
    report_text_add_verdict(table, finish);
    table_add(table, "%lld/%s", value_integer(finish, "moves"),
              value_has(finish, "optimum") ? value_text(finish, "optimum") : "?");
    table_add(table, "%lld", value_integer(finish, "hints"));
    table_add(table, "%lld", value_integer(finish, "undos"));
    table_add(table, "%s", lab_text_describe_time(value_integer(finish, "seconds"), time));
    table_add(table, "%lld", value_integer(finish, "id"));
}

static void add_unfinished(struct table *table, const json_t *puzzle)
{
    table_add(table, "%s", lab_text_describe_unfinished(puzzle));
    table_add(table, "-");
    table_add(table, "%lld", value_integer(puzzle, "hints"));
    table_add(table, "%lld", value_integer(puzzle, "undos"));
    table_add(table, "-");
    table_add(table, "-");
}

static void add_puzzles(struct table *table, const json_t *grade)
{
    size_t i;
    const json_t *puzzle;
    json_array_foreach (json_object_get(grade, "puzzles"), i, puzzle) {
        char score[SCORE_TEXT_SIZE];
        const json_t *finish = json_object_get(puzzle, "finish");
        table_add(table, "%s", value_text(grade, "user"));
        table_add(table, "%s", value_text(puzzle, "name"));
        if (json_is_object(finish))
            add_finish(table, finish);
        else
            add_unfinished(table, puzzle);
        table_add(table, "%s%s", score_text_describe_score(puzzle, score),
                  value_flag(finish, "late") ? " late" : "");
    }
}

void lab_text_print_finishes(const json_t *grades)
{
    struct table table;
    table_init(&table, "lllrrrrrl", "STUDENT,PUZZLE,VERDICT,MOVES,HINTS,UNDOS,TIME,ID,POINTS");
    size_t i;
    const json_t *grade;
    json_array_foreach (grades, i, grade)
        add_puzzles(&table, grade);
    table_finish(&table);
    puts("\nMOVES is moves made/fewest possible. To watch them: hanoi replay --finish ID");
}

void lab_text_print_progress(const json_t *progress)
{
    char score[SCORE_TEXT_SIZE];
    const char *name = value_text(progress, "assignment");
    json_auto_t *grades = json_pack("[O]", progress);
    printf("%s: %lld of %lld puzzles finished; points: %s\n\n", name,
           value_integer(progress, "finished"), value_integer(progress, "total"),
           score_text_describe_score(progress, score));
    lab_text_print_finishes(grades);
    if (value_has(progress, "next"))
        printf("To go on: hanoi play --assignment %s\n", name);
    else
        printf("To try one again: hanoi play --assignment %s --puzzle NAME\n", name);
}

void lab_text_print_puzzles(const json_t *assignment)
{
    printf("\nSolve these puzzles by hand, with 'hanoi play --assignment %s'.\n"
           "Your best finish of each counts. The fewest moves earn all of its points.\n\n",
           value_text(assignment, "name"));
    struct table table;
    table_init(&table, "llrrrl", "NAME,PUZZLE,FEWEST MOVES,POINTS,IN MORE MOVES,HINTS");
    size_t i;
    const json_t *group;
    json_array_foreach (json_object_get(assignment, "groups"), i, group) {
        char puzzle[REPORT_TEXT_SIZE];
        const json_t *test = json_array_get(json_object_get(group, "tests"), 0);
        table_add(&table, "%s", value_text(group, "name"));
        table_add(&table, "%s%s", report_text_describe_puzzle(test, NULL, puzzle, sizeof puzzle),
                  value_flag(group, "personal") ? " (your own)" : "");
        table_add(&table, "%s", value_has(test, "optimum") ? value_text(test, "optimum") : "?");
        table_add(&table, "%.10g", value_number(group, "possible"));
        table_add(&table, "%g%%", value_number(group, "solved_share"));
        table_add(&table, "%s", value_flag(group, "hints") ? "yes" : "no");
    }
    table_finish(&table);
}

void lab_text_add_csv_headings(struct csv_writer *csv, const char *name)
{
    char heading[REPORT_TEXT_SIZE];
    csv_writer_add_text(csv, text_format(heading, sizeof heading, "puzzle:%s", name));
    for (size_t i = 0; i < LENGTH_OF(finish_columns); i++)
        csv_writer_add_text(csv,
                            text_format(heading, sizeof heading, "%s:%s", finish_columns[i], name));
}

void lab_text_add_csv_cells(struct csv_writer *csv, const json_t *grade)
{
    size_t i;
    const json_t *puzzle;
    json_array_foreach (json_object_get(grade, "puzzles"), i, puzzle) {
        csv_writer_add_field(csv, puzzle, "score");
        for (size_t column = 0; column < LENGTH_OF(finish_columns); column++)
            csv_writer_add_field(csv, json_object_get(puzzle, "finish"), finish_columns[column]);
    }
}
