"""Pascal, in the styles of Turbo Pascal, Free Pascal and Delphi."""

from optional import require
from solvers import assert_all, judge_files

SOLVER = """procedure Carry(n: integer; a, b, c: char);
begin
  if n = 0 then exit;
  Carry(n - 1, a, c, b);
  writeln(a, ' -> ', c);
  Carry(n - 1, b, a, c)
end;
"""
START = "var n: integer;\nbegin readln(n); Carry(n, 'A', 'B', 'C'); readln end.\n"
PROGRAM = SOLVER + START


def sized(text, width):
    return text.replace("readln(n);", f"readln(n); if SizeOf(n) <> {width} then halt;")


def test_right_programs(client):
    require("pascal")
    pauses = "clrscr; textcolor(Red); delay(60000); readkey; repeat until keypressed; readln(n);"
    assert_all(judge_files(client, {
        "TURBO.PAS": "PROGRAM T; USES Crt;\n" + sized(PROGRAM, 2).replace("readln(n);", pauses),
        "delphi.dpr": "program D; {$APPTYPE CONSOLE} {$R *.res} uses System.SysUtils, Windows;\n"
        + sized(PROGRAM, 4).replace("readln(n);", "Sleep(60000); readln(n);"),
        "result.pp": "function One: integer; begin Result := 1 end;\n" + PROGRAM,
        "units/main.lpr": "uses Solver;\n" + START,
        "units/SoLver.PAS": f"unit solver; interface {SOLVER.splitlines()[0]}\n"
        f"implementation {SOLVER} end.",
    }), "optimal")


def test_failures(client):
    require("pascal")
    guards = "var f: text; begin assign(f, '/usr/x'); {$I-} rewrite(f); {$I+}"
    guards += " if (IOResult = 0) or (FpFork >= 0) then halt;"
    results = judge_files(client, {
        "wrong.pas": PROGRAM.replace("b, a, c)", "a, b, c)"),
        "typo.pas": PROGRAM.replace("writeln", "writln"),
        "deep.pas": PROGRAM.replace("if n = 0 then exit;", "").replace("integer", "longint"),
        "zero.pas": PROGRAM.replace("then exit", "then writeln(1 div n)"),
        "menu.pas": PROGRAM.replace("readln(n);", "repeat readln(n) until n = 9;"),
        "guards.pas": "uses BaseUnix;\n" + PROGRAM.replace("begin", guards, 1),
    })
    assert {name: each["verdict"] for name, each in results.items()} == {
        "wrong.pas": "illegal", "typo.pas": "compile-error", "deep.pas": "crashed",
        "zero.pas": "crashed", "menu.pas": "crashed", "guards.pas": "optimal",
    }
    assert "typo.pas:5" in results["typo.pas"]["message"]
    assert "too deep" in results["deep.pas"]["message"]
    assert "division by zero" in results["zero.pas"]["message"]
    assert results["zero.pas"]["diagnosis"]["line"] == 3
    assert results["menu.pas"]["diagnosis"]["code"] == "wants-more-input"
