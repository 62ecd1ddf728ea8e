#include "assignment/score.h"

#include "base/setting.h"
#include "wire/codec.h"

static double credit_of(const json_t *judged, const json_t *group)
{
    enum verdict verdict = codec_decode_verdict(judged);
    if (verdict_passes(verdict))
        return 1;
    return verdict_is_solved(verdict) ? value_number(group, "solved_share") / 100 : 0;
}

/* Such a program was judged once, at its own size, in place of the group's tests. */
static double credit_at_fixed_size(const json_t *group)
{
    const char *setting = value_string(json_object_get(group, "settings"), "any-size");
    bool any_size = false;
    struct error unused;
    if (setting && setting_flag("any-size", setting, &any_size, &unused) && any_size)
        return credit_of(group, group);
    if (!value_is(group, "scoring", "each"))
        return 0;
    return value_number(group, "passed") / value_number(group, "total");
}

static double credit_of_tests(const json_t *group)
{
    const json_t *tests = json_object_get(group, "tests"), *test;
    double least = json_array_size(tests) > 0 ? 1 : 0, sum = 0;
    size_t i;
    json_array_foreach (tests, i, test) {
        double credit = credit_of(test, group);
        least = credit < least ? credit : least;
        sum += credit;
    }
    return value_is(group, "scoring", "each") ? sum / value_number(group, "total") : least;
}

double score_of_group(const json_t *group)
{
    return value_number(group, "possible") *
           (value_has(group, "fixed_size") ? credit_at_fixed_size(group) : credit_of_tests(group));
}
