#include "notation/reply/held_moves.h"

#include <errno.h>

enum { BYTES_IN_MEMORY = 2 << 20, TOLD_AT_ONCE = 1024 };

struct held_move {
    uint64_t line;
    struct move move;
};

void held_moves_deinit(struct held_moves *held)
{
    buffer_deinit(&held->newest);
    if (held->older)
        fclose(held->older);
    *held = (struct held_moves){0};
}

static void write_newest(struct held_moves *held)
{
    struct buffer *newest = &held->newest;
    if (!held->older)
        held->older = tmpfile();
    if (!held->older || fwrite(newest->data, 1, newest->length, held->older) < newest->length)
        held->failure = errno;
    newest->length = 0;
}

void held_moves_add(void *context, const struct move *moves, const uint64_t *lines, size_t count)
{
    struct held_moves *held = context;
    for (size_t i = 0; i < count && !held->failure; i++) {
        if (held->newest.length >= BYTES_IN_MEMORY)
            write_newest(held);
        struct held_move move = {lines[i], moves[i]};
        buffer_append(&held->newest, &move, sizeof move);
    }
}

static void tell(const struct held_move *held, size_t count, const struct move_listener *listener)
{
    struct move moves[TOLD_AT_ONCE];
    uint64_t lines[TOLD_AT_ONCE];
    for (size_t at = 0, size; at < count; at += size) {
        for (size = 0; size < TOLD_AT_ONCE && at + size < count; size++) {
            moves[size] = held[at + size].move;
            lines[size] = held[at + size].line;
        }
        listener->hear(listener->context, moves, lines, size);
    }
}

static void tell_older(struct held_moves *held, const struct move_listener *listener)
{
    struct held_move moves[TOLD_AT_ONCE];
    bool rewound = fseek(held->older, 0, SEEK_SET) == 0;
    while (rewound && !feof(held->older) && !ferror(held->older))
        tell(moves, fread(moves, sizeof *moves, TOLD_AT_ONCE, held->older), listener);
    if (!rewound || ferror(held->older))
        held->failure = errno;
}

bool held_moves_tell(struct held_moves *held, const struct move_listener *listener)
{
    if (held->older && !held->failure)
        tell_older(held, listener);
    if (!held->failure)
        tell((const struct held_move *)held->newest.data,
             held->newest.length / sizeof(struct held_move), listener);
    return !held->failure;
}
