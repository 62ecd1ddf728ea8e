#include <string.h>

#include "assignment/assignment_file.h"
#include "assignment/warnings.h"
#include "base/memory.h"
#include "unit.h"
#include "wire/value.h"

#define HEAD "[assignment]\nname = hw1\n"
#define TEST "[test a]\npoints = 1\n"
#define PUZZLE "[puzzle a]\npoints = 1\n"

static bool read_text(struct assignment *assignment, const char *text, struct error *error)
{
    json_auto_t *languages = json_pack("{sn sn}", "cpp", "python");
    return assignment_file_read(
        assignment, &(struct assignment_file){"hw.ini", text, strlen(text), languages}, error);
}

static json_t *read_and_encode(const char *text)
{
    SCOPED(assignment) assignment = {0};
    struct error error;
    require(read_text(&assignment, text, &error), "%s", error.message);
    return assignment_encode(&assignment);
}

static const char clean[] = HEAD "due = 2027-01-15 23:59 UTC\nlate-penalty = 10% per day\n"
                                 "languages = cpp, python\nto = any\n"
                                 "[test small]\ndisks = 1-4\npoints = 40.5\n"
                                 "[test large]\ndisks = 12\nto = B\npoints = 60\nhidden = yes\n";

START_TEST(groups_inherit_from_the_assignment)
{
    struct error error;
    SCOPED(assignment) assignment = {0};
    require(read_text(&assignment, clean, &error), "%s", error.message);
    const struct assignment_group *small = &assignment.groups[0], *large = &assignment.groups[1];
    ck_assert_int_eq(assignment.due, 1800057599);
    ck_assert_double_eq(assignment_possible(&assignment, true), 100.5);
    ck_assert_double_eq(assignment_possible(&assignment, false), 40.5);
    ck_assert_int_eq(small->test_count, 4);
    ck_assert_str_eq(value_text(small->settings, "to"), "any");
    ck_assert_str_eq(value_text(large->settings, "to"), "B");
}
END_TEST

static const char *const as_people_save_it[] = {
    "\xEF\xBB\xBF[Assignment]\r\nName\u00A0= hw1\r\nDUE=2027-01-15\u202F23:59 utc\r\n"
    "Late Penalty = 10 % Per Day\r\nLanguages = C++ Python3\r\nTo = any\r\n\r\n"
    "[Test small]\r\nDisks = 1-4\r\nPoints = 40.50\r\n\r\n"
    "[TEST large]\r\ndisks = 12\r\nto = B\r\npoints = 60\r\nHidden = TRUE",

    "# Week 3\n\n[ assignment ]\n  name: \"hw1\"\n  due: 2027-01-15 23:59 UTC  # a Friday\n"
    "  late_penalty: 10%/day\n  languages: cpp,py\n  to: any\n"
    "[test: small] ; easy\n\tdisks = 1-4\n\tpoints = 40.5 \n"
    "[test large]\n\tdisks = '12'\n\tto = B\n\tpoints = 60 ; most\n\thidden = on\n\n\n",
};

START_TEST(an_untidy_file_reads_like_a_clean_one)
{
    json_auto_t *expected = read_and_encode(clean), *read = read_and_encode(as_people_save_it[_i]);
    require(json_equal(read, expected), "%s", json_dumps(read, 0));
}
END_TEST

static const char *const templates[][2] = {
    {"Case #{case}: {optimum}", "Case #{case}: {optimum}"},
    {"Case #{case}: {optimum}  # the count", "Case #{case}: {optimum}"},
    {"Tower #1 needs {optimum}", "Tower #1 needs {optimum}"},
    {"'{optimum}' ; or {disk}", "{optimum}"},
    {"'Total # of moves: {optimum}' ; the count", "Total # of moves: {optimum}"},
    {"Total # of moves: {optimum}", NULL},
    {"{optimum} #count", "{optimum}"},
    {"{optimum} # or {disk}", "{optimum}"},
    {"Case {case}: # of moves: {optimum}", NULL},
};

START_TEST(a_template_is_never_cut_short_in_silence)
{
    char text[256];
    struct error error;
    SCOPED(assignment) assignment = {0};
    snprintf(text, sizeof text, HEAD TEST "cases = count\nexpect = %s\n", templates[_i][0]);
    if (read_text(&assignment, text, &error))
        ck_assert_pstr_eq(value_text(assignment.groups[0].settings, "expect"), templates[_i][1]);
    else
        require(!templates[_i][1] && strstr(error.message, "may be a comment"), "%s",
                error.message);
}
END_TEST

static const char *const mistakes[][2] = {
    {"", "hw.ini:1: there is no [assignment]"},
    {"name = hw1\n", "hw.ini:1: the file must start"},
    {HEAD, "hw.ini:1: there is no [test"},
    {"\n[assignment]\n" TEST, "hw.ini:2: [assignment] needs a name"},
    {HEAD "[tests]\n", "hw.ini:3: a heading must be"},
    {HEAD "due 2027\n" TEST, "hw.ini:3:"},
    {HEAD "due = Friday\n" TEST, "hw.ini:3: 'Friday' is not a time"},
    {HEAD "atempts = 3\n" TEST, "attempts"},
    {HEAD "due = 2027-01-15\nlate-until = 2027-01-20\n" TEST,
     "hw.ini:4: late-until needs a late-p"},
    {HEAD "late-until = 2027-01-14\ndue = 2027-01-15\nlate-penalty = 0\n" TEST,
     "hw.ini:3: late-until needs a due"},
    {HEAD "attempts = 0\n" TEST, "hw.ini:3: attempts"},
    {HEAD "late-penalty = 0.5\n" TEST, "hw.ini:3: late-penalty"},
    {HEAD "languages = pyton\n" TEST, "python"},
    {HEAD "points = 100\n" TEST, "hw.ini:3: points belongs under each [test"},
    {HEAD "[test a]\ndisks = 3\n", "hw.ini:3: [test a] needs its points"},
    {HEAD TEST "due = 2027-01-15\n", "hw.ini:5: due belongs under [assignment]"},
    {HEAD TEST "points = 2\n", "hw.ini:5: points is already set on line 4"},
    {HEAD TEST TEST, "hw.ini:5: [test a] is already on line 3"},
    {HEAD TEST "disks = 65\nto = any\n", "hw.ini:5:"},
    {HEAD "allow = AB\n" TEST "disks = 3\n", "hw.ini:3:"},
    {HEAD TEST "solved-share = 120%\n", "hw.ini:5: solved-share"},
    {HEAD TEST "disks = 1-64\n[test b]\npoints = 1\ndisks = 1-64\n[test c]\npoints = 1\n",
     "hw.ini:9: an assignment may have at most 128 tests"},
    {HEAD TEST "hints = no\n", "hw.ini:5: hints is only for a lab"},
    {HEAD TEST PUZZLE, "hw.ini:5: an assignment has tests for programs or puzzles"},
    {HEAD PUZZLE TEST, "not both; line 3 has [puzzle a]"},
    {HEAD PUZZLE PUZZLE, "hw.ini:5: [puzzle a] is already on line 3"},
    {HEAD "[puzzle a]\n", "hw.ini:3: [puzzle a] needs its points"},
    {HEAD "points = 1\n" PUZZLE, "hw.ini:3: points belongs under each [puzzle"},
    {HEAD "attempts = 3\n" PUZZLE, "hw.ini:3: attempts is only for programs"},
    {HEAD "count = last\n" PUZZLE, "hw.ini:3: count is only for programs"},
    {HEAD "helper = a.py\n" PUZZLE, "hw.ini:3: helper is only for programs"},
    {HEAD PUZZLE "hidden = yes\n", "hw.ini:5: hidden is only for programs"},
    {HEAD PUZZLE "time-limit = 1\n", "hw.ini:5: time-limit is only for programs"},
    {HEAD PUZZLE "hint = no\n", "did you mean 'hints'"},
    {HEAD PUZZLE "hints = 3\n", "hw.ini:5: hints"},
    {HEAD PUZZLE "disks = 3-5\npegs = 4\n", "hw.ini:5: a puzzle has one number of disks"},
    {HEAD "disks = 3, 4\n" PUZZLE, "hw.ini:3: a puzzle has one number of disks"},
    {HEAD PUZZLE "to = A\n", "hw.ini:5: in [puzzle a] the start is the goal"},
    {HEAD PUZZLE "disks = 19\n", "hw.ini:5: [puzzle a] needs 524287 moves"},
    {HEAD PUZZLE "disks = 19\nrandom = student\n", "hw.ini:5: [puzzle a] needs"},
    {HEAD PUZZLE "from = B\nrandom = student\n", "hw.ini:6: 'random' and 'from'"},
};

START_TEST(a_mistake_is_reported_with_its_line)
{
    struct error error;
    SCOPED(assignment) assignment = {0};
    ck_assert(!read_text(&assignment, mistakes[_i][0], &error));
    require(strncmp(error.message, "hw.ini:", 7) == 0 && strstr(error.message, mistakes[_i][1]),
            "%s", error.message);
}
END_TEST

static const char *const warnings[][2] = {
    {HEAD TEST, NULL},
    {HEAD PUZZLE, NULL},
    {HEAD PUZZLE "pegs = 4\nrandom = 1\ndisks = 20\n", "too large to find"},
    {HEAD "disks = 5\n" TEST "[test b]\npoints = 1\n", "Only one size"},
    {HEAD "due = 2001-01-01\n" TEST, "already passed"},
    {HEAD TEST "hidden = yes\n", "never see"},
    {HEAD TEST "pegs = 4\nrandom = 1\ndisks = 3, 20\n", "too large to find"},
    {HEAD TEST "from = C\n", "the start is the goal"},
    {HEAD TEST "expect = 31\n", "can read the answer"},
    {HEAD TEST "expect = {disks} disks: 31\n", "can read the answer"},
    {HEAD TEST "expect = {optimum}\n", NULL},
    {HEAD "due = 2099-01-01\n" TEST "expect = 31\nhidden = yes\n", NULL},
    {HEAD TEST "random = student\ninput = {disks}\n", "no {from}"},
    {HEAD TEST "[test b]\npoints = 1\npegs = 4\n", "the same input"},
    {HEAD TEST "[test b]\npoints = 1\nallow = cyclic\n", "the same input"},
    {HEAD TEST "[test b]\npoints = 1\nto = B\ninput = {disks}\n", "the same input"},
    {HEAD TEST "[test b]\npoints = 1\nto = B\n", NULL},
    {HEAD TEST "[test b]\npoints = 1\nto = any\n", NULL},
    {HEAD "input = {disks} {pegs}\n" TEST "[test b]\npoints = 1\npegs = 4\n", NULL},
};

START_TEST(what_is_probably_not_meant_gets_a_warning)
{
    struct error error;
    SCOPED(assignment) assignment = {0};
    require(read_text(&assignment, warnings[_i][0], &error), "%s", error.message);
    json_auto_t *given = warnings_find(&assignment, 1800000000);
    ck_assert_uint_eq(json_array_size(given), warnings[_i][1] != NULL);
    ck_assert(!warnings[_i][1] ||
              strstr(json_string_value(json_array_get(given, 0)), warnings[_i][1]));
}
END_TEST

/* A released fingerprint that changed would lose every stored finish. */
static const struct {
    const char *lab;
    bool is_same;
} reposts[] = {
    {HEAD PUZZLE, true},
    {HEAD "[Puzzle A]\npoints = 7\nsolved-share = 10%\nhints = no\n", true},
    {HEAD "disks = 3\n" PUZZLE "from = aaa\nto = 3\nallow = AB,BA,AC,CA,BC,CB\n", true},
    {HEAD "[puzzle b]\npoints = 1\n", false},
    {HEAD PUZZLE "disks = 4\n", false},
    {HEAD PUZZLE "pegs = 4\nto = C\n", false},
    {HEAD PUZZLE "from = B\n", false},
    {HEAD PUZZLE "to = any\n", false},
    {HEAD PUZZLE "allow = cyclic\n", false},
    {HEAD PUZZLE "random = student\n", false},
};

START_TEST(a_fingerprint_is_of_the_name_and_the_puzzle_alone)
{
    json_auto_t *lab = read_and_encode(reposts[_i].lab);
    const json_t *group = json_array_get(json_object_get(lab, "groups"), 0);
    ck_assert_int_eq(value_integer(group, "fingerprint") == 5079606629393713943,
                     reposts[_i].is_same);
}
END_TEST

static const char stored[] =
    "{\"name\":\"hw1\",\"title\":null,\"due\":1800057599,\"late_penalty\":10,"
    "\"late_period\":\"day\",\"attempts\":null,\"count\":\"best\","
    "\"languages\":[\"cpp\",\"python\"],\"with\":[],\"possible\":100.5,\"groups\":["
    "{\"name\":\"small\",\"possible\":40.5,\"hidden\":false,\"personal\":false,"
    "\"scoring\":\"all\",\"solved_share\":0,\"settings\":{\"to\":\"any\",\"disks\":\"1-4\"},"
    "\"total\":4,\"seconds\":36},"
    "{\"name\":\"large\",\"possible\":60,\"hidden\":true,\"personal\":false,"
    "\"scoring\":\"all\",\"solved_share\":0,\"settings\":{\"to\":\"B\",\"disks\":\"12\"},"
    "\"total\":1,\"seconds\":9}]}";

START_TEST(the_stored_form_is_the_released_one_and_reads_back)
{
    json_auto_t *encoded = read_and_encode(clean);
    SCOPED(assignment) decoded = {0};
    struct error error;
    require(assignment_decode(&decoded, encoded, &error), "%s", error.message);
    json_auto_t *again = assignment_encode(&decoded);
    ck_assert(json_equal(encoded, again));
    json_object_del(again, "reveal"); /* 1.0.0 has none */
    char text[sizeof stored] = "";
    ck_assert_uint_eq(json_dumpb(again, text, sizeof text - 1, JSON_COMPACT), strlen(stored));
    ck_assert_str_eq(text, stored);
    SCOPED(assignment) released = {0};
    require(assignment_decode(&released, again, &error), "%s", error.message);
    ck_assert_int_eq(released.reveal, REVEAL_HINT);
}
END_TEST

static void check_refused(const json_t *encoded, const char *key)
{
    SCOPED(assignment) decoded = {0};
    struct error error;
    require(!assignment_decode(&decoded, encoded, &error), "%s", key);
    require(strstr(error.message, key), "%s", error.message);
}

START_TEST(a_missing_or_mistyped_field_is_refused)
{
    json_auto_t *whole = read_and_encode(clean);
    json_t *part = _i ? json_array_get(json_object_get(whole, "groups"), 1) : whole, *value;
    json_auto_t *sound = json_copy(part);
    const char *key;
    json_object_foreach (sound, key, value) {
        if (part == whole && strcmp(key, "possible") == 0)
            continue; /* it is worked out from the groups */
        json_object_del(part, key);
        if (strcmp(key, "reveal") != 0) /* 1.0.0 has none */
            check_refused(whole, key);
        json_object_set_new(part, key,
                            json_is_string(value) || strcmp(key, "title") == 0 ? json_true()
                                                                               : json_string("1"));
        check_refused(whole, key);
        json_object_set(part, key, value);
    }
}
END_TEST

void unit_add_tests(TCase *tests)
{
    tcase_add_test(tests, the_stored_form_is_the_released_one_and_reads_back);
    tcase_add_loop_test(tests, a_missing_or_mistyped_field_is_refused, 0, 2);
    tcase_add_loop_test(tests, a_fingerprint_is_of_the_name_and_the_puzzle_alone, 0,
                        LENGTH_OF(reposts));
    tcase_add_test(tests, groups_inherit_from_the_assignment);
    tcase_add_loop_test(tests, an_untidy_file_reads_like_a_clean_one, 0,
                        LENGTH_OF(as_people_save_it));
    tcase_add_loop_test(tests, a_template_is_never_cut_short_in_silence, 0, LENGTH_OF(templates));
    tcase_add_loop_test(tests, a_mistake_is_reported_with_its_line, 0, LENGTH_OF(mistakes));
    tcase_add_loop_test(tests, what_is_probably_not_meant_gets_a_warning, 0, LENGTH_OF(warnings));
}
