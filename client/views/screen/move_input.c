#include "views/screen/move_input.h"

#include "views/screen/keyboard.h"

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

static enum move_input_result put_down(struct move_input *input, struct move *move)
{
    input->holding = false;
    *move = (struct move){.from = (uint8_t)input->from, .to = (uint8_t)input->over};
    return input->from == input->over ? MOVE_INPUT_WAITING : MOVE_INPUT_MOVED;
}

/* An empty peg still counts as the first of two peg keys, so keys typed ahead stay in pairs. */
static enum move_input_result pick_up(struct move_input *input, const struct puzzle *puzzle,
                                      const struct board *board, struct move *move)
{
    bool empty = !board->pegs[input->over];
    input->holding = !empty || !input->pointing;
    input->from = input->over;
    *move = move_from(puzzle, input->over);
    return empty ? MOVE_INPUT_ILLEGAL : MOVE_INPUT_WAITING;
}

static enum move_input_result point(struct move_input *input, int key, const struct puzzle *puzzle,
                                    const struct board *board, struct move *move)
{
    input->pointing = true;
    if (key == KEYBOARD_LEFT || key == KEYBOARD_RIGHT)
        input->over = (input->over + (key == KEYBOARD_LEFT ? puzzle->pegs - 1 : 1)) % puzzle->pegs;
    else if (input->holding && key != KEYBOARD_UP)
        return put_down(input, move);
    else if (!input->holding && key != KEYBOARD_DOWN)
        return pick_up(input, puzzle, board, move);
    return MOVE_INPUT_WAITING;
}

enum move_input_result move_input_press(struct move_input *input, int key,
                                        const struct puzzle *puzzle, const struct board *board,
                                        struct move *move)
{
    int peg = peg_of(key);
    if (key == ' ' || key == KEYBOARD_ENTER || (key >= KEYBOARD_LEFT && key <= KEYBOARD_DOWN))
        return point(input, key, puzzle, board, move);
    if (peg < 0)
        return MOVE_INPUT_WAITING;
    if (peg >= puzzle->pegs) {
        input->holding = false;
        *move = move_from(puzzle, peg);
        return MOVE_INPUT_ILLEGAL;
    }
    input->pointing = false;
    input->over = peg;
    return input->holding ? put_down(input, move) : pick_up(input, puzzle, board, move);
}
