#include "fixes/block.h"

#include <string.h>

static size_t indent_width(const struct student_code *code, size_t at)
{
    struct span indent = student_code_indent(code, at);
    return indent.end - indent.start;
}

struct span block_body(const struct student_code *code, size_t start, size_t open)
{
    if (open >= code->all.end)
        return (struct span){code->all.end, code->all.end};
    if (!code->dialect->is_indented)
        return student_code_inside(code, open);
    size_t end = open + 1, next = end, width = indent_width(code, start);
    do {
        end = student_code_find(code, (struct span){next, code->all.end}, "\n");
        next = student_code_skip_space(code, end);
    } while (next < code->all.end && indent_width(code, next) > width);
    return student_code_trim(code, (struct span){open + 1, end});
}

/* Whether the statement that has got so far goes on in the next line. */
static bool goes_on(const struct student_code *code, struct span so_far)
{
    const char *last = code->masked + so_far.end - 1;
    const char *next = code->masked + student_code_skip_space(code, so_far.end);
    if (code->dialect->is_indented || !*next)
        return *last == '\\';
    return (strchr("+,=<?:&|.", *last) &&
            !(last[0] == '+' && last > code->masked && last[-1] == '+')) ||
           (strchr("+<.?:&|;", *next) && next[1] != '+');
}

static size_t find_simple_end(const struct student_code *code, struct span rest)
{
    for (size_t at = rest.start;; at++) {
        at = student_code_find(code, (struct span){at, rest.end}, ";\n");
        struct span so_far = student_code_trim(code, (struct span){rest.start, at});
        if (at < rest.end && code->masked[at] == ';')
            return at + 1;
        if (at == rest.end || !goes_on(code, so_far))
            return so_far.end;
    }
}

static void read_test(struct statement *head, const struct student_code *code, struct span rest)
{
    struct span word = student_code_word_at(code, rest.start);
    if (student_code_is(code, word, "else") &&
        student_code_is(code, student_code_word_at(code, word.end), "if"))
        word = student_code_word_at(code, word.end);
    size_t start = student_code_skip_space(code, word.end), end = word.end;
    if (code->dialect->is_indented)
        end = student_code_find(code, (struct span){end, rest.end}, ":");
    else if (code->masked[start] == '(' && code->closes[start] < rest.end)
        end = code->closes[start] + 1;
    else if (!student_code_is(code, word, "else"))
        end = student_code_find(code, (struct span){end, rest.end}, "{");
    head->head_end = end > word.end ? end : word.end;
    head->test = student_code_trim(code, (struct span){word.end, head->head_end});
}

static size_t read_statement(struct block *block, const struct student_code *code, struct span rest,
                             const struct statement *parent);

static void read_all(struct block *block, const struct student_code *code, struct span rest,
                     const struct statement *parent)
{
    while (!span_is_empty(rest = student_code_trim(code, rest)))
        rest.start = read_statement(block, code, rest, parent);
}

static size_t read_governed(struct block *block, const struct student_code *code,
                            struct statement *head, size_t end)
{
    size_t open = student_code_skip_space(code, head->head_end);
    if (open >= end)
        return end;
    head->is_bare = !code->dialect->is_indented && code->masked[open] != '{';
    if (head->is_bare)
        return read_statement(block, code, (struct span){open, end}, head);
    struct span body = block_body(code, head->span.start, open);
    read_all(block, code, body, head);
    return body.end + (!code->dialect->is_indented && body.end < end);
}

/* Returns where it ends. */
static size_t read_statement(struct block *block, const struct student_code *code, struct span rest,
                             const struct statement *parent)
{
    if (block->end == block->statements + BLOCK_MAX_STATEMENTS)
        return rest.end;
    struct statement *statement = block->end++;
    *statement = (struct statement){
        .span = rest,
        .parent = parent,
        .is_head =
            student_code_is(code, student_code_word_at(code, rest.start), "if elif else for while"),
    };
    if (statement->is_head)
        read_test(statement, code, rest);
    statement->span.end = statement->is_head ? read_governed(block, code, statement, rest.end)
                                             : find_simple_end(code, rest);
    return statement->span.end;
}

void block_read(struct block *block, const struct student_code *code, struct span body)
{
    block->end = block->statements;
    read_all(block, code, body, NULL);
}

void block_read_one(struct block *block, const struct student_code *code, size_t at)
{
    block->end = block->statements;
    read_statement(block, code, (struct span){at, code->all.end}, NULL);
}

const struct statement *block_find(const struct block *block, size_t at)
{
    const struct statement *found = NULL;
    BLOCK_FOREACH (each, block)
        if (span_holds(each->span, at))
            found = each;
    return found;
}

const struct statement *block_first(const struct block *block, const struct statement *parent)
{
    BLOCK_FOREACH (each, block)
        if (each->parent == parent)
            return each;
    return NULL;
}

static const struct statement *last_before(const struct block *block,
                                           const struct statement *parent,
                                           const struct statement *limit)
{
    const struct statement *found = NULL;
    BLOCK_FOREACH (each, block)
        if (each->parent == parent && each < limit)
            found = each;
    return found;
}

const struct statement *block_last(const struct block *block, const struct statement *parent)
{
    return last_before(block, parent, block->end);
}

const struct statement *block_previous(const struct block *block, const struct statement *statement)
{
    return last_before(block, statement->parent, statement);
}
