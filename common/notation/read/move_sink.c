#include "notation/read/move_sink.h"

#include <string.h>

#include "notation/scan/glyph.h"

void move_sink_init(struct move_sink *sink, const struct transcript_setup *setup,
                    struct delivered_moves *delivered)
{
    memset(sink, 0, offsetof(struct move_sink, moves));
    sink->referee = *setup->referee;
    sink->referee.fault = FAULT_NONE;
    sink->infer_size = setup->infer_disks ? infer_size_new(&setup->referee->puzzle) : NULL;
    sink->listener = setup->listener;
    sink->moves_after_fault = setup->listener.hear ? setup->moves_after_fault : 0;
    if (setup->listener.hear)
        sink->moves_wanted = setup->moves_heard_at_most ? setup->moves_heard_at_most : UINT64_MAX;
    sink->delivered = delivered;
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

/* Returns how many moves the listener is owed come what may: up to the first illegal one. */
static size_t play(struct move_sink *sink)
{
    size_t legal = sink->infer_size ? infer_size_play(sink->infer_size, sink->moves, sink->count)
                                    : referee_play(&sink->referee, sink->moves, sink->count);
    if (legal == sink->count)
        return legal;
    sink->fault_line = sink->lines[legal];
    return legal + 1;
}

void move_sink_flush(struct move_sink *sink)
{
    if (sink->count && !sink->done) {
        size_t owed = sink->fault_line ? 0 : play(sink), extra = sink->count - owed;
        if (extra > sink->moves_after_fault)
            extra = sink->moves_after_fault;
        sink->moves_after_fault -= extra;
        sink->done = sink->fault_line && !sink->moves_after_fault;
        if (sink->played < sink->moves_wanted)
            tell(sink, (size_t)count_min(owed + extra, sink->moves_wanted - sink->played));
    }
    sink->played += sink->count;
    sink->count = 0;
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
    return true;
}

void move_sink_finish(struct move_sink *sink, int disks)
{
    move_sink_flush(sink);
    sink->contradicted |= sink->replayed.count < sink->delivered->count && !sink->fault_line;
    if (sink->infer_size)
        infer_size_finish(sink->infer_size, disks, &sink->referee);
}
