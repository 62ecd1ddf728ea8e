"""Programs that were written to be run in another way: arguments, files and stderr."""

from solvers import assert_all, judge_files

SOLVER = """import sys
def hanoi(n, a, b, c, out=sys.stdout):
    if n:
        hanoi(n - 1, a, c, b, out)
        print(a, "->", c, file=out)
        hanoi(n - 1, b, a, c, out)
"""
SIZES = ("-n", "1-4", "--fix-time", "0")
PARSER = "import argparse\np = argparse.ArgumentParser()\n"
BY_OPTION = PARSER + "p.add_argument('-n', type=int, default=3)\nn = p.parse_args().n\n"
FROM_FILE = "n = int(open('input.txt').read())\n"
TO_FILE = "with open('output.txt', 'w') as out:\n    hanoi(n, 'A', 'B', 'C', out)\n"
TO_STDOUT = "hanoi(n, 'A', 'B', 'C')\n"


def test_programs_that_refuse_the_argument_or_use_files_pass(client):
    programs = {
        "lines.py": "import fileinput\nn = int(next(fileinput.input()))\n" + TO_STDOUT,
        "flags.py": PARSER + "n = int(input())\np.parse_args()\n" + TO_STDOUT,
        "reads.py": FROM_FILE + TO_STDOUT,
        "stale/main.py": FROM_FILE + TO_FILE,
        "writes.py": "n = int(input('Disks? '))\n" + TO_FILE + "print('Saved.')\n",
        "unclosed.py": FROM_FILE + "out = open('output.txt', 'w')\nhanoi(n, 'A', 'B', 'C', out)",
        "echoes.py": FROM_FILE + TO_FILE + TO_STDOUT,
        "all.py": PARSER + "p.parse_args()\n" + FROM_FILE + TO_FILE,
    }
    files = {name: SOLVER + text for name, text in programs.items()}
    files.update({"stale/input.txt": "2\n", "stale/output.txt": "A -> B\n"})
    assert_all(judge_files(client, files, *SIZES), "optimal")


def test_other_ways_of_running_pass_nothing_wrong(client):
    files = {
        "default.py": BY_OPTION + TO_STDOUT,
        "one.py": "n = int(sys.argv[1]) if sys.argv[1:] else 3\n1 / (n - 1)\n" + TO_STDOUT,
        "wrong.py": FROM_FILE + TO_FILE.replace("(n,", "(n + 1,"),
        "endless.py": "out = open('output.txt', 'w')\nwhile True:\n    out.write('x' * 9999)\n",
        "typo.py": "import fileinput\nn = int(next(fileinput.input()))\nhanio(n)\n",
        "errors.py": "hanoi(int(input('Disks? ')), 'A', 'B', 'C', sys.stderr)\n",
    }
    files = {name: SOLVER + text for name, text in files.items()}
    files.update({"stored/main.py": "open('output.txt', 'a')\n", "stored/output.txt": "A -> C\n"})
    results = judge_files(client, files, *SIZES)
    assert {name: each["verdict"] for name, each in results.items()} == {
        "default.py": "fixed-size",
        "one.py": "crashed",
        "wrong.py": "illegal",
        "endless.py": "output-limit",
        "stored": "unreadable",
        "typo.py": "crashed",
        "errors.py": "unreadable",
    }
    assert results["stored"]["passed"] == 0
    assert "`hanio` is not defined" in results["typo.py"]["message"]
    assert "printed its moves to stderr" in results["errors.py"]["message"]


def test_args_sets_the_arguments(client):
    files = {"option.py": SOLVER + BY_OPTION + TO_STDOUT}
    assert_all(judge_files(client, files, *SIZES, "--args", "-n {disks}"), "optimal")
    assert_all(judge_files(client, files, *SIZES, "--args", ""), "fixed-size")
    assert_all(judge_files(client, files, *SIZES, "--args", "{disks}"), "crashed")


def test_cases_and_values_may_use_the_files(client):
    program = """sizes = open("input.txt").read().split()[1:]
open("output.txt", "w").write("".join(f"{2 ** int(n) - 1}\\n" for n in sizes))
"""
    options = ("--cases", "count", "--expect", "{optimum}")
    assert_all(judge_files(client, {"count.py": program}, *SIZES, *options), "correct")


def test_python_may_raise_its_limits_and_is_told_what_is_missing(client):
    deep = """import resource, threading
resource.setrlimit(resource.RLIMIT_STACK, (2 ** 29, -1))
sys.setrecursionlimit(10 ** 6)
threading.stack_size(2 ** 28)
threading.Thread(target=hanoi, args=(int(input()), "A", "B", "C")).start()
"""
    files = {
        "deep.py": SOLVER + deep,
        "lacks.py": "import absent.part\n" + SOLVER + "n = 3\n" + TO_STDOUT,
        "tabs.py": "if 1:\n    if 2:\n\tprint 'A -> C'\n",
        "mixed.py": "if 1:\n    if 2:\n\tprint('A -> C')\n",
    }
    results = judge_files(client, files, *SIZES)
    assert results["deep.py"]["verdict"] == "optimal"
    assert results["lacks.py"]["verdict"] == "unsupported"
    assert "needs the module `absent`" in results["lacks.py"]["message"]
    assert results["tabs.py"]["verdict"] == "unsupported"
    assert results["mixed.py"]["verdict"] == "compile-error"


def test_an_assignment_may_have_args_but_a_package_may_not(client):
    head = "[assignment]\nname = hw1\n[test all]\ndisks = 1-2\npoints = 1\n"
    program = client.folder / "counts.py"
    program.write_text(SOLVER + "assert sys.argv[1:] == []\nn = int(input())\n" + TO_STDOUT)
    file = client.folder / "hw1.ini"
    file.write_text(head + "args =\n")
    client.json("assign", file)
    assert client.json("submit", "hw1", program)["verdict"] == "optimal"
    file.write_text(head + "args = -n {disks}\n")
    assert "leave out 'args'" in client.error("export", "icpc", file, "out")["message"]
