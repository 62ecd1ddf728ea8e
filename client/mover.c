#include "mover.h"

#include "notation/typed.h"
#include "session_view.h"
#include "wire/value.h"

/* Far below the message limit, so that one batch holds up other players for under a millisecond. */
enum { BATCH_MOVES = 64 << 10 };

bool mover_init(struct mover *mover, struct invocation *invocation, const json_t *report)
{
    *mover = (struct mover){
        .invocation = invocation, .before = report, .revision = value_integer(report, "revision")};
    return session_view_board(invocation, report, &mover->puzzle, &mover->board);
}

void mover_deinit(struct mover *mover)
{
    buffer_deinit(&mover->packed);
    json_decref(mover->illegal);
}

static void send_moves(struct mover *mover, const char *key, json_t *moves)
{
    json_t *params = session_view_params(mover->before);
    json_object_set_new(params, key, moves);
    json_object_set_new(params, "expect", json_integer(mover->revision));
    json_auto_t *result = invocation_call(mover->invocation, "session.move", params);
    mover->applied += (uint64_t)value_integer(result, "applied");
    mover->revision = value_integer(result, "revision");
    if (value_has(result, "illegal"))
        mover->illegal = json_incref(json_object_get(result, "illegal"));
    mover->failed = !result;
    mover->stopped = mover->failed || mover->illegal;
}

void mover_flush(struct mover *mover)
{
    if (mover->packed.length > 0 && !mover->stopped)
        send_moves(mover, "packed", json_stringn_nocheck(mover->packed.data, mover->packed.length));
    mover->packed.length = 0;
}

void mover_add(struct mover *mover, const struct move *moves, const uint64_t *lines, size_t count)
{
    if (mover->stopped)
        return;
    char *packed = buffer_reserve(&mover->packed, count);
    struct board board = mover->board;
    size_t legal = 0;
    for (; legal < count && !rules_check(&mover->puzzle, &board, moves[legal]); legal++) {
        board_shift(&board, moves[legal].from, moves[legal].to);
        packed[legal] = (char)move_pack(moves[legal]);
    }
    mover->board = board;
    mover->packed.length += legal;
    if (legal < count || mover->packed.length >= BATCH_MOVES)
        mover_flush(mover);
    if (legal < count && !mover->stopped) {
        char typed[TYPED_MOVE_SIZE];
        mover->refused = moves[legal];
        mover->refused_line = lines ? lines[legal] : 0;
        send_moves(mover, "moves", json_string(typed_format(moves[legal], typed)));
    }
}
