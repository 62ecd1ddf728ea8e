"""C#, with Mono and, where HANOI_TEST_DOTNET names its folder, with a .NET SDK."""

import os
from pathlib import Path

import pytest
from optional import require
from solvers import assert_all, client_with_recipes, judge_files

SOLVER = """static void Carry(int n, char from, char spare, char to) {
    if (n == 0) return;
    Carry(n - 1, from, to, spare);
    Console.WriteLine($"{from} -> {to}");
    Thread.Sleep(60000);
    Carry(n - 1, spare, from, to);
}
"""
START = "Carry(int.Parse(Console.ReadLine()!), 'A', 'B', 'C');\n"
PROGRAM = (
    "class Program { " + SOLVER + "static void Main() { Console.Clear(); Console.CursorVisible = "
    "false; Console.SetCursorPosition(0, 2);\n" + START + "Console.ReadKey(); } }\n"
)
NEWER = {
    "top.cs": START + SOLVER,
    "local.cs": "class P { static void Main() {\n" + START + SOLVER[len("static "):] + "} }",
    "record.cs": PROGRAM + "record Move(char From, char To);",
    "new.cs": PROGRAM.replace("if (n", "List<int> unused = new(); if (n"),
    "switch.cs": PROGRAM.replace("(n == 0)", "(n switch { 0 => true, _ => false })"),
    "library.cs": PROGRAM.replace("if (n", "Random.Shared.Next(); if (n"),
}


def client_with_sdk(start_daemon, folder, root, more=""):
    recipe = f"[csharp]\nenvironment += DOTNET_ROOT={root}\n{more}"
    return client_with_recipes(start_daemon, folder, recipe)


@pytest.fixture(params=["mono", "sdk"])
def either(request, start_daemon, folder):
    require("csharp")
    if request.param == "mono":
        return client_with_sdk(start_daemon, folder, "/absent")
    if "HANOI_TEST_DOTNET" not in os.environ:
        pytest.skip("needs a .NET SDK, in HANOI_TEST_DOTNET")
    root = Path(os.environ["HANOI_TEST_DOTNET"])
    libraries = " ".join(str(each) for each in root.parent.glob("lib*.so*"))
    either = client_with_sdk(start_daemon, folder, root, f"mounts += {root} {libraries}\n")
    either.has_sdk = True
    return either


def test_right_programs(either):
    swap = "(to, spare) = (spare, to); Carry(n - 1, from, spare, to); (to, spare) = (spare, to);"
    assert_all(judge_files(either, {
        "studio/App/Program.cs": "\ufeffnamespace App;\r\n" + PROGRAM,
        "studio/App/Properties/AssemblyInfo.cs": '[assembly: AssemblyTitle("App")]',
        "studio/Library/Properties/AssemblyInfo.cs": '[assembly: AssemblyTitle("Library")]',
        "studio/App/obj/Debug/App.GlobalUsings.g.cs": "global using global::System;",
        "swap.cs": PROGRAM.replace("Carry(n - 1, from, to, spare);", swap),
    }), "optimal")


def test_failures(either):
    guards = """int refused = 0;
        try { System.Diagnostics.Process.Start("/bin/true"); } catch { refused++; }
        try { File.WriteAllText("/usr/x", ""); } catch { refused++; }
        if (refused < 2) return; if (n"""
    results = judge_files(either, {
        "wrong.cs": PROGRAM.replace("spare, from, to)", "from, spare, to)"),
        "typo.cs": PROGRAM.replace("Console.WriteLine", "Console.Writeline"),
        "deep.cs": PROGRAM.replace("if (n == 0) return;", ""),
        "index.cs": PROGRAM.replace("if (n", "(new int[1])[n]++; if (n"),
        "input.cs": PROGRAM.replace("if (n", "int.Parse(Console.ReadLine()); if (n"),
        "guards.cs": PROGRAM.replace("if (n", guards),
    })
    assert {name: each["verdict"] for name, each in results.items()} == {
        "wrong.cs": "illegal", "typo.cs": "compile-error", "deep.cs": "crashed",
        "index.cs": "crashed", "input.cs": "crashed", "guards.cs": "optimal",
    }
    assert "typo.cs:4" in results["typo.cs"]["message"]
    assert "too deep" in results["deep.cs"]["message"]
    assert "IndexOutOfRangeException" in results["index.cs"]["message"]
    assert results["index.cs"]["diagnosis"]["line"] == 2
    assert results["input.cs"]["diagnosis"]["code"] == "wants-more-input"


def test_newer_language_is_never_a_compile_error(either):
    results = judge_files(either, NEWER)
    if hasattr(either, "has_sdk"):
        assert_all(results, "optimal")
    else:
        assert_all(results, "unsupported")
        assert "top-level statements" in results["top.cs"]["message"]
        assert "local functions" in results["local.cs"]["message"]


def test_calls(either):
    results = judge_files(either, {
        "bare.cs": SOLVER,
        "tuples.cs": """namespace A.B { class Solver {
            private IEnumerable<(string, string)> Hanoi(int n, string from, string to, string via)
                => n == 0 ? new (string, string)[0] : Hanoi(n - 1, from, via, to)
                    .Append((from, to)).Concat(Hanoi(n - 1, via, to, from)); } }""",
        "stacks.cs": """class Solver {
            void Hanoi(int n, Stack<int> from, Stack<int> to, Stack<int> via) {
                if (n == 0) return;
                Hanoi(n - 1, from, via, to); to.Push(from.Pop()); Hanoi(n - 1, via, to, from);
            } }""",
    })
    assert_all(results, "optimal")
    assert {name: each["called"]["answer"] for name, each in results.items()} == {
        "bare.cs": "printed", "tuples.cs": "returned", "stacks.cs": "stacks"}


def test_a_returned_value(either):
    count = "class C { static long CountMoves(int n) => n == 0 ? 0 : 2 * CountMoves(n - 1) + 1; }"
    assert_all(judge_files(either, {"count.cs": count}, "--expect", "{optimum}"), "correct")


@pytest.mark.parametrize("needs, verdict", [("no|sh", "optimal"), ("no|none", "judge-error")])
def test_any_one_of_the_needed_commands_will_do(start_daemon, folder, needs, verdict):
    client = client_with_recipes(start_daemon, folder, f"[executable]\nneeds = {needs}\n")
    assert_all(judge_files(client, {"one": "#!/bin/sh\necho 'A -> C'\n"}, "-n", "1"), verdict)
