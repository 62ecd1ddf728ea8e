/*
 * A transfer's text is put together from lines that the memo knows, so where the input equals it,
 * the memo would have played exactly these moves. Anything else goes back to the plain path.
 */
#include "notation/shortcut.h"

#include <string.h>

#include "base/memory.h"

enum { PERIOD = 1 << SHORTCUT_DISKS }; /* a transfer, and the move of a larger disk */

_Static_assert(PERIOD % PLAYER_BATCH == 0, "transfers start between batches");

/* The memo's line for each move. Disk 0 has the lines that name none. */
struct phrasebook {
    const struct memo *memo;
    const struct memo_slot *lines[SHORTCUT_DISKS + 1][3][3];
};

void shortcut_deinit(struct shortcut *shortcut)
{
    for (int route = 0; route < 9; route++)
        buffer_deinit(&shortcut->texts[route / 3][route % 3]);
}

static void collect_lines(struct phrasebook *book)
{
    const struct memo_slot *slots = book->memo->slots;
    for (const struct memo_slot *slot = slots; slot < slots + LENGTH_OF(book->memo->slots);
         slot++) {
        struct move move = slot->move;
        if (slot->kind == MEMO_MOVE && !move.several && move.disk <= SHORTCUT_DISKS &&
            move.from < 3 && move.to < 3)
            book->lines[move.disk][move.from][move.to] = slot;
    }
}

static bool write_transfer(struct buffer *out, const struct phrasebook *book, int disks, int from,
                           int to)
{
    if (disks == 0)
        return true;
    const struct memo_slot *line = book->lines[book->lines[disks][from][to] ? disks : 0][from][to];
    if (!line || !write_transfer(out, book, disks - 1, from, 3 - from - to))
        return false;
    buffer_append(out, book->memo->texts[line->entry], line->length);
    return write_transfer(out, book, disks - 1, 3 - from - to, to);
}

static void write_missing_texts(struct shortcut *shortcut, const struct memo *memo)
{
    struct phrasebook book = {.memo = memo};
    collect_lines(&book);
    for (int route = 0; route < 9; route++) {
        int from = route / 3, to = route % 3;
        struct buffer *text = &shortcut->texts[from][to];
        if (from != to && !text->length && !write_transfer(text, &book, SHORTCUT_DISKS, from, to))
            text->length = 0;
    }
    shortcut->memo_count = memo->count;
}

/* The peg that holds the small tower, if a transfer may start here, or else -1. */
static int source_of_transfer(const struct player *player)
{
    const struct referee *referee = &player->referee;
    if (player_total(player) % PERIOD || !player_may_skip(player) || referee->puzzle.pegs != 3 ||
        referee->puzzle.disks < SHORTCUT_DISKS || !puzzle_allows_all(&referee->puzzle))
        return -1;
    struct board small = board_smallest(&referee->board, SHORTCUT_DISKS);
    return board_tower_peg(&small);
}

/* How many bytes continue the transfer: all that it or the input has left, or none. */
static size_t compare(const struct shortcut *shortcut, const char *at, const char *end)
{
    const struct buffer *text = &shortcut->texts[shortcut->from][shortcut->to];
    size_t length = (size_t)count_min(text->length - shortcut->held, (size_t)(end - at));
    return length && memcmp(at, text->data + shortcut->held, length) == 0 ? length : 0;
}

static size_t begin(struct shortcut *shortcut, const struct memo *memo, const char *at,
                    const char *end, const struct player *player)
{
    size_t same = 0;
    shortcut->from = source_of_transfer(player);
    if (shortcut->from >= 0 && shortcut->memo_count != memo->count)
        write_missing_texts(shortcut, memo);
    for (int turn = 1; turn <= 2 && shortcut->from >= 0 && !same; turn++) {
        shortcut->to = (shortcut->from + turn) % 3;
        same = compare(shortcut, at, end);
    }
    return same;
}

const char *shortcut_play(struct shortcut *shortcut, const struct memo *memo, const char *at,
                          const char *end, struct player *player, uint64_t *line)
{
    size_t same =
        shortcut->held ? compare(shortcut, at, end) : begin(shortcut, memo, at, end, player);
    if (!same)
        return at;
    shortcut->held += same;
    if (shortcut->held == shortcut->texts[shortcut->from][shortcut->to].length &&
        player_transfer(player, SHORTCUT_DISKS, shortcut->from, shortcut->to)) {
        shortcut->held = 0;
        *line += PERIOD - 1;
    }
    return at + same;
}

const char *shortcut_release(struct shortcut *shortcut, size_t *length)
{
    *length = shortcut->held;
    shortcut->held = 0;
    return *length ? shortcut->texts[shortcut->from][shortcut->to].data : "";
}
