#include "views/html/lab_html.h"

#include "views/html/markup.h"
#include "views/text/lab_text.h"
#include "wire/value.h"

static void add_finish(struct buffer *out, const json_t *finish)
{
    char time[LAB_TEXT_SIZE];
    markup_badge(out, finish);
    markup_add(out,
               "<td class='number'>%lld<td class='number'>%s<td class='number'>%lld"
               "<td class='number'>%lld<td class='number'>%s<td class='time'>%s%s"
               "<td class='number'>%lld",
               value_integer(finish, "moves"), value_text(finish, "optimum"),
               value_integer(finish, "hints"), value_integer(finish, "undos"),
               lab_text_describe_time(value_integer(finish, "seconds"), time),
               value_text(finish, "received_text"), value_flag(finish, "late") ? " (late)" : "",
               value_integer(finish, "id"));
}

void lab_html_add_table(struct buffer *out, const json_t *grade)
{
    markup_add(out, "<h2>Puzzles</h2><div class='sheet'><table class='groups'><thead><tr><th>Puzzle"
                    "<th>Verdict<th class='number'>Moves<th class='number'>Fewest"
                    "<th class='number'>Hints<th class='number'>Undos<th class='number'>Time"
                    "<th>Finished<th class='number'>ID<th class='number'>Points<tbody>\n");
    size_t i;
    const json_t *puzzle;
    json_array_foreach (json_object_get(grade, "puzzles"), i, puzzle) {
        markup_add(out, "<tr><td>%s<td>", value_text(puzzle, "name"));
        if (value_has(puzzle, "finish"))
            add_finish(out, json_object_get(puzzle, "finish"));
        else
            markup_add(out, "%s<td><td><td class='number'>%lld<td class='number'>%lld<td><td><td>",
                       lab_text_describe_unfinished(puzzle), value_integer(puzzle, "hints"),
                       value_integer(puzzle, "undos"));
        markup_add(out, "<td class='number'>%g / %g\n", value_number(puzzle, "score"),
                   value_number(puzzle, "possible"));
    }
    markup_add(out, "</table></div>\n"
                    "<p><code>hanoi replay --finish ID</code> shows the moves of a finish.</p>\n");
}

void lab_html_add_cell(struct buffer *out, const json_t *grade)
{
    size_t i;
    const json_t *puzzle;
    markup_add(out, "<td>");
    json_array_foreach (json_object_get(grade, "puzzles"), i, puzzle) {
        char time[LAB_TEXT_SIZE];
        const json_t *finish = json_object_get(puzzle, "finish");
        if (json_is_object(finish))
            markup_add(out, "<span class='badge %s'>%s: %lld / %s in %s</span> ",
                       markup_tone(finish), value_text(puzzle, "name"),
                       value_integer(finish, "moves"), value_text(finish, "optimum"),
                       lab_text_describe_time(value_integer(finish, "seconds"), time));
    }
}
