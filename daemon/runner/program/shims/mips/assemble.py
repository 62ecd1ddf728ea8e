"""Turns a program for SPIM or MARS into one file that SPIM takes, and gives errors their lines.

Usage: assemble.py MAIN SOURCE...
"""

from __future__ import annotations

import os
import re
import subprocess
import sys
from collections.abc import Iterable, Iterator
from typing import NamedTuple, NoReturn

OUTPUT = ".program.s"
MOST_STATEMENTS = 20_000
DATA_BYTES = 4 << 20  # as in MARS, and in the recipe
DEEPEST_MACRO = 32
TOKEN = re.compile(r"""#.*|"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])'|[%$.\w]+|[^\s,]""")
ESCAPES = {"n": "\n", "t": "\t", "r": "\r", "0": "\0", "b": "\b", "f": "\f"}
IGNORED = ".globl .global .ent .end .frame .mask .fmask .set .file .type .size".split()
MARS_NAMES = {"subi": "sub", "subiu": "subu", "mulu": "mul"}
# MARS lets these take any number. So does SPIM, under the name of the form with registers.
WIDE_NAMES = {"addi": "add", "addiu": "addu", "andi": "and", "ori": "or", "xori": "xor"}
WIDE_NAMES.update(slti="slt", sltiu="sltu")
RESPELLINGS = [
    (r"^(\w.* hanoi_\w+) -([0-9])", r"\1 - \2"),  # an address, not a negative number
    (r"(\$\w+) \+ ", r"\1 "),
    (r"^\.text .*", ".text"),  # runtime.s is at the usual address
]
READ_INT, SLEEP, PRINT_UNSIGNED = 5, 32, 36
MARS_SYSTEM_CALLS = range(30, 60)


class Statement(NamedTuple):
    """A label is a statement of its own: its name and a colon."""

    file: str
    line: int
    words: list[str]

    def fail(self, message: str) -> NoReturn:
        sys.exit(f"{self.file}:{self.line}: error: {message}")

    def saying(self, *words: str) -> Statement:
        return self._replace(words=list(words))

    def label(self) -> str | None:
        """The name that it defines, which may be a constant's."""
        return self.words[0] if self.words[1:2] in ([":"], ["="]) else None


def is_name(word: str) -> bool:
    return re.fullmatch(r"[^\W\d][\w.$]*|\.\w+|\$L\w+", word) is not None


def number_of(word: str) -> int | None:
    found = re.fullmatch(r"(-?)(0[xX][0-9a-fA-F]+|[0-9]+)", word)
    return int(word, 16 if "x" in word.lower() else 10) if found else None


def unquote(word: str) -> str:
    return re.sub(r"\\(.)", lambda match: ESCAPES.get(match[1], match[1]), word[1:-1])


def split_line(text: str) -> Iterator[list[str]]:
    words: list[str] = []
    for word in TOKEN.findall(text.replace("\xa0", " ")):
        if words[-1:] == ["-"] and word[0].isdigit():
            words[-1] += word
        elif word[0] not in "#;":
            words.append(str(ord(unquote(word))) if word[0] == "'" and word[1:] else word)
        if words and (word == ";" or (words[1:] == [":"] and is_name(words[0]))):
            yield words
            words = []
    if words:
        yield words


def read(path: str) -> Iterator[Statement]:
    with open(path, encoding="utf-8", errors="replace") as file:
        for line, text in enumerate(file, 1):
            yield from (Statement(path, line, words) for words in split_line(text))


class Expander:
    """Does what MARS does for .macro, .eqv and .include."""

    def __init__(self) -> None:
        self.macros: dict[tuple[str, int], tuple[list[str], list[Statement]]] = {}
        self.equivalents: dict[str, list[str]] = {}
        self.count = 0

    def define(self, heading: Statement, rest: Iterator[Statement]) -> None:
        name, *parameters = [word for word in heading.words[1:] if word not in "()"] or [""]
        body: list[Statement] = []
        self.macros[name, len(parameters)] = parameters, body
        for statement in rest:
            if statement.words[0].lower() == ".end_macro":
                return
            body.append(statement)
        heading.fail("this macro has no .end_macro")

    def use(self, name: str, arguments: list[str]) -> Iterator[Statement]:
        """Each use has labels of its own."""
        parameters, body = self.macros[name, len(arguments)]
        names = {label: f"{label}_M{self.count}" for each in body if (label := each.label())}
        names.update(zip(parameters, arguments))
        return iter([each.saying(*(names.get(word, word) for word in each.words)) for each in body])

    def include(self, statement: Statement) -> Iterator[Statement]:
        name = unquote(statement.words[-1])
        path = os.path.join(os.path.dirname(statement.file), name)
        return read(path) if os.path.isfile(path) else statement.fail(f"there is no file {name}")

    def expand(self, statements: Iterator[Statement], depth: int = 0) -> Iterator[Statement]:
        for statement in statements:
            self.count += 1
            if self.count > MOST_STATEMENTS:
                sys.exit(f"cannot run: the program has more than {MOST_STATEMENTS} statements")
            if depth > DEEPEST_MACRO:
                statement.fail("a macro or an included file uses itself")
            words = [new for word in statement.words for new in self.equivalents.get(word, [word])]
            first, arguments = words[0].lower(), [word for word in words[1:] if word not in "()"]
            if first == ".eqv" and len(words) > 2:
                self.equivalents[statement.words[1]] = words[2:]
            elif first == ".macro":
                self.define(statement, statements)
            elif first == ".include":
                yield from self.expand(self.include(statement), depth + 1)
            elif (words[0], len(arguments)) in self.macros and not statement.label():
                yield from self.expand(self.use(words[0], arguments), depth + 1)
            elif first not in IGNORED:
                yield statement.saying(*words)


class Linker:
    """Gives labels names that no instruction has, and takes in the files that define them."""

    def __init__(self, main: str, others: list[str]) -> None:
        self.waiting = [path for path in others if path != main]
        self.files: list[list[Statement]] = []
        self.labels: list[dict[str, str]] = []
        self.add(list(Expander().expand(read(main))))

    def add(self, statements: list[Statement]) -> None:
        names: dict[str, str] = {}
        for statement in statements:
            if '"' in statement.words:
                statement.fail("a quote is not closed")
            if label := statement.label() or self.declared(statement):
                if label in names:
                    statement.fail(f"the label `{label}` is defined twice")
                names[label] = f"hanoi_{len(self.files)}_{len(names)}"
        self.files.append(statements)
        self.labels.append(names)

    @staticmethod
    def declared(statement: Statement) -> str | None:
        is_declaration = statement.words[0] in (".comm", ".lcomm", ".extern")
        return statement.words[1] if is_declaration and statement.words[2:] else None

    def resolve(self, name: str, index: int, user: Statement) -> str:
        for labels in self.labels[index], *self.labels:
            if name in labels:
                return labels[name]
        for path in self.waiting:
            if any(each.label() == name for each in read(path)):
                self.waiting.remove(path)
                self.add(list(Expander().expand(read(path))))
                return self.resolve(name, index, user)
        user.fail(f"the label `{name}` is not defined")

    def link(self) -> Iterator[Statement]:
        for index, statements in enumerate(self.files):
            yield Statement("", 0, [".text"])
            for each in statements:
                kept = 0 if each.label() else 1
                rest = each.words[kept:]
                names = [self.resolve(w, index, each) if is_name(w) else w for w in rest]
                yield each.saying(*each.words[:kept], *names)
            yield Statement("", 0, [".text"])
            yield Statement("", 0, ["j", "hanoi_exit"])  # MARS ends a program at its last line


def spell_string(statement: Statement) -> Statement:
    """As bytes, since SPIM takes only ASCII, and fewer escapes than MARS."""
    directive, *strings = statement.words
    if not strings or any(len(each) < 2 or each[0] != '"' for each in strings):
        statement.fail(f"{directive} needs text between double quotes")
    end = "\0" if directive == ".asciiz" else ""
    data = "".join(unquote(each) + end for each in strings).encode()
    return statement.saying(".byte", *map(str, data)) if data else statement.saying(".space", "0")


class Translator:
    """Spells in SPIM's way what only MARS takes."""

    def __init__(self) -> None:
        self.directive = ".word"
        self.system_call: int | None = None  # what $v0 is known to hold

    def follow_v0(self, words: list[str]) -> None:
        if words[1:2] in (["$v0"], ["$2"]):
            is_load = words[0] == "li" or (
                words[0] in ("addi", "addiu", "ori", "add") and words[2:3] in (["$zero"], ["$0"])
            )
            self.system_call = number_of(words[-1]) if is_load else None
        elif words[0] in ("jal", "jalr", "syscall") or words[1:] == [":"]:
            self.system_call = None

    def spell_system_call(self, statement: Statement, place: int) -> list[str]:
        if self.system_call == READ_INT:
            return [f"la $k1 hanoi_back_{place}", "j hanoi_read_int", f"hanoi_back_{place}: nop"]
        if self.system_call == SLEEP:
            return ["nop"]
        if self.system_call == PRINT_UNSIGNED:
            return ["li $v0 1", "syscall", f"li $v0 {PRINT_UNSIGNED}"]
        if self.system_call in MARS_SYSTEM_CALLS:
            sys.exit(
                f"cannot run: line {statement.line} makes system call {self.system_call}, "
                "which only MARS has; the judge runs SPIM"
            )
        return ["syscall"]

    def spell(self, statement: Statement, place: int) -> list[str]:
        if statement.words[0][0] in '"-0123456789':  # more of the data on the line before
            statement = statement.saying(self.directive, *statement.words)
        words = [word if word[0] == '"' else word.lower() for word in statement.words]
        number = number_of(words[-1])
        if words[0].startswith("."):
            self.directive = words[0]
        if words[0] in (".ascii", ".asciiz"):
            words = spell_string(statement.saying(*words)).words
        if number is not None and not 0 <= number < 1 << 15:
            words[0] = WIDE_NAMES.get(words[0], words[0])
        words[0] = MARS_NAMES.get(words[0], words[0])
        if not all(word.isascii() for word in words):
            statement.fail("this line has a character that is not allowed outside quotes")
        text = " ".join(words).replace(" :", ":")
        for pattern, replacement in RESPELLINGS:
            text = re.sub(pattern, replacement, text)
        lines = self.spell_system_call(statement, place) if text == "syscall" else [text]
        self.follow_v0(words)
        return lines


def translate(statements: Iterable[Statement], entry: list[str]) -> list[tuple[str, Statement]]:
    """Each line for SPIM, with its origin. A table of places follows, for runtime.s."""
    ours = Statement("", 0, [])
    start = [".set noat", ".text", ".globl hanoi_main", "hanoi_main:", *entry]
    lines = [(text, ours) for text in start]
    translator, places, in_text = Translator(), {}, True
    for index, statement in enumerate(statements):
        first = statement.words[0].lower()
        if first in (".text", ".data", ".rdata", ".sdata", ".ktext", ".kdata"):
            in_text = first == ".text"
        elif in_text and statement.line and is_name(first) and not statement.label():
            places[f"hanoi_at_{index}"] = f"  at {statement.file}:{statement.line}\n"
            lines.append((f"hanoi_at_{index}:", statement))
        # SPIM blames the next line for one that ends too early.
        lines += [(text, statement) for text in [*translator.spell(statement, index), ""]]
    table = [".kdata", ".align 2", ".globl hanoi_lines", "hanoi_lines:"]
    table += [f".word {name} {name}_text" for name in reversed(places)] + [".word 0 hanoi_nowhere"]
    for name, text in places.items():
        table.append(f"{name}_text: .byte {' '.join(map(str, text.encode()))} 0")
    return lines + [(text, ours) for text in [*table, "hanoi_nowhere: .byte 0"]]


def check(lines: list[tuple[str, Statement]]) -> None:
    """SPIM's exit status says nothing."""
    runtime = os.path.join(os.path.dirname(__file__), "runtime.s")
    command = ["spim", "-sdata", str(DATA_BYTES), "-exception_file", runtime]
    loading = f'load "{OUTPUT}"\nexit\n'.encode()
    errors = subprocess.run(command, input=loading, capture_output=True, check=False).stderr
    said = errors.decode(errors="replace")
    found = re.search(r"\(parser\) (.*) on line ([0-9]+) of", said)
    if found:
        statement = lines[min(int(found[2]), len(lines)) - 1][1]
        statement.fail(found[1].replace("syntax error", "SPIM cannot read this statement"))
    if said.strip():
        sys.exit(f"cannot run: SPIM could not load the program: {said.splitlines()[0]}")


def main(path: str, others: list[str]) -> None:
    linker = Linker(path, others)
    # With neither of SPIM's labels, it starts at its first instruction, as in MARS.
    start = linker.labels[0].get("__start") or linker.labels[0].get("main")
    statements = list(linker.link())
    # Other programs may count on registers that start at 0, as they do in MARS.
    takes_arguments = any(each.words[2:] == ["4", "(", "$a1", ")"] for each in statements)
    entry = ["lw $a0 0($sp)", "addiu $a1 $sp 4"] if takes_arguments else []
    lines = translate(statements, entry + [f"j {start}" if start else "nop"])
    with open(OUTPUT, "w", encoding="ascii") as file:
        file.writelines(f"{text}\n" for text, _ in lines)
    check(lines)


if __name__ == "__main__":
    main(sys.argv[1], sys.argv[2:])
