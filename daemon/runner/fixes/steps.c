#include "fixes/steps.h"

#include <stdlib.h>

#include "base/memory.h"
#include "base/text.h"
#include "fixes/literal.h"
#include "program/code.h"

static const struct statement *first_call(const struct routine *routine)
{
    return routine->calls[0].statement;
}

static const struct statement *second_call(const struct routine *routine)
{
    return routine_last_call(routine)->statement;
}

static bool has_two_steps(const struct routine *routine)
{
    return first_call(routine) != second_call(routine) &&
           first_call(routine)->parent == second_call(routine)->parent;
}

/* A move beside the two calls, but not between them. */
static bool is_outside(const struct routine *routine, const struct statement *statement)
{
    return has_two_steps(routine) && statement->parent == first_call(routine)->parent &&
           (statement < first_call(routine) || statement > second_call(routine)) &&
           !routine_is_return(routine, statement) &&
           (routine_is_move(routine, statement) ||
            (!statement->is_head &&
             student_code_has(routine->code, statement->range, ROUTINE_PRINTS)));
}

static bool has_middle_move(const struct routine *routine)
{
    return routine->call_count > 2 ||
           routine_find_move(routine, (struct range){first_call(routine)->range.end,
                                                     second_call(routine)->range.start});
}

static bool lacks_move(const struct routine *routine)
{
    STATEMENTS_FOREACH (each, &routine->statements)
        if (is_outside(routine, each) && routine_is_move(routine, each))
            return false;
    return !has_middle_move(routine);
}

void steps_place_move(struct finder *finder)
{
    const struct routine *routine = finder->routine;
    enum rank rank = has_middle_move(routine) ? RANK_POSSIBLE : RANK_SURE;
    STATEMENTS_FOREACH (each, &routine->statements)
        if (is_outside(routine, each) && routine_is_move(routine, each))
            draft_move_before(&finder->draft, each, second_call(routine));
    finder_offer(finder, rank);
    STATEMENTS_FOREACH (each, &routine->statements) {
        if (is_outside(routine, each)) {
            draft_move_before(&finder->draft, each, second_call(routine));
            finder_offer(finder, rank);
        }
    }
}

void steps_remove_extra_move(struct finder *finder)
{
    const struct routine *routine = finder->routine;
    STATEMENTS_FOREACH (each, &routine->statements) {
        if (is_outside(routine, each) && routine_is_move(routine, each) &&
            has_middle_move(routine)) {
            draft_remove(&finder->draft, each->range);
            finder_offer(finder, RANK_LIKELY);
        }
    }
}

/* The base case's move, for a disk of any size. The caller frees it. */
static char *write_move(const struct routine *routine, struct range statement)
{
    SCOPED(draft) draft = {.code = routine->code};
    for (struct range word = {0}; literal_next_word(routine->code, statement, &word);)
        if (!draft.count && student_code_is(routine->code, word, "1"))
            literal_replace(&draft, statement, &word, &routine->parameters[routine->size], 1, "%d");
    return draft_apply(&draft, statement);
}

/* Copies the move from the base case. */
void steps_add_move(struct finder *finder)
{
    const struct routine *routine = finder->routine;
    if (!has_two_steps(routine) || !lacks_move(routine))
        return;
    STATEMENTS_FOREACH (each, &routine->statements) {
        if (each->parent != first_call(routine)->parent && !each->is_head &&
            routine_is_move(routine, each) && !routine_is_return(routine, each)) {
            char *text = write_move(routine, each->range);
            draft_add_before(&finder->draft, second_call(routine), text);
            free(text);
        }
    }
    finder_offer(finder, RANK_LIKELY);
}

static bool names_peg(const struct routine *routine, const char *text)
{
    bool found = false;
    for (int i = 0; !found && i < routine->peg_count; i++) {
        char *name = student_code_copy(routine->code, routine->parameters[routine->pegs[i]]);
        found = code_has_word(text, name);
        free(name);
    }
    return found;
}

static void uncomment_line(struct finder *finder, struct range line, bool wants_call)
{
    const struct student_code *code = finder->code;
    const char *mark = recipe_value(code->recipe, RECIPE_COMMENTS);
    size_t start = student_code_indent(code, line.start).end;
    if (!mark || !text_starts_with(code->text + start, mark) || code->plain[start] != ' ')
        return;
    size_t end = start + strlen(mark);
    end += strspn(code->text + end, " \t");
    char *text = student_code_copy(code, (struct range){end, line.end});
    char *name = student_code_copy(code, finder->routine->name);
    bool is_code = strpbrk(text, "(<") && strpbrk(text, ");") && names_peg(finder->routine, text);
    if (is_code && code_has_word(text, name) == wants_call) {
        struct range indent = student_code_indent(code, first_call(finder->routine)->range.start);
        draft_replace_exactly(&finder->draft, (struct range){line.start, end}, indent);
        /* It goes before writing the same statement afresh. */
        bool is_needed =
            wants_call ? finder->routine->call_count == 1 : lacks_move(finder->routine);
        finder_offer(finder, is_needed ? RANK_FIRST : RANK_UNLIKELY);
    }
    free(name);
    free(text);
}

/* An indented body ends with its last code, so the comments after that are looked at too. */
static void uncomment(struct finder *finder, bool wants_call)
{
    const struct student_code *code = finder->code;
    size_t end = student_code_skip_space(code, finder->routine->body.end);
    for (size_t at = finder->routine->body.start; at < end;
         at = student_code_line(code, at).end + 1)
        uncomment_line(finder, student_code_line(code, at), wants_call);
}

void steps_uncomment_call(struct finder *finder)
{
    uncomment(finder, true);
}

void steps_uncomment_move(struct finder *finder)
{
    uncomment(finder, false);
}

void steps_remove_return(struct finder *finder)
{
    const struct routine *routine = finder->routine;
    STATEMENTS_FOREACH (each, &routine->statements) {
        if (!routine_is_return(routine, each) || each >= second_call(routine) ||
            each->parent != second_call(routine)->parent)
            continue;
        bool does_work = routine_recurses(routine, each->range) || routine_is_move(routine, each);
        draft_remove(&finder->draft, does_work
                                         ? student_code_word_at(finder->code, each->range.start)
                                         : each->range);
        finder_offer(finder, RANK_SURE + 1);
    }
}

static bool drops_result(const struct routine *routine, const struct routine_call *call)
{
    struct range statement = call->statement->range;
    return !student_code_matches(routine->code, (struct range){statement.start, call->range.start},
                                 "[^.[:alnum:]_]") &&
           statement.end - call->range.end <= 1;
}

/* `template` makes a statement of the variable $1 and the call $2. */
static void keep_all(struct finder *finder, const char *template, struct range variable)
{
    const struct routine *routine = finder->routine;
    char *name = student_code_copy(finder->code, variable);
    for (int i = 0; template && i < routine->call_count; i++) {
        const struct routine_call *call = &routine->calls[i];
        if (!drops_result(routine, call))
            continue;
        struct range whole = {call->statement->range.start, call->range.end};
        char *text = student_code_copy(finder->code, whole);
        SCOPED(buffer) kept = {0};
        draft_fill(&kept, template, (const char *[]){name, text});
        draft_replace(&finder->draft, whole, "%s", buffer_string(&kept));
        free(text);
    }
    finder_offer(finder, RANK_LIKELY);
    free(name);
}

/* Treats a dropped result as the student treats the other. */
static void keep_like(struct finder *finder, const struct routine_call *dropped,
                      const struct routine_call *kept)
{
    if (!drops_result(finder->routine, dropped) || drops_result(finder->routine, kept))
        return;
    size_t qualifier = dropped->range.start - dropped->statement->range.start;
    struct range before = {kept->statement->range.start, kept->range.start};
    struct range after = {kept->range.end, kept->statement->range.end};
    before.end -= qualifier < before.end - before.start ? qualifier : 0;
    draft_replace(&finder->draft, dropped->statement->range, "%.*s%.*s%.*s",
                  STUDENT_CODE_TEXT(finder->code, before),
                  STUDENT_CODE_TEXT(finder->code, ((struct range){dropped->statement->range.start,
                                                                  dropped->range.end})),
                  STUDENT_CODE_TEXT(finder->code, after));
    finder_offer(finder,
                 routine_is_return(finder->routine, kept->statement) ? RANK_UNLIKELY : RANK_SURE);
}

void steps_keep_results(struct finder *finder)
{
    const struct routine *routine = finder->routine;
    const struct student_code *code = finder->code;
    keep_like(finder, &routine->calls[0], routine_last_call(routine));
    keep_like(finder, routine_last_call(routine), &routine->calls[0]);
    if (student_code_has(code, routine->body, "yield"))
        keep_all(finder, code->dialect->delegate, (struct range){0});

    const struct statement *last = statements_last(&routine->statements, NULL);
    if (last->is_head ||
        !student_code_matches(code, last->range, "^(return +)?[[:alpha:]_]\\w*;?$"))
        return;
    struct range result = student_code_word_before(code, student_code_find(code, last->range, ";"));
    for (size_t i = 0; i < LENGTH_OF(code->dialect->collect); i++)
        if (!student_code_is(code, result, "return"))
            keep_all(finder, code->dialect->collect[i], result);
}

/* The base case returns something, but the rest of the function does not. */
void steps_return_result(struct finder *finder)
{
    const struct routine *routine = finder->routine;
    const struct student_code *code = finder->code;
    const struct statement *last =
        statements_last(&routine->statements, second_call(routine)->parent);
    if (student_code_has(code, (struct range){first_call(routine)->range.start, routine->body.end},
                         "return") ||
        !student_code_matches(code, routine->body, "\\breturn[ (]+[^ ;}]"))
        return;
    struct range start = first_call(routine)->range;
    struct range result = student_code_word_at(code, start.start);
    if (student_code_is(code, result, "let const var"))
        result = student_code_word_at(code, result.end);
    if (first_call(routine) == last) {
        draft_replace(&finder->draft, (struct range){start.start, start.start}, "return ");
    } else if (!drops_result(routine, &routine->calls[0])) {
        char *text = memory_printf("return %.*s%s", STUDENT_CODE_TEXT(code, result),
                                   draft_ending(code, last));
        draft_add_after(&finder->draft, last, text);
        free(text);
    }
    finder_offer(finder, RANK_SURE);
}
