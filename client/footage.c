#include "footage.h"

#include <string.h>

#include "base/text.h"
#include "feeder.h"
#include "history.h"
#include "options.h"
#include "session_view.h"
#include "views/results.h"
#include "wire/codec.h"
#include "wire/protocol.h"

enum { SESSION_ATTEMPTS = 5 };

static bool hear_history(void *film, const struct move *moves, size_t count)
{
    film_add(film, moves, count);
    return true;
}

static bool fetch_session(struct film *film, struct invocation *invocation)
{
    struct board position;
    json_decref(film->report);
    film->packed.length = 0;
    film->report =
        invocation_call(invocation, "session.status", options_session_params(invocation));
    return film->report && session_view_board(invocation, film->report, &film->puzzle, &position) &&
           history_fetch(invocation, film->report,
                         &(struct solver_listener){.on_moves = hear_history, .context = film});
}

/* Someone may be playing it as we read. */
bool footage_of_session(struct film *film, struct invocation *invocation)
{
    for (int attempt = 1; !fetch_session(film, invocation); attempt++)
        if (attempt == SESSION_ATTEMPTS || !error_is(&invocation->error, "conflict"))
            return false;
    text_format(film->name, sizeof film->name, "%s", value_text(film->report, "session"));
    film_cut(film, &film->puzzle.start, 0);
    return options_read_labels(invocation, film->puzzle.pegs, &film->labels);
}

struct take {
    struct film *film;
    bool too_long;
};

static void hear_transcript(void *context, const struct move *moves, const uint64_t *lines,
                            size_t count)
{
    (void)lines;
    struct take *take = context;
    film_add(take->film, moves, count);
    take->too_long = take->film->packed.length > LIMIT_SESSION_MOVES;
}

static bool read_transcript(struct film *film, struct invocation *invocation, bool sized,
                            struct report *report)
{
    struct referee referee;
    struct take take = {.film = film};
    referee_init(&referee, &film->puzzle, film->search);
    struct transcript_setup setup = {.referee = &referee,
                                     .infer_disks = !sized,
                                     .options = options_read_reader(invocation),
                                     .listener = {hear_transcript, &take}};
    struct feeder feeder = {.path = invocation_argument(invocation, 0),
                            .transcript = transcript_new(&setup, &invocation->error),
                            .abandoned = &take.too_long};
    bool read = feeder.transcript && feeder_run(&feeder, &invocation->error);
    if (read)
        transcript_finish(feeder.transcript, report);
    transcript_free(feeder.transcript);
    if (take.too_long)
        return error_set(&invocation->error, "limit",
                         "a replay holds at most %d moves; 'hanoi check' has no such limit",
                         LIMIT_SESSION_MOVES);
    return read;
}

bool footage_of_transcript(struct film *film, struct invocation *invocation)
{
    const char *path = invocation_argument(invocation, 0), *slash = strrchr(path, '/');
    struct report report = {0};
    bool sized;
    if (!options_read_puzzle(invocation, &film->puzzle, &sized) ||
        !options_read_labels(invocation, film->puzzle.pegs, &film->labels))
        return false;
    film->search = sized ? search_new(&film->puzzle) : NULL;
    if (!read_transcript(film, invocation, sized, &report))
        return false;
    if (report.verdict == VERDICT_UNREADABLE && report.moves == 0)
        return error_set(&invocation->error, "unreadable", "%s: %s", path, report.message);

    text_format(film->name, sizeof film->name, "%s",
                strcmp(path, "-") == 0 ? "stdin" : (slash ? slash + 1 : path));
    film->report = codec_encode_report(&report);
    film->puzzle = report.puzzle;
    film->ends_in_fault = report.verdict == VERDICT_ILLEGAL;
    film->refused = report.refused;
    film->packed.length = (size_t)count_min(film->packed.length, report.moves);
    film_cut(film, &film->puzzle.start, 0);
    return true;
}

/* Of the tests with so many disks, or of all for 0: the first to fail, else the last kept whole. */
static json_t *choose_test(const json_t *result, uint64_t disks)
{
    size_t i;
    json_t *test, *chosen = NULL;
    json_array_foreach (json_object_get(result, "tests"), i, test) {
        if (value_flag(test, "skipped") ||
            (disks && (uint64_t)value_integer(test, "disks") != disks))
            continue;
        if (!verdict_passes(codec_decode_verdict(test)))
            return test;
        if (!chosen ||
            (value_has(test, "excerpt") && value_integer(test, "moves") <= EXCERPT_MOVES))
            chosen = test;
    }
    return chosen;
}

static bool read_excerpt(struct film *film, struct error *error)
{
    struct excerpt excerpt;
    if (!codec_decode_board(film->report, &film->puzzle, &film->board) ||
        !codec_decode_excerpt(film->report, &excerpt))
        return error_set(error, "no-such-test", "the moves of that test were not kept");
    film_add(film, excerpt.moves, excerpt.count);
    film->ends_in_fault = codec_decode_refused(film->report, &film->refused);
    film_cut(film, &excerpt.start, excerpt.skipped);
    return true;
}

static bool refuse_result(const json_t *result, uint64_t disks, struct error *error)
{
    json_int_t id = value_integer(result, "id");
    if (disks)
        return error_set(error, "no-such-test",
                         "result %lld ran no test with %ju disk%s; see 'hanoi results %lld'", id,
                         (uintmax_t)disks, text_plural(disks), id);
    return error_set(error, "no-such-test", "result %lld ran no test: %s", id,
                     value_text(result, "message"));
}

bool footage_of_result(struct film *film, struct invocation *invocation)
{
    uint64_t id = 0, disks = 0;
    if (!invocation_number(invocation, "result", 1, INT64_MAX, &id) ||
        !invocation_number(invocation, "disks", 1, MAX_DISKS, &disks))
        return false;
    json_auto_t *result = invocation_call(invocation, "job.get",
                                          json_pack("{sI sb}", "id", (json_int_t)id, "wait", true));
    if (!result)
        return false;
    film->report = json_incref(choose_test(result, disks));
    if (!film->report)
        return refuse_result(result, disks, &invocation->error);
    if (!value_has(film->report, "diagnosis") && film->report == results_first_failure(result))
        json_object_set(film->report, "diagnosis", json_object_get(result, "diagnosis"));
    text_format(film->name, sizeof film->name, "%s", value_text(result, "path"));
    return read_excerpt(film, &invocation->error) &&
           options_read_labels(invocation, film->puzzle.pegs, &film->labels);
}

/* A referee cannot play it out: there may be 3^64 moves. */
static json_t *report_on_solution(const struct puzzle *puzzle, struct distance length)
{
    char digits[COUNT_TEXT_SIZE];
    struct report report = {
        .puzzle = *puzzle, .position = puzzle->start, .optimum = length, .remaining = length};
    report_overrule(&report, length.proven ? VERDICT_OPTIMAL : VERDICT_BEST_KNOWN, NULL,
                    "solved in %s move%s", count_format(length.moves, digits),
                    length.moves == 1 ? "" : "s");
    return codec_encode_report(&report);
}

bool footage_of_solution(struct film *film, struct invocation *invocation)
{
    struct distance length;
    if (!options_read_puzzle(invocation, &film->puzzle, NULL) ||
        !options_read_labels(invocation, film->puzzle.pegs, &film->labels))
        return false;
    film->search = solver_search(&film->puzzle);
    if (!solver_measure(&film->puzzle, film->search, &length, &invocation->error))
        return false;
    text_format(film->name, sizeof film->name, "solution");
    film->report = report_on_solution(&film->puzzle, length);
    film->is_solution = true;
    film->last = length.moves;
    film_wind(film, 0);
    return true;
}
