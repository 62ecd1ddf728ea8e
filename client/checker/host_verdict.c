#include "checker/host_verdict.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/text.h"
#include "diagnosis/diagnosis.h"
#include "notation/transcript.h"

enum { READ_SIZE = 64 << 10 };

static bool feed(FILE *output, struct transcript *transcript, struct error *error)
{
    char bytes[READ_SIZE];
    for (size_t got; (got = fread(bytes, 1, sizeof bytes, output)) > 0;)
        if (!transcript_feed(transcript, bytes, got))
            break;
    return !ferror(output) || error_from_errno(error, "cannot read the solver's output");
}

static bool judge(const struct referee *referee, const struct settings *settings, FILE *output,
                  struct report *report, struct error *error)
{
    struct move_log *move_log = memory_new(1, sizeof *move_log);
    struct transcript_setup setup = {
        .referee = referee,
        .options = {.notation = settings->notation,
                    .labels = settings->labels,
                    .encoding = settings->encoding,
                    .strict = settings->strict != NULL,
                    .last = settings->last != NULL,
                    .total = settings->total,
                    .exact = settings->exact != NULL},
        .listener = {move_log_add, move_log},
        .moves_after_fault = diagnosis_moves_wanted(&referee->puzzle),
        .moves_heard_at_most = MOVE_LOG_OPENING_MOVES + 1,
    };
    struct transcript *transcript = transcript_new(&setup, error);
    bool judged = transcript && feed(output, transcript, error);
    if (judged) {
        transcript_finish(transcript, report);
        diagnosis_add(report, move_log,
                      report->verdict != VERDICT_ILLEGAL ||
                          move_log->count <= report->moves + setup.moves_after_fault);
    }
    transcript_free(transcript);
    free(move_log);
    return judged;
}

/* Where no answer could pass, the test is at fault. */
static bool check_winnable(const struct referee *referee, const struct settings *settings,
                           struct error *error)
{
    return settings->any_length || referee->optimum.moves != COUNT_UNKNOWN ||
           error_set(error, ERROR_USAGE,
                     "this puzzle is too large to find the fewest moves; use fewer disks, or "
                     "--any-length");
}

enum host_verdict host_verdict_make(const struct puzzle *puzzle, const struct settings *settings,
                                    FILE *output, struct report *report, struct error *error)
{
    struct search *search = search_new(puzzle);
    struct referee referee;
    referee_init(&referee, puzzle, search);
    bool judged = check_winnable(&referee, settings, error) &&
                  judge(&referee, settings, output, report, error);
    search_free(search);
    if (!judged)
        return HOST_VERDICT_FAILED;
    if ((settings->any_length ? verdict_is_solved : verdict_passes)(report->verdict))
        return HOST_VERDICT_ACCEPTED;
    return host_verdict_reject(report);
}

enum host_verdict host_verdict_reject(const struct report *report)
{
    return report->verdict == VERDICT_UNREADABLE || report_has_reason(report, "wrong-format")
               ? HOST_VERDICT_MALFORMED
               : HOST_VERDICT_WRONG;
}

static void append_review(const struct review *review, char text[HOST_VERDICT_TEXT_SIZE])
{
    for (enum review_code code = 0; code < REVIEW_CODE_COUNT; code++) {
        size_t used = strlen(text);
        if (review_has(review, code) && used + REVIEW_MESSAGE_SIZE < HOST_VERDICT_TEXT_SIZE)
            text_format(text + used, HOST_VERDICT_TEXT_SIZE - used, "; review (%s): %s",
                        review_code_name(code), review->messages[code]);
    }
}

char *host_verdict_describe(const struct report *report, char text[HOST_VERDICT_TEXT_SIZE])
{
    char move[32] = "", line[32] = "";
    if (report->at_move)
        text_format(move, sizeof move, " at move %ju", (uintmax_t)report->at_move);
    if (report->at_line)
        text_format(line, sizeof line, " (line %ju)", (uintmax_t)report->at_line);
    text_format(text, HOST_VERDICT_TEXT_SIZE, "%s%s%s: %s%s%s", verdict_name(report->verdict), move,
                line, report->message, report->diagnosis_code ? "; probable bug: " : "",
                report->diagnosis_message);
    append_review(&report->review, text);
    return text;
}
