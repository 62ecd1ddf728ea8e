#include "fixes/loops.h"

#include <stdlib.h>

#include "base/memory.h"
#include "languages/regexp.h"

enum { MOST_ARGUMENTS = 6 };

static const char turn[] = "(\\w+) *% *3\\b";

/* Reads the first loop that takes a remainder by 3. */
static bool read_loop(struct statements *loop, const struct student_code *code)
{
    long at = regexp_find(turn, code->masked);
    struct range before = {0, at < 0 ? 0 : (size_t)at}, found = {0};
    for (struct range word = {0}; student_code_next_word(code, before, &word);)
        if (student_code_is(code, word, "for while"))
            found = word;
    if (range_is_empty(found))
        return false;
    statements_read_one(loop, code, found.start);
    return range_holds(loop->items[0].range, (size_t)at);
}

/* The name in `2 ** n`, `pow(2, n)`, `1 << n` or `range(n, 0`. The caller frees it. */
static char *find_size(const struct student_code *code)
{
    return regexp_first_capture(
        "(\\b2 *\\*\\* *|[Pp]ow\\( *(2(\\.0)? *, *)?|\\b1 *<< *)([[:alpha:]_]\\w*)|"
        "range\\(([[:alpha:]_]\\w*), *0",
        code->masked);
}

static void add_swap(struct finder *finder, const struct statement *loop, const char *size,
                     struct range one, struct range other)
{
    const struct student_code *code = finder->code;
    if (student_code_same(code, one, other) ||
        !student_code_matches(code, one, "^[[:alpha:]_]\\w*$") ||
        !student_code_matches(code, other, "^[[:alpha:]_]\\w*$"))
        return;
    char *names[] = {student_code_copy(code, one), student_code_copy(code, other)};
    SCOPED(buffer) text = {0};
    draft_fill(&text, code->dialect->swap, (const char *[]){size, names[0], names[1]});
    draft_add_before(&finder->draft, loop, buffer_string(&text));
    free(names[0]);
    free(names[1]);
}

/* The arguments of the first two calls that the loop chooses between. Returns how many each has. */
static int read_branches(const struct statements *loop, const struct student_code *code,
                         struct range arguments[2][MOST_ARGUMENTS])
{
    int counts[2] = {0}, found = 0;
    STATEMENTS_FOREACH (each, loop) {
        size_t open = student_code_find(code, each->range, "(");
        if (found == 2 || each->is_head || open == each->range.end || each->parent == loop->items)
            continue;
        counts[found] = student_code_split(code, student_code_inside(code, open), arguments[found],
                                           MOST_ARGUMENTS);
        found++;
    }
    return counts[0] == counts[1] ? counts[0] : 0;
}

/* The first two turns differ in the target and the spare: their names, their stacks, or both. */
void loops_add_parity(struct finder *finder)
{
    const struct student_code *code = finder->code;
    struct statements loop;
    struct range arguments[2][MOST_ARGUMENTS];
    if (regexp_find("% *2\\b|& *1\\b", code->masked) >= 0 || !read_loop(&loop, code))
        return;
    char *size = find_size(code);
    int count = size ? read_branches(&loop, code, arguments) : 0;
    for (int i = count; i-- > 0;) {
        add_swap(finder, loop.items, size, arguments[0][i], arguments[1][i]);
        finder_offer(finder, RANK_LIKELY);
    }
    for (int i = 0; i < count; i++)
        add_swap(finder, loop.items, size, arguments[0][i], arguments[1][i]);
    finder_offer(finder, RANK_LIKELY);
    free(size);
}

void loops_add_count(struct finder *finder)
{
    const struct student_code *code = finder->code;
    struct statements loop;
    if (!read_loop(&loop, code))
        return;
    const struct statement *head = loop.items, *last = statements_last(&loop, head);
    char *counter = regexp_first_capture(turn, code->masked);
    char *changes =
        memory_printf("\\b%s *([-+]?=[^=]|\\+\\+|--|in\\b)|\\+\\+%s\\b", counter, counter);
    char *text = memory_printf("%s += 1%s", counter, draft_ending(code, loop.end - 1));
    if (last && !head->is_bare && !student_code_matches(code, head->range, changes)) {
        draft_add_after(&finder->draft, last, text);
        finder_offer(finder, RANK_SURE);
    }
    free(text);
    free(changes);
    free(counter);
}
