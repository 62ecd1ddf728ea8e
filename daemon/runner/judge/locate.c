#include "judge/locate.h"

#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "program/code.h"
#include "program/inspect.h"
#include "program/self_calls.h"

/* With more moves than this, one call for each move could overflow a stack and still end. */
enum { MOST_MOVES_OF_SMALL_TEST = 255 };

struct inquiry {
    const struct group_result *result;
    const struct test_context *context;
    struct test_run *failure;
    const struct test_run *largest; /* of the tests that were run */
    const struct outline *outline;  /* NULL if the functions cannot be listed */
    struct self_calls solver;
    enum mistake mistake; /* that of the failure's diagnosis */
};

void locator_deinit(struct locator *locator)
{
    buffer_deinit(&locator->warnings);
}

static void conclude(struct inquiry *inquiry, enum mistake mistake, const char *word)
{
    inquiry->mistake = mistake;
    mistake_report(mistake, (const char *[]){word}, &inquiry->failure->report);
}

static void drop(struct inquiry *inquiry)
{
    inquiry->mistake = MISTAKE_NONE;
    inquiry->failure->report.diagnosis_code = NULL;
    inquiry->failure->report.diagnosis_message[0] = '\0';
}

static void point_at(const struct inquiry *inquiry, const struct function *function, int line)
{
    if (function)
        place_report(place_of(&inquiry->outline->build.program, function->file, line),
                     &inquiry->failure->report);
}

/* An outline misses functions with no name, so it alone does not show that nothing recurses. */
static bool is_loop(const struct inquiry *inquiry)
{
    const char *code = inquiry->context->program->code.data;
    enum recursion measured = inquiry->result->recursive;
    return inquiry->outline && !inquiry->solver.function && measured != RECURSION_YES &&
           (measured == RECURSION_NO || !self_calls_exist(inquiry->outline)) && code &&
           (code_has_word(code, "for") || code_has_word(code, "while"));
}

static bool has_one_move_only(const struct move_log *log)
{
    uint64_t known = (uint64_t)count_min(log->count, MOVE_LOG_OPENING_MOVES);
    for (uint64_t i = 1; i < known; i++)
        if (move_pack(log->opening[i]) != move_pack(log->opening[0]))
            return false;
    return true;
}

static bool is_contradicted(const struct inquiry *inquiry)
{
    const struct self_calls *solver = &inquiry->solver;
    switch (inquiry->mistake) {
    case MISTAKE_NO_FIRST_CALL:
    case MISTAKE_NO_SECOND_CALL:
        return solver->count > 1 || is_loop(inquiry);
    case MISTAKE_FIRST_CALL:
        return solver->last_keeps_order || is_loop(inquiry);
    case MISTAKE_SECOND_CALL:
        return solver->first_keeps_order || is_loop(inquiry);
    case MISTAKE_BOTH_CALLS: /* a fixed text prints the same, and only the source can tell */
        return is_loop(inquiry) ||
               (inquiry->outline && !solver->function && has_one_move_only(inquiry->largest->log));
    case MISTAKE_MIDDLE_MOVE_PEGS:
    case MISTAKE_BASE_CASE_PEGS:
    case MISTAKE_BASE_CASE_SILENT:
    case MISTAKE_BASE_CASE_GOES_ON:
    case MISTAKE_BASE_CASE_NOT_DRAWN:
    case MISTAKE_TWO_DISKS_DOWN:
    case MISTAKE_MOVE_MISPLACED:
    case MISTAKE_MOVE_TWICE:
        return is_loop(inquiry);
    case MISTAKE_PARITY:
    case MISTAKE_WRONG_WAY:
        return solver->function || inquiry->result->recursive == RECURSION_YES;
    default:
        return false;
    }
}

/* The line of a mistake that the moves have shown, or 0. */
static int find_line(enum mistake mistake, const struct self_calls *solver)
{
    switch (mistake) {
    case MISTAKE_FIRST_CALL:
    case MISTAKE_BOTH_CALLS:
        return solver->count == 2 ? solver->first_line : 0;
    case MISTAKE_SECOND_CALL:
        return solver->count == 2 ? solver->last_line : 0;
    case MISTAKE_NO_FIRST_CALL:
    case MISTAKE_NO_SECOND_CALL:
    case MISTAKE_ONE_CALL:
        return solver->first_line;
    case MISTAKE_EVERY_MOVE_PEGS:
    case MISTAKE_MIDDLE_MOVE_PEGS:
    case MISTAKE_SAME_PEGS:
        return solver->move_line;
    case MISTAKE_MOVE_MISPLACED:
    case MISTAKE_MOVE_TWICE:
        return solver->outer_move_line;
    case MISTAKE_BASE_CASE_PEGS:
        return solver->base_move_line;
    case MISTAKE_BASE_CASE_SILENT:
    case MISTAKE_BASE_CASE_GOES_ON:
    case MISTAKE_BASE_CASE_NOT_DRAWN:
        return solver->base_line;
    case MISTAKE_SAME_SIZE:
        return solver->same_size_line;
    case MISTAKE_ENDLESS:
        return solver->base_line || !solver->function ? solver->base_line : solver->function->line;
    default:
        return 0;
    }
}

/* Calls that never change their pegs print one move again and again, but so does a fixed text. */
static void check_against_source(struct inquiry *inquiry)
{
    if (inquiry->mistake == MISTAKE_BOTH_CALLS && inquiry->solver.reorders_pegs &&
        has_one_move_only(inquiry->largest->log))
        conclude(inquiry, MISTAKE_SAME_PEGS, NULL);
    else if (is_contradicted(inquiry))
        drop(inquiry);
}

static bool is_within(const struct function *function, int line)
{
    return function && line >= function->line && line <= function->last_line;
}

/* Where calls are kept on the heap, a recursion without end meets a limit instead. */
static bool recurses_without_end(const struct inquiry *inquiry)
{
    const struct test_run *failure = inquiry->failure;
    const struct self_calls *solver = &inquiry->solver;
    if (failure->report.optimum.moves > MOST_MOVES_OF_SMALL_TEST)
        return false;
    /* What recurses after a whole answer may be a menu, unless the trace ends in the solver. */
    if (failure->execution.symptom == SYMPTOM_TOO_DEEP)
        return !verdict_is_solved(failure->text_verdict) ||
               is_within(solver->function, failure->report.diagnosis_line);
    bool runs_away = test_run_exceeded_limit(failure) || failure->execution.overflowed;
    return runs_away && solver->function && !solver->has_loop && !inquiry->result->fixed_size &&
           (!solver->base_line || solver->same_size_line);
}

static bool lacks_a_call(const struct inquiry *inquiry)
{
    const struct test_run *largest = inquiry->largest;
    return inquiry->solver.count == 1 && !inquiry->solver.has_loop && largest->read_all &&
           puzzle_is_classic(&largest->report.puzzle) && largest->log->count &&
           largest->log->count < largest->report.optimum.moves / 2 && inquiry->outline->count == 1;
}

static bool has_unchanged_call(const struct inquiry *inquiry)
{
    const struct report *report = &inquiry->failure->report;
    return inquiry->solver.first_keeps_order != inquiry->solver.last_keeps_order &&
           report->verdict == VERDICT_ILLEGAL && puzzle_is_classic(&report->puzzle);
}

static bool is_unexplained(const struct inquiry *inquiry)
{
    return !inquiry->mistake || inquiry->mistake == MISTAKE_CRASH ||
           inquiry->mistake == MISTAKE_SHOWS_NO_MOVES;
}

static void diagnose_by_source(struct inquiry *inquiry)
{
    bool is_silent = inquiry->failure->report.verdict == VERDICT_UNREADABLE &&
                     test_set_got_nowhere(&inquiry->result->set);
    const struct function *empty =
        inquiry->outline && is_silent ? self_calls_find_empty(inquiry->outline) : NULL;
    if (empty) {
        conclude(inquiry, MISTAKE_EMPTY_SOLVER, empty->name);
        point_at(inquiry, empty, empty->line);
    } else if (is_unexplained(inquiry) && recurses_without_end(inquiry)) {
        conclude(inquiry, inquiry->solver.same_size_line ? MISTAKE_SAME_SIZE : MISTAKE_ENDLESS,
                 NULL);
    } else if (!inquiry->mistake && lacks_a_call(inquiry)) {
        conclude(inquiry, MISTAKE_ONE_CALL, NULL);
    } else if (!inquiry->mistake && has_unchanged_call(inquiry)) {
        inquiry->mistake =
            inquiry->solver.first_keeps_order ? MISTAKE_FIRST_CALL : MISTAKE_SECOND_CALL;
        mistake_report(inquiry->mistake, (const char *[]){"source", "target", "spare"},
                       &inquiry->failure->report);
    }
}

/* A program that gets on with its moves may have harmless warnings, and a fault elsewhere. */
static bool may_be_warned_of(const struct inquiry *inquiry)
{
    return !inquiry->context->call &&
           (is_unexplained(inquiry) || inquiry->mistake == MISTAKE_ENDLESS) &&
           (inquiry->largest->log->count <= 1 ||
            inquiry->failure->execution.end.cause == END_SIGNALLED);
}

/* Of a crash that has its line, only a warning about that line tells more. */
static void diagnose_by_warnings(struct inquiry *inquiry, struct locator *locator)
{
    const struct test_context *context = inquiry->context;
    struct report *report = &inquiry->failure->report;
    if (!locator->has_warnings)
        inspect_warnings(context->program, context->sandbox, &locator->warnings);
    locator->has_warnings = true;
    struct place place;
    char *sentence =
        inspect_explain_warnings(context->program, buffer_string(&locator->warnings), &place);
    if (sentence && (inquiry->mistake != MISTAKE_CRASH || report->diagnosis_line == place.line)) {
        conclude(inquiry, MISTAKE_WARNING, sentence);
        place_report(place, report);
    }
    free(sentence);
}

/* "NameError: ..." becomes "NameError on line 7: ...", and "It failed." "It failed on line 7." */
static void add_line(char message[REPORT_TEXT_SIZE], int line)
{
    char plain[REPORT_TEXT_SIZE];
    memcpy(plain, message, sizeof plain);
    const char *colon = strstr(plain, ": "),
               *rest = colon ? colon : strchr(plain, '\0') - text_ends_with(plain, ".");
    text_format(message, REPORT_TEXT_SIZE, "%.*s on line %d%s", (int)(rest - plain), plain, line,
                rest);
}

static void diagnose_crash(struct inquiry *inquiry)
{
    const struct test_context *context = inquiry->context;
    struct test_run *failure = inquiry->failure;
    if (inquiry->mistake || failure->report.verdict != VERDICT_CRASHED)
        return;
    struct execution *execution = &failure->execution;
    struct place place = place_in_trace(context->program, buffer_string(&execution->errors));
    if (!place.file)
        place = inspect_crash(context->program, context->sandbox, execution->crash_addresses);
    if (!place.file)
        return;
    add_line(failure->report.message, place.line);
    conclude(inquiry, MISTAKE_CRASH, failure->report.message);
    place_report(place, &failure->report);
}

/* Of a value that a function gives, all that we know is that function. */
static void point_at_called(struct inquiry *inquiry)
{
    const struct function *function = inquiry->context->call->function;
    const struct report *report = &inquiry->failure->report;
    if (!inquiry->mistake && report_has_reason(report, "wrong-value"))
        conclude(inquiry, MISTAKE_WRONG_FUNCTION, function->name);
    if (inquiry->mistake && !report->diagnosis_line)
        point_at(inquiry, function, function->line);
}

static void copy_diagnosis(struct report *to, const struct report *from)
{
    if (to->verdict == VERDICT_CRASHED)
        memcpy(to->message, from->message, sizeof to->message);
    to->diagnosis_code = from->diagnosis_code;
    memcpy(to->diagnosis_message, from->diagnosis_message, sizeof to->diagnosis_message);
    memcpy(to->diagnosis_file, from->diagnosis_file, sizeof to->diagnosis_file);
    to->diagnosis_line = from->diagnosis_line;
}

void locate_fault(struct group_result *result, const struct test_context *context,
                  struct locator *locator)
{
    struct inquiry inquiry = {.result = result,
                              .context = context,
                              .failure = test_set_first_failure(&result->set),
                              .mistake = result->set.mistake};
    if (!inquiry.failure || (result->report.diagnosis_code && !inquiry.mistake))
        return;
    inquiry.largest = test_set_largest_run(&result->set);
    inquiry.outline = solvers_outline(locator->solvers);
    bool is_value = plan_asks_for_value(context->plan);
    if (inquiry.outline && !is_value)
        inquiry.solver = self_calls_find(inquiry.outline);

    check_against_source(&inquiry);
    diagnose_crash(&inquiry);
    diagnose_by_source(&inquiry);
    int line = find_line(inquiry.mistake, &inquiry.solver);
    if (line)
        point_at(&inquiry, inquiry.solver.function, line);
    /* A right solver misses its base case too, if it is given a wrong number. */
    result->solver_is_wrong =
        line && !(inquiry.mistake == MISTAKE_ENDLESS && inquiry.solver.base_line);
    if (may_be_warned_of(&inquiry))
        diagnose_by_warnings(&inquiry, locator);
    if (is_value && context->call)
        point_at_called(&inquiry);
    result->set.mistake = inquiry.mistake;
    copy_diagnosis(&result->report, &inquiry.failure->report);
}
