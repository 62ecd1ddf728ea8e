"""Writes solutions the way students' programs do, right and wrong, and knows the true verdict."""

import random
from dataclasses import dataclass, replace
from typing import Callable, Iterator, Optional, Sequence

Move = tuple[int, int, int]  # the disk from 1, then the source and the target from 0
Stacks = list[list[int]]  # each peg's disks from the bottom
Drawing = Callable[[Stacks, int, Sequence[str]], str]


def solution(disks: int, source: int = 0, target: int = 2) -> list[Move]:
    if disks == 0:
        return []
    spare = 3 - source - target
    return [*solution(disks - 1, source, spare), (disks, source, target),
            *solution(disks - 1, spare, target)]


def true_verdict(disks: int, moves: list[Move], claims: bool) -> tuple[str, int]:
    """Return the verdict and the number of legal moves."""
    stacks: Stacks = [list(range(disks, 0, -1)), [], []]
    for done, (disk, source, target) in enumerate(moves):
        if (source == target or not stacks[source] or (claims and stacks[source][-1] != disk)
                or (stacks[target] and stacks[target][-1] < stacks[source][-1])):
            return "illegal", done
        stacks[target].append(stacks[source].pop())
    if len(stacks[2]) < disks:
        return "unfinished", len(moves)
    return "optimal" if len(moves) == 2 ** disks - 1 else "suboptimal", len(moves)


def faults(moves: list[Move], at: int) -> Iterator[tuple[str, list[Move]]]:
    disk, source, target = moves[at]
    spare = 3 - source - target
    for name, instead in {
        "dropped": [],
        "repeated": [moves[at]] * 2,
        "reversed": [(disk, target, source)],
        "wrong peg": [(disk, source, spare)],
        "wrong disk": [(disk + 1, source, target)],
        "detour": [(disk, source, spare), (disk, spare, target)],
    }.items():
        yield name, moves[:at] + instead + moves[at + 1:]


def lists(stacks: Stacks, _: int, names: Sequence[str]) -> str:
    return "".join(f"{name}: {stack}\n" for name, stack in zip(names, stacks))


def lists_in_a_row(stacks: Stacks, _: int, names: Sequence[str]) -> str:
    return "  ".join(f"{name}={stack}" for name, stack in zip(names, stacks)) + "\n"


def nested_lists(stacks: Stacks, *_: object) -> str:
    return f"{stacks}\n"


def towers(stacks: Stacks, _: int, names: Sequence[str]) -> str:
    return "".join(f"towers[{name}]: {[disk - 1 for disk in stack]}\n".replace(", ", ",")
                   for name, stack in zip(names, stacks))


def bare_lists(stacks: Stacks, _: int, names: Sequence[str]) -> str:
    return "".join(f"Peg {name}: {' '.join(map(str, stack))}\n"
                   for name, stack in zip(names, stacks))


def arrowed_lists(stacks: Stacks, _: int, names: Sequence[str]) -> str:
    return "".join(f"post {name} => {' '.join(map(str, stack))}\n"
                   for name, stack in zip(names, stacks))


def tall_lists(stacks: Stacks, _: int, names: Sequence[str]) -> str:
    return "".join(f"Spindle {name}:\n" + "".join(f"  {disk}\n" for disk in reversed(stack))
                   for name, stack in zip(names, stacks))


def digit_strings(stacks: Stacks, *_: object) -> str:
    return f"{[''.join(map(str, stack)) for stack in stacks]}\n"


def padded_rows(stacks: Stacks, disks: int, _: Sequence[str]) -> str:
    return "".join(" ".join(map(str, stack + [0] * (disks - len(stack)))) + "\n"
                   for stack in stacks)


def grid(filler: str, footer: bool = False) -> Drawing:
    def draw(stacks: Stacks, disks: int, names: Sequence[str]) -> str:
        rows = [[str(stack[row]) if row < len(stack) else filler for stack in stacks]
                for row in reversed(range(disks))]
        return "".join("".join(cell.rjust(3) for cell in row) + "\n"
                       for row in rows + [list(names)] * footer)
    return draw


def art(stacks: Stacks, disks: int, names: Sequence[str]) -> str:
    rows = [["=" * stack[row] + "|" + "=" * stack[row] if row < len(stack) else "|"
             for stack in stacks] for row in reversed(range(disks))]
    return "".join("".join(cell.center(2 * disks + 3) for cell in row) + "\n"
                   for row in rows + [list(names)])


def slabs(stacks: Stacks, disks: int, _: Sequence[str]) -> str:
    rows = [[f"<{'~' * (4 * stack[row])}>" if row < len(stack) else "││" for stack in stacks]
            for row in reversed(range(disks + 1))]
    return "".join("".join(cell.center(4 * disks + 4) for cell in row) + "\n"
                   for row in rows + [["▀" * 6] * 3, list("123")])


def bars(ink: str, align: Callable[[str, int], str]) -> Drawing:
    def draw(stacks: Stacks, disks: int, _: Sequence[str]) -> str:
        rows = [[ink * (2 * stack[row] - 1) if row < len(stack) else "" for stack in stacks]
                for row in reversed(range(disks))]
        return "".join("".join(align(cell, 2 * disks + 1) for cell in row) + "\n"
                       for row in rows + [["_" * (6 * disks + 3)]])
    return draw


@dataclass(frozen=True)
class Style:
    """Templates take f and t (pegs), s (the spare), d (disk), z (disk from 0) and k (step)."""

    move: str
    names: Sequence[str] = "ABC"
    smallest: Optional[str] = None
    end: str = "\n"
    before: str = ""
    after: str = ""
    board: Optional[Drawing] = None
    encoding: str = "utf-8"
    guessed_disk: bool = False  # nothing that the reader knows says what the number is

    @property
    def claims(self) -> bool:
        return "{d" in self.move or "{z" in self.move or "{word" in self.move

    def text(self, disks: int, moves: list[Move]) -> str:
        stacks: Stacks = [list(range(disks, 0, -1)), [], []]
        totals = {"n": disks, "m": len(moves), "A": self.names[0], "B": self.names[1],
                  "C": self.names[2]}
        parts = [self.before.format(**totals)]
        parts += [self.board(stacks, disks, self.names)] if self.board else []
        for step, (disk, source, target) in enumerate(moves, 1):
            wording = self.smallest if disk == 1 and self.smallest else self.move
            parts.append(wording.format(
                f=self.names[source], t=self.names[target], s=self.names[(3 - source - target) % 3],
                d=disk, z=disk - 1, k=step, nth=ordinal(step), bar="#" * disk, word=spelled(disk),
                indent="|  " * (disks - disk), **totals) + self.end)
            stacks[target] += [stacks[source].pop()] if stacks[source] else []
            parts += [self.board(stacks, disks, self.names)] if self.board else []
        return "".join(parts) + self.after.format(**totals)

    def write(self, disks: int, moves: list[Move]) -> bytes:
        return self.text(disks, moves).encode(self.encoding)


def spelled(number: int) -> str:
    return "One Two Three Four Five Six Seven Eight Nine Ten Eleven".split()[min(number, 11) - 1]


def ordinal(number: int) -> str:
    ending = {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    return f"{number}{'th' if 10 < number % 100 < 14 else ending}"


WORDINGS = [
    "{f} {t}", "{f}->{t}", "{f} ----> {t}", "{t} <- {f}", "({f}, {t})", "{d} {f} {t}",
    "{k}. {f} => {t}", "{d}: {f} --> {t}", "{f} -{d}-> {t}", "[{k:4}] {f} to {t}",
    "Move disk {d} from {f} to {t}", "Move top disk from pole {f} to pole {t}.",
    "Step {k}: move ring {z} from rod {f} to rod {t}", "Put disk {d} on {t}, from {f}",
    "{nth} move: {f} to {t}", "disk #{d} : '{f}' -> '{t}'", "Mover disco {d} de {f} a {t}",
    "Mova o disco {d} da torre {f} para a torre {t}", "Déplacer le disque {d} de {f} vers {t}",
    "Bewege Scheibe {d} von Stab {f} nach Stab {t}", "Sposta il disco {d} da {f} a {t}",
    "Przenieś krążek {d} z {f} na {t}", "Pindahkan cakram {d} dari {f} ke {t}",
    "Chuyển đĩa {d} từ cọc {f} sang cọc {t}", "Переложить диск {d} с {f} на {t}",
    "第{k}步：将{d}号盘子从{f}移到{t}", "把第{d}个盘从{f}柱移动到{t}柱", "円盤{d}を{f}から{t}へ移動",
    "원반 {d}을 {f}에서 {t}로 이동", "{d}. diski {f} çubuğundan {t} çubuğuna taşı",
    "انقل القرص {d} من {f} إلى {t}", "डिस्क {d} को {f} से {t} पर ले जाएं",
]
NAMES = ["ABC", "abc", "123", "012", "XYZ", "SAD", ["left", "middle", "right"],
         ["Source", "Auxiliary", "Destination"], ["src", "tmp", "dst"]]
OPENINGS = ["", "", "Enter the number of disks: ", "How many?\n", "=== Tower of Hanoi ===\n\n",
            "Solving for {n} disks, from {A} to {C} using {B}\n", "请输入盘子数："]
CLOSINGS = ["", "", "Total moves: {m}\n", "\nAll {n} disks moved from {A} to {C}.\n", "Done!",
            "Time: 0.002 s\nPress any key to continue . . . "]


def random_style(chance: random.Random) -> Style:
    style = Style(chance.choice(WORDINGS), chance.choice(NAMES), before=chance.choice(OPENINGS),
                  after=chance.choice(CLOSINGS),
                  encoding=chance.choice(["utf-8"] * 4 + ["utf-8-sig", "utf-16"]))
    if chance.random() < 0.2:
        return replace(style, board=chance.choice([lists, lists_in_a_row, art]),
                       before=style.before + "\n")
    return replace(style, end=chance.choice(["\n"] * 5 + ["\r\n", "\n\n", "<br>", "; ", "\t"]))


STYLES = [
    Style("{f}{t}", end=" "),
    Style("{f}{t}", "123"),
    Style("{f} {t}", "123", end=" "),
    Style("{f} {t} {d}", "ABC"),
    Style("{f}-->{t}", end="", after="\n{m}\n"),
    Style("{f} {t}", "123", before="{m}\n"),
    Style("({d}, '{f}', '{t}')", end=", ", before="[", after="]\n"),
    Style('  {{\n    "from": "{f}",\n    "to": "{t}"\n  }},', before="[\n", after="]\n"),
    Style("Take disk {d} off {f}\nPut it on {t}"),
    Style("| {k:3} | {d:2} | {f} | {t} |",
          before="| step | disk | from | to |\n|---|---|---|---|\n"),
    Style("Move disk {d} from {f} to {t}", smallest="Move disk 1 from rod {f} to rod {t}"),
    Style("Move {d} from {f} to {t}", "123", smallest="Move top from {f} to {t}"),
    Style("Move disk {d} from {f} to {t} using {s}"),
    Style("Move disk {d} from {f} to {t} using {s}", "123"),
    Style("Move disk {d} from {f} to {t} via {s}", smallest="Move disk 1 from {f} to {t}"),
    Style("Move disk {d} from {f} to {t}\n{f} -> {t}"),
    Style("Step {k}\n{f} -> {t}", "123"),
    Style("{indent}move {d}: {f} -> {t}", guessed_disk=True),
    Style("{bar:>8} {f} -> {t}"),
    Style("Move 1 disk from {f} to {t}", before="Move {n} disks from {A} to {C}:\n"),
    Style("{f} to {t}", before="Moving {n} disks from {A} to {C}\n", after="{m} moves\n"),
    Style("from {f} to {t}", before="Steps to move {n} disks from {A} to {C} using {B}:\n"),
    Style("12:00:{k:02} INFO disk {d} {f}->{t}"),
    Style("Disk {d} from Peg{f} to Peg{t}"),
    Style("Move from {f} to {t}", ["Tower1", "Tower2", "Tower3"]),
    Style("Move from {f} to {t}", ["first", "second", "third"]),
    Style("{f} -> {t}", ["from", "via", "to"]),
    Style("{f} -> {t}", "PQR"),
    Style("{f} -> {t}", ["origin", "shelf", "goal"]),
    Style("Coin {d} goes {f} to {t}", ["left", "between", "right"]),
    Style("Disk {d}: {f} -> {t}", ["I", "II", "III"]),
    Style("从{f}移到{t}", "甲乙丙"),
    Style("{f} => {t}", "АБВ", encoding="cp1251", before="Введите число дисков: "),
    Style("Диск {d} с {f} на {t}", encoding="cp866", guessed_disk=True),
    Style("将{d}号盘从{f}移到{t}", encoding="gbk", before="请输入层数：", after="共{m}步"),
    Style("將第{d}個圓盤由{f}移至{t}", encoding="big5", before="請輸入盤數："),
    Style("{t}へ{f}から円盤{d}を移動", encoding="cp932"),
    Style("{f}에서 {t}로 원반 {d} 이동", "123", encoding="euc-kr"),
    Style("Führe Zug {k} aus: {f} -> {t}", encoding="cp1252"),
    Style("\x1b[2J\x1b[HMove {k}: disk {d} from {f} to {t}", board=art),
    Style("Move disk {d} from {f} to {t}", "123", board=bare_lists),
    Style("{f} -> {t}", "123", board=grid("0", footer=True)),
    Style("{f} -> {t}", "012", board=towers),
    Style("{f} {t}", board=lists),
    Style("Move disk {d} from {f} to {t}", end="   ", board=lists_in_a_row),
    Style("Hoop {word} hops from {f} to {t}", guessed_disk=True),
    Style("carry {word}: post {f} to post {t}", "123", guessed_disk=True),
    Style("Shift one disk from {f} to {t}", "123", before="There are three pegs\n"),
    Style("Disk {d} from {f} to {t}", ["one", "two", "three"]),
    Style("{t},{f},{d}", "123", before="to,from,disk\n"),
    Style("| {k} | {t} | {f} |", before="| step | target | source |\n|---|---|---|\n"),
    Style("{f} {t}", before="Where to, from here?\n"),
    Style("lift {f} to {t}", "123", board=arrowed_lists),
    Style("{f} => {t}", board=arrowed_lists),
    Style("{f} -> {t}", board=tall_lists),
    Style("Shift {d}: {f} to {t}", board=bars("o", str.center)),
]

BOARD_STYLES = [
    Style("Move {k}", "012", before="Start\n", board=towers),
    Style("Move {k}", "XYZ", before="Start\n", board=towers),
    Style("Move {k}", before="Start\n", board=grid(".", footer=True)),
    Style("Move {k}", "123", before="Start\n", board=grid(".", footer=True)),
    Style("Move {k}", "012", before="Start\n", board=grid(".", footer=True)),
    Style("", board=grid("0"), before="Disks? "),
    Style("\x1b[2J第{k}步", board=grid("|"), encoding="gbk"),
    Style("Step {k}:", "123", board=bare_lists),
    Style("-----", ["Source", "Helper", "Target"], board=bare_lists),
    Style("", board=padded_rows),
    Style("", end="", board=nested_lists, after="{m} moves\n"),
    Style("", "abc", board=lists, before="Enter a number: "),
    Style("", board=art, before="Height? "),
    Style("After step {k}", board=slabs),
    Style("", "123", board=arrowed_lists),
    Style("", board=tall_lists),
    Style("Turn {k}:", "123", board=tall_lists),
    Style("Ring {d} lands on {t}", board=tall_lists),
    Style("", board=bars("#", str.center)),
    Style("Turn {k}", board=bars("X", str.ljust), before="Height? "),
    Style("", board=bars("o", str.rjust)),
]
