#pragma once

#include "notation/transcript.h"
#include "puzzle/infer_size.h"

enum { PLAYER_BATCH = 2048 };

/* What a listener has been told, which outlives a change of reading. */
struct hearsay {
    uint64_t count;
    uint64_t digest; /* of the first PLAYER_BATCH moves */
};

/* Gathers moves into batches for the referee and the listener. */
struct player {
    struct referee referee;
    struct infer_size *sizer; /* plays instead of the referee, while the size is unknown */
    struct move_listener listener;
    uint64_t moves_after_fault;
    uint64_t audience; /* how many moves the listener wants in all */
    struct hearsay *hearsay;
    struct hearsay retold;
    bool contradicted; /* the moves differ from those that were heard */
    uint64_t played;   /* legal or not */
    uint64_t fault_line;
    bool done; /* no further move can matter */
    size_t count;
    struct move moves[PLAYER_BATCH];
    uint64_t lines[PLAYER_BATCH];
};

/* `hearsay` is borrowed. The moves that it counts are played, but not heard again. */
void player_init(struct player *player, const struct transcript_setup *setup,
                 struct hearsay *hearsay);
void player_deinit(struct player *player);

/* Plays the moves that are waiting. */
void player_flush(struct player *player);

/* Leaves the final referee in `referee`. An inferred size is `disks` at least. */
void player_finish(struct player *player, int disks);

static inline uint64_t player_total(const struct player *player)
{
    return player->played + player->count;
}

/* Batches end at fixed counts, so reading runs equally far past a fault on every path. */
static inline size_t player_room(const struct player *player)
{
    return PLAYER_BATCH - player_total(player) % PLAYER_BATCH;
}

static inline void player_add(struct player *player, struct move move, uint64_t line)
{
    player->moves[player->count] = move;
    player->lines[player->count++] = line;
    if (player_room(player) == PLAYER_BATCH)
        player_flush(player);
}

/* Takes moves that the caller has written after the waiting ones: one a line, from `line` on. */
void player_add_lines(struct player *player, size_t count, uint64_t line);

/* Is the referee up to date, and the only one who needs the next moves? */
bool player_may_skip(const struct player *player);

/* As referee_transfer(), where player_may_skip(). */
bool player_transfer(struct player *player, int disks, int from, int to);
