#pragma once

#include "notation/read/solutions.h"
#include "notation/setup.h"
#include "puzzle/infer_size.h"

enum { MOVE_SINK_BATCH = 2048 };

/* What a listener has been told, which outlives a change of reading. */
struct delivered_moves {
    uint64_t count;
    uint64_t digest; /* of the first MOVE_SINK_BATCH moves */
};

/* Gathers moves into batches for the referee and the listener. */
struct move_sink {
    struct referee referee;
    struct infer_size *infer_size; /* plays instead of the referee, while the size is unknown */
    struct move_listener listener;
    uint64_t moves_after_fault;
    uint64_t moves_wanted; /* how many moves the listener wants in all */
    struct delivered_moves *delivered;
    struct delivered_moves replayed;
    bool contradicted; /* the moves differ from those that were heard */
    uint64_t played;   /* legal or not */
    uint64_t fault_line;
    bool guesses_disks;         /* so that once one does not fit, only the pegs are played */
    uint64_t misfit_line;       /* where that was, or 0 */
    bool done;                  /* no further move can matter */
    struct solutions solutions; /* plays on from the fault, for as long as it may be none */
    bool has_several;           /* once finished: it was none */
    bool hears_only_faults;     /* the listener stops at a refused move, so it must be a real one */
    bool owes_refusal;          /* the listener has not heard the refused move yet */
    struct move last;           /* of those played */
    uint64_t last_line;
    struct board ahead; /* the position after the first `ahead_count` of the waiting moves */
    size_t ahead_count;
    size_t count;
    struct move moves[MOVE_SINK_BATCH];
    uint64_t lines[MOVE_SINK_BATCH];
};

/* `delivered` is borrowed. The moves that it counts are played, but not heard again. */
void move_sink_init(struct move_sink *sink, const struct transcript_setup *setup,
                    struct delivered_moves *delivered);
void move_sink_deinit(struct move_sink *sink);

/* Plays the moves that are waiting. */
void move_sink_flush(struct move_sink *sink);

/* The position after every move so far, or NULL if one was illegal. It may have extra disks. */
const struct board *move_sink_position(struct move_sink *sink);

/* Do the moves so far end a solution, for any number of disks that the text may have? */
bool move_sink_is_solved(struct move_sink *sink);

/* The latest move. There must be one. */
static inline struct move move_sink_last(const struct move_sink *sink)
{
    return sink->count ? sink->moves[sink->count - 1] : sink->last;
}

/* Leaves the final referee in `referee`. An inferred size is `disks` at least. */
void move_sink_finish(struct move_sink *sink, int disks);

static inline uint64_t move_sink_total(const struct move_sink *sink)
{
    return sink->played + sink->count;
}

/* Batches end at fixed counts, so reading runs equally far past a fault on every path. */
static inline size_t move_sink_room(const struct move_sink *sink)
{
    return MOVE_SINK_BATCH - move_sink_total(sink) % MOVE_SINK_BATCH;
}

static inline void move_sink_add(struct move_sink *sink, struct move move, uint64_t line)
{
    sink->moves[sink->count] = move;
    sink->lines[sink->count++] = line;
    if (move_sink_room(sink) == MOVE_SINK_BATCH)
        move_sink_flush(sink);
}

/* Takes moves that the caller has written after the waiting ones: one a line, from `line` on. */
void move_sink_add_lines(struct move_sink *sink, size_t count, uint64_t line);

/* Is the referee up to date, and the only one who needs the next moves? */
bool move_sink_may_skip(const struct move_sink *sink);

/* As referee_transfer(), where move_sink_may_skip(). */
bool move_sink_transfer(struct move_sink *sink, int disks, int from, int to);
