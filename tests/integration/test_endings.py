"""What may follow a right answer, in each language."""

import pytest
from optional import require
from solvers import judge_files

JAVA = """class Main { static int deep() { return deep() + 1; }
public static void main(String[] a) throws Exception { System.out.println("A -> C");
var in = new java.io.BufferedReader(new java.io.InputStreamReader(System.in)); in.readLine();
%s; } }"""

# A file's extension, a program with a place for its ending, endings that are excused, and crashes.
ENDINGS = {
    "python": ("py", "import sys, threading\ninput()\nprint('A -> C')\n%s\n", [
        "sys.exit(3)", "sys.exit('Goodbye')", "input()", "int(sys.stdin.readline())",
        "import traceback\ntry: 1 / 0\nexcept Exception: traceback.print_exc()",
    ], [
        "assert False", "[].pop()", "f = lambda: f()\nf()", "int('x')",
        "threading.Thread(target=[].pop).start()",
    ]),
    "c": ("c", '#include <assert.h>\nvoid f() { f(); }\nint main() { puts("A -> C"); %s; }', [
        "return 3", 'perror("done"); return 1',
    ], ["assert(0)", "f()"]),
    "java": ("java", JAVA, [
        "System.exit(3)", "new java.util.Scanner(in).nextInt()", "Integer.parseInt(in.readLine())",
    ], [
        "throw new AssertionError()", "deep()", "new java.util.ArrayDeque<Integer>().pop()",
    ]),
    "javascript": ("js", "console.log('A -> C');\n%s;\n", [
        "process.exit(3)", "prompt(); prompt().trim()",
    ], [
        "throw 'no'", "require('assert')(false)", "console.assert(false)",
        "(function f() { f(); })()", "Promise.reject(new Error())",
    ]),
    "go": ("go", 'package main\nimport "os"\nfunc main() { os.Stdout.WriteString("AC\\n"); %s }',
           ["os.Exit(3)"], ['panic("no")']),
    "rust": ("rs", 'fn main() { println!("A -> C"); %s; }',
             ["std::process::exit(3)"], ["assert_eq!(1, 2)"]),
}


@pytest.mark.parametrize("language", ENDINGS)
def test_an_exit_is_excused_but_an_error_is_not(client, language):
    require(language)
    extension, program, excused, crashes = ENDINGS[language]
    files = {f"e{i}.{extension}": program % ending for i, ending in enumerate(excused + crashes)}
    results = judge_files(client, files, "-n", 1)
    assert ({ending: results[name]["verdict"] for name, ending in zip(files, excused + crashes)}
            == {**dict.fromkeys(excused, "optimal"), **dict.fromkeys(crashes, "crashed")})
