#include "program/self_calls.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "languages/regexp.h"
#include "program/code.h"

/* What follows the parameters of a function that does nothing. Strings are down to one quote. */
#define EMPTY_BODY "\\`[^{:]*[{:]([[:space:];{}.'\"]|\\b(pass|return|None|null|0)\\b)*\\'"

#define QUOTES "\"'`"

enum { MOST_CALLS = 8, PEGS_AND_SIZE = 3 };

struct self_call {
    const char *start, *end; /* in the body */
    struct string_list arguments;
};

struct solver_text {
    const struct function *function;
    const char *statements; /* the body, after the parameters */
    struct self_call calls[MOST_CALLS];
    size_t count;
    const char *size;  /* the parameter's name, or NULL */
    size_t size_index; /* among a call's arguments */
};

static void solver_text_deinit(struct solver_text *text)
{
    for (size_t i = 0; i < text->count; i++)
        string_list_deinit(&text->calls[i].arguments);
}

/* Just past the bracket that closes the first one from `at` on, or the end. */
static const char *skip_brackets(const char *at)
{
    for (int depth = 0; *at; at++) {
        depth += *at == '(';
        if (*at == ')' && --depth <= 0)
            return at + 1;
    }
    return at;
}

static const char *find_statements(const struct function *function)
{
    const char *name = code_find_word(function->body, function->body, function->word);
    return skip_brackets(name ? name : function->body);
}

static struct string_list split_arguments(const char *open, const char *end)
{
    char *inside = memory_string(open + 1, end > open + 1 ? (size_t)(end - open - 2) : 0);
    for (char *quote = inside; (quote = strchr(quote, '"'));) /* a masked string has only one */
        *quote = '\'';
    struct string_list arguments = outline_split(inside);
    free(inside);
    return arguments;
}

/* A call with more arguments than there are parameters is of another function with that name. */
static void find_calls(struct solver_text *text)
{
    const struct function *function = text->function;
    const char *at = text->statements;
    while (text->count < MOST_CALLS && (at = code_find_word(function->body, at, function->word))) {
        struct self_call call = {.start = at};
        at += strlen(function->word);
        at += strspn(at, " \t");
        if (*at != '(')
            continue;
        call.end = skip_brackets(at);
        call.arguments = split_arguments(at, call.end);
        if (call.arguments.count && call.arguments.count <= function->parameter_count)
            text->calls[text->count++] = call;
        else
            string_list_deinit(&call.arguments);
    }
}

/* Where an expression first matches, in which each @ stands for the name. NULL if it does not. */
static const char *find_with_name(const char *expression, const char *name, const char *text)
{
    SCOPED(buffer) whole = {0};
    for (; *expression; expression++)
        if (*expression == '@')
            buffer_printf(&whole, "\\b%s\\b", name);
        else
            buffer_append(&whole, expression, 1);
    long offset = regexp_find(buffer_string(&whole), text);
    return offset < 0 ? NULL : text + offset;
}

static bool find_size_by(struct solver_text *text, const char *argument, const char *statement)
{
    for (size_t p = 0; p < text->function->parameter_count; p++) {
        const char *name = text->function->parameters[p].name;
        if (!find_with_name(statement, name, text->statements))
            continue;
        for (size_t c = 0; c < text->count; c++) {
            for (size_t a = 0; a < text->calls[c].arguments.count; a++) {
                if (!find_with_name(argument, name, text->calls[c].arguments.items[a]))
                    continue;
                text->size = name;
                text->size_index = a;
                return true;
            }
        }
    }
    return false;
}

/* The size is what a call makes smaller, or else what is both passed on and tested. */
static struct solver_text read_function(const struct function *function)
{
    struct solver_text text = {.function = function, .statements = find_statements(function)};
    find_calls(&text);
    if (!find_size_by(&text, "^\\(?@ *- *[0-9]+\\)?$|^--@$|^@--$", "@"))
        find_size_by(&text, "^@( *\\+ *1)?$", "@ *(===?|[<>]=?|!==?) *[012]\\b");
    return text;
}

static int line_of(const struct function *function, const char *at)
{
    int line = function->line;
    for (; at && at > function->body; at--)
        line += at[-1] == '\n';
    return at ? line : 0;
}

static const char *size_of(const struct solver_text *text, const struct self_call *call)
{
    return text->size_index < call->arguments.count ? call->arguments.items[text->size_index] : "";
}

static bool keeps_size(const struct solver_text *text, const struct self_call *call)
{
    const char *size = size_of(text, call);
    return find_with_name("^@ *(--|\\+\\+|\\+ *[0-9]+)$|^\\+\\+@$", text->size, size) ||
           (strcmp(size, text->size) == 0 &&
            !find_with_name("@ *(--|-?=[^=])|--@", text->size, text->statements));
}

static bool reorders(const struct function *function, const struct self_call *call)
{
    const struct string_list *arguments = &call->arguments;
    size_t moved = 0, skipped = function->parameter_count - arguments->count;
    for (size_t a = 0; a < arguments->count; a++)
        for (size_t p = 0; p < function->parameter_count; p++)
            moved += p != a && p != a + skipped &&
                     strcmp(arguments->items[a], function->parameters[p].name) == 0;
    return moved > 0;
}

/* Whether a call hands on every peg in its own place, which no solver of the usual puzzle does. */
static bool keeps_order(const struct solver_text *text, const struct self_call *call)
{
    const struct function *function = text->function;
    if (call->arguments.count != function->parameter_count ||
        call->arguments.count != PEGS_AND_SIZE + 1 || strcasestr(text->statements, "swap"))
        return false;
    for (size_t i = 0; i < call->arguments.count; i++) {
        const char *name = function->parameters[i].name;
        if (i != text->size_index && (strcmp(call->arguments.items[i], name) != 0 ||
                                      find_with_name("@ *=[^=]", name, text->statements)))
            return false;
    }
    return true;
}

/* The only line between two calls that has a text, or else a call for one disk. */
static int find_move_line(const struct solver_text *text, const struct self_call *first,
                          const struct self_call *last)
{
    const char *from = strchrnul(first->end, '\n'), *quote = strpbrk(from, QUOTES);
    const char *to = memrchr(text->statements, '\n', (size_t)(last->start - text->statements));
    if (!quote || !to || quote > to)
        return last - first == 2 ? line_of(text->function, first[1].start) : 0;
    const char *other = strpbrk(strchrnul(quote, '\n'), QUOTES);
    return other && other < to ? 0 : line_of(text->function, quote);
}

/* A statement that may print, if there is one just before the calls or just after, but not both. */
static int find_outer_move_line(const struct solver_text *text, const struct self_call *first,
                                const struct self_call *last)
{
    const char *end = first->start, *after = last->end + strspn(last->end, "; \t\n");
    while (end > text->statements && strchr("; \t\n", end[-1]))
        end--;
    const char *before = memrchr(text->statements, '\n', (size_t)(end - text->statements));
    bool has_before = before && before + strcspn(before, QUOTES) < end;
    bool has_after = regexp_find("\\`[[:alnum:]_.: ]+(\\(|<<)", after) == 0;
    if (has_before == has_after)
        return 0;
    return line_of(text->function, has_before ? before + 1 : after);
}

static void find_base_case(const struct solver_text *text, const struct self_call *first,
                           struct self_calls *found)
{
    const char *test = find_with_name("\\bif\\b.*@", text->size, text->statements);
    if (!test || test > first->start)
        return;
    const char *quote = strpbrk(test, QUOTES);
    found->base_line = line_of(text->function, test);
    found->base_move_line = quote && quote < first->start ? line_of(text->function, quote) : 0;
}

static struct self_calls describe(const struct solver_text *text)
{
    const struct function *function = text->function;
    const struct self_call *first = NULL, *last = NULL;
    struct self_calls found = {.function = function,
                               .has_loop = regexp_find("\\b(for|while)\\b", text->statements) >= 0};
    for (const struct self_call *call = text->calls; call < text->calls + text->count; call++) {
        if (regexp_find("^[0-9]+$", size_of(text, call)) >= 0)
            continue;
        first = first ? first : call;
        last = call;
        found.count++;
        if (!found.same_size_line && keeps_size(text, call))
            found.same_size_line = line_of(function, call->start);
    }
    if (!first)
        return (struct self_calls){0};
    found.first_line = line_of(function, first->start);
    found.last_line = line_of(function, last->start);
    find_base_case(text, first, &found);
    if (found.count == 2) {
        found.move_line = find_move_line(text, first, last);
        found.outer_move_line = find_outer_move_line(text, first, last);
        found.first_keeps_order = keeps_order(text, first);
        found.last_keeps_order = keeps_order(text, last);
        found.reorders_pegs = reorders(function, first) && reorders(function, last);
    }
    return found;
}

/* A function of the size alone is a helper, such as one that counts the moves. */
struct self_calls self_calls_find(const struct outline *outline)
{
    struct self_calls found = {0};
    int solvers = 0;
    for (size_t i = 0; i < outline->count; i++) {
        SCOPED(solver_text) text = read_function(&outline->functions[i]);
        if (text.size && text.function->parameter_count >= PEGS_AND_SIZE && solvers++ == 0)
            found = describe(&text);
    }
    return solvers == 1 ? found : (struct self_calls){0};
}

bool self_calls_exist(const struct outline *outline)
{
    for (size_t i = 0; i < outline->count; i++)
        if (outline_calls(&outline->functions[i], &outline->functions[i]))
            return true;
    return false;
}

const struct function *self_calls_find_empty(const struct outline *outline)
{
    const struct function *widest = NULL;
    for (size_t i = 0; i < outline->count; i++)
        if (!widest || outline->functions[i].parameter_count > widest->parameter_count)
            widest = &outline->functions[i];
    if (!widest || self_calls_exist(outline) ||
        widest->parameter_count < (outline->count == 1 ? 1 : PEGS_AND_SIZE))
        return NULL;
    return regexp_find(EMPTY_BODY, find_statements(widest)) == 0 ? widest : NULL;
}
