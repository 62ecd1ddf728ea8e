#include "views/game/hand.h"

#include "views/game/keys.h"

static int peg_of(int key)
{
    if (key >= 'a' && key < 'a' + MAX_PEGS)
        return key - 'a';
    return key >= '1' && key < '1' + MAX_PEGS ? key - '1' : -1;
}

/* Any move that the puzzle allows from a peg, to have the rules say what is wrong with the peg. */
static struct move move_from(const struct puzzle *puzzle, int peg)
{
    int to = peg < puzzle->pegs ? __builtin_ctz(puzzle->allowed[peg]) : 0;
    return (struct move){.from = (uint8_t)peg, .to = (uint8_t)to};
}

static enum hand_result let_go(struct hand *hand, struct move *move)
{
    hand->holding = false;
    *move = (struct move){.from = (uint8_t)hand->from, .to = (uint8_t)hand->over};
    return hand->from == hand->over ? HAND_WAITING : HAND_MOVED;
}

/* An empty peg still counts as the first of two peg keys, so keys typed ahead stay in pairs. */
static enum hand_result grasp(struct hand *hand, const struct puzzle *puzzle,
                              const struct board *board, struct move *move)
{
    bool empty = !board->pegs[hand->over];
    hand->holding = !empty || !hand->pointing;
    hand->from = hand->over;
    *move = move_from(puzzle, hand->over);
    return empty ? HAND_FUMBLED : HAND_WAITING;
}

static enum hand_result point(struct hand *hand, int key, const struct puzzle *puzzle,
                              const struct board *board, struct move *move)
{
    hand->pointing = true;
    if (key == KEYS_LEFT || key == KEYS_RIGHT)
        hand->over = (hand->over + (key == KEYS_LEFT ? puzzle->pegs - 1 : 1)) % puzzle->pegs;
    else if (hand->holding && key != KEYS_UP)
        return let_go(hand, move);
    else if (!hand->holding && key != KEYS_DOWN)
        return grasp(hand, puzzle, board, move);
    return HAND_WAITING;
}

enum hand_result hand_press(struct hand *hand, int key, const struct puzzle *puzzle,
                            const struct board *board, struct move *move)
{
    int peg = peg_of(key);
    if (key == ' ' || key == KEYS_ENTER || (key >= KEYS_LEFT && key <= KEYS_DOWN))
        return point(hand, key, puzzle, board, move);
    if (peg < 0)
        return HAND_WAITING;
    if (peg >= puzzle->pegs) {
        hand->holding = false;
        *move = move_from(puzzle, peg);
        return HAND_FUMBLED;
    }
    hand->pointing = false;
    hand->over = peg;
    return hand->holding ? let_go(hand, move) : grasp(hand, puzzle, board, move);
}
