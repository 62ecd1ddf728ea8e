#include "judge/parameter_roles.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/text.h"
#include "judge/parameter.h"
#include "program/code.h"

/* Pegs come in twos or more, so the only number is none of them, even if it is `disksToMove`. */
static bool is_only_number(const struct outline *outline, const struct function *function,
                           const struct parameter *parameter)
{
    for (size_t i = 0; i < function->parameter_count; i++) {
        const struct parameter *other = &function->parameters[i];
        if ((parameter_type_of(outline, other) == TYPE_NUMBER) != (other == parameter))
            return false;
    }
    return true;
}

/* How much a parameter looks like the number of disks. 0 if it cannot be. */
static int merit_as_size(const struct outline *outline, const struct function *function,
                         const struct parameter *parameter)
{
    enum parameter_type type = parameter_type_of(outline, parameter);
    if (type == TYPE_TEXT || type == TYPE_LIST ||
        (parameter_named_peg(parameter) != ARGUMENT_DEFAULT &&
         !is_only_number(outline, function, parameter)))
        return 0;
    bool shrinks = parameter_is_followed_by(function, parameter, "-\\s*1\\b|--|-=\\s*1\\b");
    bool named = parameter_is_named(parameter, ARGUMENT_DISKS);
    if (type == TYPE_OBJECT && !shrinks)
        return 0;
    return 1 + 2 * named + 2 * shrinks;
}

/* Its index, or MAX_ARGUMENTS. Three parameters of which none looks like it are three stacks. */
static size_t find_size(const struct outline *outline, const struct function *function)
{
    size_t found = MAX_ARGUMENTS;
    int best = 0;
    for (size_t i = 0; i < function->parameter_count; i++) {
        int merit = merit_as_size(outline, function, &function->parameters[i]);
        if (merit > best) {
            best = merit;
            found = i;
        }
    }
    bool may_be_stacks = best == 1 && function->parameter_count == 3 &&
                         parameter_type_of(outline, &function->parameters[found]) == TYPE_UNKNOWN;
    return may_be_stacks ? MAX_ARGUMENTS : found;
}

/* Its index, or MAX_ARGUMENTS. Of two parameters, it is the one that is not the size. */
static size_t find_step(const struct outline *outline, const struct function *function, size_t size)
{
    for (size_t i = 0; i < function->parameter_count; i++) {
        const struct parameter *parameter = &function->parameters[i];
        enum parameter_type type = parameter_type_of(outline, parameter);
        if (i != size && type != TYPE_TEXT && type != TYPE_LIST &&
            (function->parameter_count == 2 || parameter_is_named(parameter, ARGUMENT_STEP)))
            return i;
    }
    return MAX_ARGUMENTS;
}

static bool may_be_peg(const struct parameter *parameter)
{
    struct argument preset;
    if (parameter_named_peg(parameter) != ARGUMENT_DEFAULT)
        return true;
    return !parameter_is_named(parameter, ARGUMENT_LIST) &&
           !parameter_is_named(parameter, ARGUMENT_NUMBER) &&
           !(parameter->preset && signature_parse_literal(&preset, parameter->preset) &&
             preset.role == ARGUMENT_LITERAL);
}

/* Lists the indexes of the pegs, which all have one type, and returns how many there are. */
static size_t find_pegs(const struct outline *outline, const struct call *call, size_t size,
                        size_t most, size_t pegs[MAX_PEGS])
{
    const struct function *function = call->function;
    size_t best = 0;
    for (enum parameter_type type = TYPE_UNKNOWN; type <= TYPE_OBJECT; type++) {
        size_t found[MAX_PEGS], count = 0;
        for (size_t i = 0; i < function->parameter_count && count < most; i++) {
            const struct parameter *parameter = &function->parameters[i];
            if (i != size && call->signature.arguments[i].role != ARGUMENT_STEP &&
                may_be_peg(parameter) && parameter_type_of(outline, parameter) == type)
                found[count++] = i;
        }
        if (count > best && count > 1) {
            best = count;
            memcpy(pegs, found, count * sizeof *pegs);
        }
    }
    return best;
}

/* For a parameter that is neither the size nor a peg. */
static bool fill_extra(struct argument *argument, const struct outline *outline,
                       const struct parameter *parameter)
{
    enum parameter_type type = parameter_type_of(outline, parameter);
    if (parameter->preset)
        argument->role = ARGUMENT_DEFAULT;
    else if (parameter_is_named(parameter, ARGUMENT_NUMBER) && type != TYPE_LIST)
        return signature_parse_literal(argument, "0");
    else if (type == TYPE_LIST || type == TYPE_UNKNOWN ||
             (type != TYPE_NUMBER && parameter_is_named(parameter, ARGUMENT_LIST)))
        argument->role = ARGUMENT_LIST;
    else
        return type == TYPE_NUMBER && signature_parse_literal(argument, "0");
    return true;
}

/* A function that is given the wrong thing gives the wrong value, so nothing is guessed here. */
static bool fill_extra_for_value(struct argument *argument, const struct outline *outline,
                                 const struct parameter *parameter, const struct plan *plan)
{
    if (code_name_has(parameter->name, "pegs rods poles towers p")) {
        argument->role = ARGUMENT_NUMBER;
        text_format(argument->text, sizeof argument->text, "%d", plan->puzzles[0].pegs);
        return parameter_type_of(outline, parameter) <= TYPE_NUMBER;
    }
    bool is_plain = parameter->preset || parameter_is_named(parameter, ARGUMENT_NUMBER) ||
                    parameter_is_named(parameter, ARGUMENT_LIST);
    return is_plain && fill_extra(argument, outline, parameter);
}

/* Every argument has the role of the size until it is given another. */
static bool fill_extras(struct call *call, const struct outline *outline, size_t size,
                        const struct plan *plan)
{
    for (size_t i = 0; i < call->signature.count; i++) {
        struct argument *argument = &call->signature.arguments[i];
        const struct parameter *parameter = &call->function->parameters[i];
        if (i != size && argument->role == ARGUMENT_DISKS &&
            !(plan_asks_for_value(plan) ? fill_extra_for_value(argument, outline, parameter, plan)
                                        : fill_extra(argument, outline, parameter)))
            return false;
    }
    return true;
}

/* As in `towers[from]`. That list is the board, so an empty one would crash a right function. */
static bool takes_board(const struct function *function, const struct signature *signature)
{
    bool found = false;
    for (size_t list = 0; list < signature->count; list++) {
        for (size_t peg = 0; peg < signature->count && !found; peg++) {
            if (signature->arguments[list].role != ARGUMENT_LIST ||
                !signature_is_peg(signature->arguments[peg].role))
                continue;
            char *index = memory_printf("\\[\\s*%s\\b", function->parameters[peg].name);
            found = parameter_is_followed_by(function, &function->parameters[list], index);
            free(index);
        }
    }
    return found;
}

/* A default can be left out only if all after it are. */
static bool spell_out_defaults(struct signature *signature, const struct function *function)
{
    bool is_last = true;
    for (size_t i = signature->count; i-- > 0;) {
        struct argument *argument = &signature->arguments[i];
        is_last &= argument->role == ARGUMENT_DEFAULT;
        if (!is_last && argument->role == ARGUMENT_DEFAULT &&
            !signature_parse_literal(argument, function->parameters[i].preset))
            return false;
    }
    return true;
}

bool parameter_roles_are_open(const struct parameter_roles *roles)
{
    return memchr(roles->is_open, true, sizeof roles->is_open) != NULL;
}

void parameter_roles_settle(struct parameter_roles *roles, size_t source, size_t target)
{
    struct signature settled = roles->call.signature;
    for (size_t i = 0; i < settled.count; i++) {
        enum argument_role *role = &settled.arguments[i].role;
        enum argument_role wanted = i == source   ? ARGUMENT_SOURCE
                                    : i == target ? ARGUMENT_TARGET
                                                  : ARGUMENT_SPARE;
        if (!signature_is_peg(*role))
            continue;
        if (!roles->is_open[i] && *role != wanted)
            return;
        *role = wanted;
    }
    roles->call.signature = settled;
    memset(roles->is_open, false, sizeof roles->is_open);
}

/* A method belongs to the source peg if it gets only a target and a spare, or two of its class. */
static bool is_on_source(const struct function *function, const size_t *pegs, size_t count)
{
    if (!function->scope[0] || count != 2)
        return false;
    const struct parameter *one = &function->parameters[pegs[0]],
                           *other = &function->parameters[pegs[1]];
    if (parameter_named_peg(one) == ARGUMENT_SOURCE ||
        parameter_named_peg(other) == ARGUMENT_SOURCE)
        return false;
    return parameter_named_peg(one) == ARGUMENT_SPARE ||
           parameter_named_peg(other) == ARGUMENT_SPARE ||
           code_has_word(one->type, outline_class(function)) ||
           parameter_is_followed_by(function, one, "\\.") ||
           parameter_is_followed_by(function, other, "\\.");
}

/* Names come first. The rest get what is left, in the order source, spare, target, for now. */
static void name_pegs(struct parameter_roles *roles, const size_t *pegs, size_t count)
{
    struct signature *signature = &roles->call.signature;
    size_t left[] = {[ARGUMENT_SOURCE] = !signature->on_source,
                     [ARGUMENT_TARGET] = 1,
                     [ARGUMENT_SPARE] = count + signature->on_source - 2};
    size_t open = 0;
    for (size_t i = 0; i < count; i++) {
        enum argument_role role = parameter_named_peg(&roles->call.function->parameters[pegs[i]]);
        bool is_free = role != ARGUMENT_DEFAULT && left[role] > 0;
        roles->is_open[pegs[i]] = !is_free;
        signature->arguments[pegs[i]].role = role;
        open += !is_free;
        if (is_free)
            left[role]--;
    }
    for (size_t i = 0; i < count; i++) {
        if (!roles->is_open[pegs[i]])
            continue;
        enum argument_role role = left[ARGUMENT_SOURCE]  ? ARGUMENT_SOURCE
                                  : left[ARGUMENT_SPARE] ? ARGUMENT_SPARE
                                                         : ARGUMENT_TARGET;
        left[role]--;
        signature->arguments[pegs[i]].role = role;
        roles->is_open[pegs[i]] = open > 1;
    }
}

static bool begin(struct parameter_roles *roles, const struct function *function,
                  const struct plan *plan)
{
    *roles =
        (struct parameter_roles){.call = {.function = function, .labels = plan->reader.labels}};
    struct signature *signature = &roles->call.signature;
    text_format(signature->name, sizeof signature->name, "%s", function->name);
    signature->count = function->parameter_count;
    return !function->is_nested && function->parameter_count <= MAX_ARGUMENTS;
}

/* Without a size, it must be given stacks, or be a method of an object that is made with one. */
static bool can_learn_size(const struct outline *outline, const struct function *function,
                           const size_t *pegs, size_t count)
{
    if (!count)
        return function->scope[0] && !function->parameter_count;
    enum parameter_type type = parameter_type_of(outline, &function->parameters[pegs[0]]);
    return type != TYPE_NUMBER && type != TYPE_TEXT &&
           (count >= MIN_PEGS || is_on_source(function, pegs, count));
}

/* In f(k, n), a step that is made smaller may have been taken for the size. */
static bool name_step(struct call *call, const struct outline *outline, size_t *size)
{
    const struct parameter *parameters = call->function->parameters;
    size_t step = find_step(outline, call->function, *size), found = *size;
    if (step == MAX_ARGUMENTS || found == MAX_ARGUMENTS)
        return false;
    if (parameter_is_named(&parameters[found], ARGUMENT_STEP) &&
        !parameter_is_named(&parameters[step], ARGUMENT_STEP)) {
        *size = step;
        step = found;
    }
    call->signature.arguments[step].role = ARGUMENT_STEP;
    return true;
}

/* A step alone tells which disk moves. */
static bool take_only_step(struct parameter_roles *roles)
{
    roles->call.signature.arguments[0].role = ARGUMENT_STEP;
    roles->forms.count = 1;
    return parameter_is_named(&roles->call.function->parameters[0], ARGUMENT_STEP);
}

bool parameter_roles_guess(struct parameter_roles *roles, const struct outline *outline,
                           const struct function *function, const struct plan *plan)
{
    if (!begin(roles, function, plan))
        return false;
    struct signature *signature = &roles->call.signature;
    size_t pegs[MAX_PEGS], size = find_size(outline, function);
    if (plan->steps && signature->count == 1)
        return take_only_step(roles);
    if (plan->steps && !name_step(&roles->call, outline, &size))
        return false;
    size_t count = find_pegs(outline, &roles->call, size, (size_t)plan->puzzles[0].pegs, pegs);
    if (size == MAX_ARGUMENTS &&
        (plan_asks_for_value(plan) || !can_learn_size(outline, function, pegs, count)))
        return false;
    signature->on_source = is_on_source(function, pegs, count);
    if (count)
        name_pegs(roles, pegs, count);
    if (!fill_extras(&roles->call, outline, size, plan))
        return false;
    struct own_call own = peg_forms_find_own_call(outline, &roles->call);
    if (own.row && own.target < MAX_ARGUMENTS && !signature->on_source)
        parameter_roles_settle(roles, own.source, own.target);
    peg_forms_list(&roles->forms, &roles->call, outline, plan, &own);
    return !takes_board(function, signature) && spell_out_defaults(signature, function);
}

static bool suits(const struct outline *outline, const struct parameter *parameter,
                  enum argument_role role)
{
    enum parameter_type type = parameter_type_of(outline, parameter);
    if (role == ARGUMENT_DEFAULT)
        return parameter->preset != NULL;
    if (role == ARGUMENT_DISKS || role == ARGUMENT_STEP)
        return type != TYPE_TEXT && type != TYPE_LIST;
    return true;
}

bool parameter_roles_match(struct parameter_roles *roles, const struct outline *outline,
                           const struct function *function, const struct plan *plan)
{
    const struct signature *wanted = &plan->signature;
    struct signature *signature = &roles->call.signature;
    if (!begin(roles, function, plan) || strcmp(function->name, wanted->name) != 0 ||
        wanted->count > function->parameter_count || (wanted->on_source && !function->scope[0]) ||
        (wanted->scope[0] && strcmp(wanted->scope, outline_class(function)) != 0))
        return false;
    *signature = *wanted;
    signature->on_source |= function->scope[0] && !signature_count(wanted, ARGUMENT_SOURCE) &&
                            signature_count(wanted, ARGUMENT_TARGET);
    while (signature->count < function->parameter_count)
        signature->arguments[signature->count++].role = ARGUMENT_DEFAULT;
    for (size_t i = 0; i < signature->count; i++)
        if (!suits(outline, &function->parameters[i], signature->arguments[i].role))
            return false;
    struct own_call own = peg_forms_find_own_call(outline, &roles->call);
    peg_forms_list(&roles->forms, &roles->call, outline, plan, &own);
    return true;
}
