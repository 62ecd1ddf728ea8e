#include "suspicion.h"

#include <string.h>

#include "base/memory.h"
#include "base/text.h"
#include "diagnosis/diagnosis.h"

enum { PROMPT_BYTES = 512 }; /* room for a whole menu */

static bool has_reason(const struct report *report, const char *reason)
{
    return report->reason && strcmp(report->reason, reason) == 0;
}

static void diagnose(struct report *report, const char *code, const char *message)
{
    report->diagnosis_code = code;
    text_format(report->diagnosis_message, sizeof report->diagnosis_message, "%s", message);
}

static bool holds_for_all(const struct series *series, bool (*holds)(const struct trial *))
{
    for (int i = 0; i < series->count; i++)
        if (!holds(series->trials[i]))
            return false;
    return true;
}

static bool is_silent(const struct trial *trial)
{
    return has_reason(&trial->report, "no-moves");
}

static bool is_right_but_for_peg(const struct trial *trial)
{
    return verdict_passes(trial->report.verdict) || has_reason(&trial->report, "wrong-peg");
}

/* As a loop does whose scanf() fails and leaves the last number in place. */
static bool solves_again_and_again(const struct trial *trial)
{
    const struct report *report = &trial->report;
    const struct move_log *recording = trial->recording;
    if (report->verdict != VERDICT_ILLEGAL || trial->heard_all || !trial->run.took_input ||
        !report->moves || !puzzle_is_goal(&report->puzzle, &report->position))
        return false;
    uint64_t known = (uint64_t)count_min(recording->count, MOVE_LOG_OPENING_MOVES);
    for (uint64_t i = report->moves; i < known; i++)
        if (move_pack(recording->opening[i]) != move_pack(recording->opening[i - report->moves]))
            return false;
    return move_pack(report->refused) == move_pack(recording->opening[0]);
}

static bool prompts_without_end(const struct trial *trial)
{
    static const char *const marks[] = {":", "?", "：", "？"};
    const struct buffer *text = &trial->run.opening;
    if (trial->report.verdict != VERDICT_OUTPUT_LIMIT || !trial->run.took_input ||
        trial->recording->count > trial->report.optimum.moves || text->length < PROMPT_BYTES)
        return false;
    const char *latest = text->data + text->length - PROMPT_BYTES;
    for (size_t i = 0; i < LENGTH_OF(marks); i++)
        if (memmem(latest, PROMPT_BYTES, marks[i], strlen(marks[i])))
            return true;
    return false;
}

static const char *find_want_of_input(const struct series *series, const struct trial *failure)
{
    if (failure->report.verdict == VERDICT_CRASHED && failure->run.symptom == SYMPTOM_END_OF_INPUT)
        return "the program asks for more input than it was given; read only the number of "
               "disks, or supply the rest with --input";
    if (holds_for_all(series, solves_again_and_again))
        return "the program solves the puzzle, then starts again at the end of its input; leave "
               "the loop when reading fails, or supply the answer that quits with --input";
    if (prompts_without_end(failure))
        return "the program seems to go on asking at the end of its input; leave the loop when "
               "reading fails, or supply its answers with --input";
    return NULL;
}

static bool is_evidence(const struct trial *trial)
{
    const struct report *report = &trial->report;
    return trial->heard_all && trial->recording->count <= MOVE_LOG_OPENING_MOVES &&
           report->verdict != VERDICT_CRASHED && !trial_ran_away(trial) &&
           (report->verdict != VERDICT_UNREADABLE || is_silent(trial));
}

static void find_mistake(const struct series *series, struct report *report)
{
    struct diagnosis_evidence outputs[MAX_DISKS];
    size_t count = 0;
    for (int i = 0; i < series->count; i++) {
        const struct trial *trial = series->trials[i];
        if (is_evidence(trial))
            outputs[count++] = (struct diagnosis_evidence){
                &trial->report.puzzle, trial->recording->opening, trial->recording->count};
    }
    char message[REPORT_TEXT_SIZE];
    const char *code = diagnosis_of_program(outputs, count, message);
    if (code)
        diagnose(report, code, message);
}

void suspicion_diagnose(struct series *series, const struct program *program)
{
    struct trial *failure = series_first_failure(series);
    if (!failure)
        return;
    struct report *report = &failure->report;
    const char *want = find_want_of_input(series, failure);
    if (want) {
        diagnose(report, "wants-more-input", want);
    } else if (holds_for_all(series, is_silent)) {
        if (!program_has_entry(program))
            diagnose(report, "no-main",
                     "the program only defines things and never calls them; add a main part, or "
                     "a driver with --with");
    } else if (holds_for_all(series, is_right_but_for_peg)) {
        diagnosis_add(report, failure->recording, false);
    } else if (is_evidence(failure)) {
        find_mistake(series, report);
    }
}
