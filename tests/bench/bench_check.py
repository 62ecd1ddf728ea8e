"""`hanoi check` beside a scanf checker and `wc -l`, and its memory and growth on awkward texts."""

from pathlib import Path

from measure import Bench, Command, medians, peak_mib, report, seconds, versus

DISKS = 24
MIB = 1 << 20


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


def run(bench: Bench) -> None:
    against_scanf(bench, "optimal", bench.transcript("pairs", DISKS), 0)
    wandering = bench.produce("wandering", [bench.tool("wanderer"), str(DISKS), str(1 << DISKS)])
    against_scanf(bench, "wandering", wandering, 11)
    against_wc(bench, "pairs")
    against_wc(bench, "sentences")
    growth(bench, "all on one line", b"A->B, B->C, C->A, ", 11)
    growth(bench, "no moves", b"The quick brown fox jumps over 13 lazy dogs.\n", 13)
    growth(bench, "one endless word", b"x", 13)
