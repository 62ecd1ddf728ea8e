"""What programs expect of the machine at home: its libraries, and its version of the language."""

import shutil

import pytest
from optional import require
from solvers import assert_all, code_of, judge_files, judge_paths

SOLVER = """void solve(int n, char a, char b, char c) {
    if (n == 0) return;
    solve(n - 1, a, c, b); SHOW; solve(n - 1, b, a, c);
}
"""
SOLVE = "solve(n, 'A', 'B', 'C');"
SCANF = 'scanf("%d", &n);'


def c(body, head="", show='printf("%c -> %c\\n", a, c)'):
    solver = SOLVER.replace("SHOW", show)
    return f"#include <stdio.h>\n{head}\n{solver}int main() {{ int n = 0, m = 0;\n{body}\n}}\n"


def cpp(body, head="", **options):
    return c(body, f"#include <iostream>\n{head}\nusing namespace std;", **options)


def assert_unsupported(client, cases):
    """Takes {path: (text, words of the message)}."""
    results = judge_files(client, {name: text for name, (text, _) in cases.items()})
    assert_all(results, "unsupported")
    for name, (_, cause) in cases.items():
        assert cause in results[name.split("/")[0]]["message"], name


def test_c_and_cpp_habits(client):
    files = {
        "contest.c": c("\n#ifdef ONLINE_JUDGE\n" + SCANF + "\n#endif\n" + SOLVE),
        "c23.c": c("bool done = false; int *none = nullptr;" + SCANF + SOLVE),
        "ticks.c": c("m = clock() / CLK_TCK;" + SCANF + SOLVE, "#include <time.h>"),
        "brought.cpp": cpp(SCANF + 'm = pow(2, n) + INT_MAX / 2 + strlen("");' + SOLVE),
        "own.c": c(SCANF + SOLVE, "typedef enum { false, true } bool;"),
        "prototype.c": c(SCANF + SOLVE, "int unused(n, a);"),
        "stack.c": c("struct rlimit all = {-1, -1}; if (setrlimit(RLIMIT_STACK, &all)) return 1;"
                     + SCANF + SOLVE, "#include <sys/resource.h>"),
        "wide.c": c('if (!setlocale(LC_ALL, "Russian")) return 1; puts("Ханой");' + SCANF + SOLVE,
                    "#include <locale.h>\n#include <wchar.h>",
                    show='wprintf(L"%c → %c\\n", a, c)'),
        "newer.cpp": cpp('locale::global(locale("pt_BR.UTF-8")); wcout.imbue(locale(""));'
                         '_setmode(_fileno(stdout), _O_U16TEXT); cout << "Discos?\\n"; cin >> n;'
                         'if (string("ab").starts_with("a")) ' + SOLVE, "#include <io.h>",
                         show='wcout << a << L" → " << c << endl'),
    }
    assert_all(judge_files(client, files), "optimal")


def test_a_slip_in_newer_cpp_is_the_error_that_is_shown(client):
    source = "template <class T> concept Any = true;\nint main() { return missing; }\n"
    result = judge_files(client, {"a.cpp": source})["a.cpp"]
    assert result["verdict"] == "compile-error" and result["message"].startswith("a.cpp:2:")


def test_a_slip_in_newer_c_is_the_error_that_is_shown(client):
    source = "bool done = true;\nint main() { return missing; }\n"
    result = judge_files(client, {"a.c": source})["a.c"]
    assert result["verdict"] == "compile-error" and result["message"].startswith("a.c:2:")


def test_what_only_another_machine_has_is_named(client):
    assert_unsupported(client, {
        "course.c": (c(SOLVE, "#include <cs50.h>"), "<cs50.h>"),
        "course.cpp": (cpp(SOLVE, '#include "simpio.h"'), "<simpio.h>"),
        "header.c": (c(SOLVE, "#include <direct.h>"), "<direct.h>"),
        "windows.c": (c("char text[9]; itoa(n, text, 10);"), "itoa, which only Windows"),
        "windows.cpp": (cpp('FILE *f; fopen_s(&f, "a", "w");'), "fopen_s, which only Windows"),
        "timed.c": (c("omp_get_wtime();"), "library omp"),
        "screen.py": ("import curses\ncurses.initscr()\n", "with curses"),
    })


def assert_runs_or_names_its_need(client, cases):
    """Takes {path: (text, words of the message)}. Which it is depends on what is installed."""
    results = judge_files(client, {name: text for name, (text, _) in cases.items()}, "-n", 1)
    for name, (_, need) in cases.items():
        verdict, message = results[name]["verdict"], results[name]["message"]
        assert verdict == "optimal" or (verdict == "unsupported" and need in message), message


def test_newer_python_is_not_blamed(client):
    move = 'print("A -> C")\n'
    assert_runs_or_names_its_need(client, {
        "quotes.py": ('pegs = {"to": "C"}\nprint(f"A -> {pegs["to"]}")\n', "Python 3.12"),
        "joined.py": ("print(f'{' -> '.join('AC')}')\n", "Python 3.12"),
        "backslash.py": ("""print(f'{"\\n".join(["A -> C"])}')\n""", "Python 3.12"),
        "alias.py": ("type Peg = str\n" + move, "Python 3.12"),
        "generic.py": ("class Stack[T]:\n    pass\n" + move, "Python 3.12"),
        "override.py": ("from typing import override\n" + move, "typing.override"),
        "own.py": ("class Peg:\n    def give(self, to: Peg, n=1):\n        pass\n" + move, "3.14"),
    })


def test_a_slip_that_looks_like_newer_python_is_blamed(client):
    files = {"brace.py": 'print(f"{n", "->", "C")\n', "default.py": "def f(n=size):\n    pass\nf()"}
    assert {name: each["verdict"] for name, each in judge_files(client, files).items()} == {
        "brace.py": "compile-error", "default.py": "crashed"}


def test_newer_java_is_not_blamed(client):
    require("java")
    one = "int n = 1;" + SOLVE
    assert_runs_or_names_its_need(client, {
        "A.java": (java("Math.clamp(1, 2, 3);" + one), "Math.clamp"),
        "B.java": (java("try {} catch (Exception _) {}" + one), "Java 22"),
        "C.java": (java("record R(int k) {}\nif (new R(1) instanceof R(int k)) {}\n" + one),
                   "Java 21"),
    })


def test_newer_go_is_not_blamed(client):
    require("go")
    source = 'package main\nimport "fmt"\nfunc main() { n := 1; %s { fmt.Println("A -> C") } }\n'
    assert_runs_or_names_its_need(client, {"a.go": (source % "for range n", "Go 1.22"),
                                           "b.go": (source % "if max(n, 0) > 0", "Go 1.21")})


def test_newer_rust_is_not_blamed(client):
    require("rust")
    source = 'fn main() { let Some(to) = Some("C") else { return }; println!("A -> {to}"); }'
    assert_runs_or_names_its_need(client, {"a.rs": (source, "a newer Rust")})


def test_a_header_that_this_compiler_lacks_is_named(client):
    source = c(SCANF + SOLVE, "#include <print>")
    result = judge_files(client, {"a.cpp": source})["a.cpp"]
    assert result["verdict"] == "optimal" or "<print>, which needs a newer g++" in result["message"]


def test_reading_past_the_end_wants_more_input(client):
    files = {
        "count.c": c('scanf("%d", &m); while (m--) {' + SCANF + SOLVE + "}"),
        "pair.c": c('scanf("%d %d", &m, &n);' + SOLVE.replace("n,", "n - 1,")),
        "drain.c": c(SCANF + "getchar(); while (getchar() != '\\n') {}" + SOLVE),
        "count.cpp": cpp("cin >> m; while (m--) { cin >> n;" + SOLVE + "}"),
        "menu.cpp": cpp('while (m != 9) { cout << "1 solve, 9 quit\\n"; cin >> m; }'),
    }
    results = judge_files(client, files, "--time-limit", "0.3")
    assert {name: code_of(each) for name, each in results.items()} == dict.fromkeys(
        files, "wants-more-input")
    assert "hanoi-input" not in str(results)


def test_a_loop_or_a_pause_at_the_end_of_input_is_not_blamed(client):
    files = {
        "loop.c": c('while (scanf("%d", &n) == 1) puts("Done");'),
        "again.c": c(SCANF + SOLVE.replace("'B', 'C'", "'C', 'B'") + SCANF),
        "pause.cpp": cpp('while (cin >> n) cout << "Done"; cin.clear(); cin.get();'),
    }
    assert {name: code_of(each) for name, each in judge_files(client, files).items()} == {
        "loop.c": "shows-no-moves", "again.c": "wrong-peg", "pause.cpp": "shows-no-moves"}


def java_methods(body, show="System.out.println", main="public static void main(String[] args)"):
    solver = SOLVER.replace("SHOW", show + '(a + " -> " + c)')
    return f"static {solver}{main} throws Exception {{\n{body}\n}}\n"


def java(*parts, **options):
    return f"class Hanoi {{\n{java_methods(*parts, **options)}}}\n"


def test_java_habits(client):
    require("java", sanitized=True)
    files = {
        "Console.java": java(
            'java.io.Console in = System.console(); int n = Integer.parseInt(in.readLine("n: "));'
            'if (System.getProperty("ONLINE_JUDGE") != null)'
            f'new Thread(null, () -> {{ {SOLVE} }}, "", 1 << 28).start();'),
        "Bare.java": java("int n = StdIn.readInt();" + SOLVE, "StdOut.println", "void main()"),
        "own/Hanoi.java": "import edu.princeton.cs.algs4.*;\n" + java(
            "int n = StdIn.readInt();" + SOLVE, "StdOut.show"),
        "own/StdOut.java": "class StdOut { static void show(String s) { System.out.println(s); } }",
        "compact form.java": "import module java.base;\n" + java_methods(
            'List<String> all = List.of(IO.readln("n: ")); int n = Integer.parseInt(all.get(0));'
            + SOLVE, "IO.println", "void main()"),
    }
    assert_all(judge_files(client, files), "optimal")


def test_what_java_lacks_is_named(client):
    require("java")
    assert_unsupported(client, {
        "A.java": ("import org.example.Pegs;\n" + java(""), "package org.example"),
        "B.java": ("import edu.princeton.cs.algs4.Stack;\n" + java(""), "class Stack"),
    })


JAVASCRIPT = """
function solve(n, a, b, c) {
  if (n > 0) { solve(n - 1, a, c, b); console.log(a, "->", c); solve(n - 1, b, a, c); }
}
solve(Number(n), "A", "B", "C");
"""
USES_PACKAGE = 'const n = require("disks")();' + JAVASCRIPT
PACKAGE = 'module.exports = () => require("readline-sync").questionInt("Disks? ");'


def test_packages_that_ask_questions(client):
    require("javascript")
    files = {
        "a.js": 'const prompt = require("prompt-sync")({sigint: true});\n'
                'const n = prompt("Disks? ");' + JAVASCRIPT + 'prompt("Again? ");',
        "b.mjs": 'import {question} from "readline-sync"; const n = question("n: ");' + JAVASCRIPT,
        "twice.js": 'const io = require("readline-sync"); io.question(); const n = io.question();'
                    + JAVASCRIPT,
    }
    results = judge_files(client, files)
    assert code_of(results.pop("twice.js")) == "wants-more-input"
    assert_all(results, "optimal")


@pytest.mark.parametrize("archived", [False, True])
def test_node_modules_is_used_if_it_is_small(client, folder, archived):
    require("javascript")
    for name, padding in {"small": 0, "large": 130}.items():
        files = {"src/solver.js": USES_PACKAGE, "node_modules/disks/index.js": PACKAGE,
                 "node_modules/disks/main-hanoi.js": 'console.log("tower");',
                 "node_modules/readline-sync/index.js": 'throw new Error("no terminal");'}
        files |= {f"node_modules/other/{i}.js": "" for i in range(padding)}
        for path, text in files.items():
            (folder / name / path).parent.mkdir(parents=True, exist_ok=True)
            (folder / name / path).write_text(text)
        (folder / name / "node_modules" / "link").symlink_to("disks")
    paths = [shutil.make_archive(folder / name, "gztar", folder / name) if archived else name
             for name in ("small", "large")]
    large, small = (result for _, result in sorted(judge_paths(client, *paths).items()))
    assert small["verdict"] == "optimal"
    assert large["verdict"] == "unsupported" and "needs the module `disks`" in large["message"]


CARGO = {
    "p/Cargo.toml": '[package]\nname = "my-towers"\nedition = "2015"\n',
    "p/src/lib.rs": "pub mod moves;\n",
    "p/src/moves.rs": """pub fn solve(n: u32, a: char, b: char, c: char) {
        let async = n > 0;
        if async { solve(n - 1, a, c, b); println!("{} -> {}", a, c); solve(n - 1, b, a, c); }
    }""",
    "p/src/main.rs": """extern crate my_towers;
    fn main() {
        let n = std::env::args().nth(1).unwrap().parse().unwrap();
        my_towers::moves::solve(n, 'A', 'B', 'C');
    }""",
}


def test_a_cargo_project_of_an_old_edition(client):
    require("rust")
    result = judge_files(client, CARGO, "--recursion", "required")["p"]
    assert (result["verdict"], result["recursive"]) == ("optimal", True)


def test_a_function_in_a_cargo_library_is_called(client):
    require("rust")
    files = {name: text.replace("async", "more") for name, text in CARGO.items()}
    assert_all(judge_files(client, files, "--call", "auto"), "optimal")


def test_a_missing_crate_is_named(client):
    require("rust")
    assert_unsupported(client, {
        "a.rs": ("use rand::Rng;\nfn main() {}", "crate `rand`"),
        "b/Cargo.toml": ('[package]\nname = "b"\n[dependencies]\ntext-io = "1"\n', "`text_io`"),
        "b/src/main.rs": ("fn main() { let n: u32 = text_io::read!(); }", "`text_io`"),
    })


def test_a_missing_go_package_is_named(client):
    require("go")
    source = 'package main\nimport "example.com/pegs"\nfunc main() { pegs.Solve() }\n'
    assert_unsupported(client, {"a.go": (source, "needs the package example.com/pegs")})
