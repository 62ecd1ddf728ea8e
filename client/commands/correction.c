/* The commands by which staff put a submission right, or take it back. */
#include "cli/options.h"
#include "views/text/score_text.h"
#include "wire/value.h"

/* New params with the reason, and the submission if one is named. NULL if that is no number. */
static json_t *read_params(struct invocation *invocation)
{
    bool given = invocation->argument_count > 0;
    json_int_t id = 0;
    if (given && !invocation_id(invocation,
                                "a submission; 'hanoi results --assignment NAME' lists them", &id))
        return NULL;
    json_t *params = given ? json_pack("{sI}", "id", id) : json_object();
    options_set_text(params, "why", invocation_value(invocation, "why"));
    return params;
}

static void print_corrected(const json_t *submission, const char *state, const char *detail)
{
    const json_t *changes = json_object_get(submission, "changes");
    printf("Submission %lld (%s, from %s) %s%s.%s\n", value_integer(submission, "id"),
           value_text(submission, "assignment"), value_text(submission, "user"), state, detail,
           json_array_size(changes) > 0 ? "" : " No score changes.");
    score_text_print_changes(changes);
}

static void print_redated(const json_t *submission)
{
    print_corrected(submission, "counts as handed in at ", value_text(submission, "received_text"));
}

static int redate(struct invocation *invocation)
{
    json_t *params = read_params(invocation);
    if (!params)
        return COMMAND_FAILED;
    options_set_words(params, "at", invocation, 1);
    return invocation_show(invocation, rpc_call(&invocation->rpc, "submission.redate", params),
                           print_redated);
}

static const char *describe_state(const json_t *reply)
{
    return value_flag(reply, "withdrawn") ? "is withdrawn" : "is no longer withdrawn";
}

static void print_submission(const json_t *submission)
{
    print_corrected(submission, describe_state(submission), "");
}

static void print_assignment(const json_t *assignment)
{
    printf("The assignment %s %s. Its submissions and scores are kept.\n",
           value_text(assignment, "name"), describe_state(assignment));
}

static int withdraw(struct invocation *invocation)
{
    const char *assignment = invocation_value(invocation, "assignment");
    if ((assignment != NULL) == (invocation->argument_count > 0))
        return invocation_fail(invocation, ERROR_USAGE,
                               "give either the ID of a submission or --assignment");
    if (!invocation_has(invocation, "why"))
        return invocation_fail(invocation, ERROR_USAGE, "give the reason with --why");
    json_t *params = read_params(invocation);
    if (!params)
        return COMMAND_FAILED;
    options_set_text(params, "assignment", assignment);
    json_object_set_new(params, "undo", json_boolean(invocation_has(invocation, "undo")));
    json_t *reply = rpc_call(&invocation->rpc,
                             assignment ? "assignment.withdraw" : "submission.withdraw", params);
    return invocation_show(invocation, reply, assignment ? print_assignment : print_submission);
}

static const struct option_spec why_options[] = {
    {"why", 0, "TEXT", "the reason, which is recorded; a student can see it if the work is theirs"},
    {0},
};

const struct command redate_command = {
    .name = "redate",
    .section = SECTION_TEACHING,
    .arguments = "ID TIME",
    .least_arguments = 2,
    .most_arguments = COMMAND_ANY_NUMBER,
    .summary = "Correct the time when a submission was handed in (staff)",
    .details = "The late penalty is worked out from the new time. Any change to the student's\n"
               "score is shown.\n",
    .examples = "hanoi redate 12 2027-01-17 09:30\n",
    .options = {why_options},
    .run = redate,
};

static const struct option_spec withdraw_options[] = {
    {"assignment", 0, "NAME", "withdraw this whole assignment, instead of a submission"},
    {"undo", 0, NULL, "bring back what was withdrawn"},
    {0},
};

const struct command withdraw_command = {
    .name = "withdraw",
    .section = SECTION_TEACHING,
    .arguments = "[ID]",
    .most_arguments = 1,
    .summary = "Take back a submission or an assignment (staff)",
    .details = "Nothing is deleted, and the withdrawal is recorded. A withdrawn submission does\n"
               "not count for the grade and uses no attempt. A withdrawn assignment is not\n"
               "listed and takes no more work.\n",
    .examples = "hanoi withdraw 12 --why 'filed under the wrong name'\n"
                "hanoi withdraw --assignment hw1 --why 'posted by mistake'\n",
    .options = {why_options, withdraw_options},
    .run = withdraw,
};
