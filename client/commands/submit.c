#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/memory.h"
#include "base/text.h"
#include "cli/options.h"
#include "rpc/class_list.h"
#include "rpc/upload.h"
#include "submissions/submissions.h"
#include "views/text/progress.h"
#include "views/text/result_text.h"
#include "views/text/score_text.h"
#include "views/text/submissions_text.h"
#include "views/text/terminal.h"
#include "wire/codec.h"

/* A site's times have no zone. Without --zone they are taken in the daemon's. */
static void set_site_time(json_t *params, const char *time, const char *zone)
{
    char *at = memory_printf("%s %s", time, zone ? zone : "");
    if (!value_has(params, "at"))
        options_set_text(params, "at", at);
    options_set_text(params, "site_time", time);
    free(at);
}

static json_t *params_for(const struct invocation *invocation, struct submissions *submissions,
                          size_t index)
{
    const struct submissions_student *student = submissions_student(submissions, index);
    json_t *params = json_pack("{ss sb}", "path", submissions_path(submissions, index),
                               "no_sandbox", invocation_has(invocation, "no-sandbox"));
    options_set_text(params, "assignment", invocation_argument(invocation, 0));
    options_set_text(params, "user", invocation_value(invocation, "as"));
    options_set_text(params, "at", invocation_value(invocation, "at"));
    if (student && invocation_has(invocation, "import"))
        json_object_update_new(params,
                               json_pack("{ss ss? sb sb}", "user", student->name, "site_id",
                                         student->site_id, "late", student->late, "import", true));
    if (student && student->time)
        set_site_time(params, student->time, invocation_value(invocation, "zone"));
    return params;
}

/* A site's time may be one that the clocks skip or repeat, which is a usage error. */
static bool is_own_refusal(const struct error *error, const struct submissions_student *student)
{
    return error_is(error, "late") || error_is(error, "limit") || error_is(error, "other-name") ||
           (student && student->time && error_is(error, ERROR_USAGE));
}

/* The receipt, or NULL. `own_fault` says whether the failure is this submission's alone. */
static json_t *hand_in(struct invocation *invocation, struct submissions *submissions, size_t index,
                       bool *own_fault)
{
    struct file_set set = {0};
    struct error *error = &invocation->error;
    json_int_t upload_id;
    bool read = submissions_read(submissions, index, &set, error);
    json_t *receipt = NULL;
    if (read && upload_send(&invocation->rpc, &set, &upload_id)) {
        json_t *params = params_for(invocation, submissions, index);
        json_object_set_new(params, "upload", json_integer(upload_id));
        receipt = rpc_call(&invocation->rpc, "submission.add", params);
    }
    if (receipt)
        json_object_set(receipt, "file_notes", set.notes);
    file_set_deinit(&set);
    *own_fault =
        !read || (!receipt && is_own_refusal(error, submissions_student(submissions, index)));
    return receipt;
}

static json_t *await_result(struct invocation *invocation, const json_t *receipt)
{
    json_int_t id = value_integer(receipt, "id");
    json_t *result =
        rpc_call(&invocation->rpc, "job.get", json_pack("{sI sb}", "id", id, "wait", true));
    if (result)
        json_object_update_missing(result, (json_t *)receipt);
    else
        error_prefix(&invocation->error,
                     "submission %lld is stored and will be judged (see 'hanoi results %lld'), but "
                     "the wait for it failed",
                     id, id);
    return result;
}

static void print_receipt(const json_t *receipt)
{
    char lateness[SCORE_TEXT_SIZE];
    score_text_describe_lateness(receipt, lateness);
    printf("Receipt %lld: %s from %s, attempt %lld", value_integer(receipt, "id"),
           value_text(receipt, "assignment"), value_text(receipt, "user"),
           value_integer(receipt, "attempt"));
    if (value_has(receipt, "attempts"))
        printf(" of %lld", value_integer(receipt, "attempts"));
    printf(", received %s%s%s.\n", value_text(receipt, "received_text"), lateness[0] ? "; " : "",
           lateness);
    if (value_flag(receipt, "redated"))
        puts("The same files were handed in before, without a date. They now have this date.");
    json_auto_t *rows = json_pack("[O]", receipt);
    submissions_text_print_file_notes(rows);
    fflush(stdout);
}

/* Staff who hand in work are shown which scores it changes. For a student there are none. */
static json_t *fetch_grades(struct invocation *invocation)
{
    if (!invocation_has(invocation, "as") && !invocation_has(invocation, "import"))
        return json_null();
    return class_list_fetch_grades(&invocation->rpc, invocation_argument(invocation, 0),
                                   invocation_value(invocation, "as"));
}

static bool add_changes(struct invocation *invocation, const json_t *before, json_t *rows)
{
    return json_is_null(before) ||
           class_list_add_changes(&invocation->rpc, invocation_argument(invocation, 0),
                                  invocation_value(invocation, "as"), before, rows);
}

static void print_changes(const json_t *rows, const json_t *before)
{
    json_auto_t *changes = json_array();
    bool unknown = false;
    size_t i;
    const json_t *row;
    json_array_foreach (rows, i, row) {
        json_array_extend(changes, json_object_get(row, "changes"));
        unknown |= !value_has(row, "changes") && !value_has(row, "error") &&
                   !value_flag(row, "duplicate") &&
                   value_has(json_object_get(before, value_text(row, "user")), "score");
    }
    score_text_print_changes(changes);
    if (unknown)
        puts("Earlier scores may change when this is judged. To see how, leave out --no-wait.");
}

static int submit_one(struct invocation *invocation, struct submissions *submissions,
                      const json_t *before)
{
    bool own_fault, waits = !invocation_has(invocation, "no-wait");
    json_auto_t *receipt = hand_in(invocation, submissions, 0, &own_fault);
    if (!receipt)
        return COMMAND_FAILED;
    if (waits && !invocation->json) {
        print_receipt(receipt);
        putchar('\n');
    }
    json_auto_t *result = waits ? await_result(invocation, receipt) : json_incref(receipt);
    json_auto_t *rows = json_pack("[O*]", result);
    if (!result || (waits && !add_changes(invocation, before, rows)))
        return COMMAND_FAILED;
    invocation_show(invocation, json_incref(result), waits ? result_text_print_one : print_receipt);
    if (!invocation->json)
        print_changes(rows, before);
    return waits ? result_text_exit_code(result) : EXIT_SUCCESS;
}

static bool hand_in_all(struct invocation *invocation, struct submissions *submissions,
                        json_t *rows)
{
    struct progress progress;
    progress_init(&progress, "importing", PROGRESS_ITEMS, submissions_count(submissions));
    bool going = true;
    for (size_t i = 0; going && i < submissions_count(submissions);
         i++, progress_add(&progress, 1)) {
        const struct submissions_student *student = submissions_student(submissions, i);
        json_t *row = hand_in(invocation, submissions, i, &going);
        if (row)
            json_object_set_new(row, "state", json_string("queued"));
        else if (going)
            row = json_pack("{ss? ss so}", "user", student ? student->name : NULL, "path",
                            submissions_path(submissions, i), "error",
                            codec_encode_error(&invocation->error));
        going = json_array_append_new(rows, row) == 0;
    }
    progress_clear(&progress);
    return going;
}

static bool await_all(struct invocation *invocation, json_t *rows)
{
    struct progress progress;
    progress_init(&progress, "judging", PROGRESS_ITEMS, json_array_size(rows));
    bool going = true;
    for (size_t i = 0; going && i < json_array_size(rows); i++, progress_add(&progress, 1)) {
        const json_t *row = json_array_get(rows, i);
        if (!value_has(row, "error"))
            going = json_array_set_new(rows, i, await_result(invocation, row)) == 0;
    }
    progress_clear(&progress);
    return going;
}

static int print_imports(const struct invocation *invocation, const json_t *rows,
                         const json_t *before)
{
    size_t i, refused = 0, known = 0;
    int exit_code = EXIT_SUCCESS;
    const json_t *row;
    json_array_foreach (rows, i, row) {
        refused += value_has(row, "error");
        known += value_flag(row, "duplicate");
        exit_code = verdict_combine_exit_codes(exit_code, result_text_exit_code(row));
        if (invocation->json)
            terminal_print_json(row);
    }
    if (!invocation->json) {
        score_text_print_submissions(rows);
        submissions_text_print_file_notes(rows);
        printf("\n%zu imported, %zu already here, %zu refused.\n",
               json_array_size(rows) - known - refused, known, refused);
        if (known > 0 && invocation_has(invocation, "at"))
            puts("Work that was already here keeps its date. 'hanoi redate' changes that.");
        print_changes(rows, before);
    }
    return exit_code;
}

static int submit_class(struct invocation *invocation, struct submissions *submissions,
                        const json_t *before)
{
    json_auto_t *rows = json_array();
    if (!hand_in_all(invocation, submissions, rows) ||
        (!invocation_has(invocation, "no-wait") &&
         (!await_all(invocation, rows) || !add_changes(invocation, before, rows))))
        return COMMAND_FAILED;
    return print_imports(invocation, rows, before);
}

static int submit(struct invocation *invocation, struct submissions *submissions)
{
    const char *name = invocation_value(invocation, "as");
    if (name && !invocation_has(invocation, "new-student") &&
        !class_list_check_name(&invocation->rpc, name))
        return COMMAND_FAILED;
    json_auto_t *before = fetch_grades(invocation);
    if (!before)
        return COMMAND_FAILED;
    return (invocation_has(invocation, "import") ? submit_class : submit_one)(invocation,
                                                                              submissions, before);
}

/* After a failure, for `hanoi submit solver.py hw1`. */
static int explain_swapped_arguments(struct invocation *invocation)
{
    const char *first = invocation->arguments[0];
    const char *last = invocation->arguments[invocation->argument_count - 1];
    if (strpbrk(first, "./") && access(first, F_OK) == 0 && access(last, F_OK) != 0)
        error_prefix(&invocation->error, "write the assignment's name first, and then your files");
    return COMMAND_FAILED;
}

static int run(struct invocation *invocation)
{
    bool import = invocation_has(invocation, "import"), as = invocation_has(invocation, "as");
    if (!invocation_check_not_both(invocation, "import", "as") ||
        !invocation_check_needs(invocation, "new-student", "as") ||
        !invocation_check_needs(invocation, "zone", "import") ||
        !invocation_check_not_both(invocation, "zone", "at"))
        return COMMAND_FAILED;
    if (invocation_has(invocation, "at") && !import && !as)
        return invocation_fail(invocation, ERROR_USAGE, "--at works only with --import or --as");
    struct submissions *submissions =
        submissions_new(invocation->arguments + 1, invocation->argument_count - 1,
                        import ? SUBMISSIONS_CLASS : SUBMISSIONS_ONE, &invocation->error);
    if (!submissions)
        return COMMAND_FAILED;
    submissions_text_print_notes(submissions);
    int status = invocation_has(invocation, "dry-run")
                     ? submissions_text_print(submissions, invocation->json)
                     : submit(invocation, submissions);
    submissions_free(submissions);
    return status == COMMAND_FAILED ? explain_swapped_arguments(invocation) : status;
}

static const struct option_spec options[] = {
    {"no-wait", 0, NULL, "print the receipt, and do not wait for the result"},
    {"import", 0, NULL, "PATH is a class's download from a course site (staff)"},
    {"as", 0, "NAME", "submit for that student, who needs no account (staff)"},
    {"new-student", 0, NULL, "with --as: NAME is a new student, not a misspelling of a known one"},
    {"at", 0, "TIME", "record TIME as the time of handing in (staff)"},
    {"zone", 0, "ZONE",
     "the time zone of a download, such as Europe/Berlin (default: the daemon's)"},
    {"dry-run", 0, NULL, "only show which files would be sent, and for whom"},
    {0},
};

const struct command submit_command = {
    .name = "submit",
    .section = SECTION_PROGRAMS,
    .arguments = "ASSIGNMENT PATH...",
    .least_arguments = 2,
    .most_arguments = COMMAND_ANY_NUMBER,
    .summary = "Hand in a program, and get its receipt and feedback",
    .details = "The PATHs are the files, folder or archive of one submission. When the receipt\n"
               "is printed, your work is stored. It is judged even if you leave. To test it\n"
               "without using an attempt, run 'hanoi judge --assignment NAME PATH'.\n",
    .examples = "hanoi submit hw1 solver.py\n"
                "hanoi submit --import hw1 submissions.zip\n",
    .options = {options, options_sandbox},
    .run = run,
};
