#include "notation/reply/reply.h"

#include <inttypes.h>
#include <stdlib.h>

#include "base/memory.h"
#include "base/text.h"
#include "notation/reply/markup.h"
#include "notation/weights.h"
#include "puzzle/advice.h"

struct reply {
    struct decoder *decoder;
    struct markup *markup;
};

struct reply *reply_new(const struct reader_settings *settings, int pegs, const char *encoding,
                        struct answer_sink sink)
{
    struct names labels = {0};
    if (settings->has_labels)
        labels = names_from_labels(&settings->labels, pegs);
    struct reply *reply = memory_new(1, sizeof *reply);
    reply->markup = markup_new(&labels, sink);
    reply->decoder = decoder_new_or_utf8(encoding);
    return reply;
}

void reply_free(struct reply *reply)
{
    if (!reply)
        return;
    decoder_free(reply->decoder);
    markup_free(reply->markup);
    free(reply);
}

void reply_feed(struct reply *reply, const char *bytes, size_t length)
{
    for (size_t at = 0; at < length; at += DECODER_CHUNK) {
        size_t size = length - at < DECODER_CHUNK ? length - at : DECODER_CHUNK;
        const char *text = decoder_convert(reply->decoder, bytes + at, &size);
        markup_feed(reply->markup, text, size);
    }
}

void reply_finish(struct reply *reply, struct reply_outline *outline)
{
    size_t length;
    const char *rest = decoder_finish(reply->decoder, &length);
    markup_feed(reply->markup, rest, length);
    markup_finish(reply->markup, outline);
}

bool reply_may_be_marked(const char *bytes, size_t length)
{
    /* A fence, a tag, a named list and a list with comments each have both of a pair. */
    static const char *const pairs[] = {"``", "<>", "[=", "[#", "[/"};
    for (size_t i = 0; i < LENGTH_OF(pairs); i++)
        if (memchr(bytes, pairs[i][0], length) && memchr(bytes, pairs[i][1], length))
            return true;
    return false;
}

static void advise_last(uint64_t earlier, uint64_t last, struct report *report)
{
    report_overrule(report, VERDICT_UNREADABLE, "ambiguous",
                    "there are moves at line %" PRIu64
                    " and again at line %" PRIu64 ADVICE_LAST_ANSWER,
                    earlier, last);
}

void reply_report(const struct reply_outline *outline, bool is_chosen, struct report *report)
{
    report->ignored_lines += outline->ignored_lines;
    if (outline->ignored_lines && !report->ignored_sample[0])
        text_format(report->ignored_sample, sizeof report->ignored_sample, "%s",
                    outline->first_ignored);
    if (!is_chosen && outline->draft_line)
        advise_last(outline->draft_line, outline->answer_line, report);
    else if (outline->other_line && report_has_reason(report, "no-moves"))
        report_overrule(report, VERDICT_UNREADABLE, "no-moves",
                        "no moves found in the answer, which starts at line %" PRIu64
                        ". The moves before it were taken for a draft",
                        outline->answer_line);
    else if (!is_chosen && outline->other_line)
        report_add_doubt(report, REVIEW_STRAY_MOVE,
                         "The moves from line %" PRIu64 " on were judged, and line %" PRIu64
                         " was ignored" ADVICE_LAST_BLOCK ".",
                         outline->answer_line, outline->other_line);
    else if (outline->check_line)
        report_add_note(report,
                        "The moves at line %" PRIu64 " were taken for a check of the answer at "
                        "line %" PRIu64 ".",
                        outline->check_line, outline->answer_line);
}

void reply_check_for_drafts(const struct reply_outline *outline, struct report *report)
{
    /* A program that talks between its moves makes many small blocks, and writes no essay. */
    uint64_t other = outline->draft_line ? outline->draft_line : outline->other_line;
    if (!outline->has_sentence || !other || outline->moves < FEW_MOVES)
        return;
    if (other < outline->answer_line)
        advise_last(other, outline->answer_line, report);
    else if (report->at_line >= other && outline->last_move_line < other)
        report_overrule(report, VERDICT_UNREADABLE, "ambiguous",
                        "line %" PRIu64
                        " may be a move, or a remark on the moves above it" ADVICE_LAST_REMARK,
                        other);
}
