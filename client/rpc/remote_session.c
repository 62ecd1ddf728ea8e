#include "rpc/remote_session.h"

#include "wire/codec.h"

json_t *remote_session_create(struct rpc *rpc, const struct puzzle *puzzle, const char *name)
{
    json_t *params = codec_encode_puzzle(puzzle);
    json_object_set_new(params, "disks", json_integer(puzzle->disks));
    json_object_set_new(params, "name", json_string_nocheck(name));
    return rpc_call(rpc, "session.new", params);
}

json_t *remote_session_params(const json_t *report)
{
    return json_pack("{ss}", "session", value_text(report, "session"));
}

bool remote_session_board(const json_t *report, struct puzzle *puzzle, struct board *position,
                          struct error *error)
{
    return codec_decode_board(report, puzzle, position) ||
           error_set(error, "malformed", "the daemon's report has no puzzle");
}

static json_t *fetch_page(struct rpc *rpc, const json_t *report, uint64_t after)
{
    json_t *params = remote_session_params(report);
    json_object_set_new(params, "after", json_integer((json_int_t)after));
    json_auto_t *page = rpc_call(rpc, "session.history", params);
    if (!page || value_integer(page, "revision") == value_integer(report, "revision"))
        return json_incref(page);
    error_set(rpc->error, "conflict", "the session changed while its history was read");
    return NULL;
}

bool remote_session_history(struct rpc *rpc, const json_t *report,
                            const struct solver_listener *listener)
{
    struct puzzle puzzle;
    struct board board;
    if (!remote_session_board(report, &puzzle, &board, rpc->error))
        return false;
    board = puzzle.start;
    for (uint64_t after = 0;;) {
        json_auto_t *page = fetch_page(rpc, report, after);
        if (!page)
            return false;
        const char *packed = value_text(page, "packed");
        size_t count = json_string_length(json_object_get(page, "packed"));
        for (size_t i = 0; i < count; i++) {
            struct move move = move_unpack((uint8_t)packed[i]);
            if (rules_check(&puzzle, &board, move))
                return error_set(rpc->error, "storage", "the stored history is damaged");
            move.disk = (uint8_t)board_top(&board, move.from);
            board_shift(&board, move.from, move.to);
            if (!listener->on_moves(listener->context, &move, 1))
                return true;
        }
        if (!value_has(page, "next"))
            return true;
        after += count;
    }
}
