#include "views/results.h"

#include <stdlib.h>

#include "base/text.h"
#include "options.h"
#include "views/html/html.h"
#include "views/json.h"
#include "views/table.h"
#include "wire/codec.h"

static void print_jobs(const json_t *jobs)
{
    struct table table;
    table_init(&table, "rlll", "ID,WHEN,SUBMISSION,VERDICT");
    size_t i;
    const json_t *job;
    json_array_foreach (jobs, i, job) {
        char created[TERMINAL_TIME_SIZE];
        table_add(&table, "%lld", value_integer(job, "id"));
        table_add(&table, "%s", terminal_format_time(value_integer(job, "created"), created));
        table_add(&table, "%s", value_text(job, "path"));
        table_add(&table, "%s", value_text(job, value_has(job, "verdict") ? "verdict" : "state"));
        table_tone(&table, value_has(job, "verdict") ? terminal_tone_of(codec_decode_verdict(job))
                                                     : TONE_FAINT);
    }
    table_finish(&table);
}

static int list(struct invocation *invocation)
{
    json_auto_t *jobs = invocation_call_pages(invocation, "job.list", NULL, "jobs");
    if (!jobs)
        return COMMAND_FAILED;
    json_auto_t *whole = json_pack("{sO}", "results", jobs);
    if (invocation->json)
        json_print_line(whole);
    else if (json_array_size(jobs) > 0)
        print_jobs(jobs);
    else
        fputs("You have no results. 'hanoi judge' makes some.\n", stderr);
    return EXIT_SUCCESS;
}

static int run(struct invocation *invocation)
{
    const char *given = invocation_argument(invocation, 0);
    const char *page = invocation_value(invocation, "html");
    uint64_t id;
    if (!given && page)
        return invocation_fail(invocation, ERROR_USAGE, "--html needs the number of a result");
    if (!given)
        return list(invocation);
    if (!text_to_number(given, INT64_MAX, &id))
        return invocation_fail(invocation, ERROR_USAGE, "'%s' is not the number of a result",
                               given);
    json_auto_t *result = invocation_call(invocation, "job.get",
                                          json_pack("{sI sb}", "id", (json_int_t)id, "wait", true));
    if (!result)
        return COMMAND_FAILED;
    if (invocation->json)
        json_print_line(result);
    else
        results_print_one(result);
    json_auto_t *alone = json_pack("[O]", result);
    if (page && !html_write_results(page, alone, &invocation->error))
        return COMMAND_FAILED;
    return results_exit_code(result);
}

const struct command results_command = {
    .name = "results",
    .arguments = "[ID]",
    .most_arguments = 1,
    .summary = "List your judged programs, or show one in full",
    .examples = "hanoi results\n"
                "hanoi results 12\n",
    .options = {options_html},
    .run = run,
};
