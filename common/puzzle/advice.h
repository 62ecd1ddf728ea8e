#pragma once

/*
 * Advice to use an option, which only whoever runs the judge can follow. It ends a message, or is
 * all of a note. assignment/reveal.c cuts what a student is sent where one of these texts begins,
 * so each includes the punctuation that joins it to its message.
 */

#define ADVICE_TO_ANY ", or accept any peg with --to any"
#define ADVICE_MORE_INPUT ", or supply the rest with --input"
#define ADVICE_QUIT_INPUT ", or supply the answer that quits with --input"
#define ADVICE_ANSWERS_INPUT ", or supply its answers with --input"
#define ADVICE_NO_MAIN "; if the exercise asks for none, use --call or --with"
#define ADVICE_CALL_OR_DRIVER ", or use --call or --with"
#define ADVICE_DRIVER ", or add a driver with --with"
#define ADVICE_ARGUMENTS "; say so with --call"
#define ADVICE_WHICH_FUNCTION "; say which is meant with --call"
#define ADVICE_EXPECT_COUNT \
    "It would pass with --expect '{optimum}', which asks only for the number"

#define ADVICE_CHECK_NOTATION ". If there are moves, check that --notation and --labels fit them"
#define ADVICE_GIVE_NOTATION \
    ". If there are moves, give their shape with --notation, such as '{from} -> {to}'"
#define ADVICE_ADD_WORDING ". If it is one, add its wording to --notation"
#define ADVICE_NO_COUNT "; for text without it, use --notation '{from} {to}'"
#define ADVICE_NOTATION_OR_LABELS "; give --notation or --labels"
#define ADVICE_SOURCE_PEG ". Show it with --notation"
#define ADVICE_COLUMNS ". Show them with --notation"
#define ADVICE_GRID ". Give --notation grid"
#define ADVICE_DISK_NUMBER ". If it should be, give --notation"
#define ADVICE_PEG_WORDS ". Name them with --labels"
#define ADVICE_PEG_NUMBERS ". Name the pegs with --labels"
#define ADVICE_PEG_ORDER ". Give the names from the first peg to the last, as in --labels"
#define ADVICE_GUESSED_LABELS ", as if with --labels"
#define ADVICE_LAST_ANSWER ". If only the last block of moves is the answer, add --last"
#define ADVICE_LAST_BLOCK ". If only the last block counts, add --last"
#define ADVICE_LAST_REMARK ". If it is a remark, add --last"

/* .ci/lint checks that none is missing here, and that no other message gives such advice. */
#define ADVICE_ALL                                                                               \
    ADVICE_TO_ANY, ADVICE_MORE_INPUT, ADVICE_QUIT_INPUT, ADVICE_ANSWERS_INPUT, ADVICE_NO_MAIN,   \
        ADVICE_CALL_OR_DRIVER, ADVICE_DRIVER, ADVICE_ARGUMENTS, ADVICE_WHICH_FUNCTION,           \
        ADVICE_EXPECT_COUNT, ADVICE_CHECK_NOTATION, ADVICE_GIVE_NOTATION, ADVICE_ADD_WORDING,    \
        ADVICE_NO_COUNT, ADVICE_NOTATION_OR_LABELS, ADVICE_SOURCE_PEG, ADVICE_COLUMNS,           \
        ADVICE_GRID, ADVICE_DISK_NUMBER, ADVICE_PEG_WORDS, ADVICE_PEG_NUMBERS, ADVICE_PEG_ORDER, \
        ADVICE_GUESSED_LABELS, ADVICE_LAST_ANSWER, ADVICE_LAST_BLOCK, ADVICE_LAST_REMARK
