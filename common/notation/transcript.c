/*
 * bytes -> decoder -> fast path -> lexer -> matcher -> move sink -> report
 *
 * The first stretch of the text waits in a window until a reading has been chosen from it. Then
 * it is played once, like all that follows. With --exact, the decoded text is also compared with
 * the notation.
 *
 * A reply takes one step more. Its blocks of moves go in turn to a transcript of their own, which
 * starts afresh with each, and the listener hears nothing until the last is known.
 */
#include "notation/transcript.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/text.h"
#include "notation/fast/fast_path.h"
#include "notation/read/exact_format.h"
#include "notation/read/reader_report.h"
#include "notation/reply/held_moves.h"
#include "notation/reply/reply.h"
#include "text/encoding.h"

/* A reading chosen at a pause is chosen again at the next, until it rests on this much. */
enum { CONVINCING_MOVES = 64, CONVINCING_BYTES = 16 * 1024 };

struct transcript {
    struct referee referee;
    struct transcript_setup setup;
    struct reader_settings settings;
    struct buffer window;
    size_t studied; /* how much of the window the reading was chosen from */
    bool settled;
    struct delivered_moves delivered;
    struct reading *own_reading;
    struct decoder *decoder;
    struct matcher *matcher;
    struct fast_path *fast_path;
    struct exact_format *exact; /* NULL unless it is asked for */
    uint64_t first_line;
    bool is_answer; /* the text is a block of a reply, in UTF-8 */

    /* Only for a reply. */
    struct reply *reply;
    struct transcript *answer;
    struct held_moves held;
};

static const char *encoding_of(const struct reader_settings *settings, const char *bytes,
                               size_t length, char detected[ENCODING_SIZE])
{
    return settings->encoding[0] ? settings->encoding : encoding_detect(bytes, length, detected);
}

static struct reply_outline outline_of(const struct reader_settings *settings, int pegs,
                                       const char *bytes, size_t length, struct answer_sink sink)
{
    char detected[ENCODING_SIZE];
    struct reply_outline outline;
    struct reply *reply =
        reply_new(settings, pegs, encoding_of(settings, bytes, length, detected), sink);
    reply_feed(reply, bytes, length);
    reply_finish(reply, &outline);
    reply_free(reply);
    return outline;
}

/* Then no part of it may be passed over as a draft. */
static bool whole_text_counts(const struct reader_settings *settings)
{
    return settings->strict || settings->exact || settings->total;
}

/* Is only the last block to be judged? Without --last, the start of the text must show it. */
static bool is_reply(const struct reader_settings *settings, int pegs, const char *bytes,
                     size_t length)
{
    if (settings->last || whole_text_counts(settings) || !reply_may_be_marked(bytes, length))
        return settings->last;
    struct reply_outline outline =
        outline_of(settings, pegs, bytes, length, (struct answer_sink){0});
    return outline.is_marked && (outline.moves || outline.other_line);
}

/* Chooses a reading from the bytes at the start of a text, which `input` has in place of UTF-8. */
static struct reading *infer_from_bytes(const struct reader_settings *settings,
                                        struct reading_input input)
{
    size_t length = input.length < READING_WINDOW ? input.length : READING_WINDOW;
    char detected[ENCODING_SIZE];
    const char *encoding = encoding_of(settings, input.text, length, detected);
    struct buffer text = {0};
    decoder_read(encoding, input.text, length, &text);
    if (length < input.length && input.extent == EXTENT_WHOLE)
        input.extent = EXTENT_PART;
    input.text = buffer_string(&text);
    input.length = text.length;
    struct reading *reading = reading_infer(settings, &input);
    text_format(reading->encoding, ENCODING_SIZE, "%s", encoding);
    buffer_deinit(&text);
    return reading;
}

static void empty_buffer(void *buffer, uint64_t first_line)
{
    (void)first_line;
    ((struct buffer *)buffer)->length = 0;
}

static void fill_buffer(void *buffer, const char *text, size_t length)
{
    buffer_append(buffer, text, length);
}

/* A block that ends before the text does may be only a draft, and then nothing is found. */
static struct reading *infer_from_reply(const struct reader_settings *settings,
                                        struct reading_input input)
{
    struct buffer answer = {0};
    struct reader_settings in_utf8 = *settings;
    char detected[ENCODING_SIZE];
    const char *encoding = encoding_of(settings, input.text, input.length, detected);
    struct reply_outline outline =
        outline_of(settings, input.puzzle->pegs, input.text, input.length,
                   (struct answer_sink){empty_buffer, fill_buffer, &answer});
    text_format(in_utf8.encoding, ENCODING_SIZE, "UTF-8");
    input.text = buffer_string(&answer);
    input.length = input.extent == EXTENT_WHOLE || outline.is_open ? answer.length : 0;
    struct reading *reading = infer_from_bytes(&in_utf8, input);
    text_format(reading->encoding, ENCODING_SIZE, "%s", encoding);
    reading->is_of_reply = true;
    buffer_deinit(&answer);
    return reading;
}

struct reading *reading_learn(const struct puzzle *puzzle, const struct reader_options *options,
                              const char *bytes, size_t length, bool whole)
{
    struct reader_settings settings;
    struct error error;
    if (!setup_check_options(&settings, options, puzzle->pegs, &error))
        return NULL;
    struct reading_input input = {bytes, length, whole ? EXTENT_WHOLE : EXTENT_PART, puzzle,
                                  &puzzle->start};
    struct reading *reading = is_reply(&settings, puzzle->pegs, bytes, length)
                                  ? infer_from_reply(&settings, input)
                                  : infer_from_bytes(&settings, input);
    if (reading->found)
        return reading;
    reading_free(reading);
    return NULL;
}

void reading_free(struct reading *reading)
{
    free(reading);
}

bool reading_doubts_title(const struct reading *reading)
{
    for (int i = 0; i < reading->titles.count; i++)
        if (titles_is_in_doubt(reading->titles.kinds[i]))
            return true;
    return false;
}

void reading_settle_title(struct reading *reading, bool is_title)
{
    for (int i = 0; i < reading->titles.count; i++)
        if (titles_is_in_doubt(reading->titles.kinds[i]))
            reading->titles.kinds[i] = is_title ? TITLE_CERTAIN : TITLE_FIRST_MOVE;
}

static void stop_reading(struct transcript *transcript)
{
    fast_path_free(transcript->fast_path);
    exact_format_free(transcript->exact);
    matcher_free(transcript->matcher);
    decoder_free(transcript->decoder);
    reading_free(transcript->own_reading);
}

static void start_reading(struct transcript *transcript, const struct reading *reading)
{
    transcript->decoder = decoder_new_or_utf8(transcript->is_answer ? "UTF-8" : reading->encoding);
    transcript->matcher = matcher_new(reading, &transcript->setup, &transcript->delivered);
    transcript->matcher->first_line = transcript->matcher->lexer.line = transcript->first_line;
    transcript->matcher->asked_total.place = transcript->settings.total;
    if (transcript->settings.exact)
        transcript->exact =
            exact_format_new(&transcript->settings, transcript->referee.puzzle.pegs);
    transcript->fast_path =
        fast_path_new(transcript->matcher, transcript->setup.without_block_match);
}

static void begin_answer(void *context, uint64_t first_line)
{
    struct transcript *transcript = context;
    transcript_free(transcript->answer);
    held_moves_deinit(&transcript->held);
    struct transcript *answer = transcript->answer = memory_new(1, sizeof *answer);
    answer->referee = transcript->referee;
    answer->setup = transcript->setup;
    answer->settings = transcript->settings;
    answer->first_line = first_line;
    answer->is_answer = true;
    text_format(answer->settings.encoding, ENCODING_SIZE, "UTF-8");
    if (answer->setup.listener.hear)
        answer->setup.listener = (struct move_listener){held_moves_add, &transcript->held};
}

static void feed_answer(void *context, const char *text, size_t length)
{
    transcript_feed(((struct transcript *)context)->answer, text, length);
}

static void start_reply(struct transcript *transcript, const char *encoding)
{
    transcript->reply = reply_new(&transcript->settings, transcript->referee.puzzle.pegs, encoding,
                                  (struct answer_sink){begin_answer, feed_answer, transcript});
}

struct transcript *transcript_new(const struct transcript_setup *setup, struct error *error)
{
    struct transcript *transcript = memory_new(1, sizeof *transcript);
    int pegs = setup->referee->puzzle.pegs;
    if (!setup_check_options(&transcript->settings, &setup->options, pegs, error) ||
        (setup->options.exact && !exact_format_check(&transcript->settings, pegs, error))) {
        free(transcript);
        return NULL;
    }
    transcript->referee = *setup->referee;
    transcript->setup = *setup;
    transcript->setup.referee = &transcript->referee;
    transcript->setup.options = (struct reader_options){.strict = setup->options.strict};
    transcript->first_line = 1;
    if (setup->reading && (setup->options.last || setup->reading->is_of_reply))
        start_reply(transcript, setup->reading->encoding);
    else if (setup->reading)
        start_reading(transcript, setup->reading);
    transcript->settled = setup->reading != NULL;
    return transcript;
}

void transcript_free(struct transcript *transcript)
{
    if (!transcript)
        return;
    stop_reading(transcript);
    reply_free(transcript->reply);
    transcript_free(transcript->answer);
    held_moves_deinit(&transcript->held);
    buffer_deinit(&transcript->window);
    free(transcript);
}

static void read_decoded(struct transcript *transcript, const char *text, size_t length)
{
    if (transcript->exact)
        exact_format_feed(transcript->exact, text, length);
    fast_path_feed(transcript->fast_path, text, length);
}

static void play(struct transcript *transcript, const char *bytes, size_t length)
{
    if (transcript->reply) {
        reply_feed(transcript->reply, bytes, length);
        return;
    }
    for (size_t at = 0; at < length && !matcher_is_done(transcript->matcher); at += DECODER_CHUNK) {
        size_t size = length - at < DECODER_CHUNK ? length - at : DECODER_CHUNK;
        const char *text = decoder_convert(transcript->decoder, bytes + at, &size);
        read_decoded(transcript, text, size);
    }
}

static void choose_reading(struct transcript *transcript, enum extent extent)
{
    struct buffer *window = &transcript->window;
    const char *bytes = buffer_string(window);
    stop_reading(transcript);
    transcript->own_reading = infer_from_bytes(
        &transcript->settings,
        (struct reading_input){bytes, window->length, extent, &transcript->referee.puzzle,
                               &transcript->referee.board, transcript->setup.infer_disks});
    transcript->studied = window->length;
    start_reading(transcript, transcript->own_reading);
}

/* Moves that were heard cannot be taken back, so after them a text never turns into a reply. */
static void study_window(struct transcript *transcript, enum extent extent)
{
    const struct reader_settings *settings = &transcript->settings;
    const char *bytes = buffer_string(&transcript->window);
    size_t length = transcript->window.length;
    char detected[ENCODING_SIZE];
    if (transcript->is_answer && transcript->setup.reading)
        start_reading(transcript, transcript->setup.reading);
    else if (!transcript->is_answer && !transcript->delivered.count &&
             is_reply(settings, transcript->referee.puzzle.pegs, bytes, length))
        start_reply(transcript, encoding_of(settings, bytes, length, detected));
    else
        choose_reading(transcript, extent);
    transcript->settled = extent != EXTENT_PAUSED || transcript->reply;
    play(transcript, bytes, length);
}

static bool wants_more(const struct transcript *transcript)
{
    if (!transcript->matcher || transcript->reply)
        return true;
    if (!transcript->settled)
        return !transcript->matcher->sink.done;
    return transcript->matcher->reading->found && !matcher_is_done(transcript->matcher);
}

bool transcript_feed(struct transcript *transcript, const char *bytes, size_t length)
{
    if (!transcript->settled && wants_more(transcript)) {
        size_t room = READING_WINDOW - transcript->window.length;
        size_t taken = length < room ? length : room;
        buffer_append(&transcript->window, bytes, taken);
        if (taken == length)
            return true;
        study_window(transcript, EXTENT_PART);
        bytes += taken;
        length -= taken;
    }
    if (transcript->settled && wants_more(transcript))
        play(transcript, bytes, length);
    return wants_more(transcript);
}

/* A long text with no move yet is studied again only once it has grown by a good part. */
static bool is_worth_studying(const struct transcript *transcript)
{
    size_t studied = transcript->studied, growth = transcript->window.length - studied;
    return growth > (studied < CONVINCING_BYTES ? 0 : studied / 16);
}

bool transcript_flush(struct transcript *transcript)
{
    if (transcript->reply || transcript->settings.last)
        return true;
    if (!transcript->settled && wants_more(transcript) && is_worth_studying(transcript)) {
        study_window(transcript, EXTENT_PAUSED);
        if (transcript->reply)
            return true;
        uint64_t moves = move_sink_total(&transcript->matcher->sink);
        transcript->settled =
            moves >= CONVINCING_MOVES || (moves && (transcript->studied >= CONVINCING_BYTES ||
                                                    transcript->matcher->other_text.stray.line));
    }
    if (transcript->matcher) {
        fast_path_flush(transcript->fast_path);
        move_sink_flush(&transcript->matcher->sink);
    }
    return wants_more(transcript);
}

/* The transcript that has the moves. */
static const struct transcript *judged(const struct transcript *transcript)
{
    return transcript->answer ? transcript->answer : transcript;
}

bool transcript_is_guessing(const struct transcript *transcript)
{
    transcript = judged(transcript);
    return transcript->matcher && names_are_guessed(&transcript->matcher->reading->grammar.names);
}

static void finish_reply(struct transcript *transcript, struct report *report)
{
    struct reply_outline outline;
    reply_finish(transcript->reply, &outline);
    transcript_finish(transcript->answer, report);
    reply_report(&outline, transcript->settings.last, report);
    if (outline.draft_line && !transcript->settings.last)
        return;
    if (!held_moves_tell(&transcript->held, &transcript->setup.listener))
        report_overrule(report, VERDICT_JUDGE_ERROR, NULL,
                        "cannot keep the moves in a temporary file: %s",
                        strerror(transcript->held.failure));
}

static void check_for_drafts(struct transcript *transcript, struct report *report)
{
    struct reply_outline outline =
        outline_of(&transcript->settings, report->puzzle.pegs, buffer_string(&transcript->window),
                   transcript->window.length, (struct answer_sink){0});
    reply_check_for_drafts(&outline, report);
}

static void finish_moves(struct transcript *transcript, struct report *report)
{
    size_t length;
    const char *rest = decoder_finish(transcript->decoder, &length);
    bool is_whole = !matcher_is_done(transcript->matcher);
    if (length > 0 && is_whole)
        read_decoded(transcript, rest, length);
    fast_path_flush(transcript->fast_path);
    matcher_finish(transcript->matcher);
    reader_report_write(transcript->matcher, &transcript->settings, &transcript->referee.board,
                        report);
    if (transcript->exact)
        exact_format_finish(transcript->exact, is_whole, report);
}

void transcript_finish(struct transcript *transcript, struct report *report)
{
    if (!transcript->settled && wants_more(transcript))
        study_window(transcript, EXTENT_WHOLE);
    if (transcript->reply) {
        finish_reply(transcript, report);
        return;
    }
    finish_moves(transcript, report);
    if (report->at_line && !transcript->is_answer && !whole_text_counts(&transcript->settings))
        check_for_drafts(transcript, report);
}

uint64_t transcript_first_line(const struct transcript *transcript)
{
    return judged(transcript)->first_line;
}

bool transcript_line(const struct transcript *transcript, uint64_t line, char *out, size_t size)
{
    const struct matcher *matcher = judged(transcript)->matcher;
    uint64_t place = line - transcript_first_line(transcript);
    if (!matcher || place >= TRANSCRIPT_KEPT_LINES || line > matcher->last_line)
        return false;
    const char *text = matcher->opening[place];
    text_clean(out, size, text, strlen(text));
    return true;
}

void transcript_explain(const struct transcript *transcript, struct explanation *explanation)
{
    explanation->count = 0;
    transcript = judged(transcript);
    if (transcript->matcher)
        matcher_explain(transcript->matcher, explanation);
}
