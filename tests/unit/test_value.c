#include <stdlib.h>

#include "base/memory.h"
#include "diagnosis/wrong_number.h"
#include "exercise/value_exercise.h"
#include "oracle.h"
#include "unit.h"

/* The counts and move 10 of 4 disks are published values. */
static const char *const questions[][3] = {
    {"disks=31;expect={optimum}", "31\n", "2147483647"},
    {"disks=12;allow=adjacent;expect={optimum}", "12\n", "531440"},
    {"disks=64;allow=adjacent;expect={optimum}", "64\n", "3433683820292512484657849089280"},
    {"disks=12;pegs=4;expect={optimum}", "12\n", "81"},
    {"disks=64;pegs=4;expect={optimum}", "64\n", "18433"},
    {"disks=4;step=10;expect={disk} {source} {target}", "4 10\n", "2 B A"},
    {"disks=4;step=10,3;labels=1,2,3;expect={step}: {heights}\\n{position}", "4 10\n",
     "10: 1 1 2\n3123"},
    {"disks=4;step=8;expect={position-pegs}\\n{position-stacks}", "4 8\n",
     "2 2 2 3\n0\n3 3 2 1\n1 4"},
    {"disks=64;step=9223372036854775808;expect={disk} {source} {target}",
     "64 9223372036854775808\n", "64 A C"},
    {"disks=64;step=18446744073709551615;expect={heights}", "64 18446744073709551615\n", "0 0 64"},
    {"from=BAA;input={from-pegs}\\n{to-heights};expect={optimum}", "2 1 1\n0 0 3\n", "7"},
    {"from=BAA;input={from-stacks};expect={optimum}", "2 3 2\n1 1\n0\n", "7"},
    {"from=BAA;input={from-lists};expect={optimum}", "3 2\n1\n\n", "7"},
};

static json_t *settings_of(const char *text)
{
    json_t *settings = json_object();
    for (const char *at = text; *at; at += *at == ';') {
        size_t key = strcspn(at, "="), length = strcspn(at, ";");
        json_object_setn_new(settings, at, key, json_stringn(at + key + 1, length - key - 1));
        at += length;
    }
    return settings;
}

START_TEST(a_question_has_its_input_and_its_answer)
{
    json_auto_t *settings = settings_of(questions[_i][0]);
    struct plan plan;
    struct error error;
    require(plan_init(&plan, settings, &error), "%s", error.message);
    const struct puzzle *last = plan_last_puzzle(&plan);
    SCOPED(buffer) input = {0};
    SCOPED(question) question;
    plan_input(&plan, last, &input);
    value_exercise_ask(&question, &plan, last, NULL);
    ck_assert_str_eq(buffer_string(&input), questions[_i][1]);
    ck_assert_str_eq(buffer_string(&question.expected), questions[_i][2]);
}
END_TEST

static const char *const refusals[][2] = {
    {"disks=1-5;step=4;expect={disk}", "step 4 is past the end: with 1 disk"},
    {"disks=64;step=18446744073709551616;expect={disk}", "step takes numbers from 1"},
    {"disks=64;step=0;expect={disk}", "step takes numbers from 1"},
    {"disks=64;step=1-18446744073709551615;expect={disk}", "the most is 64"},
    {"disks=3;step=2;pegs=4;expect={disk}", "step needs three pegs"},
    {"disks=3;step=2;to=any;expect={disk}", "more than one shortest solution"},
    {"disks=30;pegs=5;expect={optimum}", "not proven"},
    {"expect={moves}", "expect has {moves}, but it may use"},
    {"expect={optimum};input={optimum}", "the input has {optimum}"},
    {"expect={disk}", "no step to say which"},
    {"disks=3;step=2;expect={optimum}", "does not ask about that move"},
    {"disks=3;step=2", "step needs expect"},
    {"disks=3;step=2;expect={disk};input={disks}", "the input has no {step}"},
    {"input={step}", "no step is given"},
    {"to=any;input={to-pegs}", "no single goal"},
    {"expect=", "expect is empty"},
    {"expect={optimum};expect-from=model.py", "cannot be used together"},
    {"expect={optimum};notation=pairs", "'notation' and 'expect' cannot"},
    {"expect={optimum};lenient=yes", "'lenient' and 'expect' cannot"},
};

START_TEST(a_question_without_one_answer_is_refused)
{
    json_auto_t *settings = settings_of(refusals[_i][0]);
    struct plan plan;
    struct error error;
    ck_assert(!plan_init(&plan, settings, &error));
    require(strstr(error.message, refusals[_i][1]), "%s", error.message);
}
END_TEST

enum { WAYS_DISKS = 3, WAYS_POSITIONS = 27 };

static int count_shortest_ways(const char *position, const char *allow, const int *distances,
                               int goal)
{
    int here = oracle_index(position, 3), ways = here == goal;
    for (int pair = 0; pair < 9 && distances[here] < distances[goal]; pair++) {
        char next[POSITION_SIZE];
        memcpy(next, position, WAYS_DISKS + 1);
        if (oracle_move(next, allow, pair / 3, pair % 3) &&
            distances[oracle_index(next, 3)] == distances[here] + 1)
            ways += count_shortest_ways(next, allow, distances, goal);
    }
    return ways;
}

START_TEST(a_solution_is_unique_where_brute_force_finds_one)
{
    char allow[ALLOW_TEXT_SIZE], from[POSITION_SIZE], to[POSITION_SIZE];
    struct puzzle_spec spec = {.from = from, .to = to, .allow = allow};
    struct puzzle puzzle;
    struct error error;
    for (uint64_t arcs = 1; arcs < 64; arcs++) {
        oracle_allow(arcs, 3, allow);
        oracle_position(_i, 3, WAYS_DISKS, from);
        int *distances = oracle_distances(from, 3, allow);
        for (int goal = 0; goal < WAYS_POSITIONS; goal++) {
            oracle_position(goal, 3, WAYS_DISKS, to);
            if (puzzle_init(&puzzle, &spec, &error) &&
                distance_is_unique(&puzzle) !=
                    (count_shortest_ways(from, allow, distances, goal) == 1))
                ck_abort_msg("%s to %s with %s", from, to, allow);
        }
        free(distances);
    }
}
END_TEST

static const struct {
    const char *input, *answers, *output;
    enum value_outcome outcome;
} singles[] = {
    {"3", "7", "Enter n: For 3 disks: 7 moves\n", VALUE_RIGHT},
    {"3", "7", "2^n - 1 = 7", VALUE_RIGHT},
    {"3", "7", "2^3 - 1 = 8 - 1 = 7", VALUE_RIGHT},
    {"3", "7", "7 moves (2**3 - 1)", VALUE_RIGHT},
    {"3", "7", "*** 7.000000 ***", VALUE_RIGHT},
    {"3", "7", "Moves:-7", VALUE_RIGHT},
    {"3", "7", "\033[32m7\033[0m", VALUE_RIGHT},
    {"3", "7", "Case #2: 7\ntook 12 ms, or 0.012", VALUE_RIGHT},
    {"3", "7", "It takes 7 seconds", VALUE_RIGHT},
    {"2", "3", "n? 1 2\n1 3\n2 3\n1 3\nTotal: 3", VALUE_RIGHT},
    {"20", "1048575", "1,048,575 moves.", VALUE_RIGHT},
    {"20", "1048575", "1.048.575", VALUE_RIGHT},
    {"24", "16777215", "1.6777215E7", VALUE_RIGHT},
    {"1", "1", "1 disk takes 1 move", VALUE_RIGHT},
    {"4 10", "2 B A", "Move 10 takes disk 2 from b to a.", VALUE_RIGHT},
    {"4 10", "2 B A", "2 BA", VALUE_RIGHT},
    {"4 10", "CABC", "The position is CABC", VALUE_RIGHT},
    {"1", "1", "1 disk takes 2 moves", VALUE_WRONG},
    {"4 2", "2", "Step 2 moves disk 1", VALUE_WRONG},
    {"4 10", "2 B A", "disk 2 from A to B", VALUE_WRONG},
    {"3", "7", "-7", VALUE_WRONG},
    {"3", "7", "7.5", VALUE_WRONG},
    {"3", "7", "70", VALUE_WRONG},
    {"64", "18446744073709551615", "1.8446744073709552e+19", VALUE_WRONG},
    {"3", "7", "seven", VALUE_MISSING},
    {"3", "7", "", VALUE_MISSING},
    {"3", "7", "8 7 5", VALUE_UNSURE},
    {"3", "7", "6\n7\n8\n", VALUE_UNSURE},
    {"3 4", "3", "3 disks: disk 4", VALUE_UNSURE},
};

static struct value_output output_of(const char *input, const char *answers, const char *text)
{
    return (struct value_output){input, answers, .output = {text, strlen(text)}};
}

START_TEST(one_output_is_read)
{
    struct value_output output =
        output_of(singles[_i].input, singles[_i].answers, singles[_i].output);
    struct value_reading reading;
    value_read(&output, NULL, &reading);
    require(reading.outcome == singles[_i].outcome, "%s: %d, %s", singles[_i].output,
            reading.outcome, reading.found);
}
END_TEST

/* For 1, 2 and 3 disks. Each outcome is the first letter of its name. */
static const char *const series[][4] = {
    {"RRR", "(1-64) 1 disk on 3 pegs: 1", "(1-64) 2 on 3 pegs: 3", "(1-64) 3 on 3 pegs: 7"},
    {"RRR", "1", "3 moves for 2 disks", "7 moves for 3 disks"},
    {"RRR", "loop 1, formula 1", "loop 3, formula 3", "loop 7, formula 7"},
    {"WWW", "1 disk, 3 pegs: 0", "2 disks, 3 pegs: 1", "3 disks, 3 pegs: 3"},
    {"RWW", "1", "2", "3"},
    {"WWR", "1: 7", "2: 7", "3: 7"},
    {"SSS", "2 1", "4 3", "8 7"},
    {"SSS", "1 2", "4 3", "7 8"},
};

START_TEST(the_place_is_learnt_once)
{
    static const char *const inputs[] = {"1", "2", "3"}, *const answers[] = {"1", "3", "7"};
    struct value_output outputs[LENGTH_OF(inputs)];
    struct value_place place;
    char outcomes[LENGTH_OF(inputs) + 1] = "";
    for (size_t i = 0; i < LENGTH_OF(inputs); i++)
        outputs[i] = output_of(inputs[i], answers[i], series[_i][i + 1]);
    value_read_learn(outputs, LENGTH_OF(outputs), &place);
    for (size_t i = 0; i < LENGTH_OF(inputs); i++) {
        struct value_reading reading;
        value_read(&outputs[i], &place, &reading);
        outcomes[i] = "RWMSU"[reading.outcome];
    }
    ck_assert_str_eq(outcomes, series[_i][0]);
}
END_TEST

static const struct {
    const char *expected, *found;
    enum mistake mistake;
} limits[] = {
    {"4294967295", "-1", MISTAKE_OVERFLOW_32},
    {"1099511627775", "255", MISTAKE_OVERFLOW_32},
    {"1099511627775", "2147483647", MISTAKE_OVERFLOW_32},
    {"3486784400", "-808182896", MISTAKE_OVERFLOW_32},
    {"36893488147419103230", "18446744073709551614", MISTAKE_OVERFLOW_64},
    {"18446744073709551615", "9223372036854775807", MISTAKE_OVERFLOW_64},
    {"18446744073709551615", "18446744073709552000", MISTAKE_ROUNDED},
    {"33554431", "33554432", MISTAKE_ROUNDED},
    {"1048575", "1048580", MISTAKE_ROUNDED},
    {"7", "8", MISTAKE_NONE},
    {"1099511627775", "12345", MISTAKE_NONE},
    {"2 B A", "-1", MISTAKE_NONE},
};

START_TEST(a_limit_of_a_type_is_named)
{
    ck_assert_int_eq(wrong_number_find_limit(limits[_i].expected, limits[_i].found),
                     limits[_i].mistake);
}
END_TEST

static const char *const formats[][3] = {
    {"1 : A\n2", "1 : A \r\n2\n\n", NULL},
    {"1 : A", "1: A", "Line 1 should be `1 : A`, but it is `1: A`. They differ at character 2."},
    {"7", "\n7", "Line 1 should be `7`, but it is empty."},
    {"7\n8", "7\n", "The output ends too soon: `8` should come next."},
    {"7", "7\nDone", "The output should end before `Done` on line 2."},
};

START_TEST(the_first_difference_is_shown)
{
    const char *const *row = formats[_i];
    struct difference difference;
    char sentence[REPORT_TEXT_SIZE];
    bool same = compare_exact((struct slice){row[0], strlen(row[0])},
                              (struct slice){row[1], strlen(row[1])}, &difference);
    ck_assert_pstr_eq(same ? NULL : compare_describe(&difference, sentence, sizeof sentence),
                      row[2]);
}
END_TEST

void unit_add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_question_has_its_input_and_its_answer, 0, LENGTH_OF(questions));
    tcase_add_loop_test(tests, a_question_without_one_answer_is_refused, 0, LENGTH_OF(refusals));
    tcase_add_loop_test(tests, a_solution_is_unique_where_brute_force_finds_one, 0, WAYS_POSITIONS);
    tcase_add_loop_test(tests, one_output_is_read, 0, LENGTH_OF(singles));
    tcase_add_loop_test(tests, the_place_is_learnt_once, 0, LENGTH_OF(series));
    tcase_add_loop_test(tests, a_limit_of_a_type_is_named, 0, LENGTH_OF(limits));
    tcase_add_loop_test(tests, the_first_difference_is_shown, 0, LENGTH_OF(formats));
}
