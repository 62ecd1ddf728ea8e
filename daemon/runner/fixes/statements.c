#include "fixes/statements.h"

#include <string.h>

static size_t indent_width(const struct student_code *code, size_t at)
{
    struct range indent = student_code_indent(code, at);
    return indent.end - indent.start;
}

struct range statements_find_body(const struct student_code *code, size_t start, size_t open)
{
    if (open >= code->all.end)
        return (struct range){code->all.end, code->all.end};
    if (!code->dialect->is_indented)
        return student_code_inside(code, open);
    size_t end = open + 1, next = end, width = indent_width(code, start);
    do {
        end = student_code_find(code, (struct range){next, code->all.end}, "\n");
        next = student_code_skip_space(code, end);
    } while (next < code->all.end && indent_width(code, next) > width);
    return student_code_trim(code, (struct range){open + 1, end});
}

/* Whether the statement that has got so far goes on in the next line. */
static bool goes_on(const struct student_code *code, struct range so_far)
{
    const char *last = code->masked + so_far.end - 1;
    const char *next = code->masked + student_code_skip_space(code, so_far.end);
    if (code->dialect->is_indented || !*next)
        return *last == '\\';
    return (strchr("+,=<?:&|.", *last) &&
            !(last[0] == '+' && last > code->masked && last[-1] == '+')) ||
           (strchr("+<.?:&|;", *next) && next[1] != '+');
}

static size_t find_simple_end(const struct student_code *code, struct range rest)
{
    for (size_t at = rest.start;; at++) {
        at = student_code_find(code, (struct range){at, rest.end}, ";\n");
        struct range so_far = student_code_trim(code, (struct range){rest.start, at});
        if (at < rest.end && code->masked[at] == ';')
            return at + 1;
        if (at == rest.end || !goes_on(code, so_far))
            return so_far.end;
    }
}

static void read_test(struct statement *head, const struct student_code *code, struct range rest)
{
    struct range word = student_code_word_at(code, rest.start);
    if (student_code_is(code, word, "else") &&
        student_code_is(code, student_code_word_at(code, word.end), "if"))
        word = student_code_word_at(code, word.end);
    size_t start = student_code_skip_space(code, word.end), end = word.end;
    if (code->dialect->is_indented)
        end = student_code_find(code, (struct range){end, rest.end}, ":");
    else if (code->masked[start] == '(' && code->closes[start] < rest.end)
        end = code->closes[start] + 1;
    else if (!student_code_is(code, word, "else"))
        end = student_code_find(code, (struct range){end, rest.end}, "{");
    head->head_end = end > word.end ? end : word.end;
    head->test = student_code_trim(code, (struct range){word.end, head->head_end});
}

static size_t read_statement(struct statements *statements, const struct student_code *code,
                             struct range rest, const struct statement *parent);

static void read_all(struct statements *statements, const struct student_code *code,
                     struct range rest, const struct statement *parent)
{
    while (!range_is_empty(rest = student_code_trim(code, rest)))
        rest.start = read_statement(statements, code, rest, parent);
}

static size_t read_governed(struct statements *statements, const struct student_code *code,
                            struct statement *head, size_t end)
{
    size_t open = student_code_skip_space(code, head->head_end);
    if (open >= end)
        return end;
    head->is_bare = !code->dialect->is_indented && code->masked[open] != '{';
    if (head->is_bare)
        return read_statement(statements, code, (struct range){open, end}, head);
    struct range body = statements_find_body(code, head->range.start, open);
    read_all(statements, code, body, head);
    return body.end + (!code->dialect->is_indented && body.end < end);
}

/* Returns where it ends. */
static size_t read_statement(struct statements *statements, const struct student_code *code,
                             struct range rest, const struct statement *parent)
{
    if (statements->end == statements->items + STATEMENTS_MAX)
        return rest.end;
    struct statement *statement = statements->end++;
    *statement = (struct statement){
        .range = rest,
        .parent = parent,
        .is_head =
            student_code_is(code, student_code_word_at(code, rest.start), "if elif else for while"),
    };
    if (statement->is_head)
        read_test(statement, code, rest);
    statement->range.end = statement->is_head ? read_governed(statements, code, statement, rest.end)
                                              : find_simple_end(code, rest);
    return statement->range.end;
}

void statements_read(struct statements *statements, const struct student_code *code,
                     struct range body)
{
    statements->end = statements->items;
    read_all(statements, code, body, NULL);
}

void statements_read_one(struct statements *statements, const struct student_code *code, size_t at)
{
    statements->end = statements->items;
    read_statement(statements, code, (struct range){at, code->all.end}, NULL);
}

const struct statement *statements_find(const struct statements *statements, size_t at)
{
    const struct statement *found = NULL;
    STATEMENTS_FOREACH (each, statements)
        if (range_holds(each->range, at))
            found = each;
    return found;
}

const struct statement *statements_first(const struct statements *statements,
                                         const struct statement *parent)
{
    STATEMENTS_FOREACH (each, statements)
        if (each->parent == parent)
            return each;
    return NULL;
}

static const struct statement *last_before(const struct statements *statements,
                                           const struct statement *parent,
                                           const struct statement *limit)
{
    const struct statement *found = NULL;
    STATEMENTS_FOREACH (each, statements)
        if (each->parent == parent && each < limit)
            found = each;
    return found;
}

const struct statement *statements_last(const struct statements *statements,
                                        const struct statement *parent)
{
    return last_before(statements, parent, statements->end);
}

const struct statement *statements_previous(const struct statements *statements,
                                            const struct statement *statement)
{
    return last_before(statements, statement->parent, statement);
}
