#include "notation/read/move_sink.h"

#include <string.h>

#include "notation/scan/glyph.h"

void move_sink_init(struct move_sink *sink, const struct transcript_setup *setup,
                    struct delivered_moves *delivered)
{
    memset(sink, 0, offsetof(struct move_sink, moves));
    sink->referee = *setup->referee;
    sink->referee.fault = FAULT_NONE;
    sink->infer_size =
        setup->infer_disks ? infer_size_new(&setup->referee->puzzle, setup->searches) : NULL;
    sink->listener = setup->listener;
    sink->moves_after_fault = setup->listener.hear ? setup->moves_after_fault : 0;
    if (setup->listener.hear)
        sink->moves_wanted = setup->moves_heard_at_most ? setup->moves_heard_at_most : UINT64_MAX;
    sink->delivered = delivered;
    sink->hears_only_faults = setup->listener.hear && !setup->moves_after_fault;
    solutions_init(&sink->solutions, setup->referee, !setup->infer_disks, !sink->hears_only_faults);
}

void move_sink_deinit(struct move_sink *sink)
{
    infer_size_free(sink->infer_size);
}

static void count_delivered(struct delivered_moves *delivered, const struct move *moves,
                            size_t count)
{
    for (size_t i = 0; i < count && delivered->count + i < MOVE_SINK_BATCH; i++)
        delivered->digest =
            glyph_hash(delivered->digest, (uint64_t)moves[i].from << 8 | moves[i].to);
    delivered->count += count;
}

static void tell(struct move_sink *sink, size_t count)
{
    struct delivered_moves *heard = sink->delivered, *replayed = &sink->replayed;
    size_t old = heard->count - replayed->count < count ? heard->count - replayed->count : count;
    count_delivered(replayed, sink->moves, old);
    if (replayed->count == heard->count && replayed->digest != heard->digest)
        sink->done = sink->contradicted = true;
    if (old == count || sink->contradicted)
        return;
    count_delivered(replayed, sink->moves + old, count - old);
    *heard = *replayed;
    sink->listener.hear(sink->listener.context, sink->moves + old, sink->lines + old, count - old);
}

static const struct referee *active_referee(const struct move_sink *sink)
{
    return sink->infer_size ? infer_size_tallest(sink->infer_size) : &sink->referee;
}

static void note_last(struct move_sink *sink, size_t count)
{
    if (count) {
        sink->last = sink->moves[count - 1];
        sink->last_line = sink->lines[count - 1];
    }
}

/* A listener who hears only the first solution must find the whole puzzle solved by it. */
static void follow_solutions(struct move_sink *sink, size_t legal)
{
    if (!(sink->played + legal) || (sink->hears_only_faults && sink->infer_size))
        return;
    note_last(sink, legal);
    solutions_begin(&sink->solutions, active_referee(sink), sink->last, sink->last_line,
                    sink->fault_line);
    solutions_play(&sink->solutions, sink->moves + legal, sink->lines + legal, sink->count - legal);
    sink->owes_refusal = sink->hears_only_faults && sink->solutions.is_following;
}

/* The waiting moves are lost. */
static void tell_refusal(struct move_sink *sink)
{
    if (!sink->owes_refusal || sink->solutions.is_following)
        return;
    sink->owes_refusal = false;
    sink->moves[0] = sink->referee.refused;
    sink->lines[0] = sink->fault_line;
    if (sink->replayed.count < sink->moves_wanted)
        tell(sink, 1);
}

/* Plays the waiting moves from `first` on, and returns the place of the first illegal one. */
static size_t play_from(struct move_sink *sink, size_t first)
{
    const struct move *moves = sink->moves + first;
    size_t count = sink->count - first;
    return first + (sink->infer_size ? infer_size_play(sink->infer_size, moves, count)
                                     : referee_play(&sink->referee, moves, count));
}

static void drop_disks(struct move_sink *sink, size_t first)
{
    for (size_t i = first; i < sink->count; i++)
        sink->moves[i].disk = 0;
}

static size_t play_without_disks(struct move_sink *sink, size_t first)
{
    drop_disks(sink, first);
    size_t legal = play_from(sink, first);
    if (legal > first && !sink->misfit_line)
        sink->misfit_line = sink->lines[first];
    return legal;
}

/* Returns how many moves the listener is owed come what may: up to the first illegal one. */
static size_t play(struct move_sink *sink)
{
    if (sink->fault_line) {
        drop_disks(sink, sink->guesses_disks ? 0 : sink->count);
        solutions_play(&sink->solutions, sink->moves, sink->lines, sink->count);
        return 0;
    }
    size_t legal = sink->misfit_line ? 0 : play_from(sink, 0);
    if (legal < sink->count && sink->guesses_disks)
        legal = play_without_disks(sink, legal);
    if (legal == sink->count)
        return legal;
    sink->fault_line = sink->lines[legal];
    follow_solutions(sink, legal);
    return legal + !sink->owes_refusal;
}

void move_sink_flush(struct move_sink *sink)
{
    if (sink->count && !sink->done) {
        size_t owed = play(sink), extra = sink->count - owed;
        if (extra > sink->moves_after_fault)
            extra = sink->moves_after_fault;
        sink->moves_after_fault -= extra;
        sink->done = sink->fault_line && !sink->moves_after_fault && !sink->solutions.is_following;
        if (sink->played < sink->moves_wanted)
            tell(sink, (size_t)count_min(owed + extra, sink->moves_wanted - sink->played));
    }
    note_last(sink, sink->count);
    sink->played += sink->count;
    sink->count = sink->ahead_count = 0;
    tell_refusal(sink);
}

/* Where the moves that were played have led, or NULL. */
static const struct board *played_position(const struct move_sink *sink)
{
    if (!sink->fault_line)
        return &active_referee(sink)->board;
    return sink->solutions.is_following ? &sink->solutions.current.end : NULL;
}

/* Batches that end at every board would be slow, so the waiting moves are only looked through. */
const struct board *move_sink_position(struct move_sink *sink)
{
    if (!played_position(sink))
        return NULL;
    if (!sink->ahead_count)
        sink->ahead = *played_position(sink);
    sink->ahead_count +=
        rules_play(&sink->solutions.played, &sink->ahead, sink->moves + sink->ahead_count,
                   sink->count - sink->ahead_count);
    if (sink->ahead_count == sink->count)
        return &sink->ahead;
    move_sink_flush(sink);
    return played_position(sink);
}

bool move_sink_is_solved(struct move_sink *sink)
{
    const struct board *position = move_sink_position(sink);
    return position && solutions_solved_size(&sink->solutions, position);
}

void move_sink_add_lines(struct move_sink *sink, size_t count, uint64_t line)
{
    uint64_t *lines = sink->lines + sink->count;
#pragma GCC unroll 8
    for (size_t i = 0; i < count; i++)
        lines[i] = line + i;
    sink->count += count;
    if (move_sink_room(sink) == MOVE_SINK_BATCH)
        move_sink_flush(sink);
}

bool move_sink_may_skip(const struct move_sink *sink)
{
    return !sink->count && !sink->infer_size && !sink->fault_line &&
           sink->played >= sink->moves_wanted;
}

bool move_sink_transfer(struct move_sink *sink, int disks, int from, int to)
{
    if (!referee_transfer(&sink->referee, disks, from, to))
        return false;
    sink->played += board_disk_mask(disks);
    sink->last =
        (struct move){.from = (uint8_t)(disks % 2 ? from : 3 - from - to), .to = (uint8_t)to};
    return true;
}

void move_sink_finish(struct move_sink *sink, int disks)
{
    move_sink_flush(sink);
    sink->contradicted |= sink->replayed.count < sink->delivered->count && !sink->fault_line;
    if (sink->infer_size)
        infer_size_finish(sink->infer_size, disks, &sink->referee);
    sink->has_several = solutions_finish(&sink->solutions, &sink->referee);
    tell_refusal(sink);
}
