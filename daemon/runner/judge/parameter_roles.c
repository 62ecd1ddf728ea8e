#include "judge/parameter_roles.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/text.h"
#include "languages/regexp.h"
#include "program/code.h"

enum type { TYPE_UNKNOWN, TYPE_NUMBER, TYPE_TEXT, TYPE_LIST, TYPE_OBJECT };

static const char *const role_words[] = {
    [ARGUMENT_DISKS] =
        "n num number disk disks disc discs discos ring rings plates height size level "
        "levels amount",
    [ARGUMENT_SOURCE] =
        "from frm fr fro source src sour start starting begin beg origin orig ori init "
        "initial origen origem inicio depart quelle von",
    [ARGUMENT_TARGET] = "to target tgt tar destination dest des dst end ending goal final finish "
                        "destino arrivee ziel nach",
    [ARGUMENT_SPARE] =
        "spare aux auxiliary auxillary auxilary auxiliar via temp tmp temporary helper "
        "help buffer buf inter intermediate other using with extra by through work free "
        "transit hilf",
    [ARGUMENT_STEP] = "k kth m t i idx index nth move moves step steps turn",
    [ARGUMENT_LIST] = "moves steps result results res ret out output log ans answer path acc sb "
                      "solution history",
    [ARGUMENT_NUMBER] = "count counter cnt step total depth indent",
};

/* Students name pegs so in their own calls, and mean the first to be the source. */
static const char *const peg_rows[] = {"ABC", "XYZ", "123", "012"};

bool parameter_roles_name_has(const char *name, const char *words)
{
    for (const char *at = name; *at;) {
        char word[SIGNATURE_TEXT_SIZE];
        size_t length = 0;
        for (; isalpha((unsigned char)*at) && length + 1 < sizeof word; at++) {
            if (length && isupper((unsigned char)*at) && islower((unsigned char)at[-1]))
                break;
            word[length++] = (char)tolower((unsigned char)*at);
        }
        word[length] = '\0';
        if (code_has_word(words, word))
            return true;
        at += !length;
    }
    return false;
}

static bool is_named(const struct parameter *parameter, enum argument_role role)
{
    return parameter_roles_name_has(parameter->name, role_words[role]);
}

/* ARGUMENT_DEFAULT unless the name fits exactly one of the pegs' roles. */
static enum argument_role named_peg(const struct parameter *parameter)
{
    enum argument_role found = ARGUMENT_DEFAULT;
    int count = 0;
    for (enum argument_role role = ARGUMENT_SOURCE; role <= ARGUMENT_SPARE; role++) {
        if (is_named(parameter, role)) {
            found = role;
            count++;
        }
    }
    return count == 1 ? found : ARGUMENT_DEFAULT;
}

static enum type type_of(const struct outline *outline, const struct parameter *parameter)
{
    const struct recipe *recipe = outline->build.program.recipe;
    if (!parameter->type[0])
        return TYPE_UNKNOWN;
    if (recipe_matches(recipe, RECIPE_LIST_TYPE, parameter->type))
        return TYPE_LIST;
    if (recipe_matches(recipe, RECIPE_TEXT_TYPE, parameter->type))
        return TYPE_TEXT;
    return recipe_matches(recipe, RECIPE_NUMBER_TYPE, parameter->type) ? TYPE_NUMBER : TYPE_OBJECT;
}

/* Whether the body has the parameter's name, and then text that matches. */
static bool is_followed_by(const struct function *function, const struct parameter *parameter,
                           const char *pattern)
{
    char *expression = memory_printf("(^|[^[:alnum:]_])%s\\s*(%s)", parameter->name, pattern);
    bool found = regexp_find(expression, function->body) >= 0;
    free(expression);
    return found;
}

/* Pegs come in twos or more, so the only number is none of them, even if it is `disksToMove`. */
static bool is_only_number(const struct outline *outline, const struct function *function,
                           const struct parameter *parameter)
{
    for (size_t i = 0; i < function->parameter_count; i++) {
        const struct parameter *other = &function->parameters[i];
        if ((type_of(outline, other) == TYPE_NUMBER) != (other == parameter))
            return false;
    }
    return true;
}

/* How much a parameter looks like the number of disks. 0 if it cannot be. */
static int merit_as_size(const struct outline *outline, const struct function *function,
                         const struct parameter *parameter)
{
    enum type type = type_of(outline, parameter);
    if (type == TYPE_TEXT || type == TYPE_LIST ||
        (named_peg(parameter) != ARGUMENT_DEFAULT && !is_only_number(outline, function, parameter)))
        return 0;
    bool shrinks = is_followed_by(function, parameter, "-\\s*1\\b|--|-=\\s*1\\b");
    bool named = is_named(parameter, ARGUMENT_DISKS);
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
                         type_of(outline, &function->parameters[found]) == TYPE_UNKNOWN;
    return may_be_stacks ? MAX_ARGUMENTS : found;
}

/* Its index, or MAX_ARGUMENTS. Of two parameters, it is the one that is not the size. */
static size_t find_step(const struct outline *outline, const struct function *function, size_t size)
{
    for (size_t i = 0; i < function->parameter_count; i++) {
        const struct parameter *parameter = &function->parameters[i];
        enum type type = type_of(outline, parameter);
        if (i != size && type != TYPE_TEXT && type != TYPE_LIST &&
            (function->parameter_count == 2 || is_named(parameter, ARGUMENT_STEP)))
            return i;
    }
    return MAX_ARGUMENTS;
}

static bool may_be_peg(const struct parameter *parameter)
{
    struct argument preset;
    if (named_peg(parameter) != ARGUMENT_DEFAULT)
        return true;
    return !is_named(parameter, ARGUMENT_LIST) && !is_named(parameter, ARGUMENT_NUMBER) &&
           !(parameter->preset && signature_parse_literal(&preset, parameter->preset) &&
             preset.role == ARGUMENT_LITERAL);
}

/* Lists the indexes of the pegs, which all have one type, and returns how many there are. */
static size_t find_pegs(const struct outline *outline, const struct call *call, size_t size,
                        size_t most, size_t pegs[MAX_PEGS])
{
    const struct function *function = call->function;
    size_t best = 0;
    for (enum type type = TYPE_UNKNOWN; type <= TYPE_OBJECT; type++) {
        size_t found[MAX_PEGS], count = 0;
        for (size_t i = 0; i < function->parameter_count && count < most; i++) {
            const struct parameter *parameter = &function->parameters[i];
            if (i != size && call->signature.arguments[i].role != ARGUMENT_STEP &&
                may_be_peg(parameter) && type_of(outline, parameter) == type)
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
    enum type type = type_of(outline, parameter);
    if (parameter->preset)
        argument->role = ARGUMENT_DEFAULT;
    else if (is_named(parameter, ARGUMENT_NUMBER) && type != TYPE_LIST)
        return signature_parse_literal(argument, "0");
    else if (type == TYPE_LIST || type == TYPE_UNKNOWN ||
             (type != TYPE_NUMBER && is_named(parameter, ARGUMENT_LIST)))
        argument->role = ARGUMENT_LIST;
    else
        return type == TYPE_NUMBER && signature_parse_literal(argument, "0");
    return true;
}

/* A function that is given the wrong thing gives the wrong value, so nothing is guessed here. */
static bool fill_extra_for_value(struct argument *argument, const struct outline *outline,
                                 const struct parameter *parameter, const struct plan *plan)
{
    if (parameter_roles_name_has(parameter->name, "pegs rods poles towers p")) {
        argument->role = ARGUMENT_NUMBER;
        text_format(argument->text, sizeof argument->text, "%d", plan->puzzles[0].pegs);
        return type_of(outline, parameter) <= TYPE_NUMBER;
    }
    bool is_plain = parameter->preset || is_named(parameter, ARGUMENT_NUMBER) ||
                    is_named(parameter, ARGUMENT_LIST);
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
            found = is_followed_by(function, &function->parameters[list], index);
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

/* A method that is told only a target and a spare, or other objects of its class, is a peg's own.
 */
static bool is_on_source(const struct function *function, const size_t *pegs, size_t count)
{
    if (!function->scope[0] || count != 2)
        return false;
    const struct parameter *one = &function->parameters[pegs[0]],
                           *other = &function->parameters[pegs[1]];
    if (named_peg(one) == ARGUMENT_SOURCE || named_peg(other) == ARGUMENT_SOURCE)
        return false;
    return named_peg(one) == ARGUMENT_SPARE || named_peg(other) == ARGUMENT_SPARE ||
           code_has_word(one->type, outline_class(function)) ||
           is_followed_by(function, one, "\\.") || is_followed_by(function, other, "\\.");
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
        enum argument_role role = named_peg(&roles->call.function->parameters[pegs[i]]);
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

/* The one letter or digit that an argument such as 'A' or 2 is, or 0. */
static char letter_of(const char *text)
{
    struct argument literal;
    bool is_letter = text && signature_parse_literal(&literal, text) &&
                     isalnum((unsigned char)literal.text[0]) && !literal.text[1];
    return is_letter ? (char)toupper((unsigned char)literal.text[0]) : '\0';
}

/* The pegs of one call of the student's, or of the defaults where it gives none. */
struct own_call {
    const char *row;
    size_t source, target; /* arguments; MAX_ARGUMENTS if that peg is not among them */
    bool is_quoted;
};

static bool read_own_call(struct own_call *own, const struct call *call,
                          const struct string_list *given, const char *row)
{
    *own = (struct own_call){row, MAX_ARGUMENTS, MAX_ARGUMENTS, false};
    for (size_t i = 0; i < call->signature.count; i++) {
        if (!signature_is_peg(call->signature.arguments[i].role))
            continue;
        const char *text =
            i < given->count ? given->items[i] : call->function->parameters[i].preset;
        char letter = letter_of(text);
        if (!letter || !strchr(row, letter))
            return false;
        own->is_quoted = !isdigit((unsigned char)text[0]);
        own->source = letter == row[0] ? i : own->source;
        own->target = letter == row[2] ? i : own->target;
    }
    return own->source < MAX_ARGUMENTS;
}

/* Its row is NULL if there is none to learn from. */
static struct own_call find_own_call(const struct outline *outline, struct call *call)
{
    SCOPED(string_list) calls = outline_find_calls(outline, call->function);
    call->is_used = calls.count > 0;
    string_list_add(&calls, ""); /* a call with nothing but defaults */
    for (size_t i = 0; i < calls.count; i++) {
        SCOPED(string_list) given = outline_split(calls.items[i]);
        struct own_call own;
        for (size_t row = 0; row < LENGTH_OF(peg_rows); row++)
            if (read_own_call(&own, call, &given, peg_rows[row]))
                return own;
    }
    return (struct own_call){0};
}

static void add_form(struct parameter_roles *roles, const struct plan *plan, enum peg_form form)
{
    for (size_t i = 0; i < roles->form_count; i++)
        if (roles->forms[i] == form)
            return;
    if (roles->form_count < MAX_FORMS &&
        (signature_has_disks(form) || plan->place != ANSWER_STACKS))
        roles->forms[roles->form_count++] = form;
}

static void add_number_forms(struct parameter_roles *roles, const struct plan *plan,
                             const struct own_call *own)
{
    if (own->row ? own->row[0] == '0' : regexp_find("\\b3\\s*-", roles->call.function->body) >= 0)
        add_form(roles, plan, FORM_FROM_ZERO);
    add_form(roles, plan, FORM_FROM_ONE);
    add_form(roles, plan, FORM_FROM_ZERO);
}

static void add_forms_for(struct parameter_roles *roles, const struct plan *plan, enum type type,
                          const struct own_call *own)
{
    if (type == TYPE_NUMBER && own->row && own->is_quoted)
        add_form(roles, plan, FORM_CHARACTER);
    if (type == TYPE_NUMBER || (type == TYPE_UNKNOWN && own->row && !own->is_quoted))
        add_number_forms(roles, plan, own);
    if (type == TYPE_OBJECT)
        add_form(roles, plan, FORM_TOWER);
    if (type != TYPE_NUMBER && type != TYPE_LIST)
        add_form(roles, plan, FORM_TEXT);
    if (type != TYPE_TEXT && type != TYPE_LIST)
        add_number_forms(roles, plan, own);
    if (type == TYPE_NUMBER)
        add_form(roles, plan, FORM_CHARACTER);
    if (type == TYPE_LIST || type == TYPE_UNKNOWN)
        add_form(roles, plan, FORM_STACK);
    if (type == TYPE_UNKNOWN)
        add_form(roles, plan, FORM_TOWER);
    /* A teacher who writes the call means the usual order. */
    if ((type == TYPE_LIST || type == TYPE_UNKNOWN) && plan->call_mode != CALL_SIGNATURE)
        add_form(roles, plan, FORM_TOP_FIRST);
}

static void list_forms(struct parameter_roles *roles, const struct outline *outline,
                       const struct plan *plan, const struct own_call *own)
{
    const struct call *call = &roles->call;
    const struct parameter *peg = NULL;
    for (size_t i = call->signature.count; i-- > 0;)
        if (signature_is_peg(call->signature.arguments[i].role))
            peg = &call->function->parameters[i];
    if (peg && !call->signature.on_source) {
        enum type type = type_of(outline, peg);
        if (type == TYPE_UNKNOWN && !signature_count(&call->signature, ARGUMENT_DISKS))
            add_form(roles, plan, FORM_STACK);
        add_forms_for(roles, plan, type, own);
    }
    if (!roles->form_count)
        roles->forms[roles->form_count++] = call->signature.on_source ? FORM_TOWER : FORM_STACK;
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
    enum type type = type_of(outline, &function->parameters[pegs[0]]);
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
    if (is_named(&parameters[found], ARGUMENT_STEP) &&
        !is_named(&parameters[step], ARGUMENT_STEP)) {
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
    roles->form_count = 1;
    return is_named(&roles->call.function->parameters[0], ARGUMENT_STEP);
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
    struct own_call own = find_own_call(outline, &roles->call);
    if (own.row && own.target < MAX_ARGUMENTS && !signature->on_source)
        parameter_roles_settle(roles, own.source, own.target);
    list_forms(roles, outline, plan, &own);
    return !takes_board(function, signature) && spell_out_defaults(signature, function);
}

static bool suits(const struct outline *outline, const struct parameter *parameter,
                  enum argument_role role)
{
    enum type type = type_of(outline, parameter);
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
    struct own_call own = find_own_call(outline, &roles->call);
    list_forms(roles, outline, plan, &own);
    return true;
}
