#include <stdlib.h>

#include "cli/options.h"
#include "rpc/download.h"
#include "views/html/html.h"
#include "views/text/report_text.h"
#include "views/text/result_text.h"
#include "views/text/score_text.h"
#include "views/text/submissions_text.h"
#include "wire/value.h"

static void print_own(const json_t *list)
{
    const json_t *results = json_object_get(list, "results"), *result;
    if (json_array_size(results) == 0) {
        fputs("You have no results yet. 'hanoi judge FILE' judges a program.\n", stderr);
        return;
    }
    struct table table;
    table_init(&table, "rllll", "ID,WHEN,SUBMISSION,VERDICT,HANDED IN");
    size_t i;
    json_array_foreach (results, i, result) {
        char created[TERMINAL_TIME_SIZE], score[SCORE_TEXT_SIZE];
        table_add(&table, "%lld", value_integer(result, "id"));
        table_add(&table, "%s", terminal_format_time(value_integer(result, "created"), created));
        table_add(&table, "%s", value_text(result, "path"));
        report_text_add_verdict(&table, result);
        if (value_has(result, "assignment"))
            table_add(&table, "%s %s", value_text(result, "assignment"),
                      score_text_describe_score(result, score));
        else
            table_add(&table, "%s", "");
    }
    table_finish(&table);
}

static int compare_ids(const json_t *one, const json_t *other)
{
    json_int_t a = value_integer(one, "id"), b = value_integer(other, "id");
    return (a > b) - (a < b);
}

static int list_own(struct invocation *invocation)
{
    json_auto_t *results = rpc_call_pages(&invocation->rpc, "job.list", NULL, "jobs");
    json_auto_t *submissions =
        results ? rpc_call_pages(&invocation->rpc, "submission.list", NULL, "submissions") : NULL;
    if (!submissions)
        return COMMAND_FAILED;
    json_array_extend(results, submissions);
    value_sort(results, compare_ids);
    return invocation_show(invocation, json_pack("{sO}", "results", results), print_own);
}

static void print_submissions(const json_t *list)
{
    score_text_print_submissions(json_object_get(list, "results"));
}

static int list_submissions(struct invocation *invocation)
{
    if (!invocation_check_needs(invocation, "user", "assignment"))
        return COMMAND_FAILED;
    json_t *params = json_object();
    options_set_text(params, "assignment", invocation_value(invocation, "assignment"));
    options_set_text(params, "user", invocation_value(invocation, "user"));
    json_t *rows = rpc_call_pages(&invocation->rpc, "submission.list", params, "submissions");
    return invocation_show(invocation, rows ? json_pack("{so}", "results", rows) : NULL,
                           print_submissions);
}

static int show(struct invocation *invocation, json_int_t id)
{
    const char *page = invocation_value(invocation, "html");
    uint64_t judgement = 0;
    if (!invocation_number(invocation, "judgement", 1, INT32_MAX, &judgement))
        return COMMAND_FAILED;
    json_auto_t *result = rpc_call(
        &invocation->rpc, "job.get",
        json_pack("{sI sb sI}", "id", id, "wait", true, "judgement", (json_int_t)judgement));
    if (invocation_show(invocation, json_incref(result), result_text_print_one) == COMMAND_FAILED)
        return COMMAND_FAILED;
    json_auto_t *alone = json_pack("[O]", result);
    if (page && !html_write_results(page, alone, &invocation->error))
        return COMMAND_FAILED;
    return result_text_exit_code(result);
}

static int run(struct invocation *invocation)
{
    const char *given = invocation_argument(invocation, 0);
    const char *folder = invocation_value(invocation, "files");
    bool filtered = invocation_has(invocation, "assignment") || invocation_has(invocation, "user");
    json_int_t id;
    if (!given &&
        (folder || invocation_has(invocation, "html") || invocation_has(invocation, "judgement")))
        return invocation_fail(invocation, ERROR_USAGE,
                               "--files, --html and --judgement need the number of a result");
    if (!given)
        return filtered ? list_submissions(invocation) : list_own(invocation);
    if (filtered)
        return invocation_fail(invocation, ERROR_USAGE, "give an ID or --assignment, not both");
    if (!invocation_id(invocation, "a result; 'hanoi results' lists yours", &id))
        return COMMAND_FAILED;
    if (!folder)
        return show(invocation, id);
    json_t *params = json_pack("{sI}", "id", id);
    return invocation_show(invocation,
                           download_fetch(&invocation->rpc, "submission.files", params, folder),
                           submissions_text_print_files);
}

static const struct option_spec options[] = {
    {"assignment", 0, "NAME", "list your submissions to this assignment; staff see everyone's"},
    {"user", 0, "USER", "with --assignment: list only this student's (staff)"},
    {"files", 0, "DIR", "write the files that were handed in into a new folder"},
    {"judgement", 0, "N", "show result N of a rejudged submission; 1 is the oldest"},
    {0},
};

const struct command results_command = {
    .name = "results",
    .section = SECTION_PROGRAMS,
    .arguments = "[ID]",
    .most_arguments = 1,
    .summary = "List your judged programs and submissions, or show one in full",
    .examples = "hanoi results\n"
                "hanoi results 12\n"
                "hanoi results 12 --files recovered\n",
    .options = {options, options_html},
    .run = run,
};
