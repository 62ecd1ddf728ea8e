#include "base/setting.h"
#include "cli/options.h"
#include "views/text/score_text.h"
#include "wire/value.h"

static void print_grade(const json_t *grade)
{
    char score[SCORE_TEXT_SIZE], when[TERMINAL_TIME_SIZE];
    printf("%s now has %s%s.\n\n", value_text(grade, "user"),
           value_has(grade, "score") ? score_text_describe_score(grade, score) : "no score",
           value_has(grade, "override") ? ". New submissions will not change it" : "");
    struct table table;
    table_init(&table, "llrl", "WHEN,BY,SCORE,WHY");
    size_t i;
    const json_t *entry;
    json_array_foreach (json_object_get(grade, "overrides"), i, entry) {
        table_add(&table, "%s", terminal_format_time(value_integer(entry, "created"), when));
        table_add(&table, "%s", value_text(entry, "by"));
        table_add(&table, value_has(entry, "score") ? "%.10g" : "cleared",
                  value_number(entry, "score"));
        table_add(&table, "%s", value_text(entry, "why"));
    }
    table_finish(&table);
}

static int run(struct invocation *invocation)
{
    const char *given = invocation_value(invocation, "score");
    double score = 0;
    if (invocation_has(invocation, "clear") == (given != NULL))
        return invocation_fail(invocation, ERROR_USAGE, "give either --score or --clear");
    if (!invocation_has(invocation, "why"))
        return invocation_fail(invocation, ERROR_USAGE, "give the reason with --why");
    if (given && !setting_amount("--score", given, "", 0, 1e9, &score, &invocation->error))
        return COMMAND_FAILED;
    json_t *params = options_course_params(invocation);
    options_set_text(params, "why", invocation_value(invocation, "why"));
    if (given)
        json_object_set_new(params, "score", json_real(score));
    return invocation_show(invocation, rpc_call(&invocation->rpc, "grade.override", params),
                           print_grade);
}

static const struct option_spec options[] = {
    {"score", 0, "N", "the student's score, in place of the judged one"},
    {"clear", 0, NULL, "go back to the judged score"},
    {"why", 0, "TEXT", "the reason, which is recorded and which the student sees"},
    {0},
};

const struct command override_command = {
    .name = "override",
    .section = SECTION_TEACHING,
    .arguments = "ASSIGNMENT USER",
    .least_arguments = 2,
    .most_arguments = 2,
    .summary = "Set one student's score yourself (staff)",
    .details = "The score stays after a rejudge or a new submission. No late penalty is taken\n"
               "from it.\n",
    .examples = "hanoi override hw1 student1 --score 90 --why 'right but for a typo'\n",
    .options = {options},
    .run = run,
};

static void print_comment(const json_t *grade)
{
    printf("%s now has %s comment. No score changes.\n", value_text(grade, "user"),
           value_has(grade, "comment") ? "this" : "no");
    if (value_has(grade, "comment"))
        printf("\n    %s\n", value_text(grade, "comment"));
}

static int comment(struct invocation *invocation)
{
    if (invocation_has(invocation, "clear") == (invocation->argument_count > 2))
        return invocation_fail(invocation, ERROR_USAGE, "give either the comment or --clear");
    json_t *params = options_course_params(invocation);
    options_set_words(params, "text", invocation, 2);
    return invocation_show(invocation, rpc_call(&invocation->rpc, "grade.comment", params),
                           print_comment);
}

static const struct option_spec comment_options[] = {
    {"clear", 0, NULL, "take the comment away"},
    {0},
};

const struct command comment_command = {
    .name = "comment",
    .section = SECTION_TEACHING,
    .arguments = "ASSIGNMENT USER [TEXT]",
    .least_arguments = 2,
    .most_arguments = COMMAND_ANY_NUMBER,
    .summary = "Write a comment for one student; the score stays (staff)",
    .details = "The student sees it with their grade. It replaces an earlier comment.\n",
    .examples = "hanoi comment hw1 student1 'Right, but please name your variables.'\n",
    .options = {comment_options},
    .run = comment,
};
