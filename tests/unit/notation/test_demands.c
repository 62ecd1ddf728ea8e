/* What --total and --exact demand of a text. */
#include <string.h>

#include "base/buffer.h"
#include "base/memory.h"
#include "notation/transcript.h"
#include "unit.h"

#define ONE "A -> C\n"
#define TWO "A -> B\nA -> C\nB -> C\n"
#define THREE "A -> C\nA -> B\nC -> B\nA -> C\nB -> A\nB -> C\nA -> C\n"
#define PAIRS "1 2\n1 3\n2 3\n"
#define STEPS "#{step} : {from} -> {to}"

struct sample {
    int disks;
    struct reader_options options;
    const char *text;
    const char *outcome; /* the reason, or else the verdict */
    const char *words;   /* of the message, or NULL */
};

static struct transcript *start(int disks, struct reader_options options, struct error *error)
{
    struct puzzle puzzle;
    struct referee referee;
    require(puzzle_init(&puzzle, &(struct puzzle_spec){.disks = disks}, error), "no puzzle");
    referee_init(&referee, &puzzle, NULL);
    return transcript_new(&(struct transcript_setup){.referee = &referee, .options = options},
                          error);
}

static void judge(const struct sample *sample, size_t chunk, struct report *report)
{
    struct error error;
    struct transcript *transcript = start(sample->disks, sample->options, &error);
    require(transcript, "%s", error.message);
    for (size_t at = 0, length = strlen(sample->text); at < length; at += chunk)
        transcript_feed(transcript, sample->text + at, count_min(chunk, length - at));
    transcript_finish(transcript, report);
    transcript_free(transcript);
}

static void check_sample(const struct sample *sample, size_t chunk)
{
    struct report report;
    judge(sample, chunk, &report);
    const char *outcome = report.reason ? report.reason : verdict_name(report.verdict);
    require(strcmp(outcome, sample->outcome) == 0 &&
                (!sample->words || strstr(report.message, sample->words)),
            "%.200s\nis %s: %s", sample->text, outcome, report.message);
    require(review_is_empty(&report.review), "%.200s\nis in doubt: %s", sample->text,
            report.notes[0]);
}

#define FIRST            \
    {                    \
        .total = "first" \
    }
#define LAST            \
    {                   \
        .total = "last" \
    }

static const struct sample totals[] = {
    {3, FIRST, "7\n" THREE, "optimal"},
    {3, FIRST, "Total moves for 3 disks: 7\n" THREE, "optimal"},
    {3, FIRST, "3\n7\n" THREE, "optimal"},
    {3, FIRST, "Enter the number of disks: 7\n" THREE, "optimal"},
    {1, FIRST, "Enter the number of disks: 1\n" ONE, "optimal"},
    {3, FIRST, "n = 7\n" THREE, "optimal"},
    {2, FIRST, "3\n" PAIRS, "optimal"},
    {3, LAST, THREE "7", "optimal"},
    {3, LAST, THREE "Total moves: 7.0\n", "optimal"},
    {3, LAST, THREE "Answer: 7\nGoodbye\n", "optimal"},
    {3, LAST, THREE "It took 7 moves.\nTime: 12 ms\n", "optimal"},
    {1, LAST, ONE "Solved in 1 move\n", "optimal"},
    {2, LAST, PAIRS "3\n", "optimal"},
    {2, LAST, "A -> B\nMoves: 1\nA -> C\nMoves: 2\nB -> C\nMoves: 3\nTotal: 3\n", "optimal"},
    {1, LAST, "A -> B\nB -> C\n2\n", "suboptimal"},
    {3, {.total = "last", .strict = true}, THREE "Total: 7\n", "optimal"},
    {3, {.total = "last", .strict = true}, THREE "Total: 7\nBye\n", "stray-text"},
    {2, {.total = "first", .notation = "pairs"}, "4\n" PAIRS, "wrong-total", "says \"4\""},
    {3, FIRST, THREE, "wrong-total", "The number of moves, 7, is missing. Print it before"},
    {3, FIRST, "3\n" THREE, "wrong-total", "is missing"},
    {3, FIRST, "Enter n: 8\n" THREE, "wrong-total", "but the number of moves is 7"},
    {1, FIRST, "Solving for 1 disk\n" ONE, "wrong-total", "is missing"},
    {1, LAST, "1. A -> C\n", "wrong-total", "is missing"},
    {3, FIRST, THREE "7\n", "wrong-total", "on line 8, but it must be printed before the first"},
    {3, LAST, "7\n" THREE, "wrong-total", "on line 1, but it must be printed after the last"},
    {3, LAST, THREE "Total: 8\n", "wrong-total", "Line 8 says \"Total: 8\", but the number"},
    {3, LAST, THREE "6\n7\n8\n", "wrong-total", "says \"6\""},
    {3, LAST, THREE "Total: 7 or 8\n", "wrong-total", "7 or 8"},
    {3, LAST, THREE "5 6 7\n", "wrong-total"},
    {3, LAST, THREE "Total moves: 7, 3 disks\n", "optimal"},
    {3, LAST, THREE "Time: 7 ms\n", "wrong-total", "is missing"},
    {2, LAST, "A -> B\n3\nA -> C\nB -> C\n", "wrong-total", "on line 2"},
    {2, LAST, "1: A -> B\n2: A -> C\n3: B -> C\n", "wrong-total", "is missing"},
    {2, LAST, "A -> B\nMoves: 1\nA -> C\nMoves: 2\nB -> C\nMoves: 3\n", "wrong-total", "missing"},
    {2, FIRST, "9\nA -> C\nA -> C\n", "larger-on-smaller"},
    {2, FIRST, "9\nA -> B\n", "unfinished"},
    {2, FIRST, "3\n", "no-moves"},
};

START_TEST(a_total_must_be_in_its_place_and_right)
{
    check_sample(&totals[_i], SIZE_MAX / 2);
}
END_TEST

START_TEST(a_total_that_may_be_an_echo_is_in_doubt)
{
    struct report report;
    judge(&(struct sample){1, FIRST, "Number of disks: 1\n" ONE}, 1, &report);
    ck_assert(review_has(&report.review, REVIEW_WRONG_TOTAL));
}
END_TEST

#define EXACT(its_notation, ...)                               \
    {                                                          \
        .exact = true, .notation = (its_notation), __VA_ARGS__ \
    }
#define ARROWS                              \
    {                                       \
        .exact = true, .notation = "arrows" \
    }

static const struct sample formats[] = {
    {2, ARROWS, TWO, "optimal"},
    {2, ARROWS,
     "\xEF\xBB\xBF"
     "A -> B \t\r\nA -> C\r\nB -> C\r\n\r\n \n",
     "optimal"},
    {2, ARROWS, "A -> B\nA -> C\nB -> C", "optimal"},
    {2, EXACT("pairs", ), "3\n" PAIRS, "optimal"},
    {2, EXACT("json", ), "[[1, 0, 1], [2, 0, 2], [1, 1, 2]]\n", "optimal"},
    {1, EXACT("json", .labels = "a,b,c", .total = "last"), "[[1, \"a\", \"c\"]]\n1\n", "optimal"},
    {2, EXACT("{from} \\n{to} \\n\\n", ), "A\nB\n\nA\nC\n\nB\nC\n", "optimal"},
    {2, EXACT("{from} -> {to} || last {from} {to}", ), "A -> B\nlast A C\nB -> C\n", "optimal"},
    {2, EXACT("arrows", .total = "last"), TWO "3\n", "optimal"},
    {1, EXACT(STEPS, .labels = "1,2,3"), "#1 : 1 -> 3\n", "optimal"},
    {1, EXACT(STEPS, .labels = "1,2,3"), "#1:1->3\n", "wrong-format",
     "line 1, column 3: expected \" : \", but got \":1->3\". A move is written like \"#1 : 1 -> 3"},
    {1, EXACT(STEPS, ), "#0 : A -> C\n", "wrong-format", "column 2: expected \"1\", the number"},
    {1, ARROWS, "a -> c\n", "wrong-format", "expected the peg A, B or C, but got \"a -> c\""},
    {1, ARROWS, " A -> C\n", "wrong-format", "line 1, column 1"},
    {1, ARROWS, "A\t-> C\n", "wrong-format", "got \"\\t-> C\""},
    {1, ARROWS, "A -> \x1B[1mC\n", "wrong-format", "got \"\xEF\xBF\xBD[1mC\""},
    {1, ARROWS, "A -> C.\n", "wrong-format", "expected the end of the line, but got \".\""},
    {1, EXACT("{from} → {to}", ), "A → D\n", "wrong-format", "column 5"},
    {1, EXACT("{from} → {to}", ), "A ⇒ C\n", "wrong-format", "column 3: expected \"→ \""},
    {2, ARROWS, "A -> B\n\nA -> C\nB -> C\n", "wrong-format", "got an empty line"},
    {2, ARROWS, "A -> B\nA ->", "wrong-format", "got the end of the output"},
    {2, ARROWS, TWO "3\n", "wrong-format", "line 4, column 1: expected the end of the output"},
    {2, ARROWS, "Enter n: " TWO, "wrong-format", "A prompt or a title is part of the output"},
    {2, ARROWS, "```\n" TWO "```\n", "wrong-format", "line 1"},
    {1, EXACT("sentences", ), "Move disk 01 from A to C\n", "wrong-format", "a disk's number"},
    {1, EXACT("json", ), "[[1, 0, 2]\n", "wrong-format", "got the end of the output"},
    {2, EXACT("arrows", .total = "last"), TWO "Total: 3\n", "wrong-format", "of moves alone"},
    {2, EXACT("arrows", .total = "last"), "3\n" TWO, "wrong-total", "must be printed after"},
    {2, EXACT("pairs", ), PAIRS, "wrong-total", "is missing"},
    {2, ARROWS, "A -> C\nA -> C\nOops\n", "larger-on-smaller"},
    {2, ARROWS, "A -> C\nA->C\n", "wrong-format", "line 2"},
    {1, EXACT("sentences", ), "Move disk 2 from A to C\n", "not-on-top"},
    {2, ARROWS, "C -> B\nC -> A\nB -> A\n", "empty-peg"},
    {2, ARROWS, "A -> B\n", "unfinished"},
    {2, ARROWS, " \n", "no-moves"},
};

START_TEST(an_exact_text_differs_only_at_the_ends_of_lines)
{
    check_sample(&formats[_i], SIZE_MAX / 2);
}
END_TEST

START_TEST(an_exact_text_has_one_solution)
{
    struct report report;
    judge(&(struct sample){2, ARROWS, TWO TWO}, 1, &report);
    ck_assert(report_has_reason(&report, "wrong-format"));
}
END_TEST

START_TEST(a_long_text_is_compared_in_chunks_of_any_size)
{
    enum { DISKS = 14, MOVES = (1 << DISKS) - 1 };
    static const size_t chunks[] = {1, 7, 4096, 1 << 20};
    struct buffer text = {0};
    for (int step = 1; step <= MOVES; step++)
        buffer_printf(&text, "#%d : %c -> %c \r\n", step, "ABC"[(step & (step - 1)) % 3],
                      "ABC"[((step | (step - 1)) + 1) % 3]);
    buffer_printf(&text, "%d%*s", MOVES, 100000, "\n");
    struct sample sample = {DISKS, EXACT(STEPS, .labels = "A,C,B", .total = "last"),
                            buffer_string(&text), "optimal"};
    check_sample(&sample, chunks[_i]);
    strstr(text.data, "#16000 :")[6] = '\t';
    sample.outcome = "wrong-format";
    sample.words = "line 16000, column 7";
    check_sample(&sample, chunks[_i]);
    buffer_deinit(&text);
}
END_TEST

static const struct {
    struct reader_options options;
    const char *cause;
} refused[] = {
    {{.total = "middle"}, "first or last"},
    {{.total = "last", .last = true}, "total and last cannot"},
    {{.total = "last", .notation = "pairs"}, "number of moves first"},
    {{.exact = true}, "needs a notation"},
    {EXACT("arrows", .last = true), "exact and last cannot"},
    {EXACT("{from}{to}", .labels = "1,2,3", .total = "first"), "between the numbers"},
    {EXACT("grid", ), "has many"},
    {EXACT("{from} {to} {text}", ), "{text}"},
    {EXACT("{disk}{from}{to}", .labels = "1,2,3"), "where each part"},
};

START_TEST(contradictions_are_refused_with_their_cause)
{
    struct error error;
    ck_assert_ptr_null(start(3, refused[_i].options, &error));
    ck_assert_msg(strstr(error.message, refused[_i].cause), "%s", error.message);
}
END_TEST

void unit_add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_total_must_be_in_its_place_and_right, 0, LENGTH_OF(totals));
    tcase_add_test(tests, a_total_that_may_be_an_echo_is_in_doubt);
    tcase_add_loop_test(tests, an_exact_text_differs_only_at_the_ends_of_lines, 0,
                        LENGTH_OF(formats));
    tcase_add_test(tests, an_exact_text_has_one_solution);
    tcase_add_loop_test(tests, a_long_text_is_compared_in_chunks_of_any_size, 0, 4);
    tcase_add_loop_test(tests, contradictions_are_refused_with_their_cause, 0, LENGTH_OF(refused));
}
