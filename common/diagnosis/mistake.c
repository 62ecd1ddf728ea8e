#include "diagnosis/mistake.h"

#include <assert.h>

#include "base/buffer.h"
#include "base/text.h"
#include "puzzle/advice.h"

/* docs/judging.md and docs/fixes.md list the codes. */
static const struct {
    const char *code;
    const char *sentence;
} mistakes[MISTAKE_COUNT] = {
    [MISTAKE_FIRST_CALL] =
        {"first-call",
         "the first recursive call has its pegs wrong: it moves the smaller disks from {} to {} "
         "using {}, but should move them from source to spare using target"},
    [MISTAKE_SECOND_CALL] =
        {"second-call",
         "the second recursive call has its pegs wrong: it moves the smaller disks from {} to {} "
         "using {}, but should move them from spare to target using source"},
    [MISTAKE_BOTH_CALLS] =
        {"first-call", "both recursive calls have their pegs wrong: the first should move the "
                       "smaller disks from source to spare, and the second from spare to target"},
    [MISTAKE_NO_FIRST_CALL] =
        {"missing-call",
         "the recursive call before the move, which clears the smaller disks away, is missing"},
    [MISTAKE_NO_SECOND_CALL] =
        {"missing-call",
         "the recursive call after the move, which brings the smaller disks back, is missing"},
    [MISTAKE_EVERY_MOVE_PEGS] =
        {"printed-pegs",
         "each move is printed as from {} to {}; it should be from source to target"},
    [MISTAKE_MIDDLE_MOVE_PEGS] = {"printed-pegs",
                                  "the move between the recursive calls is printed as from {} to "
                                  "{}; it should be from source to target"},
    [MISTAKE_BASE_CASE_PEGS] =
        {"base-case",
         "the base case prints its move as from {} to {}; it should be from source to target"},
    [MISTAKE_BASE_CASE_SILENT] =
        {"base-case", "the smallest disk never moves: the recursion stops one level early, as when "
                      "the base case for one disk returns without printing"},
    [MISTAKE_BASE_CASE_GOES_ON] =
        {"base-case", "the base case prints its move and then carries on: it should return"},
    [MISTAKE_BASE_CASE_NOT_DRAWN] =
        {"base-case",
         "the pegs are not shown after the smallest disk moves; the base case must show them too"},
    [MISTAKE_ONE_DISK_OFF] =
        {"off-by-one", "this is a perfect solution for one disk {} than was asked: check the "
                       "number that the recursion starts with, and the one that it stops at"},
    [MISTAKE_TWO_DISKS_DOWN] = {"off-by-one", "a recursive call gets n - 2 disks instead of n - 1"},
    [MISTAKE_STARTING_PEGS] = {"wrong-peg",
                               "the solver is right, but it is started with the pegs in the "
                               "wrong order: it carries the tower from the {} peg to the {} peg"},
    [MISTAKE_WRONG_PEG] = {"wrong-peg",
                           "the tower is carried to the wrong peg: check the order of the pegs "
                           "where the solver is first called" ADVICE_TO_ANY},
    [MISTAKE_MOVE_MISPLACED] =
        {"misplaced-move", "the move is printed {} both recursive calls; it belongs between them"},
    [MISTAKE_MOVE_TWICE] =
        {"misplaced-move",
         "the move is printed between the recursive calls, and also {} them; once is enough"},
    [MISTAKE_SAME_PEGS] =
        {"printed-pegs",
         "every move is printed with the same two pegs; print the pegs that the function is given"},
    [MISTAKE_ONE_CALL] =
        {"missing-call",
         "the function calls itself only once; it needs two calls, with a move between them"},
    [MISTAKE_ENDLESS] =
        {"base-case",
         "the recursion never ends: it needs a base case that is reached, and that returns"},
    [MISTAKE_SAME_SIZE] =
        {"same-size",
         "the recursion never ends, because a recursive call does not get fewer disks"},
    [MISTAKE_PARITY] =
        {"parity",
         "the tower goes to the wrong peg when the number of disks is {}; the smallest disk must "
         "go round one way for an odd number, and the other way for an even number"},
    [MISTAKE_WRONG_WAY] =
        {"parity",
         "the tower goes to the wrong peg first, because the smallest disk goes round the wrong "
         "way; check which way it goes for an odd and for an even number of disks"},
    [MISTAKE_EMPTY_SOLVER] = {"empty-solver", "the function {} is empty, so it makes no moves"},
    [MISTAKE_OTHER_PUZZLE] = {"other-puzzle",
                              "the program solves another puzzle, in which a disk {}"},
    [MISTAKE_COUNT_ONLY] =
        {"count-only",
         "the program prints the number of moves, but not the moves; print each move"},
    [MISTAKE_SHOWS_NO_MOVES] =
        {"shows-no-moves",
         "the program prints some text, but not its moves; print each move when it is made"},
    [MISTAKE_CRASH] = {"crash", "{}"},
    [MISTAKE_DOES_NOT_COMPILE] = {"does-not-compile", "{}"},
    [MISTAKE_WARNING] = {"compiler-warning", "{}"},
    [MISTAKE_FIXED_SIZE] = {"fixed-size",
                            "the program always plays with {}; read the number from the input"},
    [MISTAKE_ASKS_FOR_MORE] = {"wants-more-input",
                               "the program asks for more input than it was given; read only the "
                               "number of disks" ADVICE_MORE_INPUT},
    [MISTAKE_STARTS_AGAIN] =
        {"wants-more-input",
         "the program solves the puzzle, then starts again at the end of its input; leave the loop "
         "when reading fails" ADVICE_QUIT_INPUT},
    [MISTAKE_ASKS_WITHOUT_END] =
        {"wants-more-input", "the program seems to go on asking at the end of its input; leave the "
                             "loop when reading fails" ADVICE_ANSWERS_INPUT},
    [MISTAKE_NO_MAIN] = {"no-main", "there is no main function" ADVICE_NO_MAIN},
    [MISTAKE_ONLY_DEFINES] = {"no-main", "the program only defines things and never calls them; "
                                         "add a main part" ADVICE_CALL_OR_DRIVER},
    [MISTAKE_WRONG_FUNCTION] = {"wrong-value", "the function {} does not give the right value"},
    [MISTAKE_NO_FUNCTION] = {"no-function", "there is no function {}; the functions found are: {}"},
    [MISTAKE_IGNORES_PEGS] = {"ignores-pegs", "the function is right only for the usual pegs, and "
                                              "not for {}; use the pegs that it is given"},
    [MISTAKE_VALUE_OFF_BY_ONE] = {"off-by-one",
                                  "the answer is one too {}; check the base case, where the "
                                  "counting starts, and the end of the formula"},
    [MISTAKE_OTHER_SIZE] = {"other-size",
                            "this is the answer for one disk {} than was asked; check the number "
                            "that the work starts with, and the one that it stops at"},
    [MISTAKE_OTHER_STEP] =
        {"other-step",
         "this is the answer for the move {} the one that was asked; moves are counted from 1"},
    [MISTAKE_USUAL_PUZZLE] = {"other-puzzle",
                              "this is the answer for the usual puzzle, with one tower, three pegs "
                              "and every move allowed; this puzzle is different"},
    [MISTAKE_SAME_VALUE] = {"same-answer",
                            "the answer is the same for every input; work it out from the input"},
    [MISTAKE_OVERFLOW_32] = {"overflow",
                             "the answer is too large for a 32-bit integer, which overflowed; use "
                             "a larger type for every step of the work"},
    [MISTAKE_OVERFLOW_64] = {"overflow",
                             "the answer is too large for the 64-bit integer that holds it, which "
                             "overflowed; use a type for larger numbers"},
    [MISTAKE_ROUNDED] = {"rounding", "the answer was rounded, as happens in a float or a double; "
                                     "work it out and print it as an integer"},

    /* daemon/runner/fixes/candidates.c has the edits that undo these. */
    [MISTAKE_FIRST_CALL_PEGS] = {"first-call", "the first recursive call has {}"},
    [MISTAKE_SECOND_CALL_PEGS] = {"second-call", "the second recursive call has {}"},
    [MISTAKE_BOTH_CALLS_PEGS] = {"first-call", "both recursive calls have {}"},
    [MISTAKE_MOVE_PEGS] = {"printed-pegs", "the move is made or printed with the wrong pegs"},
    [MISTAKE_BASE_MOVE_PEGS] = {"base-case",
                                "the move in the base case is made or printed with the wrong pegs"},
    [MISTAKE_SPARE_SUM] = {"spare-peg", "the number of the spare peg is worked out wrongly"},
    [MISTAKE_FIRST_SPARE_SUM] = {"first-call",
                                 "the first recursive call works out the spare peg wrongly"},
    [MISTAKE_SECOND_SPARE_SUM] = {"second-call",
                                  "the second recursive call works out the spare peg wrongly"},
    [MISTAKE_STARTING_ORDER] =
        {"wrong-peg", "the recursion is right, but it is started with its pegs in the wrong order"},
    [MISTAKE_STARTING_SIZE] = {"off-by-one",
                               "the recursion is started with the wrong number of disks"},
    [MISTAKE_CALL_SIZE] = {"same-size", "a recursive call must get exactly one disk fewer, and "
                                        "must leave the number of disks unchanged"},
    [MISTAKE_NO_BASE_CASE] = {"base-case", "the recursion has no base case, so it never stops"},
    [MISTAKE_LATE_BASE_CASE] =
        {"base-case", "the base case comes too late; it must be the first thing that is done"},
    [MISTAKE_BASE_CASE_TEST] =
        {"base-case",
         "the test for the base case stops the recursion at the wrong number of disks"},
    [MISTAKE_BASE_CASE_NO_RETURN] =
        {"base-case", "the base case does not return, so the recursion goes on after it"},
    [MISTAKE_RETURN_OUTSIDE_BASE_CASE] =
        {"base-case", "the return is outside the base case, so the function always stops there"},
    [MISTAKE_BASE_CASE_UNFINISHED] =
        {"base-case", "the base case leaves out a step that is done for every other move"},
    [MISTAKE_EARLY_RETURN] = {"early-return",
                              "the function returns too soon, so its later steps never run"},
    [MISTAKE_CALL_IN_COMMENT] = {"missing-call",
                                 "a recursive call is inside a comment, so it never runs"},
    [MISTAKE_MOVE_IN_COMMENT] = {"missing-move", "the move is inside a comment, so it never runs"},
    [MISTAKE_LOST_CALL] = {"missing-call", "the recursive call {} the move is missing"},
    [MISTAKE_LOST_MOVE] = {"missing-move", "no disk is moved between the two recursive calls"},
    [MISTAKE_MOVE_OUTSIDE_CALLS] =
        {"misplaced-move",
         "the move is in the wrong place; it belongs between the two recursive calls"},
    [MISTAKE_EXTRA_MOVE] =
        {"misplaced-move",
         "the move is made a second time; once, between the two recursive calls, is enough"},
    [MISTAKE_DROPPED_RESULT] = {"dropped-result",
                                "the moves that a recursive call gives back are thrown away"},
    [MISTAKE_RESULT_NOT_RETURNED] = {"dropped-result",
                                     "the function works out its moves, but does not return them"},
    [MISTAKE_NESTED_RESULT] =
        {"dropped-result",
         "the moves that a recursive call gives back are added as one item, and not one by one"},
    [MISTAKE_PARITY_IGNORED] = {"parity",
                                "the loop treats odd and even numbers of disks alike; for an even "
                                "number, the target and the spare must change places"},
    [MISTAKE_PARITY_REVERSED] = {"parity", "the test for odd and even is the wrong way round"},
    [MISTAKE_LOOP_BOUND] =
        {"loop-bound",
         "a loop runs the wrong number of times; check where it starts and where it ends"},
    [MISTAKE_COUNTER_STANDS] = {"loop-bound",
                                "the loop never adds to its counter, so it repeats the same step"},
    [MISTAKE_NOT_A_POWER] =
        {"power",
         "this language does not read the formula as 2 to the power of the number of disks"},
    [MISTAKE_COUNT_BASE] = {"base-case", "the base case gives the wrong number of moves"},
    [MISTAKE_COUNT_STEP] =
        {"count-formula",
         "the count must include the smaller tower twice, and one move of the largest disk"},
    [MISTAKE_COUNT_FORMULA] =
        {"count-formula", "the formula is not quite right: 1 is taken away from the whole power"},
    [MISTAKE_STACK_END] =
        {"stack-end",
         "the wrong end of a stack is used; disks must be taken from the top, and put on the top"},
    [MISTAKE_UPSIDE_DOWN] = {"stack-end", "the tower is built upside down"},
    [MISTAKE_ASSIGNS_IN_TEST] = {"assignment-in-test",
                                 "a test assigns a value where it should compare two"},
    [MISTAKE_EMPTY_IF] = {"syntax", "a semicolon ends an if or a loop before its body"},
    [MISTAKE_NO_SEMICOLON] = {"syntax", "a statement has no semicolon at its end"},
    [MISTAKE_NO_COLON] = {"syntax", "a line that starts a block has no colon at its end"},
    [MISTAKE_MISSPELT_NAME] = {"misspelt-name", "the name `{}` is misspelt"},
    [MISTAKE_NO_ADDRESS] =
        {"reads-input",
         "the number of disks is not read, because the address of its variable is not given"},
    [MISTAKE_READ_FORMAT] = {"reads-input", "the number of disks is read with the wrong format"},
    [MISTAKE_TEXT_FOR_NUMBER] =
        {"reads-input", "the number of disks is read as text, and never turned into a number"},
    [MISTAKE_NOT_FILLED_IN] =
        {"print-format", "the names in a string are printed as they stand, and not their values"},
    [MISTAKE_PRINT_FORMAT] = {"print-format",
                              "a format does not suit the type of the value that it prints"},
    [MISTAKE_NUMBER_FOR_TEXT] = {"print-format",
                                 "a number is joined to a string without being turned into text"},
};

const char *mistake_code(enum mistake mistake)
{
    return mistakes[mistake].code;
}

void mistake_describe(enum mistake mistake, const char *const *words,
                      char message[REPORT_TEXT_SIZE])
{
    struct buffer text = {0};
    const char *rest = mistakes[mistake].sentence;
    for (const char *gap; (gap = strstr(rest, "{}")); rest = gap + 2) {
        assert(words);
        buffer_append(&text, rest, (size_t)(gap - rest));
        buffer_append_string(&text, *words++);
    }
    text_format(message, REPORT_TEXT_SIZE, "%s%s", buffer_string(&text), rest);
    buffer_deinit(&text);
}

void mistake_report(enum mistake mistake, const char *const *words, struct report *report)
{
    report->diagnosis_code = mistake_code(mistake);
    report->diagnosis_file[0] = '\0';
    report->diagnosis_line = 0;
    mistake_describe(mistake, words, report->diagnosis_message);
}
