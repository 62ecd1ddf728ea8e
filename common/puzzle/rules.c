#include "puzzle/rules.h"

#include "base/text.h"

static const struct {
    const char *reason;
    int rule;
} faults[] = {
    [FAULT_NONE] = {NULL, 0},
    [FAULT_ONE_DISK] = {"one-disk", 1},
    [FAULT_NO_SUCH_PEG] = {"no-such-peg", 2},
    [FAULT_SAME_PEG] = {"same-peg", 2},
    [FAULT_NOT_ALLOWED] = {"not-allowed", 2},
    [FAULT_EMPTY_PEG] = {"empty-peg", 2},
    [FAULT_NOT_ON_TOP] = {"not-on-top", 2},
    [FAULT_LARGER_ON_SMALLER] = {"larger-on-smaller", 3},
};

const char *rules_reason(enum fault fault)
{
    return faults[fault].reason;
}

int rules_number(enum fault fault)
{
    return faults[fault].rule;
}

static void explain_claim(const struct puzzle *puzzle, const struct board *board, struct move move,
                          const struct labels *labels, char *text, size_t size)
{
    const char *from = labels_name(labels, move.from);
    int top = board_top(board, move.from);
    if (move.disk > puzzle->disks)
        text_format(text, size, "the disk named does not exist; disk %d is on top of peg %s", top,
                    from);
    else if (board_peg_of(board, move.disk) == move.from)
        text_format(text, size, "disk %d is not on top of peg %s: disk %d is", move.disk, from,
                    top);
    else
        text_format(text, size, "disk %d is not on top of peg %s: it is on peg %s", move.disk, from,
                    labels_name(labels, board_peg_of(board, move.disk)));
}

void rules_explain(const struct puzzle *puzzle, const struct board *board, struct move move,
                   const struct labels *labels, char *message, size_t size)
{
    const char *from = labels_name(labels, move.from), *to = labels_name(labels, move.to);
    enum fault fault = rules_check(puzzle, board, move);
    char text[256] = "";
    switch (fault) {
    case FAULT_NONE:
        break;
    case FAULT_ONE_DISK:
        text_format(text, sizeof text, "only one disk may move at a time");
        break;
    case FAULT_NO_SUCH_PEG:
        text_format(text, sizeof text, "there is no peg %s: the pegs are %s to %s",
                    move.from >= puzzle->pegs ? from : to, labels_name(labels, 0),
                    labels_name(labels, puzzle->pegs - 1));
        break;
    case FAULT_SAME_PEG:
        text_format(text, sizeof text, "a disk must go to another peg, not from %s to %s", from,
                    to);
        break;
    case FAULT_NOT_ALLOWED:
        text_format(text, sizeof text, "this puzzle allows no move from peg %s to peg %s", from,
                    to);
        break;
    case FAULT_EMPTY_PEG:
        text_format(text, sizeof text, "peg %s is empty, so it has no disk to move", from);
        break;
    case FAULT_NOT_ON_TOP:
        explain_claim(puzzle, board, move, labels, text, sizeof text);
        break;
    case FAULT_LARGER_ON_SMALLER:
        text_format(text, sizeof text, "disk %d cannot go on disk %d", board_top(board, move.from),
                    board_top(board, move.to));
        break;
    }
    text_format(message, size, "rule %d, %s", rules_number(fault), text);
}
