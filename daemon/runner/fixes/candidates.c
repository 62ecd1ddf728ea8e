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
#include "fixes/steps.h"
#include "fixes/typos.h"
#include "languages/regexp.h"
#include "program/code.h"

enum { LONGEST_FILE = 64 * 1024, MOST_FUNCTIONS = 64 };

struct fix_rule {
    enum mistake mistake;

    /* The edit: an expression and what replaces it, or one of three kinds of function. */
    const char *pattern, *replacement;
    enum rank rank;
    void (*in_file)(struct finder *);
    void (*in_function)(struct finder *);
    void (*in_solver)(struct finder *);

    const char *languages; /* NULL for all */
    const char *clue;      /* an expression: if the messages match it, the row is tried sooner */
    bool needs_clue;       /* and otherwise not at all */
};

#define ENDLESS "^(too-deep|timeout|output-limit|memory-limit)$"
#define C_FAMILY "c cpp java javascript"
#define INPUT "input\\((\"[^\"]*\"|'[^']*')?\\)(\\.strip\\(\\))?"
#define POWER "(2 ?\\*\\* ?\\w+|(Math\\.|math\\.)?pow\\(2, ?\\w+\\)|\\(1 ?<< ?\\w+\\))"

#define LESS_ONE "[.[:alnum:]_]+\\(\\w+ ?- ?1[^()]*\\)" /* a call for one disk fewer */
#define VALUE_ENDS "( *(;|$|:|\\}|\\)|\\bif\\b|\\belse\\b))"

static const struct fix_rule typos[] = {
    /* Typos that a compiler or an interpreter complains of. */
    {MISTAKE_MISSPELT_NAME, .in_file = typos_respell, .clue = "^(crashed|compile-error)$"},
    {MISTAKE_NO_SEMICOLON, .in_file = typos_add_semicolon, .clue = "expected.*;|;.* expected",
     .needs_clue = true},
    {MISTAKE_NO_COLON,
     "^([[:blank:]]*(def|if|elif|else|for|while)\\b([^:]*[^:[:space:],(\\\\])?)([[:blank:]]*)$",
     "\\1:\\4", .languages = "python", .clue = "SyntaxError", .needs_clue = true},
    {MISTAKE_ASSIGNS_IN_TEST, "(\\b(if|elif|while)\\b[ (]*[][_.[:alnum:]% ]+)=( *[-'\"[:alnum:]])",
     "\\1==\\3", .clue = "^compile-error$"},
    {MISTAKE_EMPTY_IF, "(\\b(if|for|while) ?\\([^()]*\\)) ?;", "\\1", RANK_LIKELY,
     .languages = C_FAMILY},

    /* Reading the number of disks. */
    {MISTAKE_NO_ADDRESS, "(\\bscanf(_s)? ?\\( ?\"[^\"]*%l*[diu][^\"]*\" ?, ?)(\\w+ ?\\))",
     "\\1&\\3", .languages = "c cpp", .clue = "^crashed$"},
    {MISTAKE_NO_ADDRESS, "(\\bScan(ln|f)?\\((\"[^\"]*\", ?)?)(\\w+\\))", "\\1&\\4",
     .languages = "go"},
    {MISTAKE_READ_FORMAT, "(\\bscanf(_s)? ?\\( ?\") *(d|&d|d%|%[cfsD]|%lf|%d[.,])(\" ?, ?&)",
     "\\1%d\\4", .languages = "c cpp"},
    {MISTAKE_TEXT_FOR_NUMBER, "(= *)(" INPUT "|sys\\.argv\\[1\\]|sys\\.stdin\\.read(line)?\\(\\))",
     "\\1int(\\2)", RANK_LIKELY, .languages = "python", .clue = "TypeError.*str"},
    {MISTAKE_TEXT_FOR_NUMBER, "(\\w\\()(" INPUT "),", "\\1int(\\2),", RANK_LIKELY,
     .languages = "python", .clue = "TypeError.*str"},
    {MISTAKE_TEXT_FOR_NUMBER,
     "(= *)(prompt\\([^()]*\\)|process\\.argv\\[2\\]|\\S*readFileSync[^;]*\\))", "\\1Number(\\2)",
     RANK_LIKELY, .languages = "javascript", .clue = ENDLESS},

    /* Printing. */
    {MISTAKE_NOT_FILLED_IN,
     "([(,=+] *)(\"[^\"]*\\{[[:alpha:]_][^\"]*\"|'[^']*\\{[[:alpha:]_][^']*')([^.]|$)",
     "\\1f\\2\\3", .languages = "python"},
    {MISTAKE_NOT_FILLED_IN, "[\"']([^\"'`]*\\$\\{[^\"'`]*)[\"']", "`\\1`",
     .languages = "javascript"},
    {MISTAKE_PRINT_FORMAT, "(\\bprintf ?\\(\"[^\"]*)%[sd]([^\"%]*)%[sd]([^\"%]*\")",
     "\\1%c\\2%c\\3", RANK_POSSIBLE, .languages = "c cpp", .clue = "^(crashed|unreadable)$"},
    {MISTAKE_PRINT_FORMAT, "(\\bprintf ?\\(\"[^\"]*)%c([^\"%]*)%c([^\"%]*\")", "\\1%s\\2%s\\3",
     RANK_UNLIKELY, .languages = "c cpp", .clue = "^unreadable$"},
    {MISTAKE_PRINT_FORMAT, "(\\bprintf ?\\(\"[^\"]*)%c([^\"%]*)%c([^\"%]*\")", "\\1%d\\2%d\\3",
     RANK_UNLIKELY, .languages = "c cpp", .clue = "^unreadable$"},
    {MISTAKE_PRINT_FORMAT, "(\\bprintf ?\\(\"[^\"%]*)%[cs](([^\"%]*%[cs]){2}[^\"%]*\")", "\\1%d\\2",
     RANK_LIKELY, .languages = "c cpp"},
    {MISTAKE_PRINT_FORMAT, "(\\bprintf ?\\(\"[^\"]*)%[sd]([^\"%]*%c[^\"%]*\")", "\\1%c\\2",
     RANK_LIKELY, .languages = "c cpp"},
    {MISTAKE_PRINT_FORMAT, "(\\bprintf ?\\(\"[^\"]*%c[^\"%]*)%[sd]([^\"%]*\")", "\\1%c\\2",
     RANK_LIKELY, .languages = "c cpp"},
    {MISTAKE_NUMBER_FOR_TEXT, "(\\bprint\\([^+]*[\"'] ?\\+ ?)(\\w+)( ?[+)])", "\\1str(\\2)\\3",
     .languages = "python", .clue = "can only concatenate str", .needs_clue = true},
};

static const struct fix_rule recursions[] = {
    /* Its sizes, its base case and its steps. */
    {MISTAKE_CALL_SIZE, .in_solver = base_case_shrink_size, .clue = ENDLESS},
    {MISTAKE_STARTING_SIZE, .in_solver = base_case_mend_start},
    {MISTAKE_NO_BASE_CASE, .in_solver = base_case_add, .clue = ENDLESS},
    {MISTAKE_LATE_BASE_CASE, .in_solver = base_case_move_up, .clue = ENDLESS},
    {MISTAKE_BASE_CASE_TEST, .in_solver = base_case_mend_test},
    {MISTAKE_RETURN_OUTSIDE_BASE_CASE, .in_solver = base_case_take_in_return},
    {MISTAKE_BASE_CASE_NO_RETURN, .in_solver = base_case_add_return, .clue = ENDLESS},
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
    {MISTAKE_STARTING_ORDER, .in_solver = pegs_mend_start, .clue = "^wrong-peg$"},
};

static const struct fix_rule powers[] = {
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

static const struct fix_rule loops_and_stacks[] = {
    /* Loops. */
    {MISTAKE_COUNTER_STANDS, .in_file = loops_add_count},
    {MISTAKE_PARITY_IGNORED, .in_file = loops_add_parity, .clue = "^wrong-peg$"},
    {MISTAKE_PARITY_REVERSED, "(% ?2 ?[!=]==? ?)0", "\\11", RANK_LIKELY, .clue = "^wrong-peg$"},
    {MISTAKE_PARITY_REVERSED, "(% ?2 ?[!=]==? ?)1", "\\10", RANK_LIKELY, .clue = "^wrong-peg$"},
    {MISTAKE_PARITY_REVERSED, "(%( ?)2)( ?[?:)]| else)", "\\1\\2==\\20\\3", RANK_LIKELY,
     .clue = "^wrong-peg$"},
    {MISTAKE_PARITY_REVERSED, "\\b(\\w+ ?& ?1)( ?[?:)]| else)", "(\\1) == 0\\2", RANK_LIKELY,
     .clue = "^wrong-peg$"},
    {MISTAKE_LOOP_BOUND, "(" POWER ") ?[-+] ?[12]\\b", "\\1", RANK_POSSIBLE,
     .clue = "^unfinished$"},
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

static const struct fix_rule counts[] = {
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
    const struct fix_rule *rows;
    size_t count;
    unsigned asked; /* a bit for each kind that it serves */
} tables[] = {
    {typos, LENGTH_OF(typos), 1 << ASKED_MOVES | 1 << ASKED_COUNT | 1 << ASKED_OTHER},
    {recursions, LENGTH_OF(recursions), 1 << ASKED_MOVES},
    {powers, LENGTH_OF(powers), 1 << ASKED_MOVES | 1 << ASKED_COUNT},
    {loops_and_stacks, LENGTH_OF(loops_and_stacks), 1 << ASKED_MOVES},
    {counts, LENGTH_OF(counts), 1 << ASKED_COUNT},
};

static char *gather_messages(const struct clues *clues)
{
    bool is_too_deep = clues->symptom == SYMPTOM_TOO_DEEP;
    return memory_printf("%s\n%s\n%s\n%s\n%s", verdict_name(clues->verdict), clues->reason,
                         is_too_deep ? "too-deep" : "", clues->errors, clues->compiler_output);
}

static void apply(struct finder *finder, const struct fix_rule *rule)
{
    if (rule->in_function)
        rule->in_function(finder);
    else if (rule->in_solver && routine_is_solver(finder->routine))
        rule->in_solver(finder);
    else if (rule->in_file)
        rule->in_file(finder);
    else if (rule->pattern)
        typos_replace(finder, rule->pattern, rule->replacement, rule->rank);
}

static void apply_table(struct finder *finder, const struct fix_rule *rows, size_t count)
{
    for (const struct fix_rule *rule = rows; rule < rows + count; rule++) {
        bool is_for_functions = rule->in_function || rule->in_solver;
        if (is_for_functions != (finder->routine != NULL) ||
            (rule->languages && !code_has_word(rule->languages, finder->code->recipe->name)))
            continue;
        finder->mistake = rule->mistake;
        finder->has_clue = regexp_find(rule->clue, finder->messages) >= 0;
        if (finder->has_clue || !rule->needs_clue)
            apply(finder, rule);
    }
}

static void apply_all(struct finder *finder, enum asked asked)
{
    for (size_t i = 0; i < LENGTH_OF(tables); i++)
        if (tables[i].asked & 1U << asked)
            apply_table(finder, tables[i].rows, tables[i].count);
}

static void search_file(struct finder *finder, const struct student_file *file,
                        const struct failed_program *program)
{
    SCOPED(student_code) code;
    student_code_init(&code, file, program->recipe);
    struct routine routine = {.code = &code};
    finder->code = finder->draft.code = &code;
    apply_all(finder, program->asked);
    finder->routine = &routine;
    for (int i = 0; i < MOST_FUNCTIONS && routine_next(&routine); i++)
        apply_all(finder, program->asked);
    finder->routine = NULL;
    finder->code = finder->draft.code = NULL;
}

void candidates_init(struct candidates *candidates, const struct failed_program *program)
{
    char *messages = gather_messages(&program->clues);
    struct finder finder = {
        .clues = &program->clues,
        .messages = messages,
        .found = memory_new(FINDER_MOST_FIXES, sizeof *finder.found),
    };
    for (size_t i = 0; i < program->file_count; i++)
        if (strlen(program->files[i].text) <= LONGEST_FILE)
            search_file(&finder, &program->files[i], program);

    *candidates =
        (struct candidates){memory_new(finder.count + 1, sizeof(struct fix)), finder.count};
    for (size_t i = 0; i < finder.count; i++)
        candidates->fixes[i] = finder.found[i].fix;
    free(finder.found);
    free(messages);
}

void candidates_deinit(struct candidates *candidates)
{
    for (size_t i = 0; i < candidates->count; i++)
        fix_deinit(&candidates->fixes[i]);
    free(candidates->fixes);
}
