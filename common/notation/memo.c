#include "notation/memo.h"

#include <string.h>

enum { WORD = sizeof(uint64_t), LAST_SLOT = (1 << MEMO_SLOT_BITS) - 1 };

static const uint64_t scramble = UINT64_C(0x9E3779B97F4A7C15);

static inline uint64_t load(const void *bytes)
{
    uint64_t word;
    memcpy(&word, bytes, WORD);
    return word;
}

/* Reads a whole word even for a shorter line. */
static inline uint64_t key_of(const char *line, size_t length, bool is_long)
{
    static const uint8_t ones[2 * WORD] = {255, 255, 255, 255, 255, 255, 255, 255};
    if (!is_long)
        return load(line) & load(ones + WORD - length);
    uint64_t key = load(line + length - WORD);
    for (size_t at = 0; at + WORD < length; at += WORD)
        key = (key ^ key >> 31) * scramble + load(line + at);
    return key;
}

static inline size_t home_of(uint64_t key)
{
    return (size_t)(key * scramble >> (64 - MEMO_SLOT_BITS));
}

static inline bool same_text(const char *a, const char *b, size_t length)
{
    uint64_t difference = 0;
    for (size_t at = 0; at + WORD < length; at += WORD)
        difference |= load(a + at) ^ load(b + at);
    return !(difference | (load(a + length - WORD) ^ load(b + length - WORD)));
}

/* The line's slot, or the free one where it would go. */
static inline const struct memo_slot *find(const struct memo *memo, const char *line, size_t length,
                                           bool is_long)
{
    uint64_t key = key_of(line, length, is_long);
    for (size_t place = home_of(key);; place = (place + 1) & LAST_SLOT) {
        const struct memo_slot *slot = &memo->slots[place];
        if (slot->key == key && slot->length == length &&
            (!is_long || same_text(line, memo->texts[slot->entry], length)))
            return slot;
        if (!slot->length)
            return slot;
    }
}

void memo_add(struct memo *memo, const char *line, size_t length, const struct move *move)
{
    if (memo->count == MEMO_ENTRIES || length > MEMO_LINE)
        return;
    char *text = memo->texts[memo->count];
    memcpy(text, line, length);
    struct memo_slot *slot = &memo->slots[find(memo, text, length, length > WORD) - memo->slots];
    if (!slot->length)
        *slot = (struct memo_slot){
            .key = key_of(text, length, length > WORD),
            .move = move ? *move : (struct move){0},
            .entry = (uint16_t)memo->count++,
            .length = (uint8_t)length,
            .is_move = move != NULL,
        };
}

/*
 * Supposes that lines keep their length, so that no line waits for the last to be measured.
 * `is_long` is a constant in each call, which gives short lines a loop of their own.
 */
__attribute__((always_inline)) static inline size_t play_run(const struct memo *memo,
                                                             const char *at, size_t length,
                                                             bool is_long, size_t most,
                                                             struct player *player, uint64_t line)
{
    struct move *moves = player->moves + player->count;
    uint64_t *lines = player->lines + player->count;
    size_t done = 0;
    for (; done < most; done++, at += length) {
        const struct memo_slot *slot = find(memo, at, length, is_long);
        if (!slot->is_move)
            break;
        moves[done] = slot->move;
        lines[done] = line + done;
    }
    return done;
}

const char *memo_play(const struct memo *memo, const char *at, const char *end,
                      struct player *player, uint64_t *line)
{
    while (end - at >= MEMO_LINE && !player->done) {
        const char *feed = memchr(at, '\n', MEMO_LINE);
        if (!feed)
            break;
        size_t length = (size_t)(feed + 1 - at), room = PLAYER_BATCH - player->count;
        size_t most =
            (size_t)(end - at) >= room * length + WORD ? room : (size_t)(end - at - WORD) / length;
        size_t done = length <= WORD ? play_run(memo, at, length, false, most, player, *line)
                                     : play_run(memo, at, length, true, most, player, *line);
        player->count += done;
        if (player->count == PLAYER_BATCH)
            player_flush(player);
        if (!done) {
            const struct memo_slot *slot = find(memo, at, length, length > WORD);
            if (!slot->length || slot->is_move)
                break;
            done = 1;
        }
        at += done * length;
        *line += done;
    }
    return at;
}
