/*
 * bytes -> decoder -> fast path -> lexer -> matcher -> move sink -> report
 *
 * The first stretch of the text waits in a window until a reading has been chosen from it. Then
 * it is played once, like all that follows.
 */
#include "notation/transcript.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/text.h"
#include "notation/fast/fast_path.h"
#include "notation/read/reader_report.h"
#include "text/encoding.h"

/* A reading chosen at a pause is chosen again at the next, until it rests on this much. */
enum { CONVINCING_MOVES = 64, CONVINCING_BYTES = 16 * 1024, DECODED_AT_ONCE = 64 * 1024 };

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
};

/* Chooses a reading from the bytes at the start of a text, which `input` has in place of UTF-8. */
static struct reading *infer_from_bytes(const struct reader_settings *settings,
                                        struct reading_input input)
{
    size_t length = input.length < READING_WINDOW ? input.length : READING_WINDOW;
    char detected[ENCODING_SIZE];
    const char *encoding =
        settings->encoding[0] ? settings->encoding : encoding_detect(input.text, length, detected);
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

struct reading *reading_learn(const struct puzzle *puzzle, const struct reader_options *options,
                              const char *bytes, size_t length, bool whole)
{
    struct reader_settings settings;
    struct error error;
    if (!setup_check_options(&settings, options, puzzle->pegs, &error))
        return NULL;
    struct reading *reading = infer_from_bytes(
        &settings, (struct reading_input){bytes, length, whole ? EXTENT_WHOLE : EXTENT_PART, puzzle,
                                          &puzzle->start});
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
    return reading->titles.doubted;
}

void reading_settle_title(struct reading *reading, bool is_title)
{
    reading->titles.certain |= is_title ? reading->titles.doubted : 0;
    reading->titles.doubted = 0;
}

static void stop_reading(struct transcript *transcript)
{
    fast_path_free(transcript->fast_path);
    matcher_free(transcript->matcher);
    decoder_free(transcript->decoder);
    reading_free(transcript->own_reading);
}

static void start_reading(struct transcript *transcript, const struct reading *reading)
{
    struct error error;
    transcript->decoder = decoder_new(reading->encoding, &error);
    if (!transcript->decoder)
        transcript->decoder = decoder_new("UTF-8", &error);
    transcript->matcher = matcher_new(reading, &transcript->setup, &transcript->delivered);
    transcript->fast_path =
        fast_path_new(transcript->matcher, transcript->setup.without_block_match);
}

struct transcript *transcript_new(const struct transcript_setup *setup, struct error *error)
{
    struct transcript *transcript = memory_new(1, sizeof *transcript);
    if (!setup_check_options(&transcript->settings, &setup->options, setup->referee->puzzle.pegs,
                             error)) {
        free(transcript);
        return NULL;
    }
    transcript->referee = *setup->referee;
    transcript->setup = *setup;
    transcript->setup.referee = &transcript->referee;
    transcript->setup.options = (struct reader_options){.strict = setup->options.strict};
    transcript->settled = setup->reading != NULL;
    if (setup->reading)
        start_reading(transcript, setup->reading);
    return transcript;
}

void transcript_free(struct transcript *transcript)
{
    if (!transcript)
        return;
    stop_reading(transcript);
    buffer_deinit(&transcript->window);
    free(transcript);
}

static void play(struct transcript *transcript, const char *bytes, size_t length)
{
    for (size_t at = 0; at < length && !matcher_is_done(transcript->matcher);
         at += DECODED_AT_ONCE) {
        size_t size = length - at < DECODED_AT_ONCE ? length - at : DECODED_AT_ONCE;
        const char *text = decoder_convert(transcript->decoder, bytes + at, &size);
        fast_path_feed(transcript->fast_path, text, size);
    }
}

static void study_window(struct transcript *transcript, enum extent extent)
{
    struct buffer *window = &transcript->window;
    const char *bytes = buffer_string(window);
    stop_reading(transcript);
    transcript->own_reading = infer_from_bytes(&transcript->settings,
                                               (struct reading_input){bytes, window->length, extent,
                                                                      &transcript->referee.puzzle,
                                                                      &transcript->referee.board});
    transcript->studied = window->length;
    transcript->settled = extent != EXTENT_PAUSED;
    start_reading(transcript, transcript->own_reading);
    play(transcript, bytes, window->length);
}

static bool wants_more(const struct transcript *transcript)
{
    if (!transcript->matcher)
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
    if (transcript->matcher && wants_more(transcript))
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
    if (!transcript->settled && wants_more(transcript) && is_worth_studying(transcript)) {
        study_window(transcript, EXTENT_PAUSED);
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

bool transcript_is_guessing(const struct transcript *transcript)
{
    return transcript->matcher && names_are_guessed(&transcript->matcher->reading->grammar.names);
}

void transcript_finish(struct transcript *transcript, struct report *report)
{
    if (!transcript->matcher || (!transcript->settled && wants_more(transcript)))
        study_window(transcript, EXTENT_WHOLE);
    size_t length;
    const char *rest = decoder_finish(transcript->decoder, &length);
    if (length > 0 && !matcher_is_done(transcript->matcher))
        fast_path_feed(transcript->fast_path, rest, length);
    fast_path_flush(transcript->fast_path);
    matcher_finish(transcript->matcher);
    reader_report_write(transcript->matcher, &transcript->settings, &transcript->referee.board,
                        report);
}

bool transcript_line(const struct transcript *transcript, uint64_t line, char *out, size_t size)
{
    const struct matcher *matcher = transcript->matcher;
    if (!matcher || line < 1 || line > TRANSCRIPT_KEPT_LINES || line > matcher->last_line)
        return false;
    const char *text = matcher->opening[line - 1];
    text_clean(out, size, text, strlen(text));
    return true;
}

void transcript_explain(const struct transcript *transcript, struct explanation *explanation)
{
    explanation->count = 0;
    if (transcript->matcher)
        matcher_explain(transcript->matcher, explanation);
}
