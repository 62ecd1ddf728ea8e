#include "rpc/session_history.h"

#include "cli/session_view.h"
#include "wire/value.h"

static json_t *fetch_page(struct invocation *invocation, const json_t *report, uint64_t after)
{
    json_t *params = session_view_params(report);
    json_object_set_new(params, "after", json_integer((json_int_t)after));
    json_auto_t *page = invocation_call(invocation, "session.history", params);
    if (!page || value_integer(page, "revision") == value_integer(report, "revision"))
        return json_incref(page);
    error_set(&invocation->error, "conflict", "the session changed while its history was read");
    return NULL;
}

bool session_history_fetch(struct invocation *invocation, const json_t *report,
                           const struct solver_listener *listener)
{
    struct puzzle puzzle;
    struct board board;
    if (!session_view_board(invocation, report, &puzzle, &board))
        return false;
    board = puzzle.start;
    for (uint64_t after = 0;;) {
        json_auto_t *page = fetch_page(invocation, report, after);
        if (!page)
            return false;
        const char *packed = value_text(page, "packed");
        size_t count = json_string_length(json_object_get(page, "packed"));
        for (size_t i = 0; i < count; i++) {
            struct move move = move_unpack((uint8_t)packed[i]);
            if (rules_check(&puzzle, &board, move))
                return error_set(&invocation->error, "storage", "the stored history is damaged");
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
