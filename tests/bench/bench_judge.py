"""`hanoi judge` beside a bare loop, on as many cores, that only compiles and runs the programs."""

import os
from dataclasses import dataclass
from pathlib import Path

from measure import Bench, Command, medians, report, seconds, versus

C = r"""#include <stdio.h>
void solve(int n, char from, char to, char spare) {
    if (n == 0) return;
    solve(n - 1, from, spare, to);
    printf("Move disk %d from %c to %c\n", n, from, to);
    solve(n - 1, spare, to, from);
}
int main(void) {
    int n; /* NUMBER */
    scanf("%d", &n);
    solve(n, 'A', 'C', 'B');
    return 0;
}
"""
PYTHON = """def solve(n, source, target, spare):
    if n > 0:
        solve(n - 1, source, spare, target)
        print(f"Move disk {n} from {source} to {target}")
        solve(n - 1, spare, target, source)
solve(int(input()), "A", "C", "B")  # NUMBER
"""
CPP = r"""#include <bits/stdc++.h>
using namespace std;
void solve(int n, char from, char to, char spare) {
    if (n == 0) return;
    solve(n - 1, from, spare, to);
    cout << "Move disk " << n << " from " << from << " to " << to << "\n";
    solve(n - 1, spare, to, from);
}
int main() {
    int n; // NUMBER
    cin >> n;
    solve(n, 'A', 'C', 'B');
}
"""
JAVA = """import java.util.Scanner;
public class Main { // NUMBER
    static void solve(int n, char from, char to, char spare) {
        if (n == 0) return;
        solve(n - 1, from, spare, to);
        System.out.println("Move disk " + n + " from " + from + " to " + to);
        solve(n - 1, spare, to, from);
    }
    public static void main(String[] args) {
        solve(new Scanner(System.in).nextInt(), 'A', 'C', 'B');
    }
}
"""
GO = """package main
import "fmt"
func solve(n int, from, to, spare string) {
    if n == 0 { return }
    solve(n-1, from, spare, to)
    fmt.Println("Move disk", n, "from", from, "to", to)
    solve(n-1, spare, to, from)
}
var student = NUMBER
func main() {
    var n int
    fmt.Scan(&n)
    solve(n, "A", "C", "B")
}
"""


@dataclass
class Language:
    name: str
    file: str
    source: str
    build: str
    run: str
    students: int
    goal: float


LANGUAGES = [
    Language("C", "main.c", C, "gcc -o program main.c", "./program", 60, 1.3),
    Language("Python", "main.py", PYTHON, "true", "python3 main.py", 20, 1.3),
    Language("C++", "main.cpp", CPP, "g++ -o program main.cpp", "./program", 8, 0.5),
    Language("Java", "Main.java", JAVA, "javac Main.java", "java Main", 6, 0.75),
    Language("Go", "main.go", GO, "go build -o program main.go", "./program", 10, 1.5),
]


def write_class(bench: Bench, language: Language, first: int) -> list[Path]:
    """New programs each time, or Go's own cache would have them ready."""
    paths = []
    for number in range(first, first + language.students):
        paths.append(bench.scratch / f"{language.name}-{number}" / language.file)
        paths[-1].parent.mkdir()
        paths[-1].write_text(language.source.replace("NUMBER", str(number)))
    return paths


def compare(bench: Bench, language: Language) -> None:
    firsts = iter(range(0, 10**6, language.students))
    folders = bench.scratch / "folders"
    script = (f'cd "$1" && {language.build} && for disks in 1 2 3 4 5 6 7 8; do '
              f"echo $disks | {language.run} || exit; done")
    # The sandbox's PATH, so that both use the same compilers.
    loop: Command = ["env", "PATH=/usr/local/bin:/usr/bin:/bin", "xargs", "-n1",
                     f"-P{len(os.sched_getaffinity(0))}", "sh", "-c", script, "loop"]

    def judged() -> float:
        paths = write_class(bench, language, next(firsts))
        return seconds([bench.hanoi, "--temp", "judge", *paths])

    def looped() -> float:
        paths = write_class(bench, language, next(firsts))
        folders.write_text("".join(f"{path.parent}\n" for path in paths))
        return seconds(loop, folders)

    first, _ = judged(), looped()
    ours, baseline = medians(judged, looped, rounds=3)
    report(f"judge, {language.students} programs in {language.name}: time",
           f"{versus(ours, baseline, 'bare loop')}; {first / baseline:.2f} x the first time",
           ours / baseline, "x", at_most=language.goal)


def run(bench: Bench) -> None:
    bench.scratch.chmod(0o711)  # under root, the sandbox belongs to another user
    os.environ["HANOI_CACHE_DIR"] = str(bench.scratch / "cache")
    for language in LANGUAGES:
        compare(bench, language)
