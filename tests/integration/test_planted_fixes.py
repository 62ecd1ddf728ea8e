"""Plants one mistake in right solvers of many styles, and checks the fixes that are offered."""

import difflib
import random
import re

from optional import reason_to_skip
from solvers import judge

SEED = 16
SIZES = ("-n", "1-4")

NAMES = [
    dict(F="hanoi", N="n", S="source", T="target", X="spare"),
    dict(F="towers", N="disks", S="a", T="c", X="b"),
    dict(F="solve", N="height", S="fromRod", T="toRod", X="auxRod"),
    dict(F="carry", N="k", S="p", T="q", X="r"),
]
ORDERS = ["NSTX", "NSXT", "STXN"]

# $S is a name. <N|S|T|X> is a list of parameters or arguments, which is put in the style's order.
FIRST, SECOND = "$F(<$N - 1|$S|$X|$T>)", "$F(<$N - 1|$X|$T|$S>)"
PYTHON_START = '$F(<count|"A"|"C"|"B">)'
PYTHON_READ = 'count = int(input("Disks: "))'
C_HEAD = "#include <stdio.h>\n\nvoid $F(<int $N|char $S|char $T|char $X>)\n{"
C_PRINT = 'printf("Move disk %d from %c to %c\\n", $N, $S, $T);'
C_MAIN = """
int main(void)
{
    int count;
    scanf("%d", &count);
    $F(<count|'A'|'C'|'B'>);
    return 0;
}
"""

QUICK_SOLVERS = [
    ("solver.py", f"""
def $F(<$N|$S|$T|$X>):
    if $N == 1:
        print("Move disk 1 from", $S, "to", $T)
        return
    {FIRST}
    print("Move disk", $N, "from", $S, "to", $T)
    {SECOND}

{PYTHON_READ}
{PYTHON_START}
"""),
    ("solver.py", f"""
def $F(<$N|$S|$T|$X>):
\t'''Moves a tower.'''
\tif $N > 0:
\t\t{FIRST}  # out of the way
\t\tprint(f"{{$S}} -> {{$T}}")
\t\t{SECOND}

{PYTHON_READ}
{PYTHON_START}
"""),
    ("solver.py", f"""
def $F(<$N|$S|$T|$X>):
    moves = []
    if $N == 0:
        return moves
    moves += {FIRST}
    moves.append(($S, $T))
    moves += {SECOND}
    return moves

{PYTHON_READ}
for move in {PYTHON_START}:
    print(*move)
"""),
    ("solver.py", f"""
class Game:
    def $F(self, <$N|$S|$T|$X>):
        if $N == 1:
            yield $S, $T
        else:
            yield from self.{FIRST}
            yield $S, $T
            yield from self.{SECOND}

{PYTHON_READ}
for move in Game().{PYTHON_START}:
    print("%s to %s" % move)
"""),
    ("solver.py", f"""
def $F(<$N|$S|$T|$X>):
    if $N == 0:
        return
    {FIRST}
    $T.append($S.pop())
    print(left, middle, right)
    {SECOND}

{PYTHON_READ}
left, middle, right = list(range(count, 0, -1)), [], []
print(left, middle, right)
$F(<count|left|right|middle>)
"""),
    ("solver.py", f"""
def step(one, other):
    if not pegs[one] or (pegs[other] and pegs[other][-1] < pegs[one][-1]):
        one, other = other, one
    pegs[other].append(pegs[one].pop())
    print(one, "->", other)

{PYTHON_READ}
pegs = {{"A": list(range(count, 0, -1)), "B": [], "C": []}}
$S, $T, $X = "A", "C", "B"
if count % 2 == 0:
    $T, $X = $X, $T
for turn in range(1, 2 ** count):
    if turn % 3 == 1:
        step($S, $T)
    elif turn % 3 == 2:
        step($S, $X)
    else:
        step($X, $T)
"""),
    ("solver.c", f"""
{C_HEAD}
    if ($N == 1) {{
        {C_PRINT}
        return;
    }}
    {FIRST};
    {C_PRINT}
    {SECOND};
}}
{C_MAIN}"""),
    ("solver.c", f"""
{C_HEAD}
  if ($N == 1)
    {C_PRINT}
  else
  {{
    {FIRST};
    {C_PRINT}
    {SECOND};
  }}
}}
{C_MAIN}"""),
    ("solver.c", """
#include <stdio.h>

void $F(int $N, int $S, int $T) {
    if ($N == 0) return;
    int $X = 6 - $S - $T;
    $F($N - 1, $S, $X);
    printf("%d -> %d\\n", $S, $T);
    $F($N - 1, $X, $T);
}

int main(void) {
    int count;
    scanf("%d", &count);
    $F(count, 1, 3);
}
"""),
]

# One try in these takes up to a second, so each gets one mistake.
SLOW_SOLVERS = {
    "javascript": ("solver.js", f"""
const $F = (<$N|$S|$T|$X>) => {{
  if ($N === 0) return
  {FIRST}
  console.log(`Move disk ${{$N}} from ${{$S}} to ${{$T}}`)
  {SECOND}
}}
const count = Number(process.argv[2])
{PYTHON_START}
"""),
    "g++": ("solver.cpp", f"""
#include <iostream>
void $F(<int $N|char $S|char $T|char $X>) {{
    if ($N < 1)
        return;
    {FIRST};
    std::cout << $S << " -> " << $T << std::endl;
    {SECOND};
}}
{C_MAIN}"""),
    "java": ("Solver.java", f"""
public class Solver {{
    static void $F(<int $N|String $S|String $T|String $X>) {{
        if ($N == 0) return;
        {FIRST};
        System.out.println($S + " -> " + $T);
        {SECOND};
    }}
    public static void main(String[] args) {{
        int count = new java.util.Scanner(System.in).nextInt();
        {PYTHON_START};
    }}
}}
"""),
    "go": ("solver.go", f"""
package main

import "fmt"

func $F(<$N int|$S string|$T string|$X string>) {{
\tif $N == 0 {{
\t\treturn
\t}}
\t{FIRST}
\tfmt.Println($S, "->", $T)
\t{SECOND}
}}

func main() {{
\tvar count int
\tfmt.Scan(&count)
\t{PYTHON_START}
}}
"""),
    "rust": ("solver.rs", f"""
fn $F(<$N: i32|$S: &str|$T: &str|$X: &str>) {{
    if $N > 0 {{
        {FIRST};
        println!("{{}} -> {{}}", $S, $T);
        {SECOND};
    }}
}}

fn main() {{
    let count = std::env::args().nth(1).unwrap().parse().unwrap();
    {PYTHON_START};
}}
"""),
}

CALL = r"\$F\(<?\$N - 1"
MOVE = r"(?:print|yield \$|moves\.append|std::cout|console|System\.out|fmt\.Print)"
# A mistake replaces one match of an expression in a solver, before its names are filled in.
MISTAKES = {
    "first call unswapped": (r"- 1\|\$S\|\$X\|\$T", "- 1|$S|$T|$X"),
    "first call shuffled": (r"- 1\|\$S\|\$X\|\$T", "- 1|$X|$S|$T"),
    "second call swapped": (r"- 1\|\$X\|\$T\|\$S", "- 1|$X|$S|$T"),
    "a peg passed twice": (r"- 1\|\$X\|\$T\|\$S", "- 1|$X|$T|$T"),
    "literal pegs": (r"(?<=    )(\$F\(<\$N - 1)\|\$X\|\$T\|\$S", r"\1|'B'|'C'|'A'"),
    "started wrongly": (r"""\|(.)C.\|.B.>""", r"|\1B\1|\1C\1>"),
    "started with one less": (r"\$F\((<?)count", r"$F(\1count - 1"),
    "spare printed": (rf"({MOVE}.*)\$T", r"\1$X"),
    "printed backwards": (rf"({MOVE}.*)\$S(.*)\$T", r"\1$T\2$S"),
    "move first": (rf"(.*{CALL}.*\n)(.*{MOVE}.*\n)", r"\2\1"),
    "move last": (rf"(.*{MOVE}.*\n)(.*{CALL}.*\n)", r"\2\1"),
    "move lost": (rf"(.*{CALL}.*\n).*{MOVE}.*\n(?=.*{CALL})", r"\1"),
    "call lost": (rf".*{CALL}.*\n", ""),
    "call in a comment": (rf"^( +)({CALL}.*;)$", r"\1// \2"),
    "same size": (r"\$N - 1", "$N"),
    "two fewer": (r"\$N - 1", "$N - 2"),
    "decrement": (r"\$N - 1(?=.*;)", "$N--"),
    "no base case": (r".*if \(?\$N ==+ 0\)?:?\s+return.*\n", ""),
    "base case at 1": (r"(if \(?\$N [=>]+) 0", r"\1 1"),
    "base case at 0": (r"(if \(?\$N ==) 1", r"\1 0"),
    "base case goes on": (rf"({MOVE}.*\n) +return;?\n", r"\1"),
    "early return": (r"^(\s+)(\$F\(<\$N - 1\|\$S)", r"\1return \2"),
    "result dropped": (r"(moves \+= |yield from )", ""),
    "spare miscounted": (r"6 - \$S - \$T", "5 - $S - $T"),
    "parity reversed": (r"% 2 == 0", "% 2 == 1"),
    "parity ignored": (r"if count % 2 == 0:\n.*\n", ""),
    "loop one short": (r"2 \*\* count", "2 ** count - 1"),
    "loop from 0": (r"range\(1, 2", "range(2"),
    "xor for a power": (r"2 \*\* count", "2 ^ count"),
    "bottom disk taken": (r"\.pop\(\)", ".pop(0)"),
    "assignment in a test": (r"(if \(?\$N) ==+", r"\1 ="),
    "no address": (r"&count", "count"),
    "wrong format": (r'"%d", &', '"%c", &'),
    "no int": (r"int\((input.*)\)", r"\1"),
    "no f": (r'print\(f"', 'print("'),
    "misspelt": (r"\$F\((<?)count", r"$F(\1cuont"),
    "no semicolon": (rf"({CALL}.*);", r"\1"),
    "no colon": (r"(if \$N .*):", r"\1"),
}


def fill(template, names, order, is_tight):
    def arrange(match):
        return ", ".join(match[1].split("|")["NSTX".index(role)] for role in order)

    text = re.sub(r"<([^<>|\n]*(?:\|[^<>|\n]*){3})>", arrange, template.lstrip("\n"))
    text = re.sub(r"\$([FNSTX])", lambda match: names[match[1]], text)
    return text.replace(" - 1", "-1") if is_tight else text


def plant(rng, solver, mistake):
    """Returns the file's name, its right text and its wrong text."""
    (name, template), (pattern, replacement) = solver, MISTAKES[mistake]
    match = rng.choice(list(re.finditer(pattern, template, re.M)))
    wrong = template[:match.start()] + match.expand(replacement) + template[match.end():]
    style = rng.choice(NAMES), rng.choice(ORDERS), rng.random() < 0.5
    return name, fill(template, *style), fill(wrong, *style)


def can_have(solver, mistake):
    return re.search(MISTAKES[mistake][0], solver[1], re.M)


def planted_programs(rng):
    for mistake in MISTAKES:
        solvers = [solver for solver in QUICK_SOLVERS if can_have(solver, mistake)]
        for solver in rng.sample(solvers, min(2, len(solvers))):
            yield mistake, *plant(rng, solver, mistake)
    for language, solver in SLOW_SOLVERS.items():
        mistake = rng.choice([each for each in MISTAKES if can_have(solver, each)])
        planted = plant(rng, solver, mistake)
        if not reason_to_skip(language):
            yield mistake, *planted


def planted_lines(right, wrong):
    """The lines that differ. Where lines are gone, those on either side of the gap."""
    lines = set()
    matcher = difflib.SequenceMatcher(None, right.splitlines(), wrong.splitlines(), autojunk=False)
    for kind, _, _, start, end in matcher.get_opcodes():
        if kind != "equal":
            lines.update(range(start + 1, end + 1) if end > start else (start, start + 1))
    return lines


def apply_fix(text, fix):
    lines = text.splitlines()
    for edit in sorted(fix["edits"], key=lambda edit: -edit["line"]):
        assert lines[edit["line"] - 1] == edit["before"]
        lines[edit["line"] - 1:edit["line"]] = edit["after"].splitlines()
    return "\n".join(lines) + "\n"


def test_planted_mistakes_are_fixed_at_their_lines(client):
    failed, missed = 0, []
    for mistake, name, right, wrong in planted_programs(random.Random(SEED)):
        result = judge(client, (name, wrong), *SIZES, "--fix-time", "60")
        if result["verdict"] == "optimal":
            continue
        failed += 1
        fix = result["fix"]
        if fix:
            mended = apply_fix(wrong, fix)
            assert judge(client, (name, mended), "-n", "1-6")["verdict"] == "optimal", mended
        if not fix or not planted_lines(right, wrong) & {edit["line"] for edit in fix["edits"]}:
            missed.append(f"{mistake}: {result['verdict']}, {fix}\n{wrong}")
    print(*missed, f"{failed - len(missed)} of {failed} were fixed at their lines", sep="\n")
    assert failed >= 60
    assert len(missed) <= 0.15 * failed
