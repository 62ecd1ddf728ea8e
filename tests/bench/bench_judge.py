"""`hanoi judge` beside a shell loop that only compiles and runs the same programs."""

from measure import Bench, medians, report, seconds, versus

SUBMISSIONS = 100
SOLVER = r"""
#include <stdio.h>
void solve(int n, char from, char to, char spare) {
    if (n == 0) return;
    solve(n - 1, from, spare, to);
    printf("Move disk %d from %c to %c\n", n, from, to);
    solve(n - 1, spare, to, from);
}
int main(void) {
    int n;
    printf("Solver NUMBER. How many disks? ");
    scanf("%d", &n);
    solve(n, 'A', 'C', 'B');
    return 0;
}
"""
LOOP = """
for source; do
    gcc -O0 -o "$source.out" "$source" -lm || exit
    for disks in 1 2 3 4 5 6 7 8; do echo $disks | "$source.out"; done
done
"""


def run(bench: Bench) -> None:
    sources = [bench.scratch / f"solver{number}.c" for number in range(SUBMISSIONS)]
    for number, source in enumerate(sources):
        source.write_text(SOLVER.replace("NUMBER", str(number)))
    ours, baseline = medians(
        lambda: seconds([bench.hanoi, "--temp", "judge", *sources]),
        lambda: seconds(["sh", "-c", LOOP, "loop", *sources]),
        rounds=3,
    )
    report(f"judge, {SUBMISSIONS} C programs: time", versus(ours, baseline, "shell loop"),
           ours / baseline, "x", at_most=1.5)
