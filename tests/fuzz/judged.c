#include "judged.h"

#include <stdio.h>

#include "wire/codec.h"

struct referee judged_referee(struct puzzle_spec spec)
{
    struct puzzle puzzle;
    struct referee referee;
    struct error error;
    insist(puzzle_init(&puzzle, &spec, &error));
    referee_init(&referee, &puzzle, NULL);
    return referee;
}

json_t *judged_text(const struct transcript_setup *setup, struct input text, size_t chunk)
{
    struct error error;
    struct transcript *transcript = transcript_new(setup, &error);
    if (!transcript) {
        insist(fuzz_is_clear(&error));
        return NULL;
    }
    bool more = true;
    for (size_t at = 0; more && at < text.length; at += chunk)
        more = transcript_feed(transcript, text.bytes + at,
                               (size_t)count_min(chunk, text.length - at));
    struct report report;
    transcript_finish(transcript, &report);
    transcript_free(transcript);
    json_t *encoded = codec_encode_report(&report);
    insist(encoded && fuzz_is_all_printable(encoded));
    return encoded;
}

void judged_compare(const json_t *first, const json_t *second)
{
    if (json_equal(first, second))
        return;
    json_dumpf(first, stderr, JSON_INDENT(1));
    json_dumpf(second, stderr, JSON_INDENT(1));
    fuzz_fail("the reports are the same", __FILE__, __LINE__);
}
