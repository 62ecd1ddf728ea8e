#include "seating.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "wire/codec.h"

void seating_deinit(struct seating *seating)
{
    for (size_t i = 0; i < seating->count; i++)
        json_decref(seating->seats[i].report);
    free(seating->seats);
}

static struct seat *find_seat(const struct seating *seating, const json_t *event, const char *key)
{
    for (size_t i = 0; i < seating->count; i++)
        if (value_is(seating->seats[i].report, key, value_text(event, key)))
            return &seating->seats[i];
    return NULL;
}

static struct seat *add_seat(struct seating *seating)
{
    seating->seats = memory_resize(seating->seats, seating->count + 1, sizeof *seating->seats);
    seating->seats[seating->count] = (struct seat){.standing = STANDING_PLAYING};
    return &seating->seats[seating->count++];
}

/* Where the distance to the goal is unknown, any move counts as progress. */
static void note_progress(struct seat *seat, const json_t *event, bool afresh)
{
    count_t remaining = COUNT_UNKNOWN;
    bool known = count_parse(value_text(event, "remaining"), &remaining);
    if (afresh || (known ? remaining < seat->nearest : value_is(event, "event", "move"))) {
        seat->nearest = remaining;
        seat->progress_at = value_integer(event, "updated");
    }
}

static bool is_solved(const json_t *report)
{
    return verdict_is_solved(codec_decode_verdict(report));
}

static void take_report(struct seat *seat, json_t *event)
{
    bool same = value_is(seat->report, "session", value_text(event, "session")) &&
                !value_is(event, "event", "new");
    const char *clock = same ? "revision" : "updated";
    if (seat->confirmed && value_integer(event, clock) < value_integer(seat->report, clock))
        return;
    note_progress(seat, event,
                  !same || is_solved(seat->report) || value_is(event, "event", "reset"));
    json_decref(seat->report);
    seat->report = json_incref(event);
    seat->confirmed = true;
}

void seating_hear(struct seating *seating, json_t *event)
{
    if (value_is(event, "event", "lagged")) {
        for (size_t i = 0; i < seating->count; i++)
            seating->seats[i].confirmed = false;
    } else if (value_is(event, "event", "removed")) {
        struct seat *seat = find_seat(seating, event, "session");
        if (seat)
            seat->confirmed = false;
    } else if (value_has(event, "owner")) {
        struct seat *seat = find_seat(seating, event, "owner");
        take_report(seat ? seat : add_seat(seating), event);
    }
}

static enum standing standing_of(const struct seating *seating, const struct seat *seat)
{
    if (is_solved(seat->report))
        return STANDING_SOLVED;
    if (seating->now - value_integer(seat->report, "updated") >= SEATING_AWAY_SECONDS)
        return STANDING_AWAY;
    return seating->now - seat->progress_at >= seating->stuck_seconds ? STANDING_STUCK
                                                                      : STANDING_PLAYING;
}

static int compare_seats(const void *left, const void *right)
{
    const struct seat *a = left, *b = right;
    if (a->standing != b->standing)
        return (int)a->standing - (int)b->standing;
    return strverscmp(value_text(a->report, "owner"), value_text(b->report, "owner"));
}

void seating_review(struct seating *seating, json_int_t now)
{
    size_t kept = 0;
    seating->now = now;
    for (size_t i = 0; i < seating->count; i++) {
        struct seat seat = seating->seats[i];
        enum standing standing = standing_of(seating, &seat);
        seat.newly_stuck = standing == STANDING_STUCK && seat.standing != STANDING_STUCK;
        seat.standing = standing;
        if (seat.confirmed)
            seating->seats[kept++] = seat;
        else
            json_decref(seat.report);
    }
    seating->count = kept;
    if (kept > 0)
        qsort(seating->seats, kept, sizeof *seating->seats, compare_seats);
}
