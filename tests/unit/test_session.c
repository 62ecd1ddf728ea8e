#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/random.h"
#include "sessions/session_cache.h"
#include "store/sql.h"
#include "unit.h"

static size_t random_size(uint64_t *seed)
{
    static const int scales[] = {2, 10, 300, 150000, 900000};
    return (size_t)random_below(seed, scales[random_below(seed, LENGTH_OF(scales))]);
}

static void wander(struct session *session, struct store *store, uint64_t *seed,
                   struct buffer *model)
{
    size_t count = random_size(seed);
    struct move *moves = memory_new(count, sizeof *moves);
    struct board board = session->row.referee.board;
    for (size_t made = 0; made < count;) {
        struct move move = {.from = (uint8_t)random_below(seed, 3),
                            .to = (uint8_t)random_below(seed, 3)};
        if (rules_check(&session->row.referee.puzzle, &board, move))
            continue;
        board_shift(&board, move.from, move.to);
        moves[made++] = move;
        buffer_append(model, &(uint8_t){move_pack(move)}, 1);
    }
    require(session_play(session, store, NULL, moves, count) == count, "a legal move was refused");
    free(moves);
}

static void require_history(struct session *session, struct store *store, uint64_t *seed,
                            struct buffer *model)
{
    struct buffer stored = {0};
    size_t skip = (size_t)random_below(seed, (int)model->length + 1), count = model->length - skip;
    session_read_moves(session, store, skip, count, &stored);
    require(session->row.referee.moves == model->length && stored.length == count &&
                memcmp(buffer_string(&stored), buffer_string(model) + skip, count) == 0,
            "the history differs after move %zu", skip);
    buffer_deinit(&stored);

    struct board board = session->row.referee.puzzle.start;
    for (size_t i = 0; i < model->length; i++)
        board_shift(&board, (uint8_t)model->data[i] >> 4, model->data[i] & 0xF);
    require(board_equal(&board, &session->row.referee.board), "the board differs");
}

START_TEST(neighbouring_sessions_keep_their_histories_through_undo_reset_and_reload)
{
    struct error error;
    struct accounts accounts = {0};
    struct store *store = store_open(NULL, &error);
    struct session_cache *sessions = session_cache_new(store, &accounts);
    struct puzzle puzzle;
    ck_assert(puzzle_init(&puzzle, &(struct puzzle_spec){.disks = 6}, &error));
    const char *names[] = {"first", "second"};
    struct buffer models[2] = {{0}};
    session_cache_create(sessions, 7, names[0], &puzzle, NULL);
    session_cache_create(sessions, 7, names[1], &puzzle, NULL);

    uint64_t seed = (uint64_t)_i;
    for (int step = 0; step < 60; step++) {
        int which = random_below(&seed, 2), action = random_below(&seed, 20);
        struct session *session = session_cache_find(sessions, 7, names[which]);
        require_history(session, store, &seed, &models[which]);
        size_t undone = (size_t)count_min(random_size(&seed), models[which].length);
        if (action == 0) {
            session_reset(session, store);
            models[which].length = 0;
        } else if (action < 10) {
            for (struct progress so_far = {0};
                 !session_undo(session, store, NULL, undone, &so_far);)
                require_history(session, store, &seed, &models[which]);
            models[which].length -= undone;
        } else {
            wander(session, store, &seed, &models[which]);
        }
        session_cache_mark_changed(sessions, session);
        if (random_below(&seed, 4) == 0)
            session_rows_sweep(store);
        session_cache_flush(sessions);
        require(store_commit(store, &error), "%s", error.message);
        session_cache_trim(sessions, (size_t)random_below(&seed, 3));
    }
    while (session_rows_sweep(store))
        continue;
    ck_assert_int_le(sql_integer(store, "SELECT sum(length(packed)) FROM moves", NULL),
                     models[0].length + models[1].length);
    buffer_deinit(&models[0]);
    buffer_deinit(&models[1]);
    session_cache_free(sessions);
    accounts_deinit(&accounts);
    store_close(store);
}
END_TEST

void unit_add_tests(TCase *tests)
{
    tcase_add_loop_test(
        tests, neighbouring_sessions_keep_their_histories_through_undo_reset_and_reload, 0, 5);
}
