"""Teachers' drivers and helpers: whose fault a failure is, and what of a student's is heard."""

import pytest
from harness import python_solver
from optional import require
from solvers import judge_files

# A driver that wants solve() to return 1; then a function, with RESULT as what it returns; a
# result that crashes; and a trial of the student's own.
LANGUAGES = {
    "python": (
        "driver.py", 'from submission import solve\nassert solve() == 1, "count the moves"\n',
        'def solve():\n    print("A -> C")\n    return RESULT\n', "1 // 0",
        'print("A -> B")\nsolve()\nsize = int(input())\nsize = int(input())\n'),
    "c": (
        "driver.c", '#include <assert.h>\nint solve(void);\n'
                    'int main(void) { assert(solve() == 1 && "count the moves"); }\n',
        '#include <assert.h>\n#include <stdio.h>\n'
        'int solve(void) { puts("A -> C"); return RESULT; }\n', "(assert(0), 1)",
        'int main(void) { puts("A -> B"); }\n'),
    "cpp": (
        "driver.cpp", '#include <stdexcept>\nint solve();\nint main() {\n'
                      '  if (solve() != 1) throw std::logic_error("count the moves");\n}\n',
        '#include <cstdio>\nint solve() { puts("A -> C"); return RESULT; }\n', "(throw 5, 1)",
        'int main() { puts("A -> B"); }\n'),
    "java": (
        "Driver.java", 'class Driver { public static void main(String[] a) {\n'
                       '  int count = Answer.solve();\n'
                       '  assert count == 1 : "count the moves";\n} }',
        'class Answer { static int solve() { System.out.println("A -> C"); return RESULT; } }\n',
        'Integer.parseInt("x")',
        'class Trial { public static void main(String[] a) { System.out.println("A -> B"); } }\n'),
    "javascript": (
        "driver.js", 'const { solve } = require("./submission");\n'
                     'require("assert").ok(solve() == 1, "count the moves");\n',
        'function solve() { console.log("A -> C"); return RESULT; }\n', "null.size",
        'console.log("A -> B");\nsolve();\n'),
    "go": (
        "driver.go", 'package main\nfunc main() { if solve() != 1 { panic("count the moves") } }\n',
        'package main\nimport "fmt"\nfunc solve() int { fmt.Println("A -> C"); return RESULT }\n',
        "[]int{}[len(fmt.Sprint())]", 'func main() { fmt.Println("A -> B") }\n'),
    "rust": (
        "driver.rs", 'mod submission;\n'
                     'fn main() { assert!(submission::solve() == 1, "count the moves"); }\n',
        'pub fn solve() -> i32 { println!("A -> C"); RESULT }\n', '"x".parse().unwrap()',
        'fn main() { println!("A -> B") }\n'),
}


def judge_under(client, write, name, driver, files, option="--with"):
    return judge_files(client, files, "-n", "1", option, write(name, driver))


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_failure_is_the_drivers_or_a_crash_of_the_students(client, write, language):
    require(language)
    name, driver, answer, crash, trial = LANGUAGES[language]
    ending = name.partition(".")[2]
    right, wrong, crashes = judge_under(client, write, name, driver, {
        f"a.{ending}": answer.replace("RESULT", "1") + trial,
        f"b.{ending}": answer.replace("RESULT", "2"),
        f"c.{ending}": answer.replace("RESULT", crash),
    }).values()
    assert right["verdict"] == "optimal", right
    assert (wrong["verdict"], wrong["reason"]) == ("wrong-answer", "driver-failed"), wrong
    assert "count the moves" in wrong["message"]
    assert crashes["verdict"] == "crashed", crashes


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_driver_that_does_not_compile_is_not_the_students_fault(client, write, language):
    require(language)
    name, driver, answer, *_ = LANGUAGES[language]
    file, answer = "a." + name.partition(".")[2], answer.replace("RESULT", "1")
    broken = driver.replace('moves"', 'moves" 5')
    result = judge_under(client, write, name, broken, {file: answer})[file]
    assert result["verdict"] == "judge-error" and name in result["message"], result
    result = judge_under(client, write, name, driver, {file: answer.replace("->", '" 5 "')})[file]
    assert result["verdict"] in ("compile-error", "crashed"), result


@pytest.mark.parametrize("ending, said", [
    ("raise SystemExit('too slow')", "too slow"),
    ("raise SystemExit(3)", "status 3"),
    ("from submission import other", "cannot import name 'other'"),
])
def test_a_driver_may_fail_in_any_way_after_right_moves(client, write, ending, said):
    driver = f'from submission import solve\nsolve(1, "A", "C", "B")\n{ending}\n'
    result = judge_under(client, write, "driver.py", driver, {"a.py": python_solver()})["a.py"]
    assert result["reason"] == "driver-failed" and said in result["message"]


@pytest.mark.parametrize("name, driver, program", [
    ("driver.py", "import submission\n", python_solver()),
    ("driver.py", "import runpy\nrunpy.run_module('submission', run_name='__main__')\n",
     python_solver()),
    ("driver.js", 'require("./submission");\n', 'console.log("A -> C");\n'),
])
def test_a_driver_may_only_start_the_program(client, write, name, driver, program):
    require("javascript" if name.endswith("js") else "python")
    file = "a" + name[-3:]
    assert judge_under(client, write, name, driver, {file: program})[file]["verdict"] == "optimal"


def test_a_program_does_not_stand_in_for_the_function_that_a_driver_calls(client, write):
    results = judge_under(client, write, "driver.py", "import submission\nsubmission.solve()\n", {
        "idle.py": 'def solve():\n    pass\nprint("A -> C")\n',
        "typed.py": 'def solve() -> List[int]:\n    print(*deque("AC"), sep=" -> ")\n',
    })
    assert [each["verdict"] for each in results.values()] == ["unreadable", "optimal"]


def test_a_function_that_the_driver_lacks_is_the_students_fault(client, write):
    name, driver, *_ = LANGUAGES["c"]
    result = judge_under(client, write, name, driver, {"a.c": "int other;\n"})["a.c"]
    assert result["verdict"] == "compile-error" and "solve" in result["message"]
    result = judge_under(client, write, name, driver + "int x = y;\n", {"a.c": "int z;\n"})["a.c"]
    assert result["verdict"] == "judge-error"


def test_a_missing_module_is_unsupported_only_if_the_function_uses_it(client, write):
    name, driver, source, *_ = LANGUAGES["python"]
    files = {f"{stem}.py": "import absent\n" + source.replace("RESULT", result)
             for stem, result in {"uses": "absent.one", "unused": "1", "typo": "one"}.items()}
    results = judge_under(client, write, name, driver, files)
    assert {name: result["verdict"] for name, result in results.items()} == {
        "uses.py": "unsupported", "unused.py": "optimal", "typo.py": "crashed"}


HELPERS = {
    "c": ("show.c", '#include <stdio.h>\nvoid show(void) { puts("A -> C"); }\n'
                    'int main(void) { puts("a test of show"); }\n',
          "a.c", "void show(void);\nint main(void) { show(); }\n"),
    "java": ("Show.java", 'class Show { static void show() { System.out.println("A -> C"); }\n'
                          "  public static void main(String[] a) {} }\n",
             "a.java", "class A { public static void main(String[] a) { Show.show(); } }\n"),
    "go": ("show.go", 'package main\nimport "fmt"\nfunc show() { fmt.Println("A -> C") }\n'
                      "func main() {}\n", "a.go", "package main\nfunc main() { show() }\n"),
    "python": ("show.py", "if __name__ == '__main__':\n    print('a test')\n",
               "a.py", "print('A -> C')\n"),
}


@pytest.mark.parametrize("language", HELPERS)
def test_a_helper_may_have_a_main(client, write, language):
    require(language, sanitized=True)
    name, helper, file, program = HELPERS[language]
    results = judge_under(client, write, name, helper, {file: program}, "--helper")
    assert results[file]["verdict"] == "optimal", results


def test_an_assignment_may_have_a_helper(client, write):
    name, helper, file, program = HELPERS["c"]
    write(f"given/{name}", helper)
    client("assign", write("hw.ini", f"[assignment]\nname = hw\nhelper = given/{name}\n"
                                     "[test one]\ndisks = 1\npoints = 5\n"))
    assert client.json("submit", "hw", write(file, program))["score"] == 5
    assert "Run with   show.c\n" in client("assignments", "hw").stdout
    assert "--helper" in client.error("judge", "--assignment", "hw", "--helper", file, file,
                                      exits=2)["message"]
