"""Programs as students hand them in, through the real judge."""

import os

import pytest
from harness import TOP
from optional import RECIPES, require
from solvers import PROGRAMS, assert_all, client_with_recipes, code_of, judge_files, judge_paths

EXAMPLES = TOP / "docs" / "examples"
RIGHT = (EXAMPLES / "submissions" / "right.py").read_text()
ITERATIVE = (EXAMPLES / "submissions" / "iterative.c").read_text()


@pytest.mark.parametrize("language", sorted(os.listdir(PROGRAMS / "right")))
def test_right_programs_pass_as_they_stand(client, language):
    """Most of them also sleep for a minute after each move."""
    require(language, sanitized=True)
    paths = list((PROGRAMS / "right" / language).iterdir())
    results = judge_paths(client, *paths)
    assert len(results) == len(paths)
    assert_all(results, "optimal")
    assert {each["language"] for each in results.values()} == {language}


def test_the_examples_show_what_their_names_say(client):
    results = judge_paths(client, "-n", "2-4", *(EXAMPLES / "submissions").iterdir())
    endless = results.pop("no_base_case.py")
    assert endless["verdict"] == "crashed" and "too deep" in endless["message"]
    assert {name: (each["verdict"], code_of(each)) for name, each in results.items()} == {
        "always_three.py": ("fixed-size", "fixed-size"),
        "hanoi.py": ("illegal", "second-call"),
        "iterative.c": ("optimal", None),
        "middle_peg.c": ("unfinished", "wrong-peg"),
        "right.py": ("optimal", None),
        "swapped.c": ("illegal", "second-call"),
        "windows.cpp": ("optimal", None),
    }


def test_the_windows_example_as_visual_studio_saves_it(client):
    text = (EXAMPLES / "submissions" / "windows.cpp").read_text().replace("\n", "\r\n")
    assert_all(judge_files(client, {"汉诺塔 作业.CPP": text.encode("gbk")}), "optimal")


def test_encodings(client):
    """In Big5 and Shift-JIS the last byte of these words is a backslash."""

    def c_program(comment):
        return ITERATIVE.replace("int n;", f"// {comment}\n    int n;")

    chinese = RIGHT.replace("How many disks? ", "请输入盘子的个数：")
    files = {
        "big5.c": c_program("請輸入盤子數，移動成功").encode("big5"),
        "sjis.c": c_program("円盤の枚数を入力します。表").encode("cp932"),
        "utf16.c": ITERATIVE.replace("\n", "\r\n").encode("utf-16"),
        "dos.c": ITERATIVE.replace("\n", "\r\n") + "\x1a",
        "declared.py": ("# -*- coding: gbk -*-\n" + chinese).encode("gbk"),
        "late.py": ("# padding\n" * 2000 + chinese).encode("gbk"),
        "bom.py": RIGHT.encode("utf-8-sig"),
        "mac.py": RIGHT.replace("\n", "\r"),
    }
    assert_all(judge_files(client, files), "optimal")


def test_names(client):
    files = {
        "-o.c": ITERATIVE,
        "@list.c": ITERATIVE,
        "-m {main} $x.py": RIGHT,
        "answer.txt": ITERATIVE,
        "answer": RIGHT,
        "test 2/hanoi.py": RIGHT,
        "test 2/test_hanoi.py": "print('tower ok')",
    }
    assert_all(judge_files(client, files), "optimal")


def test_the_choice_between_two_programs_is_told(client):
    files = {"s001/main.c": 'int main() { puts("Hello"); }', "s001/week3.py": RIGHT}
    result = judge_files(client, files)["s001"]
    assert result["verdict"] == "optimal"
    assert "Only week3.py was judged, though main.c is a program too." in result["notes"]


def test_what_is_not_a_program_gets_advice(client):
    cases = {
        "report.pdf": (b"%PDF-1.7\n", "is a PDF"),
        "renamed.c": (b"%PDF-1.7\n", "not plain text"),
        "huge.c": ("\n" * (1 << 20) + ITERATIVE, "at most 1 MiB"),
        "solver.exe": (b"MZ\x90\0\3\0\0\0", "Windows program"),
        "moves.txt": ("A -> C\n", "hanoi check"),
        "solver.f90": ("end\n", "c, cpp, python"),
        "script": ("#!/usr/bin/env absent-shell\n", "needs 'absent-shell'"),
        "statement.py": ("print 'A -> C'\n", "Python 2"),
        "builtin.py": (RIGHT.replace("input", "raw_input"), "Python 2"),
        "library.c": ("#include <boost/absent.h>\nint main() {}\n", "header <boost/absent.h>"),
        "screen.c": ("#include <ncurses.h>\nint main() { initscr(); }\n", "with curses"),
        "numbers.c": ("int __gmpz_init();\nint main() { __gmpz_init(); }\n", "library gmp"),
        "window.c": ("#include <graphics.h>\nint main() {}\n", "window"),
    }
    results = judge_files(client, {name: content for name, (content, _) in cases.items()})
    assert_all(results, "unsupported")
    for name, (_, advice) in cases.items():
        assert advice in results[name]["message"], name


@pytest.mark.parametrize("language, name, source, words", [
    ("python", "a.py", "import turtle\nturtle.forward(1)", "window"),
    ("javascript", "a.js", 'console.log("A -> C"); require("chalk");', "module `chalk`"),
    ("javascript", "a.js", 'document.write("A -> C");', "web page"),
    ("ruby", "a.rb", 'begin\n  require "colorize"\nend\nputs "A -> C"', "library colorize"),
    ("java", "A.java", "class A { public static void main(String[] a) {"
     'javax.swing.JOptionPane.showInputDialog("Disks?"); } }', "window"),
])
def test_what_a_run_finds_missing_is_left_to_a_person(client, language, name, source, words):
    require(language)
    result = judge_files(client, {name: source + "\n"})[name]
    assert result["verdict"] == "unsupported" and words in result["message"]
    assert [entry["code"] for entry in result["review"]] == ["not-judged"]


def test_a_name_may_start_with_a_space(client):
    source = ("def hanoi(n, source, spare, target):\n"
              "    if n: hanoi(n - 1, source, target, spare); print(source, target); "
              "hanoi(n - 1, spare, source, target)\n")
    assert_all(judge_files(client, {" solver.py": source}), "optimal")


def test_compile_errors_keep_their_line_numbers(client):
    files = {
        "a.c": "#include <Windows.h>\r\nvoid\r\nmain() {\r\n  int x = ;\r\n}\r\n",
        "b.py": "import os\n\n\nif True\n    pass\n",
        "c.c": "void greet(void) {}\n",
        "empty.c": "",
    }
    results = judge_files(client, files)
    assert_all(results, "compile-error")
    assert results["a.c"]["message"].startswith("a.c:4:")
    assert results["b.py"]["message"].startswith("b.py:4:")
    assert code_of(results["c.c"]) == code_of(results["empty.c"]) == "no-main"


def test_definitions_alone_have_no_main(client):
    results = judge_paths(client, "--call", "no", EXAMPLES / "driver" / "answer.py")
    assert code_of(results["answer.py"]) == "no-main"


def test_a_crash_keeps_the_moves_before_it(client):
    source = 'int main() { puts("A -> C"); puts("A -> B"); *(int *)0 = 1; }'
    result = judge_files(client, {"crash.c": source})["crash.c"]
    assert (result["verdict"], result["tests"][0]["moves"]) == ("crashed", 2)


ENDLESS = {
    "c": ("a.c", "int f(int n) { return f(n - 1) + 1; } int main() { f(1); }"),
    "java": ("A.java", "class A { public static void main(String[] a) { main(a); } }"),
    "javascript": ("a.js", "function f() { f(); }\nf();"),
    "go": ("a.go", "package main\nfunc main() { main() }"),
    "rust": ("a.rs", "fn main() { main() }"),
}


@pytest.mark.parametrize("language", ENDLESS)
def test_endless_recursion_is_a_crash_and_not_hoarding(client, language):
    require(language)
    name, source = ENDLESS[language]
    result = judge_files(client, {name: source})[name]
    assert result["verdict"] == "crashed"
    if language != "go":  # Its reason is lost above a long dump of every thread.
        said = result["message"] + result["tests"][0]["stderr"]
        assert "too deep" in said or "stack overflow" in said or "call stack size" in said


def test_the_example_driver(client):
    answer = (EXAMPLES / "driver" / "answer.py").read_text()
    driver = EXAMPLES / "driver" / "driver.py"
    files = {
        "s001_tower-1.py": answer,
        "driver.py": answer + "print('A -> B')\n",
        "s002/src/tower.py": answer,
        "s002/src/driver.py": "print('mine')",
        "wrong.py": answer.replace("n - 1, buffer, destination", "n - 1, destination, buffer"),
        "other.c": ITERATIVE,
    }
    results = judge_files(client, files, "--with", driver)
    assert results.pop("wrong.py")["verdict"] == "illegal"
    assert "no driver in that language" in results.pop("other.c")["message"]
    assert_all(results, "optimal")


def test_a_driver_for_each_language(client):
    require("java", sanitized=True)
    drivers = [word for path in (PROGRAMS / "drivers").iterdir() for word in ("--with", path)]
    results = judge_paths(client, *drivers, *(PROGRAMS / "answers").iterdir())
    assert_all(results, "optimal")
    assert {each["language"] for each in results.values()} == {"c", "java"}


def test_a_driver_includes_the_submission(client, folder):
    driver = (PROGRAMS / "drivers" / "driver.c").read_text() + '#include "submission.c"\n'
    (folder / "driver.c").write_text(driver)
    answer = (PROGRAMS / "answers" / "own_main.c").read_text()
    files = {"s001.c": answer, "s002.h": answer.partition("int main")[0]}
    assert_all(judge_files(client, files, "--with", "driver.c"), "optimal")


DRIVEN = {
    "javascript": ("js", 'require("./submission").solve();',
                   'exports.solve = () => console.log("A -> C");'),
    "go": ("go", "package main\nfunc main() { solve() }",
           'package hw\nimport "fmt"\nfunc solve() { fmt.Println("A -> C") }\nfunc main() {}'),
    "rust": ("rs", "mod submission;\nfn main() { submission::solve() }",
             'pub fn solve() { println!("A -> C") }'),
}


@pytest.mark.parametrize("language", DRIVEN)
def test_drivers_in_other_languages(client, folder, language):
    require(language)
    extension, driver, answer = DRIVEN[language]
    (folder / f"driver.{extension}").write_text(driver)
    options = "-n", "1", "--with", f"driver.{extension}"
    assert_all(judge_files(client, {f"s001 (1).{extension}": answer}, *options), "optimal")


def test_a_site_adds_and_changes_languages(start_daemon, folder):
    recipes = (
        "; Saved by Notepad\r\n[Awk]\r\n  Extensions = awk\r\n"
        f'  run = awk -v "unused=a ; b # {"c" * 300}" -f {{main}}\r\n'
        "[python]\r\nrewrite += \\bshow\\b => print\r\n"
        "[c]\r\ncompile = absent-cc {sources}\r\n"
    )
    client = client_with_recipes(start_daemon, folder, recipes.encode("utf-16"))
    awk = (PROGRAMS / "right" / "executable" / "solver").read_text().partition("\n")[2]
    files = {"a.awk": awk, "b.py": RIGHT.replace("print", "show"), "c.c": ITERATIVE}
    results = judge_files(client, files)
    missing = results.pop("c.c")
    assert missing["verdict"] == "judge-error"
    assert "absent-cc is not installed: apt install gcc" in missing["message"]
    assert_all(results, "optimal")
    assert results["a.awk"]["language"] == "awk"


def test_mistakes_in_recipes_are_named(start_daemon, folder):
    client = client_with_recipes(start_daemon, folder, "")
    for recipes, complaint in {
        "[c]\n\ncompiel = cc": "site.ini:3: there is no key 'compiel'; did you mean 'compile'?",
        "[c]\nentry = (": "site.ini:2: bad regular expression",
        "[c]\nrewrite = a": "site.ini:2: expected 'EXPRESSION => TEXT'",
        "[c]\nsources = some": "site.ini:2: sources is one of",
        "[c]\ncompile-seconds = 0": "site.ini:2: compile-seconds is a number",
        "[c]\nrun": "site.ini:2: expected 'key = value'",
        "[c\n": "site.ini:1: a heading is",
        "run = x": "site.ini:1: 'run' needs a [language] heading",
        "[lua]\nextensions = lua": "[lua] needs a 'run' command",
    }.items():
        (folder / "site.ini").write_text(recipes)
        result = judge_files(client, {"a.py": RIGHT})["a.py"]
        assert result["verdict"] == "judge-error" and complaint in result["message"]


def test_our_own_recipes_pass_the_checks_on_a_sites(start_daemon, folder):
    client = client_with_recipes(start_daemon, folder, RECIPES.read_text())
    assert_all(judge_files(client, {"a.py": RIGHT}), "optimal")


def test_a_folder_keeps_its_c_program_beside_one_in_a_later_language(client):
    assembly = "# hanoi\n.text\nmain:\n    li $v0, 10\n    syscall\n"
    files = {"both/hanoi.c": ITERATIVE, "both/hanoi.asm": assembly, "both/a_hanoi.rb": "puts 1\n"}
    result = judge_files(client, files)["both"]
    assert (result["language"], result["verdict"]) == ("c", "optimal")
