/*
 * Names say little about which parameter is the source, the target and the spare, so each of the
 * six orders is tried in turn. Under the true one, only the faulty part differs from what the
 * recursion needs. The fewer other parts differ, the sooner its correction is tried.
 */
#include "fixes/pegs.h"

#include <stdlib.h>

#include "base/memory.h"
#include "fixes/literal.h"

enum role { SOURCE, TARGET, SPARE };
enum part { FIRST_CALL = 1, SECOND_CALL = 2, MIDDLE_MOVE = 4, BASE_MOVE = 8 };
enum { MOST_USES = 4 };

static const int orders[][3] = {{0, 1, 2}, {1, 0, 2}, {0, 2, 1}, {2, 1, 0}, {1, 2, 0}, {2, 0, 1}};

static const enum role first_roles[] = {SOURCE, SPARE, TARGET};
static const enum role second_roles[] = {SPARE, TARGET, SOURCE};
static const enum role same_roles[] = {SOURCE, TARGET, SPARE};

static const char takes[] = "pop pop_back top back peek remove removeLast shift poll last len";
static const char puts_on[] = "append push push_back add insert unshift addLast";
static const char spare_names[] = "[Aa]ux|[Ss]pare|[Tt]e?mp|[Vv]ia|[Hh]elp|[Uu]sing|[Bb]uf|[Mm]id";

struct peg_order {
    const struct routine *routine;
    const int *order;      /* for each role, which of the routine's pegs has it */
    struct range names[3]; /* by role */
};

/* Of a routine that takes pegs: it takes the source, the target and perhaps the spare. */
static int count_roles(const struct routine *routine)
{
    return routine->peg_count == 2 ? 2 : 3;
}

static struct range peg_name(const struct routine *routine, int peg)
{
    return routine->parameters[routine->pegs[peg]];
}

/* The one peg that an argument names, as in `&from`; or an empty range. */
static struct range only_peg(const struct routine *routine, struct range argument)
{
    struct range found = {0};
    int count = 0;
    for (struct range word = {0}; student_code_next_word(routine->code, argument, &word);) {
        if (routine_peg(routine, word) != ROUTINE_NONE) {
            found = word;
            count++;
        }
    }
    bool is_sum = student_code_find(routine->code, argument, "-+^") < argument.end;
    return count == 1 && !is_sum ? found : (struct range){0};
}

/* What stands for the third peg in a call of a solver that takes two. */
static struct range find_spare(const struct routine *routine, const struct routine_call *call)
{
    for (int peg = 0; peg < routine->peg_count; peg++)
        if (range_is_empty(only_peg(routine, call->arguments[routine->pegs[peg]])))
            return call->arguments[routine->pegs[peg]];
    return (struct range){0};
}

/* Steps through the orders. Set `routine` and zero the rest. */
static bool next_order(struct peg_order *guess)
{
    const struct routine *routine = guess->routine;
    size_t next = guess->order ? (size_t)(guess->order - orders[0]) / 3 + 1 : 0;
    if (!routine->peg_count || next == (routine->peg_count == 2 ? 2 : LENGTH_OF(orders)))
        return false;
    guess->order = orders[next];
    for (int role = 0; role < count_roles(routine); role++)
        guess->names[role] = peg_name(routine, guess->order[role]);
    for (int i = 0; i < routine->call_count && range_is_empty(guess->names[SPARE]); i++)
        guess->names[SPARE] = find_spare(routine, &routine->calls[i]);
    return !range_is_empty(guess->names[SPARE]);
}

static void correct_call(struct draft *draft, const struct peg_order *guess,
                         const struct routine_call *call, const enum role roles[3])
{
    const struct routine *routine = guess->routine;
    for (int role = 0; role < count_roles(routine); role++) {
        struct range argument = call->arguments[routine->pegs[guess->order[role]]];
        struct range peg = only_peg(routine, argument);
        bool is_own_sum = routine->peg_count == 2 && roles[role] == SPARE && range_is_empty(peg);
        if (!range_is_empty(argument) && !is_own_sum)
            draft_copy(draft, range_is_empty(peg) ? argument : peg, guess->names[roles[role]]);
    }
}

/* The length of a peg at that offset that is written as the solver's first caller wrote it. */
static size_t match_outer_peg(const struct routine *routine, size_t at)
{
    const struct student_code *code = routine->code;
    if (code->masked[at] != code->text[at] || !strchr("(,<+{[ \"", code->masked[at - 1]))
        return 0;
    for (int peg = 0; peg < routine->peg_count; peg++) {
        struct range outer = routine->start.arguments[routine->pegs[peg]];
        size_t length = outer.end - outer.start;
        bool is_number = strchr("0123456789", code->text[outer.start]);
        if (length && !is_number && student_code_word_at(code, at).end <= at + length &&
            strncmp(code->text + at, code->text + outer.start, length) == 0)
            return length;
    }
    return 0;
}

static bool is_in_call(const struct routine *routine, size_t at)
{
    for (int i = 0; i < routine->call_count; i++)
        if (range_holds(routine->calls[i].range, at))
            return true;
    return false;
}

/* The pegs that a statement uses outside the recursive calls. None if they are too many. */
static int find_uses(const struct peg_order *guess, struct range statement,
                     struct range uses[MOST_USES])
{
    const struct routine *routine = guess->routine;
    int count = 0;
    for (size_t at = statement.start; at < statement.end;) {
        struct range word = student_code_word_at(routine->code, at);
        bool is_word = word.start == at && !range_is_empty(word);
        bool is_peg = is_word && (routine_peg(routine, word) != ROUTINE_NONE ||
                                  student_code_same(routine->code, word, guess->names[SPARE]));
        size_t length = is_peg ? word.end - at : match_outer_peg(routine, at);
        if (length && !is_in_call(routine, at)) {
            if (count == MOST_USES)
                return 0;
            uses[count++] = (struct range){at, at + length};
        }
        at += length ? length : is_word ? word.end - at : 1;
    }
    return count;
}

/* As in "Move disk 1 from A to C", where the solver was started with 'A', 'B' and 'C'. */
static void correct_text(struct draft *draft, const struct peg_order *guess, struct range statement)
{
    const struct routine *routine = guess->routine;
    struct range labels[MOST_USES];
    int count = 0;
    char quote = '\0';
    for (struct range word = {0}; literal_next_word(draft->code, statement, &word);) {
        for (int peg = 0; peg < routine->peg_count && count < MOST_USES; peg++) {
            struct range outer = routine->start.arguments[routine->pegs[peg]];
            if (outer.end - outer.start > 2 &&
                student_code_same(draft->code, word,
                                  (struct range){outer.start + 1, outer.end - 1})) {
                labels[count++] = word;
                quote = draft->code->text[outer.start];
            }
        }
    }
    if (count == 2)
        literal_replace(draft, statement, labels, guess->names, count, quote == '"' ? "%s" : "%c");
}

static void correct_move(struct draft *draft, const struct peg_order *guess, struct range statement)
{
    const struct student_code *code = draft->code;
    struct range uses[MOST_USES];
    int count = find_uses(guess, statement, uses);
    bool is_taking = student_code_has(code, statement, takes) ||
                     student_code_matches(code, statement, "\\[-1\\]");
    bool is_putting = student_code_has(code, statement, puts_on);
    if (count == 0) {
        correct_text(draft, guess, statement);
    } else if (count == 1 && is_taking != is_putting) {
        draft_copy(draft, uses[0], guess->names[is_taking ? SOURCE : TARGET]);
    } else if ((count == 2 && (is_putting || !is_taking)) ||
               (count == MOST_USES && routine_recurses(guess->routine, statement))) {
        /* In `to.push(from.pop())` the target comes first, but not in `log.add(from, to.top())`. */
        struct range between = {uses[0].end, uses[1].start};
        bool is_backwards =
            is_taking && is_putting && student_code_find(code, between, "+<") == between.end;
        for (int i = 0; i < count; i++)
            draft_copy(draft, uses[i], guess->names[i % 2 == is_backwards ? SOURCE : TARGET]);
    }
}

/* Which part a statement belongs to. The moves of a special case for two disks belong to none. */
static unsigned find_part(const struct routine *routine, const struct statement *statement)
{
    const struct statement *parent = statement->parent;
    if (statement->is_head || routine_sets_spare(routine, statement))
        return 0;
    while (parent && routine_is_move(routine, parent))
        parent = parent->parent;
    if (parent == routine->calls[0].statement->parent)
        return MIDDLE_MOVE;
    return parent && student_code_has(routine->code, parent->test, "2") &&
                   student_code_matches(routine->code, parent->test, "==")
               ? 0
               : BASE_MOVE;
}

/* A call that is alone is the second if the move comes before it. */
static bool lacks_first_call(const struct routine *routine)
{
    const struct statement *call = routine->calls[0].statement;
    for (const struct statement *each = call;
         (each = statements_previous(&routine->statements, each));)
        if (routine->call_count == 1 && routine_is_move(routine, each))
            return true;
    return false;
}

static void correct_parts(struct draft *draft, const struct peg_order *guess, unsigned parts)
{
    const struct routine *routine = guess->routine;
    bool has_first = !lacks_first_call(routine);
    if (parts & FIRST_CALL && has_first)
        correct_call(draft, guess, &routine->calls[0], first_roles);
    if (parts & SECOND_CALL && (routine->call_count > 1 || !has_first))
        correct_call(draft, guess, routine_last_call(routine), second_roles);
    if (parts & MIDDLE_MOVE && routine->call_count == 3)
        correct_call(draft, guess, &routine->calls[1], same_roles);
    STATEMENTS_FOREACH (each, &routine->statements)
        if (parts & find_part(routine, each))
            correct_move(draft, guess, each->range);
}

static unsigned find_wrong_parts(const struct peg_order *guess)
{
    unsigned wrong = 0;
    for (unsigned part = FIRST_CALL; part <= BASE_MOVE; part *= 2) {
        SCOPED(draft) draft = {.code = guess->routine->code};
        correct_parts(&draft, guess, part);
        wrong |= draft.count ? part : 0;
    }
    return wrong;
}

/* Whether the draft replaces something that is not one of the function's pegs at all. */
static bool replaces_other_than_peg(const struct finder *finder)
{
    for (size_t i = 0; finder->routine->peg_count == 3 && i < finder->draft.count; i++)
        if (routine_peg(finder->routine, finder->draft.changes[i].range) == ROUTINE_NONE)
            return true;
    return false;
}

static void offer(struct finder *finder, enum rank rank)
{
    finder_offer_with(finder, rank,
                      replaces_other_than_peg(finder)
                          ? "pegs other than those that the function was given"
                          : "the pegs in the wrong order");
}

/* Of pegs such as "A", 1 or `x`, the source is usually the least and the target the greatest. */
static bool starts_oddly(const struct peg_order *guess)
{
    const struct routine *routine = guess->routine;
    char labels[3] = {0};
    for (int role = 0; role < count_roles(routine); role++) {
        struct range peg = routine->start.arguments[routine->pegs[guess->order[role]]];
        const char *text = routine->code->text + peg.start;
        bool is_quoted = *text == '"' || *text == '\'';
        if (range_is_empty(peg) || (!is_quoted && peg.end - peg.start > 1))
            return false;
        labels[role] = text[is_quoted];
    }
    return labels[SOURCE] > labels[TARGET] ||
           (routine->peg_count == 3 &&
            (labels[SPARE] < labels[SOURCE] || labels[SPARE] > labels[TARGET]));
}

/* Two orders can each explain the fault by one part. The names and the first call then decide. */
static int count_oddities(const struct peg_order *guess)
{
    const struct student_code *code = guess->routine->code;
    return 2 * starts_oddly(guess) + student_code_matches(code, guess->names[SOURCE], spare_names) +
           student_code_matches(code, guess->names[TARGET], spare_names);
}

static bool has_right_pegs(const struct routine *routine)
{
    for (struct peg_order guess = {.routine = routine}; next_order(&guess);)
        if (!find_wrong_parts(&guess) && !count_oddities(&guess))
            return true;
    return false;
}

/* In case other statements of the part only look wrong to us. */
static void mend_each_move(struct finder *finder, const struct peg_order *guess, unsigned part)
{
    STATEMENTS_FOREACH (each, &guess->routine->statements) {
        if (part == find_part(guess->routine, each)) {
            correct_move(&finder->draft, guess, each->range);
            offer(finder, RANK_UNLIKELY);
        }
    }
}

static void mend_parts(struct finder *finder, unsigned parts)
{
    const struct routine *routine = finder->routine;
    if (has_right_pegs(routine))
        return;
    for (struct peg_order guess = {.routine = routine}; next_order(&guess);) {
        /* Other moves that look wrong may be ones that we misread; other calls are not. */
        unsigned wrong = find_wrong_parts(&guess), others = wrong & ~parts;
        if ((wrong & parts) != parts || others & (FIRST_CALL | SECOND_CALL))
            continue;
        int doubt = 2 * count_oddities(&guess) + __builtin_popcount(wrong) - 1;
        correct_parts(&finder->draft, &guess, parts);
        offer(finder, (others ? RANK_UNLIKELY : RANK_SURE) + doubt);
        mend_each_move(finder, &guess, parts);
    }
}

void pegs_mend_first_call(struct finder *finder)
{
    mend_parts(finder, FIRST_CALL);
}

void pegs_mend_second_call(struct finder *finder)
{
    mend_parts(finder, SECOND_CALL);
}

void pegs_mend_both_calls(struct finder *finder)
{
    mend_parts(finder, FIRST_CALL | SECOND_CALL);
}

void pegs_mend_middle_move(struct finder *finder)
{
    mend_parts(finder, MIDDLE_MOVE);
}

void pegs_mend_base_move(struct finder *finder)
{
    mend_parts(finder, BASE_MOVE);
}

void pegs_mend_all_moves(struct finder *finder)
{
    mend_parts(finder, MIDDLE_MOVE | BASE_MOVE);
}

void pegs_mend_start(struct finder *finder)
{
    const struct routine *routine = finder->routine;
    const struct range *given = routine->start.arguments;
    for (int peg = 0; peg < routine->peg_count; peg++)
        if (range_is_empty(given[routine->pegs[peg]]))
            return;
    for (struct peg_order guess = {.routine = routine}; next_order(&guess);) {
        if (find_wrong_parts(&guess) & (FIRST_CALL | SECOND_CALL))
            continue;
        for (size_t i = 1; i < (routine->peg_count == 2 ? 2 : LENGTH_OF(orders)); i++) {
            for (int role = 0; role < count_roles(routine); role++)
                draft_copy(&finder->draft, given[routine->pegs[guess.order[role]]],
                           given[routine->pegs[guess.order[orders[i][role]]]]);
            enum rank rank = starts_oddly(&guess) ? RANK_LIKELY : RANK_POSSIBLE;
            finder_offer(finder, orders[i][SOURCE] == SOURCE ? rank : rank + RANK_LIKELY);
        }
    }
}

/* The statement of the only call, with the pegs of the other. The caller frees it. */
static char *write_other_call(const struct peg_order *guess, const enum role roles[3])
{
    const struct routine *routine = guess->routine;
    SCOPED(draft) draft = {.code = routine->code};
    correct_call(&draft, guess, &routine->calls[0], roles);
    return draft_apply(&draft, routine->calls[0].statement->range);
}

void pegs_add_call(struct finder *finder)
{
    const struct routine *routine = finder->routine;
    const struct statement *call = routine->calls[0].statement;
    bool is_first = lacks_first_call(routine);
    for (struct peg_order guess = {.routine = routine};
         routine->call_count == 1 && next_order(&guess);) {
        unsigned wrong = find_wrong_parts(&guess);
        const struct statement *move = NULL;
        STATEMENTS_FOREACH (each, &routine->statements)
            if (each->parent == call->parent && routine_is_move(routine, each) &&
                !(move && is_first))
                move = each;
        if (!move || wrong & (FIRST_CALL | SECOND_CALL))
            continue;
        char *text = write_other_call(&guess, is_first ? first_roles : second_roles);
        const struct statement *last = statements_last(&routine->statements, call->parent);
        if (routine_is_return(routine, last) && last != move)
            last = statements_previous(&routine->statements, last);
        if (is_first)
            draft_add_before(&finder->draft, move, text);
        else
            draft_add_after(&finder->draft, last, text);
        finder_offer_with(finder, wrong ? RANK_POSSIBLE : RANK_SURE, is_first ? "before" : "after");
        free(text);
    }
}

/* The pegs are numbered from 1 or from 0, so they add up to 6 or to 3. */
static void mend_sums(struct finder *finder, struct range sum, struct range other)
{
    const struct routine *routine = finder->routine;
    const struct student_code *code = finder->code;
    if (range_is_empty(sum) || !student_code_matches(code, sum, "^[(0-9].*-|[0-9]$"))
        return;
    const char *minus = memchr(code->text + sum.start, ' ', sum.end - sum.start) ? " - " : "-";
    struct range first = peg_name(routine, 0), second = peg_name(routine, 1);
    bool is_whole = student_code_count(code, sum, first) && student_code_count(code, sum, second);
    for (int total = 6; total >= 3; total -= 3) {
        char *text = memory_printf("%d%s%.*s%s%.*s", total, minus, STUDENT_CODE_TEXT(code, first),
                                   minus, STUDENT_CODE_TEXT(code, second));
        draft_replace(&finder->draft, sum, "%s", text);
        if (!range_is_empty(other))
            draft_replace(&finder->draft, other, "%s", text);
        finder_offer(finder,
                     is_whole && student_code_has(code, sum, "3 6") ? RANK_POSSIBLE : RANK_SURE);
        free(text);
    }
}

void pegs_mend_spare(struct finder *finder)
{
    const struct routine *routine = finder->routine;
    const struct student_code *code = finder->code;
    STATEMENTS_FOREACH (each, &routine->statements) {
        if (!routine_sets_spare(routine, each))
            continue;
        struct range sum = {student_code_find(code, each->range, "=") + 1,
                            student_code_find(code, each->range, ";")};
        mend_sums(finder, student_code_trim(code, sum), (struct range){0});
    }
    if (routine->peg_count != 2 || routine->call_count < 2)
        return;
    struct range first = find_spare(routine, &routine->calls[0]);
    struct range second = find_spare(routine, routine_last_call(routine));
    if (student_code_same(code, first, second))
        mend_sums(finder, first, second);
}

void pegs_mend_first_spare(struct finder *finder)
{
    if (finder->routine->peg_count == 2)
        mend_sums(finder, find_spare(finder->routine, &finder->routine->calls[0]),
                  (struct range){0});
}

void pegs_mend_second_spare(struct finder *finder)
{
    const struct routine *routine = finder->routine;
    if (routine->peg_count == 2)
        mend_sums(finder, find_spare(routine, routine_last_call(routine)), (struct range){0});
}

/* The last two parameters that a statement uses, if they differ. */
static bool find_last_two(const struct routine *routine, struct range statement,
                          struct range two[2])
{
    two[0] = two[1] = (struct range){0};
    for (struct range word = {0}; student_code_next_word(routine->code, statement, &word);) {
        for (int i = 0; i < routine->parameter_count; i++) {
            if (student_code_same(routine->code, word, routine->parameters[i])) {
                two[0] = two[1];
                two[1] = word;
            }
        }
    }
    return !range_is_empty(two[0]) && !student_code_same(routine->code, two[0], two[1]);
}

void pegs_mend_helper(struct finder *finder)
{
    const struct routine *routine = finder->routine;
    struct range two[2];
    STATEMENTS_FOREACH (each, &routine->statements) {
        if (routine->call_count || each->is_head || !find_last_two(routine, each->range, two) ||
            !student_code_has(finder->code, each->range, ROUTINE_PRINTS))
            continue;
        bool is_reversed = false;
        for (int i = 1; i < routine->parameter_count; i++)
            is_reversed |= student_code_same(finder->code, two[0], routine->parameters[i]) &&
                           student_code_same(finder->code, two[1], routine->parameters[i - 1]);
        draft_copy(&finder->draft, two[0], two[1]);
        draft_copy(&finder->draft, two[1], two[0]);
        /* It goes before swapping the pegs in every call of the helper, which would pass too. */
        finder_offer_with(finder, is_reversed && !each->parent ? RANK_FIRST : RANK_UNLIKELY,
                          "the pegs in the wrong order");
    }
}
