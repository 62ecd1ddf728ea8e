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
             listing_has(routine->listing, statement->span, ROUTINE_PRINTS)));
}

static bool has_middle_move(const struct routine *routine)
{
    return routine->call_count > 2 ||
           routine_find_move(routine, (struct span){first_call(routine)->span.end,
                                                    second_call(routine)->span.start});
}

static bool lacks_move(const struct routine *routine)
{
    BLOCK_FOREACH (each, &routine->block)
        if (is_outside(routine, each) && routine_is_move(routine, each))
            return false;
    return !has_middle_move(routine);
}

void steps_place_move(struct finder *finder)
{
    const struct routine *routine = finder->routine;
    enum rank rank = has_middle_move(routine) ? RANK_POSSIBLE : RANK_SURE;
    BLOCK_FOREACH (each, &routine->block)
        if (is_outside(routine, each) && routine_is_move(routine, each))
            draft_move_before(&finder->draft, each, second_call(routine));
    finder_offer(finder, rank);
    BLOCK_FOREACH (each, &routine->block) {
        if (is_outside(routine, each)) {
            draft_move_before(&finder->draft, each, second_call(routine));
            finder_offer(finder, rank);
        }
    }
}

void steps_remove_extra_move(struct finder *finder)
{
    const struct routine *routine = finder->routine;
    BLOCK_FOREACH (each, &routine->block) {
        if (is_outside(routine, each) && routine_is_move(routine, each) &&
            has_middle_move(routine)) {
            draft_remove(&finder->draft, each->span);
            finder_offer(finder, RANK_LIKELY);
        }
    }
}

/* The base case's move, for a disk of any size. The caller frees it. */
static char *write_move(const struct routine *routine, struct span statement)
{
    SCOPED(draft) draft = {.listing = routine->listing};
    for (struct span word = {0}; literal_next_word(routine->listing, statement, &word);)
        if (!draft.count && listing_is(routine->listing, word, "1"))
            literal_replace(&draft, statement, &word, &routine->parameters[routine->size], 1, "%d");
    return draft_apply(&draft, statement);
}

/* Copies the move from the base case. */
void steps_add_move(struct finder *finder)
{
    const struct routine *routine = finder->routine;
    if (!has_two_steps(routine) || !lacks_move(routine))
        return;
    BLOCK_FOREACH (each, &routine->block) {
        if (each->parent != first_call(routine)->parent && !each->is_head &&
            routine_is_move(routine, each) && !routine_is_return(routine, each)) {
            char *text = write_move(routine, each->span);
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
        char *name = listing_copy(routine->listing, routine->parameters[routine->pegs[i]]);
        found = code_has_word(text, name);
        free(name);
    }
    return found;
}

static void uncomment_line(struct finder *finder, struct span line, bool wants_call)
{
    const struct listing *listing = finder->listing;
    const char *mark = recipe_value(listing->recipe, RECIPE_COMMENTS);
    size_t start = listing_indent(listing, line.start).end;
    if (!mark || !text_starts_with(listing->text + start, mark) || listing->plain[start] != ' ')
        return;
    size_t end = start + strlen(mark);
    end += strspn(listing->text + end, " \t");
    char *text = listing_copy(listing, (struct span){end, line.end});
    char *name = listing_copy(listing, finder->routine->name);
    bool is_code = strpbrk(text, "(<") && strpbrk(text, ");") && names_peg(finder->routine, text);
    if (is_code && code_has_word(text, name) == wants_call) {
        struct span indent = listing_indent(listing, first_call(finder->routine)->span.start);
        draft_replace_exactly(&finder->draft, (struct span){line.start, end}, indent);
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
    const struct listing *listing = finder->listing;
    size_t end = listing_skip_space(listing, finder->routine->body.end);
    for (size_t at = finder->routine->body.start; at < end; at = listing_line(listing, at).end + 1)
        uncomment_line(finder, listing_line(listing, at), wants_call);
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
    BLOCK_FOREACH (each, &routine->block) {
        if (!routine_is_return(routine, each) || each >= second_call(routine) ||
            each->parent != second_call(routine)->parent)
            continue;
        bool does_work = routine_recurses(routine, each->span) || routine_is_move(routine, each);
        draft_remove(&finder->draft,
                     does_work ? listing_word_at(finder->listing, each->span.start) : each->span);
        finder_offer(finder, RANK_SURE + 1);
    }
}

static bool drops_result(const struct routine *routine, const struct routine_call *call)
{
    struct span statement = call->statement->span;
    return !listing_matches(routine->listing, (struct span){statement.start, call->span.start},
                            "[^.[:alnum:]_]") &&
           statement.end - call->span.end <= 1;
}

/* `template` makes a statement of the variable $1 and the call $2. */
static void keep_all(struct finder *finder, const char *template, struct span variable)
{
    const struct routine *routine = finder->routine;
    char *name = listing_copy(finder->listing, variable);
    for (int i = 0; template && i < routine->call_count; i++) {
        const struct routine_call *call = &routine->calls[i];
        if (!drops_result(routine, call))
            continue;
        struct span whole = {call->statement->span.start, call->span.end};
        char *text = listing_copy(finder->listing, whole);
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
    size_t qualifier = dropped->span.start - dropped->statement->span.start;
    struct span before = {kept->statement->span.start, kept->span.start};
    struct span after = {kept->span.end, kept->statement->span.end};
    before.end -= qualifier < before.end - before.start ? qualifier : 0;
    draft_replace(&finder->draft, dropped->statement->span, "%.*s%.*s%.*s",
                  LISTING_TEXT(finder->listing, before),
                  LISTING_TEXT(finder->listing,
                               ((struct span){dropped->statement->span.start, dropped->span.end})),
                  LISTING_TEXT(finder->listing, after));
    finder_offer(finder,
                 routine_is_return(finder->routine, kept->statement) ? RANK_UNLIKELY : RANK_SURE);
}

void steps_keep_results(struct finder *finder)
{
    const struct routine *routine = finder->routine;
    const struct listing *listing = finder->listing;
    keep_like(finder, &routine->calls[0], routine_last_call(routine));
    keep_like(finder, routine_last_call(routine), &routine->calls[0]);
    if (listing_has(listing, routine->body, "yield"))
        keep_all(finder, listing->dialect->delegate, (struct span){0});

    const struct statement *last = block_last(&routine->block, NULL);
    if (last->is_head || !listing_matches(listing, last->span, "^(return +)?[[:alpha:]_]\\w*;?$"))
        return;
    struct span result = listing_word_before(listing, listing_find(listing, last->span, ";"));
    for (size_t i = 0; i < LENGTH_OF(listing->dialect->collect); i++)
        if (!listing_is(listing, result, "return"))
            keep_all(finder, listing->dialect->collect[i], result);
}

/* The base case returns something, but the rest of the function does not. */
void steps_return_result(struct finder *finder)
{
    const struct routine *routine = finder->routine;
    const struct listing *listing = finder->listing;
    const struct statement *last = block_last(&routine->block, second_call(routine)->parent);
    if (listing_has(listing, (struct span){first_call(routine)->span.start, routine->body.end},
                    "return") ||
        !listing_matches(listing, routine->body, "\\breturn[ (]+[^ ;}]"))
        return;
    struct span start = first_call(routine)->span;
    struct span result = listing_word_at(listing, start.start);
    if (listing_is(listing, result, "let const var"))
        result = listing_word_at(listing, result.end);
    if (first_call(routine) == last) {
        draft_replace(&finder->draft, (struct span){start.start, start.start}, "return ");
    } else if (!drops_result(routine, &routine->calls[0])) {
        char *text = memory_printf("return %.*s%s", LISTING_TEXT(listing, result),
                                   draft_ending(listing, last));
        draft_add_after(&finder->draft, last, text);
        free(text);
    }
    finder_offer(finder, RANK_SURE);
}
