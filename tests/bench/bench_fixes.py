"""How long `hanoi judge` takes to find a fix, beside the same judging without a search."""

import json
import statistics
import subprocess
import time
from pathlib import Path

from measure import Bench, report, versus

C_SOLVER = r"""void solve(int n, char from, char to, char spare) {
    if (n == 0) return;
    solve(n - 1, from, spare, to);
    PRINT;
    solve(n - 1, spare, to, from);
}
"""
SOLVERS = {
    "hanoi.py": """def solve(n, source, to, spare):
    if n == 0: return
    solve(n - 1, source, spare, to)
    print("Move disk", n, "from", source, "to", to)
    solve(n - 1, spare, to, source)
solve(int(input()), "A", "C", "B")
""",
    "hanoi.c": "#include <stdio.h>\n"
    + C_SOLVER.replace("PRINT", r'printf("Move disk %d from %c to %c\n", n, from, to)')
    + """int main(void) {
    int n;
    scanf("%d", &n);
    solve(n, 'A', 'C', 'B');
}
""",
    "hanoi.cpp": "#include <iostream>\n"
    + C_SOLVER.replace("PRINT", r'std::cout << from << " -> " << to << "\n"')
    + """int main() {
    int n;
    std::cin >> n;
    solve(n, 'A', 'C', 'B');
}
""",
    "Hanoi.java": "public class Hanoi {\nstatic "
    + C_SOLVER.replace("PRINT", 'System.out.println(from + " -> " + to)')
    + """public static void main(String[] args) {
    solve(new java.util.Scanner(System.in).nextInt(), 'A', 'C', 'B');
}
}
""",
}
GOALS = {"hanoi.py": 1, "hanoi.c": 1, "hanoi.cpp": 3, "Hanoi.java": 3}

# Each replaces the first place that has its text.
MISTAKES = [
    ("spare, to)", "to, spare)"),
    ("n - 1, spare, to", "n - 1, to, spare"),
    ("n == 0", "n == 1"),
    ("n - 1", "n"),
    ("solve(n - 1, spare", "solve(n - 2, spare"),
]


def judge(bench: Bench, source: Path, fix_time: int) -> tuple[float, bool]:
    """The seconds that it took, and whether it found a fix."""
    start = time.perf_counter()
    done = subprocess.run(
        [bench.hanoi, "--temp", "--json", "judge", "--fix-time", str(fix_time), source],
        stdout=subprocess.PIPE,
    )
    return time.perf_counter() - start, json.loads(done.stdout)["fix"] is not None


def run(bench: Bench) -> None:
    for name, text in SOLVERS.items():
        source = bench.scratch / name
        verdicts, searches, fixed = [], [], 0
        for right, wrong in MISTAKES:
            assert right in text
            source.write_text(text.replace(right, wrong, 1))
            verdict, _ = judge(bench, source, 0)
            whole, found = judge(bench, source, 5)
            verdicts.append(verdict)
            searches.append(whole - verdict)
            fixed += found
        search = statistics.median(searches)
        detail = versus(search, statistics.median(verdicts), "the verdict")
        report(f"fix, {name}: median time after the verdict",
               f"{detail}; {fixed} of {len(MISTAKES)} fixed", search, "s", at_most=GOALS[name])
