/* Prints random legal moves as pairs. Usage: wanderer DISKS MOVES */
#include <stdio.h>
#include <stdlib.h>

#include "base/random.h"
#include "puzzle/rules.h"

int main(int argc, char **argv)
{
    struct puzzle puzzle;
    struct error error;
    if (argc != 3 ||
        !puzzle_init(&puzzle, &(struct puzzle_spec){.disks = (int)strtol(argv[1], NULL, 10)},
                     &error))
        return 2;
    struct board board = puzzle.start;
    uint64_t seed = 1;
    for (long left = strtol(argv[2], NULL, 10); left > 0;) {
        struct move move = {.from = (uint8_t)random_below(&seed, 3),
                            .to = (uint8_t)random_below(&seed, 3)};
        if (rules_check(&puzzle, &board, move))
            continue;
        board_shift(&board, move.from, move.to);
        printf("%d %d\n", 1 + move.from, 1 + move.to);
        left--;
    }
    return 0;
}
