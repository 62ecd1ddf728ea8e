"""Calls one function of a submission, and prints its answer. docs/recipes.md has the words."""

from __future__ import annotations

import collections
import enum
import os
import sys
import types
from collections.abc import Callable, Coroutine, Iterable, Iterator, Mapping

import quiet_import

TYPE_CHECKING = False  # importing `typing` would slow every test
if TYPE_CHECKING:
    from typing import Any, NoReturn, TextIO

CANNOT_CALL = 97
ADDERS = ("add", "push", "add_disk", "addDisk", "add_disc", "append", "put")
CHANGERS = "append appendleft clear extend insert pop popleft remove reverse sort".split()
CHANGERS += ["__delitem__", "__iadd__", "__setitem__"]
LITERALS = {"true": True, "false": False}
SEQUENCES = (list, collections.deque)


def give_up(reason: str) -> NoReturn:
    print(f"cannot call: {reason}", file=sys.stderr, flush=True)
    os._exit(CANNOT_CALL)


def fields_of(value: Any) -> dict[str, Any]:
    slots = getattr(type(value), "__slots__", ())
    return dict(getattr(value, "__dict__", {}), **{name: getattr(value, name) for name in slots})


def plain(value: Any) -> Any:
    """A value in the types that JSON has."""
    if isinstance(value, enum.Enum):
        return value.name
    if value is None or isinstance(value, (str, int, float)):
        return value
    if hasattr(value, "_asdict"):
        value = value._asdict()
    if isinstance(value, Mapping):
        return {str(key): plain(each) for key, each in value.items()}
    if isinstance(value, Iterable):
        return [plain(each) for each in value]
    if type(value).__str__ is not object.__str__:
        return str(value)
    return plain(fields_of(value))


def show_answer(answer: Any, out: TextIO) -> None:
    import json

    for item in [answer] if isinstance(answer, str) else answer:
        shown = plain(item)
        print(shown if isinstance(shown, str) else json.dumps(shown, ensure_ascii=False), file=out)


def is_answer(value: Any) -> bool:
    return isinstance(value, Iterable) and not isinstance(value, Mapping) and value != ""


def is_count_and(kind: str, result: Any) -> bool:
    """As from `return count, moves`, or from `return moves, count`."""
    return type(result) is tuple and sorted(type(each).__name__ for each in result) == ["int", kind]


def without_count(result: Any) -> Any:
    if is_count_and("list", result) or is_count_and("str", result):
        return next(each for each in result if not isinstance(each, int))
    return result


def spell(part: Any) -> str:
    return str(int(part) if isinstance(part, float) and part.is_integer() else part)


def show_value(result: Any, out: TextIO) -> None:
    if is_count_and("list", result):
        result = next(each for each in result if isinstance(each, int))
    value = plain(result)
    parts = list(value.values()) if isinstance(value, dict) else value
    if value is not None:
        print(*map(spell, parts if isinstance(parts, list) else [parts]), file=out)


class Board:
    """Shows the pegs whenever they hold every disk once, and have changed."""

    def __init__(self, out: TextIO) -> None:
        self.out = out
        self.pegs: dict[int, Callable[[], Any]] = {}
        self.disks: list[int] = []
        self.shown: list[list[Any]] | None = None

    def read(self) -> list[list[Any]]:
        count = max(3, max(self.pegs, default=0) + 1)
        return [list(self.pegs[i]()) if i in self.pegs else [] for i in range(count)]

    def show(self, pegs: list[list[Any]]) -> None:
        if pegs != self.shown:
            self.shown = pegs
            print(pegs, file=self.out)

    def begin(self) -> None:
        pegs = self.read()
        self.disks = sorted(sum(pegs, []), key=id)
        self.show(pegs)

    def look(self) -> None:
        if self.shown is not None:
            pegs = self.read()
            if sorted(sum(pegs, []), key=id) == self.disks:
                self.show(pegs)

    def watched(self, disks: Any) -> Any:
        """A copy of a list or deque that tells of each change."""

        def telling(method: Any) -> Any:
            def change(*arguments: Any, **options: Any) -> Any:
                result = method(*arguments, **options)
                self.look()
                return result

            return change

        base = type(disks)
        methods = {name: telling(getattr(base, name)) for name in CHANGERS if hasattr(base, name)}
        return type(base.__name__, (base,), methods)(disks)

    def watch_field(self, index: int, owner: Any, field: str) -> None:
        """The list in it may be replaced, as by `self.disks = self.disks[:-1]`."""
        base: Any = type(owner)

        def assign(this: Any, name: str, value: Any) -> None:
            is_new = name == field and type(value) in SEQUENCES
            base.__setattr__(this, name, self.watched(value) if is_new else value)
            self.look()

        owner.__class__ = type(base.__name__, (base,), {"__slots__": (), "__setattr__": assign})
        setattr(owner, field, getattr(owner, field))
        self.pegs[index] = lambda: getattr(owner, field)


def required_names(function: Any) -> tuple[str, ...]:
    """The parameters of a method that have no default."""
    code = getattr(function, "__code__", None)
    if not code:
        return ()
    return tuple(code.co_varnames[1:code.co_argcount - len(function.__defaults__ or ())])


def construct(kind: Any, choose: Callable[[str], Any]) -> Any:
    return kind(*(choose(name.lower()) for name in required_names(kind.__init__)))


def find_disk_field(tower: Any) -> tuple[Any, str]:
    """The object and the field that hold a tower's disks, which may be a stack's inside it."""
    inner = [each for each in fields_of(tower).values() if hasattr(each, "__dict__")]
    for owner in [tower, *inner]:
        names = [name for name, each in fields_of(owner).items() if isinstance(each, SEQUENCES)]
        if len(names) == 1:
            return owner, names[0]
    give_up(f"a {type(tower).__name__} does not keep its disks in one list")


class Arguments:
    """Makes what the words stand for."""

    def __init__(self, module: types.ModuleType, home: Any, board: Board | None) -> None:
        self.module, self.home, self.board = module, home, board
        self.lists: list[list[Any]] = []

    def find_tower_class(self) -> Any:
        own = [each for each in vars(self.module).values() if isinstance(each, type)]
        own = [each for each in own if each.__module__ not in ("builtins", "collections")]
        for kind in [self.home, *reversed(own)]:
            if isinstance(kind, type) and any(hasattr(kind, name) for name in ADDERS):
                return kind
        return self.home if isinstance(self.home, type) else give_up("there is no class of towers")

    def make_tower(self, index: int, disks: list[int], label: str) -> Any:
        def choose(name: str) -> Any:
            if "name" in name or "label" in name:
                return label
            if name in ("disks", "discs", "items", "rings", "stack"):
                return []
            return 64 if "cap" in name or "size" in name else index

        tower = construct(self.find_tower_class(), choose)
        owner, field = find_disk_field(tower)
        adder = next((getattr(tower, name) for name in ADDERS if hasattr(tower, name)), None)
        for disk in disks:
            (adder or getattr(owner, field).append)(disk)
        if self.board:
            self.board.watch_field(index, owner, field)
        return tower

    def make_peg(self, kind: str, text: str) -> Any:
        index, listed, label = text.split(":", 2)
        disks = [int(each) for each in listed.split(",") if each]
        if kind == "tower":
            return self.make_tower(int(index), disks, label)
        if self.board:
            disks = self.board.watched(disks)
            self.board.pegs[int(index)] = lambda: disks
        return disks

    def make_instance(self, disks: int) -> Any:
        pegs = iter("ABC")
        is_size = "n num size height count".split()

        def choose(name: str) -> Any:
            if name in is_size or "dis" in name or len(required_names(self.home.__init__)) == 1:
                return disks
            return next(pegs, None)

        return construct(self.home, choose)

    def make(self, word: str) -> Any:
        kind, _, text = word.partition(":")
        if kind == "list":
            self.lists.append([])
            return self.lists[-1]
        if kind in ("stack", "tower"):
            return self.make_peg(kind, text)
        if kind == "new":
            return self.make_instance(int(text)) if isinstance(self.home, type) else self.home
        if kind == "literal":
            return LITERALS.get(text.lower())
        return int(text) if kind == "number" else text


def find_member(owner: Any, name: str) -> Any:
    for spelling in name, f"_{type(owner).__name__}{name}":
        if hasattr(owner, spelling):
            return getattr(owner, spelling)
    give_up(f"{name} is not defined when the file is imported")


def find_empty_fields(*owners: Any) -> list[tuple[Any, str]]:
    kinds = (*SEQUENCES, str)
    return [
        (owner, name)
        for owner in dict(zip(map(id, owners), owners)).values()
        for name, each in fields_of(owner).items()
        if isinstance(each, kinds) and not each
    ]


def finish(result: Any) -> None:
    """A generator does nothing until it is asked."""
    if isinstance(result, Iterator):
        collections.deque(result, maxlen=0)


def required_keywords(function: Any) -> list[str]:
    """The parameters after a `*` that have no default."""
    while hasattr(function, "__wrapped__"):
        function = function.__wrapped__
    code = getattr(function, "__code__", None)
    if not code:
        return []
    names = code.co_varnames[code.co_argcount:][:code.co_kwonlyargcount]
    return [name for name in names if name not in (function.__kwdefaults__ or {})]


def result_of(function: Any, arguments: list[Any]) -> Any:
    keywords = required_keywords(function)
    count = len(arguments) - len(keywords)
    result = function(*arguments[:count], **dict(zip(keywords, arguments[count:])))
    if not isinstance(result, Coroutine):
        return result
    import asyncio

    return asyncio.run(result)


def call(module: types.ModuleType, words: list[str], out: TextIO) -> None:
    place, _path, scope, name, receiver, *given = words
    home: Any = module
    for part in scope.split(".") if scope != "-" else []:
        home = find_member(home, part)
    board = Board(out) if place == "stacks" else None
    maker = Arguments(module, home, board)
    with quiet_import.Silence():
        try:
            owner = maker.make(receiver)
            arguments = [maker.make(word) for word in given if word != "default:"]
        except Exception as error:
            give_up(f"making its objects failed with {type(error).__name__}: {error}")
    function = find_member(owner, name)
    if place == "printed":
        return finish(result_of(function, arguments))
    empty = find_empty_fields(module, home, owner)
    with quiet_import.Silence():
        if board:
            board.begin()
            try:
                return finish(result_of(function, arguments))
            finally:
                board.show(board.read())
        if place == "value":
            return show_value(result_of(function, arguments), out)
        result = without_count(result_of(function, arguments))
        if place == "returned":
            answers = [result] if is_answer(result) else maker.lists
        else:
            finish(result)
            answers = [getattr(*field) for field in empty if getattr(*field)]
        if place == "returned" or len(answers) == 1:
            for answer in answers:
                show_answer(answer, out)


def is_misfit(error: Exception, words: list[str]) -> bool:
    """Whether the function took what it was given for things of another kind."""
    kinds = [word.partition(":")[0] for word in words]
    types_given = {"text": "str", "stack": "list", "tower": "int"}
    given = {types_given[kind] for kind in kinds if kind in types_given}
    if "stack" in kinds or (not given and kinds.count("number") >= 3):
        given.add("int")
    text = str(error)
    if "list" in kinds and text == "'list' object is not callable":
        return True
    if isinstance(error, ValueError):  # as from `a, b, c = pegs`
        return text == "not enough values to unpack (expected 3, got 0)"
    if isinstance(error, KeyError):
        return bool(error.args) and type(error.args[0]).__name__ in given
    if isinstance(error, AttributeError):
        import difflib

        is_misspelt = difflib.get_close_matches(text.split("'")[-2:][0], dir(list), cutoff=0.8)
        return any(text.startswith(f"'{name}' object") for name in given) and not (
            "list" in given and is_misspelt
        )
    signs = ("not subscriptable", "unhashable", "indices must be", "has no len", "not iterable")
    return (
        isinstance(error, TypeError)
        and any(sign in text for sign in signs)
        and any(f"'{name}'" in text or text.startswith(name) for name in given)
    )


def main(words: list[str]) -> None:
    path, name = words[1], words[3]
    sys.path[0] = os.path.abspath(os.path.dirname(path))
    sys.argv = [path]
    unset: set[str] = set()
    missing: dict[str, str] = {}
    with os.fdopen(os.dup(1), "w", encoding="utf-8") as out:
        try:
            module = quiet_import.load(path, "submission", name)
            unset, missing = module.__unset__, module.__missing__
            call(module, words, out)
        except Exception as error:
            if isinstance(error, NameError) and getattr(error, "name", None) in unset:
                if lacking := missing.get(str(error.name)):
                    give_up(f"this machine lacks the module `{lacking}`, and it was not handed in")
                give_up(f"it uses {error.name}, which is set only when the whole program runs")
            if is_misfit(error, words[4:]):
                give_up(f"it wants arguments of a kind that the judge does not know ({error})")
            quiet_import.report_crash(error)


if __name__ == "__main__":
    main(sys.argv[1:])
