"""Seeded solutions among all that programs print besides moves, and ways in which they go wrong."""

import random
from dataclasses import dataclass, replace
from typing import Callable, Iterator, Optional, Sequence

from notations import Move, faults, solution, true_verdict


@dataclass(frozen=True)
class Language:
    """Templates take f, t and s (pegs), d (a disk), n (a number of disks) and m (of moves)."""

    moves: Sequence[str]
    titles: Sequence[str]
    footers: Sequence[str]
    traces: Sequence[str]
    prose: Sequence[str]
    total: str
    prompt: str


LANGUAGES = [
    Language(
        ["Move disk {d} from {f} to {t}", "Disk {d}: {f} -> {t}", "Move from {f} to {t}",
         "Moving ring {d} from peg {f} to peg {t}.", "{f} to {t}"],
        ["Goal: {f} -> {t}", "Tower of Hanoi ({f} -> {t})", "Task: move {n} disks from {f} to {t}",
         "We must get everything from {f} to {t}.", "source = {f}, target = {t}, spare = {s}",
         "=== {n} disks, {f} => {t} ===", "Puzzle {f} to {t}", "Start: {f}\nEnd: {t}"],
        ["Done: {f} -> {t} in {m} moves", "Finished ({f} -> {t})", "Result: {f} => {t} OK",
         "Moved {n} disks from {f} to {t}.", "Peg {f} is empty and peg {t} is full."],
        ["hanoi({n}, {f}, {t}, {s})", "n={n} src={f} dst={t}", "enter solve({n}, '{f}', '{t}')",
         "[debug] call with {n} disks, source {f}, target {t}", "Solving {n} from {f} to {t}"],
        ["Here is the solution.", "A classic puzzle, solved by recursion.", "Half way there!",
         "I hope this helps.", "Written for lab 3, part 2"],
        "Total moves: {m}", "Number of disks: "),
    Language(
        ["Mover disco {d} de {f} a {t}", "Mueve el disco {d} de la torre {f} a la torre {t}"],
        ["Objetivo: {f} -> {t}", "Torres de Hanói: de {f} a {t}", "Origen: {f}, destino: {t}"],
        ["Listo: {f} -> {t}", "Se movieron {n} discos de {f} a {t}"],
        ["llamada({n}, {f}, {s}, {t})", "n={n} origen={f} destino={t}"],
        ["Esta es la solución.", "Gracias por jugar"], "Total de movimientos: {m}",
        "Número de discos: "),
    Language(
        ["Mova o disco {d} de {f} para {t}", "Disco {d}: {f} -> {t}"],
        ["Meta: {f} -> {t}", "Resolvendo {n} discos de {f} para {t}"],
        ["Concluído: {f} -> {t}", "Todos os discos foram de {f} para {t}"],
        ["chamada n={n} origem={f} destino={t}"], ["Veja os passos:", "Fim do programa"],
        "Número de movimentos: {m}", "Quantos discos? "),
    Language(
        ["Bewege Scheibe {d} von {f} nach {t}", "Scheibe {d}: {f} --> {t}"],
        ["Ziel: {f} -> {t}", "Aufgabe: {n} Scheiben von {f} nach {t}"],
        ["Fertig: {f} -> {t}", "Der Turm steht nun auf {t} statt auf {f}."],
        ["Aufruf({n}, {f}, {s}, {t})"], ["Die Lösung lautet:", "Viel Spaß"],
        "Anzahl der Züge: {m}", "Wie viele Scheiben? "),
    Language(
        ["Déplacer le disque {d} de {f} vers {t}"],
        ["But : {f} -> {t}", "Tours de Hanoï, de {f} vers {t}"],
        ["Terminé : {f} -> {t} en {m} coups"], ["appel n={n} départ={f} arrivée={t}"],
        ["Voici la solution.", "Au revoir"], "Nombre de déplacements : {m}", "Combien ? "),
    Language(
        ["Переложить диск {d} с {f} на {t}", "Диск {d}: {f} -> {t}"],
        ["Цель: {f} -> {t}", "Задача: перенести {n} дисков с {f} на {t}"],
        ["Готово: {f} -> {t}"], ["вызов({n}, {f}, {t}, {s})"], ["Решение:", "Конец работы"],
        "Всего ходов: {m}", "Введите число дисков: "),
    Language(
        ["将{d}号盘从{f}移到{t}", "把第{d}个盘子从{f}柱移动到{t}柱"],
        ["目标：{f} -> {t}", "把{n}个盘子从{f}借助{s}移到{t}的步骤如下："],
        ["完成：{f} -> {t}", "所有盘子已从{f}移到{t}"], ["调用 hanoi({n},{f},{s},{t})"],
        ["汉诺塔问题", "程序结束"], "共移动{m}次", "请输入盘子数："),
    Language(
        ["円盤{d}を{f}から{t}へ移動"], ["目標: {f} -> {t}"], ["完了: {f} -> {t}"],
        ["呼び出し({n}, {f}, {t})"], ["ハノイの塔", "終わりです"], "合計 {m} 回", "枚数を入力: "),
    Language(
        ["원반 {d}을 {f}에서 {t}로 이동"], ["목표: {f} -> {t}"], ["완료: {f} -> {t}"],
        ["호출({n}, {f}, {s}, {t})"], ["하노이의 탑"], "총 이동 횟수: {m}", "원반 개수: "),
    Language(
        ["Pindahkan cakram {d} dari {f} ke {t}"], ["Tujuan: {f} -> {t}"], ["Selesai: {f} -> {t}"],
        ["panggil n={n} asal={f} tujuan={t}"], ["Berikut langkahnya"], "Jumlah langkah: {m}",
        "Jumlah cakram: "),
]
WORDLESS = ["{f} -> {t}", "{f}-->{t}", "{f} {t}", "({f}, {t})", "{d}: {f} -> {t}",
            '{{"disk": {d}, "from": "{f}", "to": "{t}"}}',
            '{{"disk": {d}, "dst": "{t}", "src": "{f}"}}']
NAMES = ["ABC", "ABC", "ABC", "abc", "123", "012", "XYZ", ["left", "middle", "right"]]
SIDE_NUMBERS = ["{move} (depth {depth})", "[level {depth}] {move}", "{move}  [{percent}%]",
                "{move} ({left} left)", "{k}/{m}: {move}", "{k}. {move}", "{move}  t={time:.3f}s",
                "{move} (height {height})", "#{k:03} {move}"]
NUMBERINGS: dict[str, Callable[[int, int], int]] = {
    "usual": lambda disk, _: disk,
    "from zero": lambda disk, _: disk - 1,
    "largest is 1": lambda disk, disks: disks + 1 - disk,
    "largest is 0": lambda disk, disks: disks - disk,
    "widths": lambda disk, _: 2 * disk + 1,
    "tens": lambda disk, _: 10 * disk,
}
PLACEHOLDERS = ["None", "null", "undefined", "NaN", "-1", "-2", "%d", "{}", "?"]


def calls_before(disks: int, source: int = 0, target: int = 2) -> list[list[Move]]:
    """Return, for each move of the usual recursion, the calls that begin just before it."""
    if disks == 0:
        return []
    spare = 3 - source - target
    calls = [*calls_before(disks - 1, source, spare), [], *calls_before(disks - 1, spare, target)]
    return [[(disks, source, target), *calls[0]], *calls[1:]]


@dataclass(frozen=True)
class Text:
    """An empty template is left out."""

    disks: int
    moves: Sequence[Move]
    wording: str
    names: Sequence[str] = "ABC"
    numbering: str = "usual"
    side_number: str = ""
    prompt: str = ""
    title: str = ""
    trace: str = ""
    prose: str = ""
    prose_at: int = 0
    footer: str = ""
    total: str = ""
    miscount: int = 0
    garbled: Optional[tuple[str, str, Sequence[int]]] = None  # a field, its text, in which moves

    def fields(self, disks: int, source: int, target: int) -> dict[str, object]:
        return {"f": self.names[source], "t": self.names[target], "n": disks,
                "s": self.names[(3 - source - target) % 3], "m": len(self.moves)}

    def move_line(self, at: int) -> str:
        disk, source, target = self.moves[at]
        fields = self.fields(disk, source, target)
        fields["d"] = NUMBERINGS[self.numbering](disk, self.disks)
        if self.garbled and at in self.garbled[2]:
            fields[self.garbled[0]] = self.garbled[1]
        done, count = self.moves[:at + 1], len(self.moves)
        height = (target == 0) * self.disks + sum((t == target) - (f == target) for _, f, t in done)
        return (self.side_number or "{move}").format(
            move=self.wording.format(**fields), k=at + 1, m=count, left=count - at - 1,
            depth=self.disks - disk, percent=100 * (at + 1) // count, time=at * 0.013,
            height=height)

    def lines(self) -> Iterator[str]:
        whole, calls = self.fields(self.disks, 0, 2), calls_before(self.disks)
        yield self.title.format(**whole)
        for at in range(len(self.moves)):
            yield self.prose * (at == self.prose_at)
            for call in calls[at] if at < len(calls) else []:
                yield self.trace.format(**self.fields(*call))
            yield self.move_line(at)
        yield self.footer.format(**whole)
        yield self.total.format(m=len(self.moves) + self.miscount)

    def write(self) -> str:
        return self.prompt + "".join(line + "\n" for line in self.lines() if line)


def right_text(chance: random.Random) -> Text:
    def sometimes(share: float, choices: Sequence[str]) -> str:
        return chance.choice(choices) if chance.random() < share else ""

    language, disks = chance.choice(LANGUAGES[:1] * 4 + LANGUAGES), chance.choice([3, 4, 5, 6])
    return Text(
        disks, solution(disks), sometimes(0.4, WORDLESS) or chance.choice(language.moves),
        chance.choice(NAMES), sometimes(0.3, list(NUMBERINGS)) or "usual",
        side_number=sometimes(0.3, SIDE_NUMBERS), prompt=sometimes(0.3, [language.prompt]),
        title=sometimes(0.5, language.titles), trace=sometimes(0.2, language.traces),
        prose=sometimes(0.3, language.prose), prose_at=chance.choice([0, 0, 2 ** (disks - 1)]),
        footer=sometimes(0.4, language.footers), total=sometimes(0.3, [language.total]))


def wrong_texts(text: Text, chance: random.Random) -> Iterator[tuple[str, Text]]:
    """Spoil a right text in each way that a person could see in it."""
    moves, shows_disk = list(text.moves), "{d}" in text.wording
    names_disk = shows_disk and not text.wording.startswith("{d}:")
    every, somewhere = range(len(moves)), chance.randrange(len(moves))
    yield "no first move", replace(text, moves=moves[1:])
    yield "no last move", replace(text, moves=moves[:-1])
    yield "a move too many", replace(text, moves=[*moves, (1, 0, chance.choice([1, 2]))])
    name, spoilt = chance.choice([
        (name, spoilt) for name, spoilt in faults(moves, somewhere)
        if true_verdict(text.disks, spoilt, shows_disk)[0] in ("illegal", "unfinished")])
    yield name, replace(text, moves=spoilt)
    for field in "ftd" if shows_disk else "ft":
        where = chance.choice([every, [0], [somewhere], every[-1:]])
        if field == "d" and not names_disk and where == every:  # nothing would say "disk"
            where = [0]
        yield "a placeholder", replace(text, garbled=(field, chance.choice(PLACEHOLDERS), where))
    if names_disk:
        yield "always one disk", replace(text, garbled=("d", str(text.disks), every))
    if text.total:
        yield "a wrong total", replace(text, miscount=chance.choice([-1, 1, len(moves)]))
