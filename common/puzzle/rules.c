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

/* What is wrong with taking a disk from that peg. */
static void explain_taking(const struct puzzle *puzzle, const struct board *board, struct move move,
                           const struct labels *labels, char *text, size_t size)
{
    const char *from = labels_name(labels, move.from);
    int top = board_top(board, move.from);
    if (!top && (!move.disk || move.disk > puzzle->disks))
        text_format(text, size, "takes a disk from peg %s, but that peg is empty", from);
    else if (move.disk > puzzle->disks)
        text_format(text, size, "names a disk that does not exist; disk %d is on top of peg %s",
                    top, from);
    else if (board_peg_of(board, move.disk) == move.from)
        text_format(text, size, "takes disk %d from peg %s, but disk %d is on top of it", move.disk,
                    from, top);
    else
        text_format(text, size, "takes disk %d from peg %s, but it is on peg %s", move.disk, from,
                    labels_name(labels, board_peg_of(board, move.disk)));
}

void rules_explain(const struct puzzle *puzzle, const struct board *board, struct move move,
                   uint64_t number, const struct labels *labels, char *message, size_t size)
{
    const char *from = labels_name(labels, move.from), *to = labels_name(labels, move.to);
    char text[256] = "";
    switch (rules_check(puzzle, board, move)) {
    case FAULT_NONE:
        break;
    case FAULT_ONE_DISK:
        text_format(text, sizeof text, "takes several disks, but only one may move at a time");
        break;
    case FAULT_NO_SUCH_PEG:
        text_format(text, sizeof text, "uses peg %s, but the pegs are %s to %s",
                    move.from >= puzzle->pegs ? from : to, labels_name(labels, 0),
                    labels_name(labels, puzzle->pegs - 1));
        break;
    case FAULT_SAME_PEG:
        text_format(text, sizeof text, "goes from peg %s to peg %s, but must go to another peg",
                    from, to);
        break;
    case FAULT_NOT_ALLOWED:
        text_format(text, sizeof text,
                    "goes from peg %s to peg %s, which this puzzle does not allow", from, to);
        break;
    case FAULT_EMPTY_PEG:
    case FAULT_NOT_ON_TOP:
        explain_taking(puzzle, board, move, labels, text, sizeof text);
        break;
    case FAULT_LARGER_ON_SMALLER:
        text_format(text, sizeof text, "puts disk %d on disk %d, which is smaller",
                    board_top(board, move.from), board_top(board, move.to));
        break;
    }
    if (number)
        text_format(message, size, "Move %ju %s.", (uintmax_t)number, text);
    else
        text_format(message, size, "That move %s.", text);
}
