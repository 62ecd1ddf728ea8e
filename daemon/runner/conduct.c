#include "conduct.h"

#include <inttypes.h>
#include <signal.h>
#include <string.h>

#define MIB (1024.0 * 1024.0)

bool conduct_finished(const struct run *run)
{
    enum ending ending = run->outcome.ending;
    return !run->flooded && (ending == ENDING_EXITED ||
                             (ending == ENDING_SIGNALLED && run->symptom == SYMPTOM_END_OF_INPUT));
}

static bool ran_out_of_memory(const struct run *run)
{
    const struct outcome *outcome = &run->outcome;
    return outcome->ending == ENDING_MEMORY_LIMIT || run->symptom == SYMPTOM_OUT_OF_MEMORY ||
           (outcome->ending == ENDING_SIGNALLED && outcome->code == SIGXFSZ);
}

bool conduct_passed_limit(const struct run *run)
{
    enum ending ending = run->outcome.ending;
    return run->flooded || ran_out_of_memory(run) || ending == ENDING_CPU_LIMIT ||
           ending == ENDING_WALL_LIMIT || ending == ENDING_FILE_LIMIT;
}

static void blame_limit(const struct run *run, const struct plan *plan, struct report *report)
{
    if (run->flooded)
        report_overrule(report, VERDICT_OUTPUT_LIMIT, NULL, "printed more than %.4g MiB",
                        (double)run->output_limit / MIB);
    else if (ran_out_of_memory(run))
        report_overrule(report, VERDICT_MEMORY_LIMIT, NULL, "needed more than %g MiB of memory",
                        (double)plan->memory_bytes / MIB);
    else if (run->outcome.ending == ENDING_FILE_LIMIT)
        report_overrule(report, VERDICT_MEMORY_LIMIT, NULL, "created too many files");
    else if (run->outcome.ending == ENDING_CPU_LIMIT)
        report_overrule(report, VERDICT_TIME_LIMIT, "cpu-time", "used more than %g s of CPU time",
                        (double)plan->cpu_ms / 1000);
    else
        report_overrule(report, VERDICT_TIME_LIMIT, "wall-time",
                        "had not ended after %g s, of which it computed for %.2f s",
                        (double)plan->wall_ms / 1000, (double)run->outcome.cpu_ms / 1000);
}

static const char *signal_hint(int signal)
{
    switch (signal) {
    case SIGSEGV:
        return ": a bad pointer or index, or a recursion that never ends";
    case SIGFPE:
        return ": probably a division by zero";
    default:
        return "";
    }
}

static void blame_crash(const struct run *run, struct report *report)
{
    int code = run->outcome.code;
    if (run->outcome.ending == ENDING_NOT_STARTED)
        report_overrule(report, VERDICT_CRASHED, "not-started",
                        "could not be started (%s); it may be built for another system",
                        strerror(code));
    else if (run->outcome.ending == ENDING_SIGNALLED)
        report_overrule(report, VERDICT_CRASHED, "signal", "was killed by signal %d (%s)%s", code,
                        strsignal(code), signal_hint(code));
    else
        report_overrule(report, VERDICT_CRASHED, "exit-status", "exited with status %d%s", code,
                        run->symptom == SYMPTOM_TOO_DEEP ? ": its recursion went too deep" : "");
}

/*
 * `void main` returns whatever is in a register, and a last "press Enter" meets the end of the
 * input. A tower on the wrong peg is as whole an answer, unless an error shows that it broke off.
 */
static bool is_excused(const struct run *run, const struct bench *bench,
                       const struct report *report)
{
    if (!conduct_finished(run))
        return false;
    if (bench->prompts_last && run->symptom == SYMPTOM_END_OF_INPUT)
        return true;
    bool carried = report->moves && board_tower_peg(&report->position) >= 0 &&
                   !board_equal(&report->position, &report->puzzle.start);
    return verdict_is_solved(report->verdict) ||
           (carried && (run->symptom == SYMPTOM_END_OF_INPUT || !run->errors.length));
}

static void note_excuse(const struct run *run, struct report *report)
{
    if (run->symptom == SYMPTOM_END_OF_INPUT)
        report_add_note(report, "After its last move the program asked for more input and failed "
                                "for want of it. That was not counted against it.");
    else
        report_add_note(report,
                        "The program exited with status %d after its last move. That was not "
                        "counted against it.",
                        run->outcome.code);
}

void conduct_weigh(const struct run *run, const struct bench *bench, struct report *report)
{
    bool limited = conduct_passed_limit(run), solved = verdict_is_solved(report->verdict);
    bool clean = run->outcome.ending == ENDING_EXITED && run->outcome.code == 0;
    if (report->verdict == VERDICT_ILLEGAL || (clean && !limited))
        return;
    if (!limited && is_excused(run, bench, report)) {
        note_excuse(run, report);
        return;
    }
    if (limited)
        blame_limit(run, bench->plan, report);
    else
        blame_crash(run, report);
    if (solved)
        report_add_note(report, "The moves printed before that do solve the puzzle.");
}
