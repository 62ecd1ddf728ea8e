#include "answers/accuracy.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "wire/value.h"

/* Each move below EXACT has a count. Each further power of ten, up to 2^64, has PER_POWER. */
enum { EXACT = 10000, PER_POWER = EXACT - EXACT / 10, PLACES = EXACT + 16 * PER_POWER };

void accuracy_deinit(struct accuracy *accuracy)
{
    for (int disks = 0; disks <= MAX_DISKS; disks++)
        free(accuracy->sizes[disks].places);
}

static size_t place_of(uint64_t move)
{
    return move < EXACT ? move : PER_POWER + place_of(move / 10);
}

static uint64_t move_at(size_t place)
{
    return place < EXACT ? place : 10 * move_at(place - PER_POWER);
}

static void add_place(struct accuracy_size *size, uint64_t move)
{
    if (!size->places)
        size->places = memory_new(PLACES, sizeof *size->places);
    size->places[place_of(move)]++;
    size->placed++;
}

static void add_fault(struct accuracy_size *size, const struct report *report)
{
    const char *name = report->reason ? report->reason : verdict_name(report->verdict);
    for (struct accuracy_fault *at = size->faults; at < size->faults + ACCURACY_FAULT_KINDS; at++)
        if (!at->name || strcmp(at->name, name) == 0) {
            *at = (struct accuracy_fault){name, at->count + 1};
            break;
        }
    if (report->verdict == VERDICT_ILLEGAL || report->verdict == VERDICT_UNFINISHED)
        add_place(size, report->moves + 1);
}

void accuracy_add(struct accuracy *accuracy, const struct report *report, bool sized)
{
    bool solved = verdict_is_solved(report->verdict);
    bool unreadable = report->verdict == VERDICT_UNREADABLE;
    struct accuracy_size *size =
        &accuracy->sizes[sized || report->disks_inferred ? report->puzzle.disks : 0];
    size->answers++;
    size->solved += solved;
    size->optimal += verdict_passes(report->verdict);
    size->unreadable += unreadable;
    if (!solved)
        add_fault(size, report);

    accuracy->answers++;
    accuracy->solved += solved;
    accuracy->unreadable += unreadable;
    accuracy->inferred += report->disks_inferred;
    accuracy->marked += !review_is_empty(&report->review);
}

/* Of equals, the first by name, so that the order of the rows does not matter. */
static struct accuracy_fault commonest_fault(const struct accuracy_size *size)
{
    struct accuracy_fault best = size->faults[0];
    for (size_t i = 1; i < ACCURACY_FAULT_KINDS && size->faults[i].name; i++) {
        struct accuracy_fault next = size->faults[i];
        if (next.count > best.count ||
            (next.count == best.count && strcmp(next.name, best.name) < 0))
            best = next;
    }
    return best;
}

/* The lower of two middle ones, or 0 if there is none. */
static uint64_t median_move(const struct accuracy_size *size)
{
    size_t place = 0;
    for (uint64_t seen = 0; 2 * seen < size->placed;)
        seen += size->places[++place];
    return move_at(place);
}

static json_t *encode_size(const struct accuracy_size *size, int disks)
{
    struct accuracy_fault fault = commonest_fault(size);
    return json_pack("{so sI sI sf sI sI so ss? sI}", "disks", value_nullable_integer(disks),
                     "answers", (json_int_t)size->answers, "solved", (json_int_t)size->solved,
                     "share", (double)size->solved / (double)size->answers, "optimal",
                     (json_int_t)size->optimal, "unreadable", (json_int_t)size->unreadable,
                     "fault_move", value_nullable_integer((int64_t)median_move(size)), "fault",
                     fault.name, "fault_count", (json_int_t)fault.count);
}

json_t *accuracy_encode(const struct accuracy *accuracy)
{
    json_t *sizes = json_array();
    for (int i = 1; i <= MAX_DISKS + 1; i++) {
        int disks = i % (MAX_DISKS + 1); /* the unknown size comes last */
        if (accuracy->sizes[disks].answers > 0)
            json_array_append_new(sizes, encode_size(&accuracy->sizes[disks], disks));
    }
    return json_pack("{sI sI sI sI sI sI so}", "answers", (json_int_t)accuracy->answers, "solved",
                     (json_int_t)accuracy->solved, "unreadable", (json_int_t)accuracy->unreadable,
                     "disks_inferred", (json_int_t)accuracy->inferred, "for_review",
                     (json_int_t)accuracy->marked, "errors", (json_int_t)accuracy->errors, "sizes",
                     sizes);
}
