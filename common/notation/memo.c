#include "notation/memo.h"

#include <string.h>

#include "notation/counter.h"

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
        if (__builtin_expect(slot->key == key && slot->length == length, true) &&
            (!is_long || same_text(line, memo->texts[slot->entry], length)))
            return slot;
        if (slot->kind == MEMO_FREE)
            return slot;
    }
}

/* Files the text that waits in the next entry. */
static void file(struct memo *memo, size_t length, enum memo_kind kind, struct move move)
{
    const char *text = memo->texts[memo->count];
    struct memo_slot *slot = &memo->slots[find(memo, text, length, length > WORD) - memo->slots];
    if (slot->kind == MEMO_FREE)
        *slot = (struct memo_slot){
            .key = key_of(text, length, length > WORD),
            .move = move,
            .entry = (uint16_t)memo->count++,
            .length = (uint8_t)length,
            .kind = (uint8_t)kind,
        };
}

void memo_add(struct memo *memo, const char *line, size_t length, const struct move *move,
              uint32_t step)
{
    if (memo->count == MEMO_ENTRIES || length > MEMO_LINE)
        return;
    char *text = memo->texts[memo->count];
    if (!move || !step) {
        memcpy(text, line, length);
        file(memo, length, move ? MEMO_MOVE : MEMO_BLANK, move ? *move : (struct move){0});
        return;
    }
    int place = counter_find(line, length, step);
    if (place && (!memo->counter || memo->counter == place)) {
        memo->counter = place;
        file(memo, counter_blank(line, length, place, text), MEMO_COUNTED_MOVE, *move);
    }
}

/*
 * Supposes that lines keep their length, so that no line waits for the last to be measured.
 * `is_long` is a constant in each call, which gives short lines a loop of their own.
 */
__attribute__((always_inline)) static inline size_t recall_run(const struct memo *memo,
                                                               const char *at, size_t length,
                                                               bool is_long, size_t most,
                                                               struct move *moves)
{
    size_t done = 0;
#pragma GCC unroll 4
    for (; done < most; done++, at += length) {
        const struct memo_slot *slot = find(memo, at, length, is_long);
        if (__builtin_expect(slot->kind != MEMO_MOVE, false))
            break;
        moves[done] = slot->move;
    }
    return done;
}

/* Plays the known moves that are as long as the first line, and returns how many there were. */
static size_t play_run(const struct memo *memo, const char *at, const char *end, size_t length,
                       struct player *player, uint64_t line)
{
    size_t room = player_room(player), readable = (size_t)(end - at) - WORD;
    size_t most = readable >= room * length ? room : readable / length;
    struct move *moves = player->moves + player->count;
    size_t done = length <= WORD ? recall_run(memo, at, length, false, most, moves)
                                 : recall_run(memo, at, length, true, most, moves);
    player_add_lines(player, done, line);
    return done;
}

/* Plays a line that has a counter, or passes a blank one. False if it is unknown. */
static bool play_other(const struct memo *memo, const char *at, size_t length,
                       struct player *player, uint64_t line)
{
    char text[MEMO_LINE] = {0};
    size_t blanked = memo->counter ? counter_blank(at, length, memo->counter, text) : 0;
    const struct memo_slot *slot = blanked ? find(memo, text, blanked, blanked > WORD) : NULL;
    if (!slot || slot->kind != MEMO_COUNTED_MOVE)
        return find(memo, at, length, length > WORD)->kind == MEMO_BLANK;
    player_add(player, slot->move, line);
    return true;
}

const char *memo_play(const struct memo *memo, const char *at, const char *end,
                      struct player *player, uint64_t *line)
{
    while (end - at >= MEMO_LINE && !player->done) {
        const char *feed = memchr(at, '\n', MEMO_LINE);
        if (!feed)
            break;
        size_t length = (size_t)(feed + 1 - at);
        size_t done = play_run(memo, at, end, length, player, *line);
        if (!done && !play_other(memo, at, length, player, *line))
            break;
        done += !done;
        at += done * length;
        *line += done;
        if (!player->count)
            break;
    }
    return at;
}
