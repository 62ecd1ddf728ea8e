#include "fixes/block.h"

#include <string.h>

static size_t indent_width(const struct listing *listing, size_t at)
{
    struct span indent = listing_indent(listing, at);
    return indent.end - indent.start;
}

struct span block_body(const struct listing *listing, size_t start, size_t open)
{
    if (open >= listing->all.end)
        return (struct span){listing->all.end, listing->all.end};
    if (!listing->dialect->is_indented)
        return listing_inside(listing, open);
    size_t end = open + 1, next = end, width = indent_width(listing, start);
    do {
        end = listing_find(listing, (struct span){next, listing->all.end}, "\n");
        next = listing_skip_space(listing, end);
    } while (next < listing->all.end && indent_width(listing, next) > width);
    return listing_trim(listing, (struct span){open + 1, end});
}

/* Whether the statement that has got so far goes on in the next line. */
static bool goes_on(const struct listing *listing, struct span so_far)
{
    const char *last = listing->code + so_far.end - 1;
    const char *next = listing->code + listing_skip_space(listing, so_far.end);
    if (listing->dialect->is_indented || !*next)
        return *last == '\\';
    return (strchr("+,=<?:&|.", *last) &&
            !(last[0] == '+' && last > listing->code && last[-1] == '+')) ||
           (strchr("+<.?:&|;", *next) && next[1] != '+');
}

static size_t find_simple_end(const struct listing *listing, struct span rest)
{
    for (size_t at = rest.start;; at++) {
        at = listing_find(listing, (struct span){at, rest.end}, ";\n");
        struct span so_far = listing_trim(listing, (struct span){rest.start, at});
        if (at < rest.end && listing->code[at] == ';')
            return at + 1;
        if (at == rest.end || !goes_on(listing, so_far))
            return so_far.end;
    }
}

static void read_test(struct statement *head, const struct listing *listing, struct span rest)
{
    struct span word = listing_word_at(listing, rest.start);
    if (listing_is(listing, word, "else") &&
        listing_is(listing, listing_word_at(listing, word.end), "if"))
        word = listing_word_at(listing, word.end);
    size_t start = listing_skip_space(listing, word.end), end = word.end;
    if (listing->dialect->is_indented)
        end = listing_find(listing, (struct span){end, rest.end}, ":");
    else if (listing->code[start] == '(' && listing->closes[start] < rest.end)
        end = listing->closes[start] + 1;
    else if (!listing_is(listing, word, "else"))
        end = listing_find(listing, (struct span){end, rest.end}, "{");
    head->head_end = end > word.end ? end : word.end;
    head->test = listing_trim(listing, (struct span){word.end, head->head_end});
}

static size_t read_statement(struct block *block, const struct listing *listing, struct span rest,
                             const struct statement *parent);

static void read_all(struct block *block, const struct listing *listing, struct span rest,
                     const struct statement *parent)
{
    while (!span_is_empty(rest = listing_trim(listing, rest)))
        rest.start = read_statement(block, listing, rest, parent);
}

static size_t read_governed(struct block *block, const struct listing *listing,
                            struct statement *head, size_t end)
{
    size_t open = listing_skip_space(listing, head->head_end);
    if (open >= end)
        return end;
    head->is_bare = !listing->dialect->is_indented && listing->code[open] != '{';
    if (head->is_bare)
        return read_statement(block, listing, (struct span){open, end}, head);
    struct span body = block_body(listing, head->span.start, open);
    read_all(block, listing, body, head);
    return body.end + (!listing->dialect->is_indented && body.end < end);
}

/* Returns where it ends. */
static size_t read_statement(struct block *block, const struct listing *listing, struct span rest,
                             const struct statement *parent)
{
    if (block->end == block->statements + BLOCK_MAX_STATEMENTS)
        return rest.end;
    struct statement *statement = block->end++;
    *statement = (struct statement){
        .span = rest,
        .parent = parent,
        .is_head =
            listing_is(listing, listing_word_at(listing, rest.start), "if elif else for while"),
    };
    if (statement->is_head)
        read_test(statement, listing, rest);
    statement->span.end = statement->is_head ? read_governed(block, listing, statement, rest.end)
                                             : find_simple_end(listing, rest);
    return statement->span.end;
}

void block_read(struct block *block, const struct listing *listing, struct span body)
{
    block->end = block->statements;
    read_all(block, listing, body, NULL);
}

void block_read_one(struct block *block, const struct listing *listing, size_t at)
{
    block->end = block->statements;
    read_statement(block, listing, (struct span){at, listing->all.end}, NULL);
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
