#include "fixes/routine.h"

#include <stdlib.h>
#include <string.h>

/* The bracket that opens the parameters after a name, as in `f(` or `f = function (`; or 0. */
static size_t find_parameters(const struct student_code *code, struct range name)
{
    size_t at = student_code_skip_space(code, name.end);
    if (code->masked[at] == '=') {
        struct range word = student_code_word_at(code, at + 1);
        at = student_code_is(code, word, "function func") ? word.end : word.start;
    } else if (code->masked[at] == '<') {
        at += strcspn(code->masked + at, ">\n") + 1;
    }
    at = student_code_skip_space(code, at);
    return code->masked[at] == '(' ? at : 0;
}

/* The brace or colon after a heading whose parameters close there; or 0. */
static size_t find_opening(const struct student_code *code, struct range name, size_t close)
{
    struct range rest = {close + 1, code->all.end};
    if (code->dialect->is_indented)
        return student_code_is(code, student_code_word_before(code, name.start), "def")
                   ? student_code_find(code, rest, ":")
                   : 0;
    size_t at = student_code_skip_space(code, student_code_find(code, rest, "{;)\n"));
    bool is_keyword = student_code_is(code, name, "if for while switch catch function func");
    return code->masked[at] == '{' && !is_keyword ? at : 0;
}

static struct range find_name(const struct student_code *code, struct range declared)
{
    declared.end = student_code_find(code, declared, "=");
    char *text = student_code_copy(code, student_code_trim(code, declared));
    char *parts = recipe_apply_first(code->recipe, RECIPE_PARAMETER, text); /* "NAME : TYPE" */
    if (parts)
        parts[strcspn(parts, " ")] = '\0';
    struct range name = {0};
    for (struct range word = {0};
         range_is_empty(name) && student_code_next_word(code, declared, &word);)
        if (!parts || student_code_is(code, word, parts))
            name = word;
    free(parts);
    free(text);
    return name;
}

static void read_parameters(struct routine *routine, size_t open)
{
    const struct student_code *code = routine->code;
    struct range parts[ROUTINE_MAX_PARAMETERS];
    int count =
        student_code_split(code, student_code_inside(code, open), parts, ROUTINE_MAX_PARAMETERS);
    for (int i = 0; i < count; i++) {
        struct range name = find_name(code, parts[i]);
        bool is_half_a_type = student_code_matches(code, parts[i], "<[^>]*$");
        if (!range_is_empty(name) && !is_half_a_type && !student_code_is(code, name, "self cls"))
            routine->parameters[routine->parameter_count++] = name;
    }
}

static void place_argument(const struct routine *routine, struct routine_call *call, int place,
                           struct range argument)
{
    const struct student_code *code = routine->code;
    struct range keyword = student_code_word_at(code, argument.start);
    size_t sign = student_code_skip_space(code, keyword.end);
    bool is_named = code->masked[sign] == '=' && code->masked[sign + 1] != '=';
    for (int i = 0; is_named && i < routine->parameter_count; i++) {
        if (student_code_same(code, keyword, routine->parameters[i])) {
            place = i;
            argument = student_code_trim(code, (struct range){sign + 1, argument.end});
        }
    }
    call->arguments[place] = argument;
}

static bool read_call(const struct routine *routine, struct range name, struct routine_call *call)
{
    const struct student_code *code = routine->code;
    size_t open = student_code_skip_space(code, name.end);
    if (code->masked[open] != '(' || code->closes[open] == code->all.end)
        return false;
    struct range parts[ROUTINE_MAX_PARAMETERS];
    int count =
        student_code_split(code, student_code_inside(code, open), parts, routine->parameter_count);
    *call = (struct routine_call){
        .range = {name.start, code->closes[open] + 1},
        .statement = statements_find(&routine->statements, name.start),
    };
    for (int i = 0; i < count; i++)
        place_argument(routine, call, i, parts[i]);
    return count > 0;
}

/* As opposed to a heading or a prototype, which has a word such as `void` before it. */
static bool is_used(const struct student_code *code, struct range name)
{
    struct range before = student_code_word_before(code, name.start);
    return range_is_empty(before) || student_code_is(code, before, "return in of from range await");
}

static void read_calls(struct routine *routine)
{
    const struct student_code *code = routine->code;
    struct routine_call call;
    for (struct range word = {0}; student_code_next_word(code, code->all, &word);) {
        if (word.start == routine->name.start || !student_code_same(code, word, routine->name) ||
            !read_call(routine, word, &call))
            continue;
        if (call.statement && routine->call_count < ROUTINE_MAX_CALLS)
            routine->calls[routine->call_count++] = call;
        else if (!call.statement && range_is_empty(routine->start.range) && is_used(code, word))
            routine->start = call;
    }
}

/* A size is counted down in the calls, and compared in a test. */
static int weigh_as_size(const struct routine *routine, int index)
{
    const struct student_code *code = routine->code;
    struct range name = routine->parameters[index];
    int weight = 0;
    for (int i = 0; i < routine->call_count; i++) {
        struct range argument = routine->calls[i].arguments[index];
        if (student_code_count(code, argument, name))
            weight += 2 * student_code_matches(code, argument, "- *[12] *\\)?$|--");
    }
    STATEMENTS_FOREACH (each, &routine->statements)
        if (each->is_head && student_code_count(code, each->test, name))
            return weight + 1;
    return weight;
}

static void find_size(struct routine *routine)
{
    routine->size = ROUTINE_NONE;
    for (int i = 0, most = 0; i < routine->parameter_count; i++) {
        int weight = weigh_as_size(routine, i);
        if (weight > most) {
            most = weight;
            routine->size = i;
        }
    }
}

/* Pegs change places in the calls, while a list of moves or a counter keeps its own. */
static int weigh_as_peg(const struct routine *routine, int index)
{
    int weight = 0;
    for (int i = 0; i < routine->call_count; i++) {
        struct range argument = routine->calls[i].arguments[index];
        weight += !range_is_empty(argument) &&
                  !student_code_count(routine->code, argument, routine->parameters[index]);
    }
    return weight;
}

static void find_pegs(struct routine *routine)
{
    int others[ROUTINE_MAX_PARAMETERS], count = 0, most = -1;
    for (int i = 0; i < routine->parameter_count; i++)
        if (i != routine->size)
            others[count++] = i;
    routine->peg_count = count < 2 ? 0 : count == 2 ? 2 : 3;
    for (int first = 0; routine->peg_count && first + routine->peg_count <= count; first++) {
        int weight = 0;
        for (int i = 0; i < routine->peg_count; i++)
            weight += weigh_as_peg(routine, others[first + i]);
        if (weight > most) {
            most = weight;
            memcpy(routine->pegs, others + first, (size_t)routine->peg_count * sizeof *others);
        }
    }
}

bool routine_next(struct routine *routine)
{
    const struct student_code *code = routine->code;
    for (struct range name = routine->name; student_code_next_word(code, code->all, &name);) {
        size_t open = find_parameters(code, name);
        size_t opening = open ? find_opening(code, name, code->closes[open]) : 0;
        if (!opening)
            continue;
        *routine = (struct routine){
            .code = code, .name = name, .body = statements_find_body(code, name.start, opening)};
        statements_read(&routine->statements, code, routine->body);
        read_parameters(routine, open);
        read_calls(routine);
        find_size(routine);
        find_pegs(routine);
        return true;
    }
    return false;
}

bool routine_is_solver(const struct routine *routine)
{
    return routine->size != ROUTINE_NONE && routine->call_count >= (routine->peg_count ? 1 : 2);
}

const struct routine_call *routine_last_call(const struct routine *routine)
{
    return &routine->calls[routine->call_count - 1];
}

bool routine_recurses(const struct routine *routine, struct range range)
{
    for (int i = 0; i < routine->call_count; i++)
        if (range_holds(range, routine->calls[i].range.start))
            return true;
    return false;
}

int routine_peg(const struct routine *routine, struct range word)
{
    for (int i = 0; i < routine->peg_count; i++)
        if (student_code_same(routine->code, word, routine->parameters[routine->pegs[i]]))
            return i;
    return ROUTINE_NONE;
}

bool routine_sets_spare(const struct routine *routine, const struct statement *statement)
{
    const struct student_code *code = routine->code;
    size_t sign = student_code_find(code, statement->range, "=");
    if (routine->peg_count != 2 || statement->is_head || sign == statement->range.end)
        return false;
    struct range name = student_code_word_before(code, sign - (code->masked[sign - 1] == ':'));
    for (int i = 0; i < routine->call_count; i++)
        if (student_code_count(code, routine->calls[i].range, name))
            return !routine_recurses(routine, statement->range);
    return false;
}

bool routine_tests_size(const struct routine *routine, const struct statement *statement)
{
    return statement->is_head &&
           student_code_count(routine->code, statement->test, routine->parameters[routine->size]);
}

bool routine_is_move(const struct routine *routine, const struct statement *statement)
{
    if (routine_tests_size(routine, statement) || routine_recurses(routine, statement->range) ||
        routine_sets_spare(routine, statement))
        return false;
    struct range range = statement->is_head ? statement->test : statement->range;
    for (struct range word = {0}; student_code_next_word(routine->code, range, &word);)
        if (routine_peg(routine, word) != ROUTINE_NONE)
            return true;
    return false;
}

const struct statement *routine_find_move(const struct routine *routine, struct range range)
{
    STATEMENTS_FOREACH (each, &routine->statements)
        if (range_holds(range, each->range.start) && routine_is_move(routine, each))
            return each;
    return NULL;
}

bool routine_is_return(const struct routine *routine, const struct statement *statement)
{
    return student_code_is(routine->code,
                           student_code_word_at(routine->code, statement->range.start), "return");
}
