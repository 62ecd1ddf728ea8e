#include "diagnosis/mistake.h"

#include <assert.h>

#include "base/buffer.h"
#include "base/text.h"

/* docs/judging.md lists the codes. */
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
    [MISTAKE_ONE_DISK_OFF] =
        {"off-by-one", "this is a perfect solution for one disk {} than was asked: check the "
                       "number that the recursion starts with, and the one that it stops at"},
    [MISTAKE_TWO_DISKS_DOWN] = {"off-by-one", "a recursive call gets n - 2 disks instead of n - 1"},
    [MISTAKE_STARTING_PEGS] = {"wrong-peg",
                               "the solver is right, but it is started with the pegs in the "
                               "wrong order: it carries the tower from the {} peg to the {} peg"},
    [MISTAKE_WRONG_PEG] = {"wrong-peg",
                           "the tower is carried to the wrong peg: check the order of the pegs "
                           "where the solver is first called, or accept any peg with --to any"},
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
                               "number of disks, or supply the rest with --input"},
    [MISTAKE_STARTS_AGAIN] =
        {"wants-more-input",
         "the program solves the puzzle, then starts again at the end of its input; leave the loop "
         "when reading fails, or supply the answer that quits with --input"},
    [MISTAKE_ASKS_WITHOUT_END] =
        {"wants-more-input", "the program seems to go on asking at the end of its input; leave the "
                             "loop when reading fails, or supply its answers with --input"},
    [MISTAKE_NO_MAIN] =
        {"no-main",
         "there is no main function; if the exercise asks for none, use --call or --with"},
    [MISTAKE_ONLY_DEFINES] = {"no-main", "the program only defines things and never calls them; "
                                         "add a main part, or use --call or --with"},
    [MISTAKE_NO_FUNCTION] = {"no-function", "there is no function {}; the functions found are: {}"},
    [MISTAKE_IGNORES_PEGS] = {"ignores-pegs", "the function is right only for the usual pegs, and "
                                              "not for {}; use the pegs that it is given"},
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
