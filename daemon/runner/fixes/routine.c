#include "fixes/routine.h"

#include <stdlib.h>
#include <string.h>

/* The bracket that opens the parameters after a name, as in `f(` or `f = function (`; or 0. */
static size_t find_parameters(const struct listing *listing, struct span name)
{
    size_t at = listing_skip_space(listing, name.end);
    if (listing->code[at] == '=') {
        struct span word = listing_word_at(listing, at + 1);
        at = listing_is(listing, word, "function func") ? word.end : word.start;
    } else if (listing->code[at] == '<') {
        at += strcspn(listing->code + at, ">\n") + 1;
    }
    at = listing_skip_space(listing, at);
    return listing->code[at] == '(' ? at : 0;
}

/* The brace or colon after a heading whose parameters close there; or 0. */
static size_t find_opening(const struct listing *listing, struct span name, size_t close)
{
    struct span rest = {close + 1, listing->all.end};
    if (listing->dialect->is_indented)
        return listing_is(listing, listing_word_before(listing, name.start), "def")
                   ? listing_find(listing, rest, ":")
                   : 0;
    size_t at = listing_skip_space(listing, listing_find(listing, rest, "{;)\n"));
    bool is_keyword = listing_is(listing, name, "if for while switch catch function func");
    return listing->code[at] == '{' && !is_keyword ? at : 0;
}

static struct span find_name(const struct listing *listing, struct span declared)
{
    declared.end = listing_find(listing, declared, "=");
    char *text = listing_copy(listing, listing_trim(listing, declared));
    char *parts = recipe_apply_first(listing->recipe, RECIPE_PARAMETER, text); /* "NAME : TYPE" */
    if (parts)
        parts[strcspn(parts, " ")] = '\0';
    struct span name = {0};
    for (struct span word = {0};
         span_is_empty(name) && listing_next_word(listing, declared, &word);)
        if (!parts || listing_is(listing, word, parts))
            name = word;
    free(parts);
    free(text);
    return name;
}

static void read_parameters(struct routine *routine, size_t open)
{
    const struct listing *listing = routine->listing;
    struct span parts[ROUTINE_MAX_PARAMETERS];
    int count =
        listing_split(listing, listing_inside(listing, open), parts, ROUTINE_MAX_PARAMETERS);
    for (int i = 0; i < count; i++) {
        struct span name = find_name(listing, parts[i]);
        bool is_half_a_type = listing_matches(listing, parts[i], "<[^>]*$");
        if (!span_is_empty(name) && !is_half_a_type && !listing_is(listing, name, "self cls"))
            routine->parameters[routine->parameter_count++] = name;
    }
}

static void place_argument(const struct routine *routine, struct routine_call *call, int place,
                           struct span argument)
{
    const struct listing *listing = routine->listing;
    struct span keyword = listing_word_at(listing, argument.start);
    size_t sign = listing_skip_space(listing, keyword.end);
    bool is_named = listing->code[sign] == '=' && listing->code[sign + 1] != '=';
    for (int i = 0; is_named && i < routine->parameter_count; i++) {
        if (listing_same(listing, keyword, routine->parameters[i])) {
            place = i;
            argument = listing_trim(listing, (struct span){sign + 1, argument.end});
        }
    }
    call->arguments[place] = argument;
}

static bool read_call(const struct routine *routine, struct span name, struct routine_call *call)
{
    const struct listing *listing = routine->listing;
    size_t open = listing_skip_space(listing, name.end);
    if (listing->code[open] != '(' || listing->closes[open] == listing->all.end)
        return false;
    struct span parts[ROUTINE_MAX_PARAMETERS];
    int count =
        listing_split(listing, listing_inside(listing, open), parts, routine->parameter_count);
    *call = (struct routine_call){
        .span = {name.start, listing->closes[open] + 1},
        .statement = block_find(&routine->block, name.start),
    };
    for (int i = 0; i < count; i++)
        place_argument(routine, call, i, parts[i]);
    return count > 0;
}

/* As opposed to a heading or a prototype, which has a word such as `void` before it. */
static bool is_used(const struct listing *listing, struct span name)
{
    struct span before = listing_word_before(listing, name.start);
    return span_is_empty(before) || listing_is(listing, before, "return in of from range await");
}

static void read_calls(struct routine *routine)
{
    const struct listing *listing = routine->listing;
    struct routine_call call;
    for (struct span word = {0}; listing_next_word(listing, listing->all, &word);) {
        if (word.start == routine->name.start || !listing_same(listing, word, routine->name) ||
            !read_call(routine, word, &call))
            continue;
        if (call.statement && routine->call_count < ROUTINE_MAX_CALLS)
            routine->calls[routine->call_count++] = call;
        else if (!call.statement && span_is_empty(routine->start.span) && is_used(listing, word))
            routine->start = call;
    }
}

/* A size is counted down in the calls, and compared in a test. */
static int weigh_as_size(const struct routine *routine, int index)
{
    const struct listing *listing = routine->listing;
    struct span name = routine->parameters[index];
    int weight = 0;
    for (int i = 0; i < routine->call_count; i++) {
        struct span argument = routine->calls[i].arguments[index];
        if (listing_count(listing, argument, name))
            weight += 2 * listing_matches(listing, argument, "- *[12] *\\)?$|--");
    }
    BLOCK_FOREACH (each, &routine->block)
        if (each->is_head && listing_count(listing, each->test, name))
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
        struct span argument = routine->calls[i].arguments[index];
        weight += !span_is_empty(argument) &&
                  !listing_count(routine->listing, argument, routine->parameters[index]);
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
    const struct listing *listing = routine->listing;
    for (struct span name = routine->name; listing_next_word(listing, listing->all, &name);) {
        size_t open = find_parameters(listing, name);
        size_t opening = open ? find_opening(listing, name, listing->closes[open]) : 0;
        if (!opening)
            continue;
        *routine = (struct routine){
            .listing = listing, .name = name, .body = block_body(listing, name.start, opening)};
        block_read(&routine->block, listing, routine->body);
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

bool routine_recurses(const struct routine *routine, struct span span)
{
    for (int i = 0; i < routine->call_count; i++)
        if (span_holds(span, routine->calls[i].span.start))
            return true;
    return false;
}

int routine_peg(const struct routine *routine, struct span word)
{
    for (int i = 0; i < routine->peg_count; i++)
        if (listing_same(routine->listing, word, routine->parameters[routine->pegs[i]]))
            return i;
    return ROUTINE_NONE;
}

bool routine_sets_spare(const struct routine *routine, const struct statement *statement)
{
    const struct listing *listing = routine->listing;
    size_t sign = listing_find(listing, statement->span, "=");
    if (routine->peg_count != 2 || statement->is_head || sign == statement->span.end)
        return false;
    struct span name = listing_word_before(listing, sign - (listing->code[sign - 1] == ':'));
    for (int i = 0; i < routine->call_count; i++)
        if (listing_count(listing, routine->calls[i].span, name))
            return !routine_recurses(routine, statement->span);
    return false;
}

bool routine_tests_size(const struct routine *routine, const struct statement *statement)
{
    return statement->is_head &&
           listing_count(routine->listing, statement->test, routine->parameters[routine->size]);
}

bool routine_is_move(const struct routine *routine, const struct statement *statement)
{
    if (routine_tests_size(routine, statement) || routine_recurses(routine, statement->span) ||
        routine_sets_spare(routine, statement))
        return false;
    struct span span = statement->is_head ? statement->test : statement->span;
    for (struct span word = {0}; listing_next_word(routine->listing, span, &word);)
        if (routine_peg(routine, word) != ROUTINE_NONE)
            return true;
    return false;
}

const struct statement *routine_find_move(const struct routine *routine, struct span span)
{
    BLOCK_FOREACH (each, &routine->block)
        if (span_holds(span, each->span.start) && routine_is_move(routine, each))
            return each;
    return NULL;
}

bool routine_is_return(const struct routine *routine, const struct statement *statement)
{
    return listing_is(routine->listing, listing_word_at(routine->listing, statement->span.start),
                      "return");
}
