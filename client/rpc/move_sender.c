#include "rpc/move_sender.h"

#include "notation/typed.h"
#include "rpc/remote_session.h"
#include "wire/value.h"

/* Far below the message limit, so that one batch holds up other players for under a millisecond. */
enum { BATCH_MOVES = 64 << 10 };

bool move_sender_init(struct move_sender *sender, struct rpc *rpc, const json_t *report)
{
    *sender = (struct move_sender){
        .rpc = rpc, .before = report, .revision = value_integer(report, "revision")};
    return remote_session_board(report, &sender->puzzle, &sender->board, rpc->error);
}

void move_sender_deinit(struct move_sender *sender)
{
    buffer_deinit(&sender->packed);
    json_decref(sender->illegal);
}

static void send_moves(struct move_sender *sender, const char *key, json_t *moves)
{
    json_t *params = remote_session_params(sender->before);
    json_object_set_new(params, key, moves);
    json_object_set_new(params, "expect", json_integer(sender->revision));
    json_auto_t *result = rpc_call(sender->rpc, "session.move", params);
    sender->applied += (uint64_t)value_integer(result, "applied");
    sender->revision = value_integer(result, "revision");
    if (value_has(result, "illegal"))
        sender->illegal = json_incref(json_object_get(result, "illegal"));
    sender->failed = !result;
    sender->stopped = sender->failed || sender->illegal;
}

void move_sender_flush(struct move_sender *sender)
{
    if (sender->packed.length > 0 && !sender->stopped)
        send_moves(sender, "packed",
                   json_stringn_nocheck(sender->packed.data, sender->packed.length));
    sender->packed.length = 0;
}

void move_sender_add(struct move_sender *sender, const struct move *moves, const uint64_t *lines,
                     size_t count)
{
    if (sender->stopped)
        return;
    char *packed = buffer_reserve(&sender->packed, count);
    struct board board = sender->board;
    size_t legal = 0;
    for (; legal < count && !rules_check(&sender->puzzle, &board, moves[legal]); legal++) {
        board_shift(&board, moves[legal].from, moves[legal].to);
        packed[legal] = (char)move_pack(moves[legal]);
    }
    sender->board = board;
    sender->packed.length += legal;
    if (legal < count || sender->packed.length >= BATCH_MOVES)
        move_sender_flush(sender);
    if (legal < count && !sender->stopped) {
        char typed[TYPED_MOVE_SIZE];
        sender->refused = moves[legal];
        sender->refused_line = lines ? lines[legal] : 0;
        send_moves(sender, "moves", json_string(typed_format(moves[legal], typed)));
    }
}
