#include "judge/exit_verdict.h"

#include <inttypes.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>

#include "program/driver.h"

#define MIB (1024.0 * 1024.0)
#define EXCUSE "That was not counted against it."

static const char *errors_of(const struct execution *execution)
{
    return execution->errors.length ? execution->errors.data : "";
}

bool exit_verdict_finished(const struct execution *execution)
{
    enum end_cause cause = execution->end.cause;
    return !execution->over_output_limit &&
           (cause == END_EXITED ||
            (cause == END_SIGNALLED && execution->symptom == SYMPTOM_END_OF_INPUT));
}

static bool ran_out_of_memory(const struct execution *execution)
{
    const struct process_end *end = &execution->end;
    return end->cause == END_MEMORY_LIMIT || execution->symptom == SYMPTOM_OUT_OF_MEMORY ||
           (end->cause == END_SIGNALLED && end->code == SIGXFSZ);
}

bool exit_verdict_exceeded_limit(const struct execution *execution)
{
    enum end_cause cause = execution->end.cause;
    return execution->over_output_limit || ran_out_of_memory(execution) || cause == END_CPU_LIMIT ||
           cause == END_WALL_LIMIT || cause == END_FILE_LIMIT;
}

static void blame_limit(const struct execution *execution, const struct plan *plan,
                        struct report *report)
{
    if (execution->over_output_limit)
        report_overrule(report, VERDICT_OUTPUT_LIMIT, NULL,
                        "The program printed more than %.4g MiB, which is the limit.",
                        (double)execution->output_limit / MIB);
    else if (ran_out_of_memory(execution))
        report_overrule(report, VERDICT_MEMORY_LIMIT, NULL,
                        "The program needed more than %g MiB of memory.",
                        (double)plan->memory_bytes / MIB);
    else if (execution->end.cause == END_FILE_LIMIT)
        report_overrule(report, VERDICT_MEMORY_LIMIT, NULL, "The program created too many files.");
    else if (execution->end.cause == END_CPU_LIMIT)
        report_overrule(report, VERDICT_TIME_LIMIT, "cpu-time",
                        "The program used more than %g s of CPU time.",
                        (double)plan->cpu_ms / 1000);
    else
        report_overrule(
            report, VERDICT_TIME_LIMIT, "wall-time",
            "The program had not ended after %g s. It computed for %.2f s, and slept or "
            "waited for the rest.",
            (double)plan->wall_ms / 1000, (double)execution->end.cpu_ms / 1000);
}

static const char *signal_cause(int signal)
{
    switch (signal) {
    case SIGSEGV:
    case SIGBUS:
        return "the program used a bad pointer or index";
    case SIGFPE:
        return "the program probably divided by zero";
    case SIGABRT:
        return "the program called abort(), or a library found that memory was misused";
    default:
        return "the program was stopped by this signal";
    }
}

/* The error that ended a run, as the recipe words it, or NULL. The caller frees it. */
static char *find_exception(const struct execution *execution, const struct program *program)
{
    const char *errors = errors_of(execution);
    if (!execution->symptom && execution->end.cause != END_SIGNALLED)
        return NULL;
    struct mention innermost = place_innermost_mention(program, errors);
    if (innermost.name && recipe_has_word(program->recipe, RECIPE_INNERMOST_FRAME, "last"))
        errors = strchrnul(innermost.rest, '\n');
    return recipe_apply_first(program->recipe, RECIPE_EXCEPTION, errors);
}

static void blame_status(const struct execution *execution, const struct program *program,
                         struct report *report)
{
    char *said = driver_message(program, errors_of(execution));
    int code = execution->end.code;
    if (code == 0)
        report_overrule(report, VERDICT_CRASHED, "uncaught",
                        "The program reported an uncaught error or a failed assertion.");
    else if (said)
        report_overrule(report, VERDICT_CRASHED, "exit-status",
                        "The program exited with status %d, after this message: %s", code, said);
    else
        report_overrule(report, VERDICT_CRASHED, "exit-status",
                        "The program exited with status %d, which means that it failed.", code);
    free(said);
}

static void blame_crash(const struct execution *execution, const struct program *program,
                        struct report *report)
{
    int code = execution->end.code;
    bool signalled = execution->end.cause == END_SIGNALLED;
    char *exception = find_exception(execution, program);
    if (execution->end.cause == END_NOT_STARTED)
        report_overrule(
            report, VERDICT_CRASHED, "not-started",
            "The program could not be started (%s). It may be built for another system.",
            strerror(code));
    else if (exception)
        report_overrule(report, VERDICT_CRASHED,
                        signalled ? "signal"
                        : code    ? "exit-status"
                                  : "uncaught",
                        "%s", exception);
    else if (signalled)
        report_overrule(report, VERDICT_CRASHED, "signal", "%s: %s", strsignal(code),
                        signal_cause(code));
    else
        blame_status(execution, program, report);
    free(exception);
}

/*
 * `void main` returns whatever is in a register, and a last "press Enter" meets the end of the
 * input. A tower on the wrong peg is as whole an answer, unless an error shows that it broke off.
 */
static bool is_excused(const struct execution *execution, const struct test_context *context,
                       const struct report *report)
{
    if (!exit_verdict_finished(execution) || execution->symptom == SYMPTOM_TOO_DEEP ||
        execution->symptom == SYMPTOM_UNCAUGHT)
        return false;
    if (context->prompts_last && execution->symptom == SYMPTOM_END_OF_INPUT)
        return true;
    bool carried = report->moves && board_tower_peg(&report->position) >= 0 &&
                   !board_equal(&report->position, &report->puzzle.start);
    return verdict_is_solved(report->verdict) ||
           (report->found[0] && !execution->symptom && !execution->errors.length) ||
           (carried && (execution->symptom == SYMPTOM_END_OF_INPUT || !execution->errors.length));
}

static void note_excuse(const struct execution *execution, struct report *report)
{
    const char *end = report->expected[0] ? "its answer" : "its last move";
    if (execution->symptom == SYMPTOM_END_OF_INPUT)
        report_add_note(
            report,
            "After %s the program asked for more input, and failed because there was none. " EXCUSE,
            end);
    else
        report_add_note(report, "The program exited with status %d after %s. " EXCUSE,
                        execution->end.code, end);
}

void exit_verdict_forget_excuse(struct report *report)
{
    if (report->note_count && strstr(report->notes[report->note_count - 1], EXCUSE))
        report->note_count--;
}

/* A status with no sign of an error is the driver's, since the student's code does not end it. */
static bool driver_failed(const struct execution *execution, const struct program *program)
{
    if (!program->is_driven || execution->symptom == SYMPTOM_TOO_DEEP)
        return false;
    if (execution->end.cause == END_EXITED && !execution->symptom)
        return true;
    return driver_raised(program, errors_of(execution));
}

static void blame_driver(const struct execution *execution, const struct program *program,
                         struct report *report)
{
    char *message = driver_message(program, errors_of(execution));
    if (message)
        report_overrule(report, VERDICT_WRONG_ANSWER, "driver-failed",
                        "The program failed the teacher's check: %s", message);
    else
        report_overrule(report, VERDICT_WRONG_ANSWER, "driver-failed",
                        "The program failed the teacher's check, which exited with status %d.",
                        execution->end.code);
    free(message);
}

static void explain_silence(const struct execution *execution, const struct test_context *context,
                            struct report *report)
{
    if (report->verdict != VERDICT_UNREADABLE || execution->opening.length)
        return;
    report_overrule(report, report->verdict, report->reason, "%s",
                    context->call ? "Your function gave no moves."
                    : execution->errors.length
                        ? "Your program printed only to stderr. Moves must go to stdout."
                    : context->plan->cases ? "Your program printed nothing for this case."
                                           : "Your program printed nothing.");
}

void exit_verdict_weigh(const struct execution *execution, const struct test_context *context,
                        struct report *report)
{
    bool limited = exit_verdict_exceeded_limit(execution),
         solved = verdict_is_solved(report->verdict);
    bool clean =
        execution->end.cause == END_EXITED && execution->end.code == 0 && !execution->symptom;
    explain_silence(execution, context, report);
    if (report->verdict == VERDICT_ILLEGAL || (clean && !limited))
        return;
    if (!limited && !context->program->is_driven && is_excused(execution, context, report)) {
        note_excuse(execution, report);
        return;
    }
    if (limited)
        blame_limit(execution, context->plan, report);
    else if (driver_failed(execution, context->program))
        blame_driver(execution, context->program, report);
    else
        blame_crash(execution, context->program, report);
    if (solved)
        report_add_note(report, "%s",
                        report->expected[0] ? "The answer printed before that is right."
                                            : "The moves printed before that do solve the puzzle.");
}
