"""Seeded functions in many styles of signature. Each right one passes, and no wrong one does.

A planted mistake counts only if it makes the moves wrong from the caller's point of view: `model`
plays each function, so a "mistake" that still solves the puzzle is never held against the judge.
"""

import itertools
import os
import random
from dataclasses import dataclass, replace

import pytest
from harness import solution
from optional import require
from solvers import judge_files

SEED = int(os.environ.get("HANOI_SEED", "1"))
SIZES = range(1, 5)
# For the size, the source, the target and the spare. The last names say nothing of their roles.
TELLING = [("n", "source", "target", "spare"), ("disks", "from_rod", "to_rod", "aux_rod"),
           ("height", "start", "end", "temp"), ("k", "src", "dst", "via")]
SILENT = [("n", "p", "q", "r"), ("m", "x", "y", "z"), ("k", "u", "w", "v")]


@dataclass(frozen=True)
class Solver:
    """Pegs are s, t and a: the source, the target and the spare, as the signature means them."""

    language: str
    answer: str
    names: tuple
    order: str
    first: str = "sat"  # the source, target and spare of the first recursive call
    move: str = "st"
    second: str = "ats"
    base: int = 0
    step: int = 1


# These are right solvers with other roles, so only telling names make them wrong.
OTHER_ROLES = [
    {"move": "sa", "second": "tsa"}, {"first": "tsa", "move": "as", "second": "sat"},
    {"first": "tsa", "move": "at"}, {"first": "ats", "move": "ts", "second": "sat"},
    {"first": "ats", "move": "ta", "second": "tsa"},
]
MISTAKES = [
    {"first": "sta"}, {"first": "ast"}, {"first": "tas"}, {"second": "tas"}, {"second": "ast"},
    {"second": "sta"}, {"second": "sat"}, {"move": "sa"}, {"move": "ts"}, {"move": "at"},
    {"base": 1}, {"step": 2}, {"second": ""}, {"first": ""}, {"first": "ats", "second": "sat"},
    {"first": "sta", "second": "tsa"},
    *OTHER_ROLES,
]

HEADS = {
    "python": "def solve({parameters}):\n    if {n} <= {base}:\n        return {nothing}\n",
    "c": "#include <stdio.h>\nvoid solve({parameters}) {{\n  if ({n} <= {base}) return;\n",
    "cpp": "{result} solve({parameters}) {{\n  if ({n} <= {base}) return {nothing};\n",
    "java": "class Answer {{ static {result} solve({parameters}) {{\n"
            "  if ({n} <= {base}) return {nothing};\n",
    "javascript": "function solve({parameters}) {{\n  if ({n} <= {base}) return {nothing};\n",
    "go": 'package main\nimport "fmt"\nfunc solve({parameters}) {{\n'
          "  if {n} <= {base} {{ return }}\n",
    "rust": "fn solve({parameters}) {{\n  if {n} <= {base} {{ return; }}\n",
}
# By language and answer: the size's parameter, a peg's, a move, the result's type, and the end.
STYLES = {
    ("python", "printed"): ("{}", "{}", 'print({s}, "->", {t})', "", ""),
    ("python", "returned"): ("{}", "{}", "out += [({s}, {t})]", "", "    return out\n"),
    ("python", "stacks"): ("{}", "{}", "{t}.append({s}.pop())", "", ""),
    ("c", "printed"): ("int {}", "char {}", 'printf("%c -> %c\\n", {s}, {t})', "", "}"),
    ("cpp", "stacks"): ("int {}", "vector<int> &{}", "{t}.push_back({s}.back()); {s}.pop_back()",
                        "void", "}"),
    ("java", "printed"): ("int {}", "String {}", 'System.out.println({s} + " to " + {t})', "void",
                          "} }"),
    ("java", "stacks"): ("int {}", "Stack<Integer> {}", "{t}.push({s}.pop())", "void", "} }"),
    ("javascript", "printed"): ("{}", "{}", "console.log({s}, '->', {t})", "", "}"),
    ("javascript", "stacks"): ("{}", "{}", "{t}.push({s}.pop())", "", "}"),
    ("go", "printed"): ("{} int", "{} string", 'fmt.Println({s}, "->", {t})', "", "}"),
    ("rust", "printed"): ("{}: i32", "{}: char", 'println!("{{}} -> {{}}", {s}, {t})', "", "}"),
}
ENDINGS = {"python": "py", "javascript": "js", "rust": "rs"}
# How many right functions each language gets, and how many mistakes for each.
COUNTS = {"python": (12, 3), "c": (4, 2), "cpp": (1, 1), "java": (1, 1), "javascript": (2, 2),
          "go": (1, 1), "rust": (1, 1)}


def model(solver, n, s, t, a):
    if n <= solver.base:
        return []
    pegs = {"s": s, "t": t, "a": a}

    def call(roles):
        return model(solver, n - solver.step, *(pegs[each] for each in roles)) if roles else []

    return [*call(solver.first), tuple(pegs[each] for each in solver.move), *call(solver.second)]


def solves(solver, pegs):
    return all(model(solver, n, *pegs) == [move[1:] for move in solution(n)] for n in SIZES)


def is_wrong(solver, lenient):
    """Where names say nothing, any roles may be meant. So may either goal, if that is allowed."""
    if solver.names in SILENT:
        return not any(solves(solver, pegs) for pegs in itertools.permutations("ABC"))
    return not solves(solver, "ACB") and not (lenient and solves(solver, "ABC"))


def source_of(solver):
    size, peg, move, result, end = STYLES[solver.language, solver.answer]
    name = dict(zip("nsta", solver.names))
    returns = solver.answer == "returned"

    def call(roles):
        given = {"n": f"{name['n']} - {solver.step}", **dict(zip("sta", map(name.get, roles)))}
        return f"{'out += ' * returns}solve({', '.join(given[each] for each in solver.order)})"

    lines = ["out = []" * returns, solver.first and call(solver.first),
             move.format(s=name[solver.move[0]], t=name[solver.move[1]]),
             solver.second and call(solver.second)]
    parameters = ((size if each == "n" else peg).format(name[each]) for each in solver.order)
    head = HEADS[solver.language].format(parameters=", ".join(parameters), n=name["n"],
                                         base=solver.base, result=result, nothing="[]" * returns)
    return head + "".join(f"    {line};\n" for line in lines if line) + end


def plant(language, lenient):
    """Yields right solvers, each followed by wrong ones."""
    dice = random.Random(f"{SEED} {language} {lenient}")
    answers = [answer for each, answer in STYLES if each == language]
    count, mistakes = COUNTS[language]
    for index in range(count):
        pegs = "".join(dice.sample("sta", 3))
        right = Solver(language, answers[(index + lenient) % len(answers)],
                       dice.choice(TELLING + SILENT), dice.choice(["n" + pegs] * 2 + [pegs + "n"]))
        planted = (replace(right, **mistake) for mistake in MISTAKES)
        yield right
        yield from dice.sample([each for each in planted if is_wrong(each, lenient)], mistakes)


def misjudged(client, solvers, lenient):
    files = {f"f{index}.{ENDINGS.get(each.language, each.language)}": source_of(each)
             for index, each in enumerate(solvers)}
    options = ["--lenient"] if lenient else ["--call", "auto"]
    results = judge_files(client, files, "-n", "1-4", *options)
    assert "judge-error" not in [each["verdict"] for each in results.values()]
    return [f"{results[file]['verdict']}: {results[file]['message']}\n{source}"
            for solver, (file, source) in zip(solvers, files.items())
            if (results[file]["verdict"] == "optimal") == is_wrong(solver, lenient)]


@pytest.mark.parametrize("lenient", [False, True], ids=["auto", "lenient"])
@pytest.mark.parametrize("language", COUNTS)
def test_no_planted_mistake_passes(client, language, lenient):
    require(language)
    faults = misjudged(client, list(plant(language, lenient)), lenient)
    assert not faults, "\n".join(faults)


def test_names_that_mislead_are_not_reordered_until_it_passes(client):
    """Each of these solves the puzzle, but not with the roles that its names state."""
    solvers = [Solver("python", answer, TELLING[index % len(TELLING)], "nsta", **roles)
               for index, roles in enumerate(OTHER_ROLES)
               for answer in ("printed", "returned", "stacks")]
    assert all(is_wrong(each, lenient=False) for each in solvers)
    assert not any(is_wrong(replace(each, names=SILENT[0]), lenient=False) for each in solvers)
    faults = misjudged(client, solvers, lenient=False)
    assert not faults, "\n".join(faults)
