#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/random.h"
#include "fixes/candidates.h"
#include "unit.h"

enum { TRIES_IN_JAVA = 5 };

#define PYTHON(first, move, second)                                                    \
    "def f(n, a, b, c):\n  if n == 0:\n    return\n  " first "\n  " move "\n  " second \
    "\nf(3, 'A', 'B', 'C')\n"
#define BRACES(base, second)                         \
    "void f(int n, char a, char b, char c) {\n" base \
    "\n\tf(n-1, a, c, b);\n\tshow(a, c);\n\t" second "\n}\n"
#define STARTED(base, move)                                         \
    "void f(int n, char a, char b, char c) {\nif (n == 1) {\n" base \
    "\nreturn;\n}\nf(n-1, a, c, b);\n" move                         \
    "\nf(n-1, b, a, c);\n}\nint main() { f(3, 'A', 'B', 'C'); }\n"

/* The candidate that makes `wanted` part of the text must be among the first few. */
static const struct example {
    const char *language, *text, *code, *wanted, *errors;
} examples[] = {
    {"python", PYTHON("f(n-1, a, b, c)", "print(a, c)", "f(n-1, b, a, c)"), "first-call",
     "  f(n-1, a, c, b)\n"},
    {"python", PYTHON("f(n-1, a, c, b)", "print(a, c)", "f(n-1, a=b, c=a, b=c)"), "second-call",
     "f(n-1, a=b, c=c, b=a)"},
    {"python", PYTHON("f(n-1, a, c, b)", "print(f'{a} to {b}')", "f(n-1, b, a, c)"), "printed-pegs",
     "f'{a} to {c}'"},
    {"python", PYTHON("f(n-1, a, c, b)", "a.append(c.pop())", "f(n-1, b, a, c)"), "printed-pegs",
     "c.append(a.pop())"},
    {"python", PYTHON("f(n-1, a, c, b)", "print(a, c) # big", ""), "missing-call",
     "# big\n  f(n-1, b, a, c)\n"},
    {"python", PYTHON("f(n-1, a, c, b)", "print(a, c)", "# f(n-1, b, a, c)"), "missing-call",
     "c)\n  f(n-1, b, a, c)\nf(3"},
    {"python", PYTHON("f(n-1, a, c, b)", "f(n-1, b, a, c)", "print(a, c)"), "misplaced-move",
     "b)\n  print(a, c)\n  f(n-1, b, a, c)\nf(3"},
    {"python", PYTHON("f(n-1, a, c, b)", "yield a, c", "f(n-1, b, a, c)"), "dropped-result",
     "yield from f(n-1, b, a, c)"},
    {"python", "print('{a} to {c}')\n", "print-format", "print(f'{a} to {c}')"},
    {"python", "f(input('Disks? '), 1, 3)\n", "reads-input", "f(int(input('Disks? ')), 1, 3)"},
    {"python", "print('Disk ' + n + ' moves')\n", "print-format", "+ str(n) +",
     "TypeError: can only concatenate str"},
    {"python", "if n == 1\n  pass\n", "syntax", "if n == 1:\n", "SyntaxError"},
    {"python", PYTHON("f(n-1, a, c, b)", "if a:\n    c.append(a.pop())", ""), "missing-call",
     "pop())\n  f(n-1, b, a, c)\n"},
    {"python", "Print(1)\n", "misspelt-name", "print(1)", "name 'Print' is not defined"},
    {"python", "a = list(range(1, n + 1))\n", "stack-end", "list(range(n, 0, -1))"},
    {"python", "if a[0] < b[0]: pass\n", "stack-end", "a[-1] < b[-1]"},
    {"python", "last = 2 ** (n - 1)\n", "loop-bound", "last = 2 ** n - 1"},
    {"c", BRACES("\tif (n = 0) return;", "f(n-1, b, a, c);"), "assignment-in-test", "(n == 0)"},
    {"c", BRACES("\tif (n == 0);\n\t\treturn;", "f(n-1, b, a, c);"), "syntax", "(n == 0)\n"},
    {"c", BRACES("\tif (n == 1)\n\t\tshow(a, c);", "f(n-1, b, a, c);"), "base-case",
     "1) {\n\t\tshow(a, c);\n\t\treturn;\n\t}\n"},
    {"c", BRACES("\tif (n == 1)\n\t\tshow(a, c);\n\t\treturn;", "f(n-1, b, a, c);"), "base-case",
     "1) {\n\t\tshow(a, c);\n\t\treturn;\n\t}\n"},
    {"c", BRACES("", "f(n-1, b, a, c);\n\tif (n == 0) return;"), "base-case",
     "\tif (n == 0) return;\n\tf(n-1, a, c, b);"},
    {"c", "printf(\"%s to %s\", a, c);\n", "print-format", "%c to %c"},
    {"c", "for (i = 1; i <= 2^n - 1; i++) {}\n", "power", "i <= (1<<n) - 1;"},
    {"c", "total = pow(2, n);\n", "loop-bound", "pow(2, n) - 1;"},
    {"cpp", BRACES("\tif (n == 0) return;", "f(n--, b, a, c);"), "same-size", "f(n-1, b, a, c)"},
    {"cpp", "int disk = a.front();\n", "stack-end", "a.back()"},
    {"java", "void f(int tagret) { g(target); h(target); }\n", "misspelt-name", "f(int target)",
     "  symbol:   variable target"},
    {"java", "for (int i = 1; i < total; i++) {}\n", "loop-bound", "i <= total"},
    {"javascript", "console.log(\"${a} to ${c}\")\n", "print-format", "`${a} to ${c}`"},
    {"javascript", "c.push(a.shift())\n", "stack-end", "a.pop()"},
    {"go",
     "func f(n int, a, b, c string) {\n\tf(n-1, a, c, b)\n\tshow(a, c)\n\tf(n-1, b, a, c)\n}\n",
     "base-case", "{\n\tif n == 0 {\n\t\treturn\n\t}\n\tf("},
    {"go", "fmt.Scan(n)\n", "reads-input", "Scan(&n)"},
    {"rust",
     "fn f(n: u8, a: u8, c: u8) {\n if n > 0 {\n  let b = 6 - a;\n  f(n - 1, a, b);\n  show(a, "
     "c);\n  f(n - 1, b, c);\n }\n}\n",
     "spare-peg", "let b = 6 - a - c;"},
    {"python", PYTHON("f(n-1, a, c, b)", "print('from A to C')", "f(n-1, b, a, c)"), "printed-pegs",
     "print(f'from {a} to {c}')"},
    {"c", STARTED("printf(\"%d: A to C\\n\", n);", "show(a, c);"), "base-case",
     "printf(\"%d: %c to %c\\n\", n, a, c);"},
    {"c", STARTED("printf(\"disk 1: %c %c\", a, c);", ""), "missing-move",
     "printf(\"disk %d: %c %c\", n, a, c);"},
    {"cpp", STARTED("cout << \"A to C\";", "show(a, c);"), "base-case", "<< a << \" to \" << c;"},
    {"rust", "for i in 1..total {}\n", "loop-bound", "1..=total"},
};

static void find(struct candidates *candidates, const struct recipe_set *set,
                 const struct example *example, const struct student_file *file)
{
    const struct recipe *recipe = set->recipes;
    while (strcmp(recipe->name, example->language) != 0)
        recipe++;
    struct failed_program program = {recipe,
                                     file,
                                     1,
                                     {.verdict = VERDICT_CRASHED,
                                      .reason = "",
                                      .diagnosis = "",
                                      .file = "",
                                      .errors = example->errors ? example->errors : "",
                                      .compiler_output = ""}};
    candidates_init(candidates, &program);
}

static void load(struct recipe_set *set)
{
    struct error error;
    ck_assert(recipe_set_init(set, "/nonexistent", &error));
}

START_TEST(the_right_edit_is_among_the_first)
{
    const struct example *example = &examples[_i];
    SCOPED(recipe_set) set;
    load(&set);
    struct student_file file = {(char[]){"solver"}, memory_strdup(example->text)};
    SCOPED(candidates) candidates;
    find(&candidates, &set, example, &file);
    bool found = false;
    for (size_t i = 0; !found && i < candidates.count && i < TRIES_IN_JAVA; i++) {
        char *text = fix_apply(&candidates.fixes[i], &file);
        found = strstr(text, example->wanted) &&
                strcmp(mistake_code(candidates.fixes[i].mistake), example->code) == 0;
        free(text);
    }
    free(file.text);
    ck_assert_msg(found, "no %s fix gives: %s", example->code, example->wanted);
}
END_TEST

static int count_lines(const char *text)
{
    int count = 1;
    for (; *text; text++)
        count += *text == '\n';
    return count;
}

/* Files that do not compile are searched too, so any text must be safe. */
START_TEST(damaged_text_gives_edits_of_its_own_lines)
{
    static const char marks[] = "(){}[];:,=\"'\\\n\t #/";
    SCOPED(recipe_set) set;
    load(&set);
    uint64_t seed = (uint64_t)_i;
    for (int round = 0; round < 20; round++) {
        struct student_file file = {(char[]){"solver"}, memory_strdup(examples[_i].text)};
        int length = (int)strlen(file.text);
        for (int i = 0; i <= round % 3; i++)
            file.text[random_below(&seed, length)] = marks[random_below(&seed, sizeof marks)];
        SCOPED(candidates) candidates;
        find(&candidates, &set, &examples[_i], &file);
        for (size_t i = 0; i < candidates.count; i++) {
            const struct fix *fix = &candidates.fixes[i];
            require(fix->edits[0].line >= 1 &&
                        fix->edits[fix->edit_count - 1].line <= count_lines(file.text),
                    "an edit is outside: %s", file.text);
        }
        free(file.text);
    }
}
END_TEST

void unit_add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, the_right_edit_is_among_the_first, 0, LENGTH_OF(examples));
    tcase_add_loop_test(tests, damaged_text_gives_edits_of_its_own_lines, 0, LENGTH_OF(examples));
}
