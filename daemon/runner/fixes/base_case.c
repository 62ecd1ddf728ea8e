#include "fixes/base_case.h"

#include <stdlib.h>

#include "base/memory.h"

static struct range size_name(const struct routine *routine)
{
    return routine->parameters[routine->size];
}

static bool is_base_case(const struct routine *routine, const struct statement *statement)
{
    return routine_tests_size(routine, statement) && !routine_recurses(routine, statement->range) &&
           !student_code_has(routine->code,
                             (struct range){statement->range.start, statement->test.start},
                             "for while");
}

static bool is_governed(const struct routine *routine)
{
    return routine->calls[0].statement->parent != NULL;
}

/* The first statement at the top of the function that does something with the pegs. */
static const struct statement *find_first_step(const struct routine *routine)
{
    STATEMENTS_FOREACH (each, &routine->statements)
        if (!each->parent && (routine_recurses(routine, each->range) ||
                              routine_is_move(routine, each) || routine_sets_spare(routine, each)))
            return each;
    return routine->calls[0].statement;
}

/* The return statements that could end a base case, likeliest first. */
static struct string_list list_returns(const struct routine *routine)
{
    const struct student_code *code = routine->code;
    const char *ending = draft_ending(code, routine_last_call(routine)->statement);
    const struct statement *last = statements_last(&routine->statements, NULL);
    struct string_list returns = {0};
    bool has_value = student_code_matches(code, routine->body, "\\breturn[ (]+[^ ;}]");
    if (routine_is_return(routine, last) && !routine_recurses(routine, last->range))
        string_list_take(&returns, student_code_copy(code, last->range));
    if (has_value && code->dialect->empty)
        string_list_take(&returns, memory_printf("return %s%s", code->dialect->empty, ending));
    string_list_take(&returns, memory_printf("return%s%s", has_value ? " 0" : "", ending));
    return returns;
}

void base_case_add(struct finder *finder)
{
    const struct routine *routine = finder->routine;
    STATEMENTS_FOREACH (each, &routine->statements)
        if (routine_tests_size(routine, each))
            return;
    SCOPED(string_list) returns = list_returns(routine);
    char *size = student_code_copy(finder->code, size_name(routine));
    for (size_t i = 0; i < returns.count; i++) {
        SCOPED(buffer) text = {0};
        draft_fill(&text, finder->code->dialect->base_case,
                   (const char *[]){size, returns.items[i]});
        draft_add_before(&finder->draft, find_first_step(routine), buffer_string(&text));
        finder_offer(finder, RANK_LIKELY);
    }
    free(size);
}

void base_case_move_up(struct finder *finder)
{
    const struct routine *routine = finder->routine;
    const struct statement *step = find_first_step(routine);
    STATEMENTS_FOREACH (each, &routine->statements) {
        if (!each->parent && each > step && is_base_case(routine, each)) {
            draft_move_before(&finder->draft, each, step);
            finder_offer(finder, RANK_SURE);
        }
    }
}

/* Whether a disk is moved when the recursion stops at that test. */
static bool stops_with_move(const struct routine *routine, const struct statement *head)
{
    if (!routine_recurses(routine, head->range))
        return routine_find_move(routine, head->range);
    return routine_find_move(routine, (struct range){head->range.end, routine->body.end});
}

/* Rewrites `size SIGN NUMBER` so that the recursion stops at `least`, with that sign if it can. */
static void set_least(struct finder *finder, const struct statement *head, struct range sign,
                      int least)
{
    const struct student_code *code = finder->code;
    bool recurses = routine_recurses(finder->routine, head->range);
    struct range number = student_code_word_at(code, sign.end);
    if (!student_code_is(code, sign, recurses ? "> >= != !==" : "== === <= <"))
        draft_replace(&finder->draft, sign, "%s", recurses ? ">" : "==");
    else
        least += student_code_is(code, sign, ">= <");
    draft_replace(&finder->draft, number, "%d", least);
}

/* The sign in a test such as `n <= 1`, or an empty range. */
static struct range find_sign(const struct routine *routine, struct range test)
{
    const struct student_code *code = routine->code;
    for (struct range word = {0}; student_code_next_word(code, test, &word);) {
        size_t start = student_code_skip_space(code, word.end);
        struct range sign = {start, start + strspn(code->masked + start, "<>=!")};
        if (student_code_same(code, word, size_name(routine)) &&
            !student_code_is(code, sign, "=") &&
            student_code_is(code, student_code_word_at(code, sign.end), "0 1 2 3"))
            return sign;
    }
    return (struct range){0};
}

void base_case_mend_test(struct finder *finder)
{
    const struct routine *routine = finder->routine;
    int tests = 0;
    STATEMENTS_FOREACH (each, &routine->statements)
        tests += routine_tests_size(routine, each);
    STATEMENTS_FOREACH (each, &routine->statements) {
        struct range sign =
            routine_tests_size(routine, each) ? find_sign(routine, each->test) : (struct range){0};
        if (range_is_empty(sign))
            continue;
        bool moves = stops_with_move(routine, each);
        set_least(finder, each, sign, moves);
        finder_offer(finder, tests == 1 ? RANK_SURE : RANK_POSSIBLE);
        set_least(finder, each, sign, !moves);
        finder_offer(finder, RANK_LAST);
    }
}

/* Adds a statement at the end of all that `head` governs. */
static void add_under(struct finder *finder, const struct statement *head, const char *text)
{
    const struct statement *last = statements_last(&finder->routine->statements, head);
    if (head->is_bare)
        draft_replace(&finder->draft, (struct range){head->head_end, head->head_end}, " {");
    draft_add_after(&finder->draft, last, text);
    if (head->is_bare)
        draft_close_brace(&finder->draft, head, last);
}

void base_case_add_return(struct finder *finder)
{
    const struct routine *routine = finder->routine;
    SCOPED(string_list) returns = list_returns(routine);
    STATEMENTS_FOREACH (each, &routine->statements) {
        const struct statement *last = statements_last(&routine->statements, each);
        if (!is_base_case(routine, each) || !last || is_governed(routine) ||
            student_code_has(finder->code, each->range, "return"))
            continue;
        for (size_t i = 0; i < returns.count; i++) {
            add_under(finder, each, returns.items[i]);
            finder_offer(finder, RANK_SURE + 2);
        }
    }
}

void base_case_take_in_return(struct finder *finder)
{
    const struct routine *routine = finder->routine;
    STATEMENTS_FOREACH (each, &routine->statements) {
        const struct statement *head = statements_previous(&routine->statements, each);
        if (!routine_is_return(routine, each) || each >= routine->calls[0].statement || !head ||
            !is_base_case(routine, head) || !statements_last(&routine->statements, head))
            continue;
        if (head->is_bare) {
            draft_replace(&finder->draft, (struct range){head->head_end, head->head_end}, " {");
            draft_close_brace(&finder->draft, head, each);
        } else {
            char *text = student_code_copy(finder->code, each->range);
            draft_remove(&finder->draft, each->range);
            add_under(finder, head, text);
            free(text);
        }
        finder_offer(finder, RANK_SURE);
    }
}

/* All that comes before its arguments, such as `print` or `to.append`. */
static struct range find_verb(const struct routine *routine, const struct statement *statement)
{
    return (struct range){statement->range.start,
                          student_code_find(routine->code, statement->range, "(<")};
}

static bool has_copy(const struct routine *routine, const struct statement *head,
                     const struct statement *statement)
{
    STATEMENTS_FOREACH (each, &routine->statements)
        if (each->parent == head && student_code_same(routine->code, find_verb(routine, each),
                                                      find_verb(routine, statement)))
            return true;
    return false;
}

/* Gives the base case one of the statements that stand between the calls. */
void base_case_complete(struct finder *finder)
{
    const struct routine *routine = finder->routine;
    const struct statement *first = routine->calls[0].statement;
    STATEMENTS_FOREACH (head, &routine->statements) {
        const struct statement *last = statements_last(&routine->statements, head);
        if (!is_base_case(routine, head) || !last ||
            !student_code_has(finder->code, head->test, "1 2"))
            continue;
        for (const struct statement *each = first + 1; each < routine_last_call(routine)->statement;
             each++) {
            if (each->parent != first->parent || each->is_head ||
                routine_recurses(routine, each->range) || has_copy(routine, head, each))
                continue;
            char *text = student_code_copy(finder->code, each->range);
            if (!routine_is_return(routine, last))
                add_under(finder, head, text);
            else if (!head->is_bare)
                draft_add_before(&finder->draft, last, text);
            finder_offer(finder, RANK_POSSIBLE);
            free(text);
        }
    }
}

static void shrink(struct finder *finder, const struct routine_call *call)
{
    const struct routine *routine = finder->routine;
    const struct student_code *code = finder->code;
    struct range argument = call->arguments[routine->size];
    bool is_related = student_code_count(code, argument, size_name(routine)) ||
                      student_code_is(code, argument, "0 1");
    bool is_single_move = routine->call_count == 3 && student_code_is(code, argument, "1");
    if (!is_related || is_single_move ||
        student_code_matches(code, argument, "^\\(?\\w+ *- *1 *\\)?$"))
        return;
    bool is_spaced = memmem(code->text + routine->body.start,
                            routine->body.end - routine->body.start, "-1", 2) == NULL;
    draft_replace(&finder->draft, argument, "%.*s%s", STUDENT_CODE_TEXT(code, size_name(routine)),
                  is_spaced ? " - 1" : "-1");
}

void base_case_shrink_size(struct finder *finder)
{
    const struct routine *routine = finder->routine;
    for (int i = 0; i < routine->call_count; i++)
        shrink(finder, &routine->calls[i]);
    finder_offer(finder, RANK_SURE);
    for (int i = 0; i < routine->call_count; i++) {
        shrink(finder, &routine->calls[i]);
        finder_offer(finder, RANK_POSSIBLE);
    }
}

void base_case_mend_start(struct finder *finder)
{
    const struct student_code *code = finder->code;
    struct range argument = finder->routine->start.arguments[finder->routine->size];
    size_t sign = student_code_find(code, argument, "+-");
    if (sign == argument.end || !student_code_matches(code, argument, "[-+] *1$"))
        return;
    draft_copy(&finder->draft, argument,
               student_code_trim(code, (struct range){argument.start, sign}));
    /* Moving the base case by one may pass too, but this is where the mistake is. */
    finder_offer(finder, RANK_FIRST);
}
