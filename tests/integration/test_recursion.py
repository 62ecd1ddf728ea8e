"""Whether recursion makes a program's answer, and what --recursion makes of that."""

import platform

import pytest

from optional import require
from solvers import judge, python_program

PYTHON_LOOP = """
names = "ABC" if n % 2 else "ACB"
for k in range(1, END):
    print(names[(k & k - 1) % 3], "->", names[((k | k - 1) + 1) % 3])
"""
PYTHON_PLAN = """
def plan(n, a, b, c):
    return plan(n - 1, a, c, b) + [(a, c)] + plan(n - 1, b, a, c) if n else []
"""
PYTHON_SHOW = """
for a, c in plan(n, "A", "B", "C"):
    print(a, "->", c)
"""
C_LOOP = """
    const char *names = n % 2 ? "ABC" : "ACB";
    for (int k = 1; k < END; k++)
        printf("%c -> %c\\n", names[(k & k - 1) % 3], names[((k | k - 1) + 1) % 3]);
"""
C_COLLECT = """
char from[1024], to[1024];
int count;
void plan(int n, char a, char b, char c) {
    if (!n) return;
    plan(n - 1, a, c, b);
    from[count] = a, to[count++] = c;
    plan(n - 1, b, a, c);
}
"""
CPP_PLAN = """
#include <algorithm>
#include <functional>
#include <set>
#include <vector>
using Moves = std::vector<std::pair<char, char>>;
Moves plan(int n, char a, char b, char c) {
    if (!n) return {};
    Moves moves = plan(n - 1, a, c, b), rest = plan(n - 1, b, a, c);
    moves.push_back({a, c});
    moves.insert(moves.end(), rest.begin(), rest.end());
    return moves;
}
"""
JAVA_PLAN = """
    static List<String> moves = new ArrayList<>();
    static void plan(int n, char a, char b, char c) {
        if (n == 0) return;
        plan(n - 1, a, c, b);
        moves.add(a + " -> " + c);
        plan(n - 1, b, a, c);
    }
    static int power(int n) { return n == 0 ? 1 : 2 * power(n - 1); }
"""
JAVA_LOOP = """
        String names = n % 2 == 1 ? "ABC" : "ACB";
        for (int k = 1; k < power(n); k++)
            System.out.println(names.charAt((k & k - 1) % 3) + " -> "
                + names.charAt(((k | k - 1) + 1) % 3));
"""
JS_PLAN = """
const plan = (n, a = "A", b = "B", c = "C") =>
  n ? [...plan(n - 1, a, c, b), `${a} -> ${c}`, ...plan(n - 1, b, a, c)] : [];
"""
JS_LOOP = """
const names = n % 2 ? "ABC" : "ACB";
for (let k = 1; k < 2 ** n; k++)
  console.log(names[(k & (k - 1)) % 3], "->", names[((k | (k - 1)) + 1) % 3]);
"""
RUST_PLAN = """
fn plan(n: u32, a: char, b: char, c: char, moves: &mut Vec<(char, char)>) {
    if n > 0 { plan(n - 1, a, c, b, moves); moves.push((a, c)); plan(n - 1, b, a, c, moves); }
}
fn main() {
    let n: u32 = std::env::args().nth(1).unwrap().parse().unwrap();
    let mut moves = Vec::new();
    plan(n, 'A', 'B', 'C', &mut moves);
"""


def python(*parts, end="2 ** n"):
    return "answer.py", "n = int(input())\n" + "".join(parts).replace("END", end)


def c(functions, body, end="1 << n", name="answer.c"):
    main = f'int main(void) {{\n    int n;\n    scanf("%d", &n);\n{body.replace("END", end)}\n}}\n'
    return name, f"#include <stdio.h>\n{functions}\n{main}"


def cpp(body):
    return c(CPP_PLAN, body, name="answer.cpp")


def java(body):
    return "Main.java", f"""import java.util.*;
public class Main {{ {JAVA_PLAN}
    public static void main(String[] words) {{
        int n = Integer.parseInt(words[0]);
        {body}
    }}
}}
"""


def javascript(*parts, name="answer.js"):
    return name, "const n = Number(process.argv[2]);\n" + "".join(parts)


LOOP = python(PYTHON_LOOP)
COLLECTS = python(PYTHON_PLAN, PYTHON_SHOW)

RECURSIVE = {
    "python checks its numbered pegs": python("""
def go(n, start, end):
    assert 1 <= start <= 3 and 1 <= end <= 3 and start != end
    if n == 1:
        return print(start, "->", end)
    go(n - 1, start, 6 - start - end)
    print(start, "->", end)
    go(n - 1, 6 - start - end, end)
go(n, 1, 3)
"""),
    "python thread": python_program("import threading\n"
                                    "threading.Thread(target=solve, args=[n]).start()"),
    "python collects": COLLECTS,
    "python yields": python("""
def plan(n, a, b, c):
    if n:
        yield from plan(n - 1, a, c, b)
        yield a, c
        yield from plan(n - 1, b, a, c)
""", PYTHON_SHOW),
    "python remembers": python("import functools\n@functools.lru_cache(None)", PYTHON_PLAN,
                               PYTHON_SHOW),
    "python calls itself once": python("""
def plan(n, a, b, c):
    if n == 0:
        return []
    rest = plan(n - 1, a, b, c)
    first, last = {a: a, b: c, c: b}, {a: b, b: a, c: c}
    before = [(first[x], first[y]) for x, y in rest]
    return before + [(a, c)] + [(last[x], last[y]) for x, y in rest]
""", PYTHON_SHOW),
    "python has no number to cut": python("""
def carry(disks, a, b, c):
    if disks:
        carry(disks[1:], a, c, b)
        print(a, "->", c)
        carry(disks[1:], b, a, c)
carry("x" * n, "A", "B", "C")
"""),
    "python counts from 0": python("""
def carry(disk, a, c):
    if disk > 0:
        carry(disk - 1, a, 6 - a - c)
    print(a, "->", c)
    if disk > 0:
        carry(disk - 1, 6 - a - c, c)
carry(n - 1, 1, 3)
"""),
    "python loops for the second call": python("""
def carry(n, a, b, c):
    while n:
        carry(n - 1, a, c, b)
        print(a, "->", c)
        n, a, b = n - 1, b, a
carry(n, "A", "B", "C")
"""),
    "c collects": c(C_COLLECT, """plan(n, 'A', 'B', 'C');
    for (int i = 0; i < (1 << n) - 1; i++) printf("%c -> %c\\n", from[i], to[i]);"""),
    "c is mutual": c("""
void solve(int n, char a, char b, char c);
static void clear(int n, char a, char b, char c) { solve(n - 1, a, b, c); }
void solve(int n, char a, char b, char c) {
    if (n) clear(n, a, c, b), printf("%c -> %c\\n", a, c), clear(n, b, a, c);
}""", "solve(n, 'A', 'B', 'C');"),
    "c++ returns": cpp("""for (auto m : plan(n, 'A', 'B', 'C'))
        printf("%c -> %c\\n", m.first, m.second);"""),
    "c++ has a lambda": cpp("""std::function<void(int, char, char, char)> go =
        [&](int k, char a, char b, char c) {
        if (k) go(k - 1, a, c, b), printf("%c -> %c\\n", a, c), go(k - 1, b, a, c);
    };
    go(n, 'A', 'B', 'C');"""),
    "java collects": java("plan(n, 'A', 'B', 'C'); moves.forEach(System.out::println);"),
    "javascript returns": javascript(JS_PLAN, 'console.log(plan(n).join("\\n"));'),
    "javascript awaits": javascript("""
async function carry(n, a, b, c) {
  if (n === 0) return;
  await carry(n - 1, a, c, b);
  await new Promise((resolve) => setTimeout(resolve, 100));
  console.log(a, "->", c);
  await carry(n - 1, b, a, c);
}
carry(n, "A", "B", "C");
""", name="answer.mjs"),
    "rust collects": ("answer.rs", RUST_PLAN
                      + 'for (a, c) in moves { println!("{} -> {}", a, c); }\n}'),
}

NOT_RECURSIVE = {
    "python loops": LOOP,
    "python keeps a stack": python("""
stack = [(n, "A", "B", "C")]
while stack:
    k, a, b, c = stack.pop()
    if k == 1:
        print(a, "->", c)
    else:
        stack += [(k - 1, b, a, c), (1, a, b, c), (k - 1, a, c, b)]
"""),
    "python has a power for its bound": python(
        PYTHON_PLAN, "power = lambda n: 2 * power(n - 1) if n else 1", PYTHON_LOOP, end="power(n)"),
    "python counts the plan for its bound": python(PYTHON_PLAN, PYTHON_LOOP,
                                                   end="len(plan(n, *'ABC')) + 1"),
    "python throws the plan away": python(PYTHON_PLAN, "plan(n, *'ABC')", PYTHON_LOOP),
    "python copies with the library": python("import copy\nn = copy.deepcopy([[[[[[[n]]]]]]])"
                                             + "[0]" * 7, PYTHON_LOOP),
    "python draws a rule for each move": python(
        "rule = lambda width: '=' + rule(width - 1) if width else ''", PYTHON_LOOP,
        "    print(rule(20))"),
    "c loops": c("", C_LOOP),
    "c throws the plan away": c(C_COLLECT, "plan(n, 'A', 'B', 'C');" + C_LOOP),
    "c has a power for its bound": c("int power(int n) { return n ? 2 * power(n - 1) : 1; }",
                                     C_LOOP, "power(n)"),
    "c++ throws the plan away": cpp("Moves unused = plan(n, 'A', 'B', 'C');" + C_LOOP),
    "c++ fills a set": cpp("{ std::set<int> seen; for (int i = 0; i < 200; i++) seen.insert(i); }"
                           + C_LOOP),
    "java throws the plan away": java("plan(n, 'A', 'B', 'C');" + JAVA_LOOP),
    "javascript loops": javascript(JS_LOOP),
    "javascript throws the plan away": javascript(JS_PLAN, "plan(n);", JS_LOOP),
    "rust throws the plan away": ("answer.rs", RUST_PLAN + """
    let names = if n % 2 == 1 { ['A', 'B', 'C'] } else { ['A', 'C', 'B'] };
    for k in 1..1usize << n {
        println!("{} -> {}", names[(k & k - 1) % 3], names[((k | k - 1) + 1) % 3]); }
}"""),
}


def skip_unless_probed(language, sanitized=False):
    require(language.replace("++", "pp"), sanitized=sanitized)
    if language in ("c", "c++", "rust") and platform.machine() != "x86_64":
        pytest.skip("the probe for machine code needs x86-64")


def outcome(result):
    return result["verdict"], result["reason"], result["recursive"], [each["code"]
                                                                      for each in result["review"]]


@pytest.mark.parametrize("name", [*RECURSIVE, *NOT_RECURSIVE])
def test_recursion_counts_only_if_it_makes_the_answer(client, name):
    skip_unless_probed(name.split()[0], sanitized=name == "rust collects")
    result = judge(client, {**RECURSIVE, **NOT_RECURSIVE}[name], "-n", 6)
    assert outcome(result) == ("optimal", None, name in RECURSIVE, [])


@pytest.mark.parametrize("sizes", ["1", "1-3", "5", "7-8", "12"])
@pytest.mark.parametrize("program", [COLLECTS, NOT_RECURSIVE["python throws the plan away"]],
                         ids=["yes", "no"])
def test_the_sizes_of_the_tests_do_not_matter(client, program, sizes):
    assert judge(client, program, "-n", sizes)["recursive"] is (program is COLLECTS)


@pytest.mark.parametrize("program, rule, expected", [
    (LOOP, "required", ("wrong-method", "not-recursive", False, [])),
    (LOOP, "forbidden", ("optimal", None, False, [])),
    (COLLECTS, "required", ("optimal", None, True, [])),
    (COLLECTS, "forbidden", ("wrong-method", "recursive", True, [])),
    (COLLECTS, "any", ("optimal", None, True, [])),
])
def test_the_other_method_fails_every_test(client, program, rule, expected):
    result = judge(client, program, "-n", "4-5", "--recursion", rule)
    assert outcome(result) == expected
    assert [test["verdict"] for test in result["tests"]] == [expected[0]] * 2
    assert result["passed"] == 2 * (expected[0] == "optimal")


def test_the_text_says_what_is_wrong_with_the_method(client, write):
    text = client("judge", "-n", 5, "--recursion", "required", write(*LOOP), exits=15).stdout
    assert "without recursion, but this exercise requires it" in text


def test_an_unknown_rule_is_refused(client, write):
    error = client.error("judge", "--recursion", "yes", write(*LOOP), exits=2)
    assert "any, forbidden or required" in error["message"]


@pytest.mark.parametrize("size", [3, 4])
def test_a_program_is_probed_at_its_own_size(client, size):
    for (name, source), verdict in (COLLECTS, "optimal"), (LOOP, "wrong-method"):
        fixed = name, source.replace("int(input())", str(size))
        assert judge(client, fixed, "-n", "1-2", "--any-size", "--recursion",
                     "required")["verdict"] == verdict


def test_a_fault_in_the_moves_comes_before_the_method(client, write):
    program = python(PYTHON_LOOP, end="2 ** n - (n == 6)")
    result = judge(client, program, "-n", "5-6", "--recursion", "required")
    assert (result["verdict"], result["passed"], result["recursive"]) == ("unfinished", 0, False)
    assert "fails n=6" in client("results", result["id"], exits=11).stdout


@pytest.mark.parametrize("rule", ["required", "forbidden"])
@pytest.mark.parametrize("program", [
    ("answer", '#!/bin/sh\necho "A -> C"\n'),
    python("import os\nos.closerange(3, 9)", PYTHON_PLAN, PYTHON_SHOW),
], ids=["no probe", "a broken probe"])
def test_where_we_cannot_tell_the_answer_passes_for_review(client, program, rule):
    result = judge(client, program, "-n", 1, "--recursion", rule)
    assert outcome(result) == ("optimal", None, None, ["recursion-unknown"])


def test_the_moves_and_the_recursion_earn_separate_points(client, write):
    assignment = write("hw.ini", """[assignment]
name = hw
[test moves]
disks = 1-3
points = 60
[test recursion]
disks = 5
recursion = required
points = 40
""")
    loop, solver = (judge(client, each, "--assignment", assignment) for each in (LOOP, COLLECTS))
    assert (loop["verdict"], loop["score"], solver["score"]) == ("wrong-method", 60, 100)
    assert [group["verdict"] for group in loop["groups"]] == ["optimal", "wrong-method"]


DRIVERS = {
    "python": (
        ("driver.py", "from submission import solve\n" + PYTHON_PLAN
         + "solve(int(input()), plan)\n"),
        ("answer.py", "def solve(n, plan):" + PYTHON_SHOW.replace("\n", "\n    ")),
        ("answer.py", PYTHON_PLAN + "def solve(n, _):" + PYTHON_SHOW.replace("\n", "\n    ")),
    ),
    "c": (
        c(C_COLLECT + "void solve(int n);",
          'solve(n); for (int i = 0; i < count; i++) printf("%c -> %c\\n", from[i], to[i]);',
          name="driver.c"),
        ("answer.c",
         "void plan(int, char, char, char);\nvoid solve(int n) { plan(n, 'A', 'B', 'C'); }\n"),
        ("answer.c", """void plan(int, char, char, char);
void go(int n, char a, char b, char c) {
    if (n) go(n - 1, a, c, b), plan(1, a, b, c), go(n - 1, b, a, c); }
void solve(int n) { go(n, 'A', 'B', 'C'); }
"""),
    ),
    "java": (
        java("Answer.solve(n); moves.forEach(System.out::println);"),
        ("Answer.java",
         "class Answer { static void solve(int n) { Main.plan(n, 'A', 'B', 'C'); } }"),
        ("Answer.java", "import java.util.*;\nclass Answer {" + JAVA_PLAN
         + "static void solve(int n) { plan(n, 'A', 'B', 'C'); Main.moves = moves; } }"),
    ),
}


@pytest.mark.parametrize("language", DRIVERS)
def test_the_teachers_recursion_is_not_the_students(client, write, language):
    skip_unless_probed(language, sanitized=True)
    driver, borrows, recurses = DRIVERS[language]
    results = [judge(client, each, "-n", 6, "--with", write(*driver))
               for each in (borrows, recurses)]
    assert [(each["verdict"], each["recursive"]) for each in results] == [("optimal", False),
                                                                          ("optimal", True)]


FUNCTIONS = {
    "python returns": ("answer.py", PYTHON_PLAN, True),
    "python loops": ("answer.py", "def solve(n):"
                     + PYTHON_LOOP.replace("END", "2 ** n").replace("\n", "\n    "), False),
    "python moves stacks": ("answer.py", """
def carry(n, source, spare, target):
    if n:
        carry(n - 1, source, target, spare)
        target.append(source.pop())
        carry(n - 1, spare, source, target)
""", True),
    "c loops": ("answer.c", "void solve(int n) {" + C_LOOP.replace("END", "1 << n") + "}", False),
    "c++ returns": ("answer.cpp", CPP_PLAN, True),
    "java loops": ("Answer.java", "class Answer { static void solve(int n) {"
                   + JAVA_LOOP.replace("power(n)", "1 << n") + "} }", False),
    "javascript returns": ("answer.js", JS_PLAN, True),
}


@pytest.mark.parametrize("name", FUNCTIONS)
def test_a_called_function_is_measured_without_its_caller(client, name):
    skip_unless_probed(name.split()[0])
    file, source, recursive = FUNCTIONS[name]
    result = judge(client, (file, source), "-n", 5, "--call", "auto")
    assert outcome(result) == ("optimal", None, recursive, [])


def test_the_probe_works_without_the_sandbox(hanoi):
    skip_unless_probed("c")
    assert judge(hanoi, RECURSIVE["c collects"], "-n", 5, "--temp",
                 "--no-sandbox")["recursive"] is True


@pytest.mark.parametrize("rules, body", [
    (("--allow", "adjacent"),
     "carry(n - 1, a, c); print(a, 'B'); carry(n - 1, c, a); print('B', c); carry(n - 1, a, c)"),
    ((), "b = min(set('ABC') - {a, c}); print(a, c); carry(n - 1, a, c);"
         " print(a, b); carry(n - 1, a, c)"),
], ids=["other rules", "a wrong solver"])
@pytest.mark.parametrize("size", ["3", "int(input())"])
def test_a_solver_that_is_cut_short_is_not_taken_for_a_loops_bound(client, rules, body, size):
    source = f"def carry(n, a, c):\n    if n:\n        {body}\ncarry({size}, 'A', 'C')\n"
    program = "answer.py", source
    assert judge(client, program, "-n", "5-6", *rules)["recursive"] is not False


def test_a_driver_may_check_the_moves_before_it_prints_them(client, write):
    checks = "from submission import plan\nn = int(input())\n"
    checks += "assert len(plan(n, *'ABC')) == 2 ** n - 1"
    result = judge(client, ("answer.py", PYTHON_PLAN), "-n", 5, "--with",
                   write("driver.py", checks + PYTHON_SHOW))
    assert outcome(result) == ("optimal", None, True, [])
