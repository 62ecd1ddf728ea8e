#include "exercise/plan_check.h"

#include <string.h>

#include "base/memory.h"
#include "base/suggest.h"
#include "base/text.h"
#include "exercise/placeholder.h"

enum { LONGEST_SETTING = 1024 };

static bool check_name(const char *name, struct error *error)
{
    struct suggestion suggestion = {.typed = name};
    const struct option_spec *known;
    for (size_t i = 0; (known = plan_setting(i)); i++) {
        if (strcmp(known->name, name) == 0)
            return true;
        suggest_consider(&suggestion, known->name);
    }
    return suggest_refuse(&suggestion, "setting", error);
}

bool plan_check_settings(const json_t *settings, struct error *error)
{
    const char *name;
    json_t *value;
    json_object_foreach ((json_t *)settings, name, value) {
        const char *text = json_string_value(value);
        size_t length = json_string_length(value);
        if (!check_name(name, error))
            return false;
        if (!text || length > LONGEST_SETTING || strlen(text) != length ||
            !text_is_utf8(text, length))
            return error_set(error, ERROR_USAGE, "%s must be UTF-8 text of at most %d bytes", name,
                             LONGEST_SETTING);
    }
    return true;
}

bool plan_check_signature(const struct plan *plan, struct error *error)
{
    const struct signature *signature = &plan->signature;
    const struct puzzle *puzzle = &plan->puzzles[0];
    size_t spares = signature_count(signature, ARGUMENT_SPARE), most = (size_t)puzzle->pegs - 2;
    bool has_ends = (signature->on_source || signature_count(signature, ARGUMENT_SOURCE)) &&
                    signature_count(signature, ARGUMENT_TARGET);
    if (spares > most)
        return error_set(error, ERROR_USAGE, "call has {spare} %zu times, but %d pegs leave %zu",
                         spares, puzzle->pegs, most);
    if (plan->place == ANSWER_STACKS &&
        (!signature_count(signature, ARGUMENT_TARGET) || spares < most))
        return error_set(error, ERROR_USAGE,
                         "with the answer in stacks, call must pass every peg: {source}, {target} "
                         "and {spare}");
    if (!signature_count(signature, ARGUMENT_STEP) != !plan->steps)
        return error_set(error, ERROR_USAGE,
                         plan->steps
                             ? "call has no {step}, so the function cannot know which move is meant"
                             : "call has {step}, but no step is given");
    /* Literals may say all that is needed for one value, and a step alone tells its disk. */
    bool needs_size =
        !plan_asks_for_value(plan) || (plan->expect && !plan->steps && plan->test_count > 1);
    if (needs_size && !signature_count(signature, ARGUMENT_DISKS) && signature->count && !has_ends)
        return error_set(error, ERROR_USAGE,
                         "call must tell the function the size, by {disks} or by passing the pegs");
    return true;
}

bool plan_check_contradictions(const struct plan *plan, struct error *error)
{
    static const char for_moves[] = "the first is about moves, and the second asks for a value";
    const char *value = plan->expect ? "expect" : plan->expect_from ? "expect-from" : NULL;
    const char *format = value ? NULL : plan_format_option(plan);
    const char *cases = plan->cases ? "cases" : NULL;
    const char *any_size = plan->lenient ? "lenient" : "any-size";
    const struct {
        bool given;
        const char *name, *other, *cause; /* `other` is NULL unless it is given */
    } pairs[] = {
        {plan->expect && plan->expect_from, "expect-from", value, "each says what the answer is"},
        {plan->reader.total, "total", value, for_moves},
        {plan->reader.notation, "notation", value, for_moves},
        {plan->reader.strict, "strict", value, for_moves},
        {plan->reader.last, "last", value, for_moves},
        {plan->any_size, any_size, value, for_moves},
        {plan->place == ANSWER_STACKS, "answer stacks", value, for_moves},
        {plan->lenient, "lenient", format,
         "the first accepts a right solver however its program prints; try any-size"},
        {plan->place > ANSWER_PRINTED, "answer", format,
         "the moves are not printed, and the second is about what is printed"},
        {plan->any_size, any_size, cases, "a program must read its cases"},
        {plan->args && placeholder_kinds(plan->args), "args", cases,
         "one run has all the tests, so its arguments can have no placeholders"},
        {plan->reader.last, "last", cases, "every case's moves are judged"},
        {plan_wants_function(plan), plan->call ? "call" : "answer", cases,
         "a function is called once for each test, and reads no input"},
    };
    for (size_t i = 0; i < LENGTH_OF(pairs); i++)
        if (pairs[i].given && pairs[i].other)
            return error_set(error, ERROR_USAGE, "'%s' and '%s' cannot be used together: %s",
                             pairs[i].name, pairs[i].other, pairs[i].cause);
    return !plan->steps || value ||
           error_set(error, ERROR_USAGE,
                     "step needs expect or expect-from, to say what is asked about that move");
}

static bool check_template(const struct plan *plan, const char *name, const char *template,
                           struct error *error)
{
    if (!template)
        return true;
    if (placeholder_kinds(template) & PLACEHOLDER_STEP && !plan->steps)
        return error_set(error, ERROR_USAGE, "%s has {step}, but no step is given", name);
    return placeholder_check(name, template, PLACEHOLDER_PUZZLE | PLACEHOLDER_STEP, error) &&
           (!plan->puzzles[0].any_goal || !strstr(template, "{to-") ||
            error_set(error, ERROR_USAGE,
                      "%s uses a placeholder for the goal, but 'to any' has no single goal", name));
}

bool plan_check_input(const struct plan *plan, struct error *error)
{
    if (!check_template(plan, "the input", plan->input, error) ||
        !check_template(plan, "args", plan->args, error))
        return false;
    unsigned told = (plan->input ? placeholder_kinds(plan->input) : PLACEHOLDER_STEP) |
                    (plan->args ? placeholder_kinds(plan->args) : 0);
    return !plan->steps || told & PLACEHOLDER_STEP || plan_wants_function(plan) ||
           error_set(error, ERROR_USAGE,
                     "the input has no {step}, so a program cannot know which move is meant");
}
