/*
 * The tables of the edits that undo students' mistakes. The code and the sentence of each mistake
 * are in diagnosis/mistake.c, and docs/fixes.md lists them. Of equal ranks, the earlier row goes
 * first.
 */
#include "fixes/candidates.h"

#include <stdlib.h>

#include "base/memory.h"
#include "fixes/base_case.h"
#include "fixes/loops.h"
#include "fixes/pegs.h"
#include "fixes/slips.h"
#include "fixes/steps.h"
#include "languages/regexp.h"
#include "program/code.h"

enum { LONGEST_FILE = 64 * 1024, MOST_FUNCTIONS = 64 };

struct remedy {
    enum mistake mistake;

    /* The edit: an expression and what replaces it, or one of three kinds of function. */
    const char *pattern, *replacement;
    enum rank rank;
    void (*in_file)(struct finder *);
    void (*in_function)(struct finder *);
    void (*in_solver)(struct finder *);

    const char *languages; /* NULL for all */
    const char *sign;      /* an expression: if the complaints match it, the row is tried sooner */
    bool needs_sign;       /* and otherwise not at all */
};

#define ENDLESS "^(too-deep|timeout|output-limit|memory-limit)$"
#define C_FAMILY "c cpp java javascript"
#define INPUT "input\\((\"[^\"]*\"|'[^']*')?\\)(\\.strip\\(\\))?"
#define POWER "(2 ?\\*\\* ?\\w+|(Math\\.|math\\.)?pow\\(2, ?\\w+\\)|\\(1 ?<< ?\\w+\\))"

#define LESS_ONE "[.[:alnum:]_]+\\(\\w+ ?- ?1[^()]*\\)" /* a call for one disk fewer */
#define VALUE_ENDS "( *(;|$|:|\\}|\\)|\\bif\\b|\\belse\\b))"

static const struct remedy slips[] = {
    /* Slips that a compiler or an interpreter complains of. */
    {MISTAKE_MISSPELT_NAME, .in_file = slips_respell, .sign = "^(crashed|compile-error)$"},
    {MISTAKE_NO_SEMICOLON, .in_file = slips_add_semicolon, .sign = "expected.*;|;.* expected",
     .needs_sign = true},
    {MISTAKE_NO_COLON,
     "^([[:blank:]]*(def|if|elif|else|for|while)\\b([^:]*[^:[:space:],(\\\\])?)([[:blank:]]*)$",
     "\\1:\\4", .languages = "python", .sign = "SyntaxError", .needs_sign = true},
    {MISTAKE_ASSIGNS_IN_TEST, "(\\b(if|elif|while)\\b[ (]*[][_.[:alnum:]% ]+)=( *[-'\"[:alnum:]])",
     "\\1==\\3", .sign = "^compile-error$"},
    {MISTAKE_EMPTY_IF, "(\\b(if|for|while) ?\\([^()]*\\)) ?;", "\\1", RANK_LIKELY,
     .languages = C_FAMILY},

    /* Reading the number of disks. */
    {MISTAKE_NO_ADDRESS, "(\\bscanf(_s)? ?\\( ?\"[^\"]*%l*[diu][^\"]*\" ?, ?)(\\w+ ?\\))",
     "\\1&\\3", .languages = "c cpp", .sign = "^crashed$"},
    {MISTAKE_NO_ADDRESS, "(\\bScan(ln|f)?\\((\"[^\"]*\", ?)?)(\\w+\\))", "\\1&\\4",
     .languages = "go"},
    {MISTAKE_READ_FORMAT, "(\\bscanf(_s)? ?\\( ?\") *(d|&d|d%|%[cfsD]|%lf|%d[.,])(\" ?, ?&)",
     "\\1%d\\4", .languages = "c cpp"},
    {MISTAKE_TEXT_FOR_NUMBER, "(= *)(" INPUT "|sys\\.argv\\[1\\]|sys\\.stdin\\.read(line)?\\(\\))",
     "\\1int(\\2)", RANK_LIKELY, .languages = "python", .sign = "TypeError.*str"},
    {MISTAKE_TEXT_FOR_NUMBER, "(\\w\\()(" INPUT "),", "\\1int(\\2),", RANK_LIKELY,
     .languages = "python", .sign = "TypeError.*str"},
    {MISTAKE_TEXT_FOR_NUMBER,
     "(= *)(prompt\\([^()]*\\)|process\\.argv\\[2\\]|\\S*readFileSync[^;]*\\))", "\\1Number(\\2)",
     RANK_LIKELY, .languages = "javascript", .sign = ENDLESS},

    /* Printing. */
    {MISTAKE_NOT_FILLED_IN,
     "([(,=+] *)(\"[^\"]*\\{[[:alpha:]_][^\"]*\"|'[^']*\\{[[:alpha:]_][^']*')([^.]|$)",
     "\\1f\\2\\3", .languages = "python"},
    {MISTAKE_NOT_FILLED_IN, "[\"']([^\"'`]*\\$\\{[^\"'`]*)[\"']", "`\\1`",
     .languages = "javascript"},
    {MISTAKE_PRINT_FORMAT, "(\\bprintf ?\\(\"[^\"]*)%[sd]([^\"%]*)%[sd]([^\"%]*\")",
     "\\1%c\\2%c\\3", RANK_POSSIBLE, .languages = "c cpp", .sign = "^(crashed|unreadable)$"},
    {MISTAKE_PRINT_FORMAT, "(\\bprintf ?\\(\"[^\"]*)%c([^\"%]*)%c([^\"%]*\")", "\\1%s\\2%s\\3",
     RANK_UNLIKELY, .languages = "c cpp", .sign = "^unreadable$"},
    {MISTAKE_PRINT_FORMAT, "(\\bprintf ?\\(\"[^\"]*)%c([^\"%]*)%c([^\"%]*\")", "\\1%d\\2%d\\3",
     RANK_UNLIKELY, .languages = "c cpp", .sign = "^unreadable$"},
    {MISTAKE_PRINT_FORMAT, "(\\bprintf ?\\(\"[^\"%]*)%[cs](([^\"%]*%[cs]){2}[^\"%]*\")", "\\1%d\\2",
     RANK_LIKELY, .languages = "c cpp"},
    {MISTAKE_PRINT_FORMAT, "(\\bprintf ?\\(\"[^\"]*)%[sd]([^\"%]*%c[^\"%]*\")", "\\1%c\\2",
     RANK_LIKELY, .languages = "c cpp"},
    {MISTAKE_PRINT_FORMAT, "(\\bprintf ?\\(\"[^\"]*%c[^\"%]*)%[sd]([^\"%]*\")", "\\1%c\\2",
     RANK_LIKELY, .languages = "c cpp"},
    {MISTAKE_NUMBER_FOR_TEXT, "(\\bprint\\([^+]*[\"'] ?\\+ ?)(\\w+)( ?[+)])", "\\1str(\\2)\\3",
     .languages = "python", .sign = "can only concatenate str", .needs_sign = true},
};

static const struct remedy recursions[] = {
    /* Its sizes, its base case and its steps. */
    {MISTAKE_CALL_SIZE, .in_solver = base_case_shrink_size, .sign = ENDLESS},
    {MISTAKE_STARTING_SIZE, .in_solver = base_case_mend_start},
    {MISTAKE_NO_BASE_CASE, .in_solver = base_case_add, .sign = ENDLESS},
    {MISTAKE_LATE_BASE_CASE, .in_solver = base_case_move_up, .sign = ENDLESS},
    {MISTAKE_BASE_CASE_TEST, .in_solver = base_case_mend_test},
    {MISTAKE_RETURN_OUTSIDE_BASE_CASE, .in_solver = base_case_take_in_return},
    {MISTAKE_BASE_CASE_NO_RETURN, .in_solver = base_case_add_return, .sign = ENDLESS},
    {MISTAKE_BASE_CASE_UNFINISHED, .in_solver = base_case_complete},
    {MISTAKE_EARLY_RETURN, .in_solver = steps_remove_return},
    {MISTAKE_CALL_IN_COMMENT, .in_solver = steps_uncomment_call},
    {MISTAKE_MOVE_IN_COMMENT, .in_solver = steps_uncomment_move},
    {MISTAKE_LOST_CALL, .in_solver = pegs_add_call},
    {MISTAKE_MOVE_OUTSIDE_CALLS, .in_solver = steps_place_move},
    {MISTAKE_EXTRA_MOVE, .in_solver = steps_remove_extra_move},
    {MISTAKE_LOST_MOVE, .in_solver = steps_add_move},
    {MISTAKE_DROPPED_RESULT, .in_solver = steps_keep_results},
    {MISTAKE_RESULT_NOT_RETURNED, .in_solver = steps_return_result},
    {MISTAKE_NESTED_RESULT, "\\.append(\\([.[:alnum:]_]+\\([^()]*- ?1)", ".extend\\1", RANK_LIKELY,
     .languages = "python"},
    {MISTAKE_NESTED_RESULT, "\\byield( +[.[:alnum:]_]+\\([^()]*- ?1)", "yield from\\1",
     .languages = "python"},
    {MISTAKE_NESTED_RESULT, "\\byield( +[.[:alnum:]_]+\\([^()]*- ?1)", "yield*\\1",
     .languages = "javascript"},
    {MISTAKE_NESTED_RESULT, "\\.push\\(([.[:alnum:]_]+\\([^()]*- ?1)", ".push(...\\1", RANK_LIKELY,
     .languages = "javascript"},

    /* Its pegs. */
    {MISTAKE_MOVE_PEGS, .in_function = pegs_mend_helper},
    {MISTAKE_FIRST_CALL_PEGS, .in_solver = pegs_mend_first_call},
    {MISTAKE_SECOND_CALL_PEGS, .in_solver = pegs_mend_second_call},
    {MISTAKE_MOVE_PEGS, .in_solver = pegs_mend_middle_move},
    {MISTAKE_BASE_MOVE_PEGS, .in_solver = pegs_mend_base_move},
    {MISTAKE_MOVE_PEGS, .in_solver = pegs_mend_all_moves},
    {MISTAKE_BOTH_CALLS_PEGS, .in_solver = pegs_mend_both_calls},
    {MISTAKE_SPARE_SUM, .in_solver = pegs_mend_spare},
    {MISTAKE_FIRST_SPARE_SUM, .in_solver = pegs_mend_first_spare},
    {MISTAKE_SECOND_SPARE_SUM, .in_solver = pegs_mend_second_spare},
    {MISTAKE_STARTING_ORDER, .in_solver = pegs_mend_start, .sign = "^wrong-peg$"},
};

static const struct remedy powers[] = {
    {MISTAKE_NOT_A_POWER, "\\b2( ?)\\^( ?[[:alpha:]_(])", "2\\1**\\2",
     .languages = "python javascript"},
    {MISTAKE_NOT_A_POWER, "\\b2( ?)\\^ ?([[:alpha:]_]\\w*)", "(1\\1<<\\1\\2)",
     .languages = "c cpp java go rust"},
    {MISTAKE_NOT_A_POWER, "\\b2( ?)\\*( ?[[:alpha:]_])", "2\\1**\\2", RANK_POSSIBLE,
     .languages = "python javascript"},
    {MISTAKE_NOT_A_POWER, "\\b2( ?)\\* ?([[:alpha:]_]\\w*)", "(1\\1<<\\1\\2)", RANK_POSSIBLE,
     .languages = "c cpp java go rust"},
    {MISTAKE_NOT_A_POWER, "\\b([[:alpha:]_]\\w*)( ?\\*\\* ?)2\\b", "2\\2\\1", RANK_LIKELY},
    {MISTAKE_NOT_A_POWER, "\\bpow\\(([[:alpha:]_]\\w*)(, ?)2\\)", "pow(2\\2\\1)", RANK_LIKELY},
};

static const struct remedy loops_and_stacks[] = {
    /* Loops. */
    {MISTAKE_COUNTER_STANDS, .in_file = loops_add_count},
    {MISTAKE_PARITY_IGNORED, .in_file = loops_add_parity, .sign = "^wrong-peg$"},
    {MISTAKE_PARITY_REVERSED, "(% ?2 ?[!=]==? ?)0", "\\11", RANK_LIKELY, .sign = "^wrong-peg$"},
    {MISTAKE_PARITY_REVERSED, "(% ?2 ?[!=]==? ?)1", "\\10", RANK_LIKELY, .sign = "^wrong-peg$"},
    {MISTAKE_PARITY_REVERSED, "(%( ?)2)( ?[?:)]| else)", "\\1\\2==\\20\\3", RANK_LIKELY,
     .sign = "^wrong-peg$"},
    {MISTAKE_PARITY_REVERSED, "\\b(\\w+ ?& ?1)( ?[?:)]| else)", "(\\1) == 0\\2", RANK_LIKELY,
     .sign = "^wrong-peg$"},
    {MISTAKE_LOOP_BOUND, "(" POWER ") ?[-+] ?[12]\\b", "\\1", RANK_POSSIBLE,
     .sign = "^unfinished$"},
    {MISTAKE_LOOP_BOUND, "(\\brange\\((\\w+, ?)?[^(),]*([^(), ]|\\([^()]*\\))) ?[-+] ?1\\)", "\\1)",
     RANK_POSSIBLE, .languages = "python"},
    {MISTAKE_LOOP_BOUND, "(\\brange\\(1, ?[^(),]*(\\([^()]*\\))?)\\)", "\\1 + 1)",
     RANK_POSSIBLE + 2, .languages = "python"},
    {MISTAKE_LOOP_BOUND, "(\\bfor .* in range\\()(0, ?)?([^(),]*(\\([^()]*\\))?\\))", "\\11, \\3",
     RANK_POSSIBLE + 2, .languages = "python"},
    {MISTAKE_LOOP_BOUND, "(\\brange\\([^(),]*, ?)(1|-1)(, ?-1\\))", "\\10\\3", RANK_POSSIBLE,
     .languages = "python"},
    {MISTAKE_LOOP_BOUND, "(\\b(for|while)\\b[^<>]*[^<>-][<>])([^<>=])", "\\1=\\3",
     RANK_POSSIBLE + 1},
    {MISTAKE_LOOP_BOUND, "(\\b(for|while)\\b[^<>]*[<>])=", "\\1", RANK_POSSIBLE + 1},
    {MISTAKE_LOOP_BOUND, "(\\bfor\\b[^;=]*= ?)0( ?;)", "\\11\\2", RANK_POSSIBLE + 2},
    {MISTAKE_LOOP_BOUND, "(\\bfor .* in 1\\.\\.)([^=])", "\\1=\\2", RANK_POSSIBLE,
     .languages = "rust"},
    {MISTAKE_LOOP_BOUND, "(\\bfor .* in 1\\.\\.)=", "\\1", RANK_POSSIBLE, .languages = "rust"},
    {MISTAKE_LOOP_BOUND, "(= ?(\\(int\\) ?)?" POWER ")( *(;|$))", "\\1 - 1\\5", RANK_LIKELY},
    {MISTAKE_LOOP_BOUND, "(\\b2 ?\\*\\* ?)\\((\\w+)( ?- ?1)\\)", "\\1\\2\\3", RANK_LIKELY},
    {MISTAKE_LOOP_BOUND, "(\\bpow\\(2, ?\\w+)( ?- ?1)\\)", "\\1)\\2", RANK_LIKELY},
    {MISTAKE_LOOP_BOUND, "\\b(1 ?<< ?\\w+)( ?- ?1)\\b", "(\\1)\\2", RANK_LIKELY},

    /* Stacks. */
    {MISTAKE_STACK_END, "\\.pop\\(0\\)", ".pop()", RANK_LIKELY, .languages = "python"},
    {MISTAKE_STACK_END, "\\.insert\\(0, ?", ".append(", RANK_LIKELY, .languages = "python"},
    {MISTAKE_STACK_END, "([]_[:alnum:]])\\[0\\]( ?[<>] ?[][_.[:alnum:]]+)\\[0\\]", "\\1[-1]\\2[-1]",
     RANK_LIKELY, .languages = "python"},
    {MISTAKE_STACK_END, "([]_[:alnum:]])\\[0\\]", "\\1[-1]", RANK_UNLIKELY, .languages = "python"},
    {MISTAKE_STACK_END, "\\.pop\\(\\)", ".pop(0)", RANK_UNLIKELY, .languages = "python"},
    {MISTAKE_STACK_END, "\\.append\\(", ".insert(0, ", RANK_UNLIKELY, .languages = "python"},
    {MISTAKE_STACK_END, "\\.shift\\(\\)", ".pop()", RANK_LIKELY, .languages = "javascript"},
    {MISTAKE_STACK_END, "\\.unshift\\(", ".push(", RANK_LIKELY, .languages = "javascript"},
    {MISTAKE_STACK_END, "\\.pop\\(\\)", ".shift()", RANK_UNLIKELY, .languages = "javascript"},
    {MISTAKE_STACK_END, "\\.push\\(", ".unshift(", RANK_UNLIKELY, .languages = "javascript"},
    {MISTAKE_STACK_END, "([.>](pop_|push_)?)front\\(", "\\1back(", RANK_LIKELY,
     .languages = "cpp rust"},
    {MISTAKE_STACK_END, "([][_.[:alnum:]]+)\\.(remove|get)\\(0\\)", "\\1.\\2(\\1.size() - 1)",
     RANK_LIKELY, .languages = "java"},
    {MISTAKE_STACK_END, "\\.remove\\(0\\)", ".pop().unwrap()", RANK_LIKELY, .languages = "rust"},
    {MISTAKE_UPSIDE_DOWN, "\\blist\\(range\\(1(, ?)(\\w+) ?\\+ ?1\\)", "list(range(\\2\\10\\1-1)",
     RANK_LIKELY, .languages = "python"},
};

static const struct remedy counts[] = {
    {MISTAKE_COUNT_STEP, "(\\b2 ?\\* ?" LESS_ONE "|" LESS_ONE " ?\\* ?2\\b)( ?- ?1)?" VALUE_ENDS,
     "\\1 + 1\\3"},
    {MISTAKE_COUNT_STEP, "(" LESS_ONE " ?\\+ ?" LESS_ONE ")" VALUE_ENDS, "\\1 + 1\\2"},
    {MISTAKE_COUNT_STEP, "((\\breturn|\\belse|[:?=]) +)(" LESS_ONE " ?\\+ ?1)" VALUE_ENDS,
     "\\12 * \\3\\4"},
    {MISTAKE_COUNT_BASE, "((\\breturn|\\belse|[:?{]) +)0" VALUE_ENDS, "\\11\\3", RANK_LIKELY},
    {MISTAKE_COUNT_BASE, "((\\breturn|\\belse|[:?{]) +)1" VALUE_ENDS, "\\10\\3", RANK_LIKELY},
    {MISTAKE_COUNT_FORMULA, "(" POWER ")( ?\\+ ?1)?" VALUE_ENDS, "\\1 - 1\\5"},
    {MISTAKE_COUNT_FORMULA, "(\\b2 ?\\*\\* ?)\\((\\w+)( ?- ?1)\\)", "\\1\\2\\3"},
    {MISTAKE_COUNT_FORMULA, "(\\bpow\\(2, ?\\w+)( ?- ?1)\\)", "\\1)\\2"},
    {MISTAKE_COUNT_FORMULA, "\\b(1[uUlL]* ?<< ?\\w+)( ?- ?1)\\b", "(\\1)\\2"},
};

static const struct {
    const struct remedy *rows;
    size_t count;
    unsigned asked; /* a bit for each kind that it serves */
} tables[] = {
    {slips, LENGTH_OF(slips), 1 << ASKED_MOVES | 1 << ASKED_COUNT | 1 << ASKED_OTHER},
    {recursions, LENGTH_OF(recursions), 1 << ASKED_MOVES},
    {powers, LENGTH_OF(powers), 1 << ASKED_MOVES | 1 << ASKED_COUNT},
    {loops_and_stacks, LENGTH_OF(loops_and_stacks), 1 << ASKED_MOVES},
    {counts, LENGTH_OF(counts), 1 << ASKED_COUNT},
};

static char *gather_complaints(const struct clues *evidence)
{
    bool is_too_deep = evidence->symptom == SYMPTOM_TOO_DEEP;
    return memory_printf("%s\n%s\n%s\n%s\n%s", verdict_name(evidence->verdict), evidence->reason,
                         is_too_deep ? "too-deep" : "", evidence->errors,
                         evidence->compiler_output);
}

static void apply(struct finder *finder, const struct remedy *remedy)
{
    const struct routine *routine = finder->routine;
    if (routine && remedy->in_function)
        remedy->in_function(finder);
    else if (routine && remedy->in_solver && routine_is_solver(routine))
        remedy->in_solver(finder);
    else if (!routine && remedy->in_file)
        remedy->in_file(finder);
    else if (!routine && remedy->pattern)
        slips_replace(finder, remedy->pattern, remedy->replacement, remedy->rank);
}

static void apply_table(struct finder *finder, const struct remedy *rows, size_t count)
{
    for (const struct remedy *remedy = rows; remedy < rows + count; remedy++) {
        bool is_for_functions = remedy->in_function || remedy->in_solver;
        if (is_for_functions != (finder->routine != NULL) ||
            (remedy->languages && !code_has_word(remedy->languages, finder->code->recipe->name)))
            continue;
        finder->mistake = remedy->mistake;
        finder->has_sign = regexp_find(remedy->sign, finder->complaints) >= 0;
        if (finder->has_sign || !remedy->needs_sign)
            apply(finder, remedy);
    }
}

static void apply_all(struct finder *finder, enum asked asked)
{
    for (size_t i = 0; i < LENGTH_OF(tables); i++)
        if (tables[i].asked & 1U << asked)
            apply_table(finder, tables[i].rows, tables[i].count);
}

static void search_file(struct finder *finder, const struct student_file *file,
                        const struct suspect *suspect)
{
    SCOPED(student_code) code;
    student_code_init(&code, file, suspect->recipe);
    struct routine routine = {.code = &code};
    finder->code = finder->draft.code = &code;
    apply_all(finder, suspect->asked);
    finder->routine = &routine;
    for (int i = 0; i < MOST_FUNCTIONS && routine_next(&routine); i++)
        apply_all(finder, suspect->asked);
    finder->routine = NULL;
    finder->code = finder->draft.code = NULL;
}

void candidates_init(struct candidates *candidates, const struct suspect *suspect)
{
    char *complaints = gather_complaints(&suspect->evidence);
    struct finder finder = {
        .evidence = &suspect->evidence,
        .complaints = complaints,
        .found = memory_new(FINDER_MOST_FIXES, sizeof *finder.found),
    };
    for (size_t i = 0; i < suspect->file_count; i++)
        if (strlen(suspect->files[i].text) <= LONGEST_FILE)
            search_file(&finder, &suspect->files[i], suspect);

    *candidates =
        (struct candidates){memory_new(finder.count + 1, sizeof(struct fix)), finder.count};
    for (size_t i = 0; i < finder.count; i++)
        candidates->fixes[i] = finder.found[i].fix;
    free(finder.found);
    free(complaints);
}

void candidates_deinit(struct candidates *candidates)
{
    for (size_t i = 0; i < candidates->count; i++)
        fix_deinit(&candidates->fixes[i]);
    free(candidates->fixes);
}
