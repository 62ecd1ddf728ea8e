/* `jobs` and `cancel`: what the judge has yet to finish. */
#include <stdio.h>

#include "cli/invocation.h"
#include "views/text/table.h"
#include "wire/value.h"

static void add_work(struct table *table, const json_t *job)
{
    if (value_has(job, "assignment"))
        table_add(table, "%s of %s", value_text(job, "assignment"), value_text(job, "student"));
    else
        table_add(table, "%s", value_text(job, "path"));
}

static void print_jobs(const json_t *list)
{
    const json_t *jobs = json_object_get(list, "jobs"), *job;
    if (json_array_size(jobs) == 0) {
        fputs("No job is running or waiting.\n", stderr);
        return;
    }
    struct table table;
    table_init(&table, "rlllll", "ID,USER,WHEN,STATE,KIND,WORK");
    size_t i;
    json_array_foreach (jobs, i, job) {
        char created[TERMINAL_TIME_SIZE];
        table_add(&table, "%lld", value_integer(job, "id"));
        table_add(&table, "%s", value_text(job, "user"));
        table_add(&table, "%s", terminal_format_time(value_integer(job, "created"), created));
        if (value_has(job, "seconds"))
            table_add(&table, "running for %lld s", value_integer(job, "seconds"));
        else
            table_add(&table, "%s", value_text(job, "state"));
        table_add(&table, "%s", value_text(job, "kind"));
        add_work(&table, job);
    }
    table_finish(&table);
}

static int list(struct invocation *invocation)
{
    json_t *jobs = rpc_call_pages(&invocation->rpc, "job.queue", NULL, "jobs");
    return invocation_show(invocation, jobs ? json_pack("{so}", "jobs", jobs) : NULL, print_jobs);
}

static void print_cancelled(const json_t *list)
{
    const json_t *jobs = json_object_get(list, "cancelled"), *job;
    if (json_array_size(jobs) == 0)
        puts("There was no job to cancel.");
    size_t i;
    json_array_foreach (jobs, i, job) {
        printf("Cancelled job %lld (%s).\n", value_integer(job, "id"), value_text(job, "kind"));
        if (value_is(job, "kind", "submission"))
            printf("  It costs no attempt, but has no score until you run 'hanoi rejudge %s'.\n",
                   value_text(job, "assignment"));
    }
}

/* The newest come first, so that no worker starts a job that is about to go. NULL on failure. */
static json_t *ids_of_user(struct invocation *invocation, const char *user)
{
    json_auto_t *jobs = rpc_call_pages(&invocation->rpc, "job.queue", NULL, "jobs");
    json_t *ids = jobs ? json_array() : NULL;
    for (size_t i = json_array_size(jobs); i-- > 0;) {
        const json_t *job = json_array_get(jobs, i);
        if (value_is(job, "user", user) && !value_is(job, "kind", "submission"))
            json_array_append(ids, json_object_get(job, "id"));
    }
    return ids;
}

static int cancel(struct invocation *invocation)
{
    const char *given = invocation_argument(invocation, 0);
    const char *user = invocation_value(invocation, "user");
    if (!given == !user)
        return invocation_fail(invocation, ERROR_USAGE, "give either a job's ID or --user");
    json_int_t id = 0;
    if (given && !invocation_id(invocation, "a job; 'hanoi jobs' lists them", &id))
        return COMMAND_FAILED;
    json_auto_t *ids = user ? ids_of_user(invocation, user) : json_pack("[I]", id);
    json_auto_t *cancelled = json_array();
    for (size_t i = 0; i < json_array_size(ids); i++) {
        json_t *job = rpc_call(&invocation->rpc, "job.cancel",
                               json_pack("{sO}", "id", json_array_get(ids, i)));
        /* One of a user's jobs may well have ended since they were listed. */
        if (!job && !(user && error_is(&invocation->error, "no-such-job")))
            return COMMAND_FAILED;
        json_array_append_new(cancelled, job);
    }
    return invocation_show(invocation, ids ? json_pack("{sO}", "cancelled", cancelled) : NULL,
                           print_cancelled);
}

const struct command jobs_command = {
    .name = "jobs",
    .section = SECTION_RUNNING,
    .summary = "List the programs that are being judged or waiting (staff)",
    .examples = "hanoi jobs\n",
    .run = list,
};

static const struct option_spec cancel_options[] = {
    {"user", 0, "USER", "cancel all of this user's jobs except submissions"},
    {0},
};

const struct command cancel_command = {
    .name = "cancel",
    .section = SECTION_RUNNING,
    .arguments = "[ID]",
    .most_arguments = 1,
    .summary = "Stop judging a program (staff)",
    .details = "The result is a judge-error that says who cancelled it. A cancelled submission\n"
               "uses no attempt, and has no score until it is rejudged.\n",
    .examples = "hanoi cancel 12\n"
                "hanoi cancel --user ada\n",
    .options = {cancel_options},
    .run = cancel,
};
