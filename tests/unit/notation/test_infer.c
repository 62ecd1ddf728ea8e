#include <stdlib.h>

#include "base/memory.h"
#include "move_text.h"
#include "notation/infer/candidate.h"
#include "samples.h"
#include "unit.h"

/* Wordings are as move_text_move() takes them. A guess has "?" after its rule's name. */
static const struct {
    const char *header, *wording;
    const char *template, *rules;
} cases[] = {
    {"", "F -> T\n", "{from} -> {to}", "lines arrow"},
    {"", "T <- F\n", "{to} <- {from}", "lines arrow"},
    {"", "F T\n", "{from} {to}", "lines bare-pair"},
    {"", "D F T\n", "{disk} {from} {to}", "lines bare-pair bare-triple"},
    {"", "disk D from F to T\n", "disk {disk} from {from} to {to}", "lines word word-before"},
    {"", "onto T from F\n", "onto {to} from {from}", "lines word"},
    {"", "D号盘从F到T\n", "{disk}号盘从{from}到{to}", "lines word word-after"},
    {"", "hop F T\n", "hop {from} {to}", "lines first-peg?"},
    {"", "F -> T depth D\n", "{from} -> {to} depth {number}", "lines arrow"},
    {"", "F -> T (D)\n", "{from} -> {to} ({disk})", "lines arrow other-number?"},
    {"", "move D: F -> T\n", "move {disk}: {from} -> {to}", "lines arrow after-verb?"},
    {"", "move D from F to T\n", "move {disk} from {from} to {to}", "lines word object"},
    {"", "end=T start=F\n", "end={to} start={from}", "lines keys"},
    {"", "T.push(F.pop())\n", "{to}.push({from}.pop())", "lines stack"},
    {"to,from,disk\n", "T,F,D\n", "{to},{from},{disk}", "lines header header"},
    {"from,to\n", "F,T\n", "{from},{to}", "lines header"},
    {"", "F->T, ", "{from}->{to}", "period arrow"},
};

static void name_rule(struct buffer *out, const struct reader_rule *rule)
{
    if (rule)
        buffer_printf(out, "%s%s%s", out->length ? " " : "", rule->name,
                      rule->evidence == EVIDENCE_GUESSED ? "?" : "");
}

static struct candidate *candidate_for(const char *text)
{
    struct sample sample = sample_for(text);
    struct names names = names_letters(3);
    struct candidate *candidate = memory_new(1, sizeof *candidate);
    candidate_find(candidate, &sample, &names, false);
    sample_deinit(&sample);
    return candidate;
}

START_TEST(each_role_has_the_rule_that_gave_it)
{
    struct buffer text = {0}, rules = {0};
    buffer_append_string(&text, cases[_i].header);
    move_text_tower(&text, cases[_i].wording, 4, 0, 2);
    struct candidate *candidate = candidate_for(buffer_string(&text));
    ck_assert_uint_eq(candidate->moves, 15);
    ck_assert_str_eq(candidate->notation.wordings->source, cases[_i].template);
    name_rule(&rules, candidate->rule);
    name_rule(&rules, candidate->roles->direction);
    name_rule(&rules, candidate->roles->disk);
    ck_assert_str_eq(buffer_string(&rules), cases[_i].rules);
    free(candidate);
    buffer_deinit(&text);
    buffer_deinit(&rules);
}
END_TEST

START_TEST(links_are_found_among_words_that_never_repeat)
{
    struct candidate *candidate =
        candidate_for("first A -> B now\nthen we try A -> C\nnext, B -> C is good\nlook: A -> B!\n"
                      "so C -> A we do\nwell C -> B then\nonce more A -> B\nA -> C at last\n"
                      "quickly B -> C\nB -> A slowly\nonly C -> A here\nend with B -> C\n");
    ck_assert_str_eq(candidate->rule->name, "links");
    ck_assert_str_eq(candidate->notation.wordings->source, "{text}{from} -> {to}{text}");
    free(candidate);
}
END_TEST

START_TEST(a_banner_alone_is_no_move)
{
    struct candidate *candidate = candidate_for("Solving from A to C\n");
    ck_assert_uint_eq(candidate->weight, 0);
    free(candidate);
}
END_TEST

void unit_add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, each_role_has_the_rule_that_gave_it, 0, LENGTH_OF(cases));
    tcase_add_test(tests, links_are_found_among_words_that_never_repeat);
    tcase_add_test(tests, a_banner_alone_is_no_move);
}
