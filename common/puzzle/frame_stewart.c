#include "puzzle/frame_stewart.h"

bool frame_stewart_applies(const struct puzzle *puzzle, const struct board *board)
{
    return puzzle_allows_all(puzzle) && board_tower_peg(board) >= 0 &&
           (puzzle->any_goal || board_tower_peg(&puzzle->goal) >= 0);
}

/* Each further disk costs a power of two, and C(pegs - 3 + t, t) disks cost 2^t. */
uint64_t frame_stewart_moves(int disks, int pegs)
{
    uint64_t moves = 0;
    for (int t = 0, group = 1; disks > 0; t++) {
        moves += (uint64_t)(group < disks ? group : disks) << t;
        disks -= group;
        group = group * (pegs - 2 + t) / (t + 1);
    }
    return moves;
}

int frame_stewart_split(int disks, int pegs)
{
    uint64_t best = frame_stewart_moves(disks, pegs);
    int parked = disks - 1;
    while (pegs > 3 && parked > 0 &&
           2 * frame_stewart_moves(parked, pegs) + frame_stewart_moves(disks - parked, pegs - 1) !=
               best)
        parked--;
    return parked;
}

bool frame_stewart_is_proven(int disks, int pegs)
{
    /* Four pegs: Bousch 2014. Five pegs to 20 disks: Hinz and Petr 2016, by computer. */
    return pegs <= 4 || (pegs == 5 && disks <= 20);
}
