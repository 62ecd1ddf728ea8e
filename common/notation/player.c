#include "notation/player.h"

#include <string.h>

#include "notation/glyph.h"

void player_init(struct player *player, const struct transcript_setup *setup,
                 struct hearsay *hearsay)
{
    memset(player, 0, offsetof(struct player, moves));
    player->referee = *setup->referee;
    player->referee.fault = FAULT_NONE;
    player->sizer = setup->infer_disks ? infer_size_new(&setup->referee->puzzle) : NULL;
    player->listener = setup->listener;
    player->moves_after_fault = setup->listener.hear ? setup->moves_after_fault : 0;
    if (setup->listener.hear)
        player->audience = setup->moves_heard_at_most ? setup->moves_heard_at_most : UINT64_MAX;
    player->hearsay = hearsay;
}

void player_deinit(struct player *player)
{
    infer_size_free(player->sizer);
}

static void retell(struct hearsay *hearsay, const struct move *moves, size_t count)
{
    for (size_t i = 0; i < count && hearsay->count + i < PLAYER_BATCH; i++)
        hearsay->digest = glyph_hash(hearsay->digest, (uint64_t)moves[i].from << 8 | moves[i].to);
    hearsay->count += count;
}

static void tell(struct player *player, size_t count)
{
    struct hearsay *heard = player->hearsay, *retold = &player->retold;
    size_t old = heard->count - retold->count < count ? heard->count - retold->count : count;
    retell(retold, player->moves, old);
    if (retold->count == heard->count && retold->digest != heard->digest)
        player->done = player->contradicted = true;
    if (old == count || player->contradicted)
        return;
    retell(retold, player->moves + old, count - old);
    *heard = *retold;
    player->listener.hear(player->listener.context, player->moves + old, player->lines + old,
                          count - old);
}

/* Returns how many moves the listener is owed come what may: up to the first illegal one. */
static size_t play(struct player *player)
{
    size_t legal = player->sizer ? infer_size_play(player->sizer, player->moves, player->count)
                                 : referee_play(&player->referee, player->moves, player->count);
    if (legal == player->count)
        return legal;
    player->fault_line = player->lines[legal];
    return legal + 1;
}

void player_flush(struct player *player)
{
    if (player->count && !player->done) {
        size_t owed = player->fault_line ? 0 : play(player), extra = player->count - owed;
        if (extra > player->moves_after_fault)
            extra = player->moves_after_fault;
        player->moves_after_fault -= extra;
        player->done = player->fault_line && !player->moves_after_fault;
        if (player->played < player->audience)
            tell(player, (size_t)count_min(owed + extra, player->audience - player->played));
    }
    player->played += player->count;
    player->count = 0;
}

void player_add_lines(struct player *player, size_t count, uint64_t line)
{
    uint64_t *lines = player->lines + player->count;
#pragma GCC unroll 8
    for (size_t i = 0; i < count; i++)
        lines[i] = line + i;
    player->count += count;
    if (player_room(player) == PLAYER_BATCH)
        player_flush(player);
}

bool player_may_skip(const struct player *player)
{
    return !player->count && !player->sizer && !player->fault_line &&
           player->played >= player->audience;
}

bool player_transfer(struct player *player, int disks, int from, int to)
{
    if (!referee_transfer(&player->referee, disks, from, to))
        return false;
    player->played += board_disk_mask(disks);
    return true;
}

void player_finish(struct player *player, int disks)
{
    player_flush(player);
    player->contradicted |= player->retold.count < player->hearsay->count && !player->fault_line;
    if (player->sizer)
        infer_size_finish(player->sizer, disks, &player->referee);
}
