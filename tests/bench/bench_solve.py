"""`hanoi solve` beside a recursive printf solver, and the cost of the largest searches."""

from measure import Bench, Command, medians, peak_mib, report, seconds, versus

DISKS = "24"


def against_printf(bench: Bench, notation: str, method: str) -> None:
    solve: Command = [bench.hanoi, "solve", "-n", DISKS, "--notation", notation, "--method", method]
    ours, baseline = medians(
        lambda: seconds(solve), lambda: seconds([bench.tool("printf-solver"), DISKS, notation])
    )
    report(f"solve, {notation}, {method}: speed-up", versus(ours, baseline, "printf"),
           baseline / ours, "x", at_least=10)


def search(bench: Bench, pegs: int, disks: int, allow: str) -> None:
    command: Command = [bench.hanoi, "optimum", "--random", "1", "--pegs", str(pegs)]
    command = [*command, "-n", str(disks), "--allow", allow]
    name = f"search, {pegs} pegs, {disks} disks, {allow}"
    [time] = medians(lambda: seconds(command), rounds=3)
    report(f"{name}: time", "", time, "s", at_most=3)
    report(f"{name}: memory", "", peak_mib(command), "MiB", at_most=100)


def run(bench: Bench) -> None:
    for notation in "pairs", "sentences":
        for method in "recursive", "iterative":
            against_printf(bench, notation, method)
    search(bench, 4, 12, "all")
    search(bench, 4, 12, "cyclic")
    search(bench, 8, 8, "all")
