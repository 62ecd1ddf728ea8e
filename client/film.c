#include "film.h"

#include <assert.h>

#include "puzzle/solver.h"

void film_deinit(struct film *film)
{
    json_decref(film->report);
    buffer_deinit(&film->packed);
    search_free(film->search);
}

void film_add(struct film *film, const struct move *moves, size_t count)
{
    char *packed = buffer_reserve(&film->packed, count);
    for (size_t i = 0; i < count; i++)
        packed[i] = (char)move_pack(moves[i]);
    film->packed.length += count;
}

static struct move recorded(const struct film *film, count_t step)
{
    return move_unpack((uint8_t)film->packed.data[step - film->first - 1]);
}

void film_cut(struct film *film, const struct board *start, count_t skipped)
{
    struct board board = film->board = *start;
    film->at = film->first = film->last = skipped;
    for (; film->last - skipped < film->packed.length; film->last++) {
        struct move move = recorded(film, film->last + 1);
        if (rules_check(&film->puzzle, &board, move))
            break;
        board_shift(&board, move.from, move.to);
    }
}

static void wind_recording(struct film *film, count_t step)
{
    while (film->at < step) {
        struct move move = recorded(film, ++film->at);
        board_shift(&film->board, move.from, move.to);
    }
    while (film->at > step) {
        struct move move = recorded(film, film->at--);
        board_shift(&film->board, move.to, move.from);
    }
}

void film_wind(struct film *film, count_t step)
{
    struct move move;
    step = step < film->first ? film->first : count_min(step, film->last);
    if (!film->is_solution)
        wind_recording(film, step);
    else if (step > 0)
        solver_seek(&film->puzzle, film->search, step, &move, &film->board);
    else
        film->board = film->puzzle.start;
    film->at = step;
}

struct move film_latest(const struct film *film)
{
    struct move move;
    struct board board;
    assert(film->at > film->first);
    if (film->is_solution)
        solver_seek(&film->puzzle, film->search, film->at, &move, &board);
    else
        move = recorded(film, film->at);
    move.disk = (uint8_t)board_top(&film->board, move.to);
    return move;
}
