#include "notation/fast/line_cache.h"

#include <string.h>

enum { WORD = sizeof(uint64_t), LAST_SLOT = (1 << LINE_CACHE_SLOT_BITS) - 1 };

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
    return (size_t)(key * scramble >> (64 - LINE_CACHE_SLOT_BITS));
}

static inline bool same_text(const char *a, const char *b, size_t length)
{
    uint64_t difference = 0;
    for (size_t at = 0; at + WORD < length; at += WORD)
        difference |= load(a + at) ^ load(b + at);
    return !(difference | (load(a + length - WORD) ^ load(b + length - WORD)));
}

/* The line's slot, or the free one where it would go. */
static inline const struct line_cache_slot *find(const struct line_cache *cache, const char *line,
                                                 size_t length, bool is_long)
{
    uint64_t key = key_of(line, length, is_long);
    for (size_t place = home_of(key);; place = (place + 1) & LAST_SLOT) {
        const struct line_cache_slot *slot = &cache->slots[place];
        if (__builtin_expect(slot->key == key && slot->length == length, true) &&
            (!is_long || same_text(line, cache->texts[slot->entry], length)))
            return slot;
        if (slot->kind == LINE_CACHE_FREE)
            return slot;
    }
}

static bool is_digit(char byte)
{
    return byte >= '0' && byte <= '9';
}

/* Moves `*at` to the start of the next run of digits, and returns its end. */
static const char *next_run(const char **at, const char *end)
{
    const char *start = *at;
    while (start < end && !is_digit(*start))
        start++;
    *at = start;
    while (start < end && is_digit(*start))
        start++;
    return start;
}

/*
 * Lines with a step counter never repeat, but they do once it is blanked out. Its place says which
 * run of digits it is, from 1. Returns 0 unless exactly one number is `step`, and no disk could be.
 */
static int find_counter(const char *line, size_t length, uint32_t step)
{
    const char *end = line + length;
    int found = 0, times = 0;
    for (int place = 1; line < end; place++) {
        uint64_t value = 0;
        for (const char *run_end = next_run(&line, end); line < run_end; line++)
            value = value > step ? value : value * 10 + (uint64_t)(*line - '0');
        found = value == step ? place : found;
        times += value == step;
    }
    return times == 1 && step > MAX_DISKS ? found : 0;
}

/* Copies the line with one 0 for the counter, and returns the new length, or 0 if it has none. */
static size_t blank_counter(const char *line, size_t length, int place, char *out)
{
    const char *end = line + length, *start = line, *rest = line;
    for (; place > 0; place--) {
        start = rest;
        rest = next_run(&start, end);
    }
    if (start == rest)
        return 0;
    size_t before = (size_t)(start - line), after = (size_t)(end - rest);
    memcpy(out, line, before);
    out[before] = '0';
    memcpy(out + before + 1, rest, after);
    return before + 1 + after;
}

/* Gives a slot to the text that was copied into the next entry. */
static void add_entry(struct line_cache *cache, size_t length, enum line_cache_kind kind,
                      struct move move)
{
    const char *text = cache->texts[cache->count];
    struct line_cache_slot *slot =
        &cache->slots[find(cache, text, length, length > WORD) - cache->slots];
    if (slot->kind == LINE_CACHE_FREE)
        *slot = (struct line_cache_slot){
            .key = key_of(text, length, length > WORD),
            .move = move,
            .entry = (uint16_t)cache->count++,
            .length = (uint8_t)length,
            .kind = (uint8_t)kind,
        };
}

void line_cache_add(struct line_cache *cache, const char *line, size_t length,
                    const struct move *move, uint32_t step)
{
    if (cache->count == LINE_CACHE_ENTRIES || length > LINE_CACHE_LINE)
        return;
    char *text = cache->texts[cache->count];
    if (!move || !step) {
        memcpy(text, line, length);
        add_entry(cache, length, move ? LINE_CACHE_MOVE : LINE_CACHE_BLANK,
                  move ? *move : (struct move){0});
        return;
    }
    int place = find_counter(line, length, step);
    if (place && (!cache->counter || cache->counter == place)) {
        cache->counter = place;
        add_entry(cache, blank_counter(line, length, place, text), LINE_CACHE_COUNTED_MOVE, *move);
    }
}

/*
 * Supposes that lines keep their length, so that no line waits for the last to be measured.
 * `is_long` is a constant in each call, which gives short lines a loop of their own.
 */
__attribute__((always_inline)) static inline size_t look_up_run(const struct line_cache *cache,
                                                                const char *at, size_t length,
                                                                bool is_long, size_t most,
                                                                struct move *moves)
{
    size_t done = 0;
#pragma GCC unroll 4
    for (; done < most; done++, at += length) {
        const struct line_cache_slot *slot = find(cache, at, length, is_long);
        if (__builtin_expect(slot->kind != LINE_CACHE_MOVE, false))
            break;
        moves[done] = slot->move;
    }
    return done;
}

/* Plays the known moves that are as long as the first line, and returns how many there were. */
static size_t play_run(const struct line_cache *cache, const char *at, const char *end,
                       size_t length, struct move_sink *sink, uint64_t line)
{
    size_t room = move_sink_room(sink), readable = (size_t)(end - at) - WORD;
    size_t most = readable >= room * length ? room : readable / length;
    struct move *moves = sink->moves + sink->count;
    size_t done = length <= WORD ? look_up_run(cache, at, length, false, most, moves)
                                 : look_up_run(cache, at, length, true, most, moves);
    move_sink_add_lines(sink, done, line);
    return done;
}

/* Plays a line that has a counter, or passes a blank one. False if it is unknown. */
static bool play_other(const struct line_cache *cache, const char *at, size_t length,
                       struct move_sink *sink, uint64_t line)
{
    char text[LINE_CACHE_LINE] = {0};
    size_t blanked = cache->counter ? blank_counter(at, length, cache->counter, text) : 0;
    const struct line_cache_slot *slot =
        blanked ? find(cache, text, blanked, blanked > WORD) : NULL;
    if (!slot || slot->kind != LINE_CACHE_COUNTED_MOVE)
        return find(cache, at, length, length > WORD)->kind == LINE_CACHE_BLANK;
    move_sink_add(sink, slot->move, line);
    return true;
}

const char *line_cache_play(const struct line_cache *cache, const char *at, const char *end,
                            struct move_sink *sink, uint64_t *line)
{
    while (end - at >= LINE_CACHE_LINE && !sink->done) {
        const char *feed = memchr(at, '\n', LINE_CACHE_LINE);
        if (!feed)
            break;
        size_t length = (size_t)(feed + 1 - at);
        size_t done = play_run(cache, at, end, length, sink, *line);
        if (!done && !play_other(cache, at, length, sink, *line))
            break;
        done += !done;
        at += done * length;
        *line += done;
        if (!sink->count)
            break;
    }
    return at;
}
