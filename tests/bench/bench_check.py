"""`hanoi check` beside a scanf checker and `wc -l`, on awkward texts, and on many short replies."""

import json
import subprocess
from pathlib import Path

from measure import Bench, Command, medians, peak_mib, report, seconds, versus

DISKS = 24
MIB = 1 << 20
ROWS = 3000


def check(bench: Bench, path: Path) -> Command:
    return [bench.hanoi, "check", "-n", str(DISKS), path]


def against_scanf(bench: Bench, name: str, path: Path, exits: int) -> None:
    ours, baseline = medians(
        lambda: seconds(check(bench, path), exits=exits),
        lambda: seconds([bench.tool("scanf-checker"), str(DISKS)], path, exits),
    )
    report(f"check, {name} pairs: speed-up", versus(ours, baseline, "scanf"), baseline / ours, "x",
           at_least=15)


def against_wc(bench: Bench, notation: str) -> None:
    path = bench.transcript(notation, DISKS)
    ours, baseline = medians(
        lambda: seconds(check(bench, path)), lambda: seconds(["wc", "-l", path]), rounds=21
    )
    report(f"check, optimal {notation}: time", versus(ours, baseline, "wc -l"), ours / baseline,
           "x", at_most=1.5)


def growth(bench: Bench, name: str, unit: bytes, exits: int) -> None:
    small, large = bench.scratch / "small", bench.scratch / "large"
    small.write_bytes(unit * (8 * MIB // len(unit)))
    large.write_bytes(unit * (8 * MIB // len(unit)) * 10)
    short, long = medians(
        lambda: seconds(check(bench, small), exits=exits),
        lambda: seconds(check(bench, large), exits=exits),
        rounds=3,
    )
    report(f"check, {name}: 10 x the text", versus(long, short, "8 MiB"), long / short, "x",
           at_most=12)
    report(f"check, {name}: memory", "80 MiB of text", peak_mib(check(bench, large)), "MiB",
           at_most=16)


def replies(bench: Bench, pegs: int, sizes: range) -> list[tuple[int, str]]:
    """Each size solved, cut short, and with a move left out, between lines of prose."""
    made = []
    for disks in sizes:
        moves = subprocess.check_output(
            [bench.hanoi, "solve", "-n", str(disks), "--pegs", str(pegs), "--notation",
             "sentences"], text=True).splitlines(keepends=True)
        for kept in moves, moves[:-2], moves[1:]:
            made.append((disks, f"Here is my solution.\n\n{''.join(kept)}\nThat is all.\n"))
    return made


def check_rows(bench: Bench, pegs: int, sizes: range, count: int) -> Command:
    rows = [json.dumps({"disks": disks, "pegs": pegs, "text": text}) + "\n"
            for disks, text in replies(bench, pegs, sizes)]
    path = bench.scratch / f"replies-{pegs}-{count}.jsonl"
    path.write_text("".join(rows[number % len(rows)] for number in range(count)))
    return [bench.hanoi, "check", "--jsonl", "--last", path]


def against_a_loop(bench: Bench, pegs: int, sizes: range, goal: int | None) -> None:
    """The baseline is what one would do without --jsonl: a process for each reply."""
    loop: list[Command] = []
    for number, (disks, text) in enumerate(replies(bench, pegs, sizes)):
        path = bench.scratch / f"reply-{number}"
        path.write_text(text)
        loop.append([bench.hanoi, "check", "--json", "--last", "-n", str(disks), "--pegs",
                     str(pegs), path])
    rows = [*check_rows(bench, pegs, sizes, ROWS), "--json"]
    ours, baseline = medians(
        lambda: seconds(rows, exits=12) / ROWS,
        lambda: sum(seconds(command, exits=exits)
                    for command, exits in zip(loop, [0, 11, 12] * len(loop))) / len(loop),
        rounds=3,
    )
    name = f"check --jsonl, {sizes[0]}-{sizes[-1]} disks, {pegs} pegs"
    report(f"{name}: speed-up", versus(ours, baseline, "a process each"), baseline / ours, "x")
    report(f"{name}: rate", f"{ROWS} replies", 1 / ours, "/s", at_least=goal)


def memory_of_rows(bench: Bench) -> None:
    options: Command = ["--csv", "--html", bench.scratch / "replies.html"]
    few, many = (peak_mib([*check_rows(bench, 4, range(3, 6), count), *options])
                 for count in (ROWS, 10 * ROWS))
    report("check --jsonl, 10 x the rows: memory", f"{many:.1f} MiB, {ROWS} rows {few:.1f} MiB",
           many / few, "x", at_most=1.1)


def run(bench: Bench) -> None:
    against_scanf(bench, "optimal", bench.transcript("pairs", DISKS), 0)
    wandering = bench.produce("wandering", [bench.tool("wanderer"), str(DISKS), str(1 << DISKS)])
    against_scanf(bench, "wandering", wandering, 11)
    against_wc(bench, "pairs")
    against_wc(bench, "sentences")
    growth(bench, "all on one line", b"A->B, B->C, C->A, ", 11)
    growth(bench, "no moves", b"The quick brown fox jumps over 13 lazy dogs.\n", 13)
    growth(bench, "one endless word", b"x", 13)
    against_a_loop(bench, 3, range(3, 6), 1000)  # short replies, of up to 31 sentences
    against_a_loop(bench, 4, range(3, 8), 1000)
    against_a_loop(bench, 3, range(6, 8), None)
    memory_of_rows(bench)
