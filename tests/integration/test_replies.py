"""Replies of language models: an answer among plans, drafts, comments and checks."""

import json
import resource
import subprocess

import pytest
from harness import arrows

RIGHT = [[1, 0, 2], [2, 0, 1], [1, 2, 1], [3, 0, 2], [1, 1, 0], [2, 1, 2], [1, 0, 2]]
WRONG = [[1, 0, 1], [2, 0, 2], [1, 1, 2], [3, 0, 2]]
OPENING = "I will solve this puzzle with the usual recursion.\n\n"
PLAN = (
    "- Move the two small disks from A to B.\n"
    "- Move disk 3 from A to C.\n"
    "- Move the two small disks from B to C.\n\n"
)


def each(wording, moves):
    return "".join(
        wording.format(disk=d, f=f, t=t, F="ABC"[f], T="ABC"[t], step=step) + "\n"
        for step, (d, f, t) in enumerate(moves, 1)
    )


STYLES = {
    "list": lambda moves: f"moves = {moves}\n",
    "list-in-prose": lambda moves: f"So we get {moves}, and that is all.\n",
    "comments": lambda moves: (
        "```python\nmoves = [\n" + each("  [{disk}, {f}, {t}],  # {F} to {T}", moves) + "]\n```\n"
    ),
    "objects": lambda moves: json.dumps(
        [{"disk": d, "from": f, "to": t} for d, f, t in moves], indent=2
    ) + "\n",
    "sentences": lambda moves: each("Move disk {disk} from {F} to {T}", moves),
    "markdown": lambda moves: each("{step}. **Move disk {disk}** from peg {f} to peg {t}", moves),
    "arrows": lambda moves: each("{F} -> {T}", moves),
    "one-line": lambda moves: "Moves are: " + each("{F}->{T},", moves).replace("\n", " ") + "\n",
    "table": lambda moves: (
        "| Disk | To | From |\n|---|---|---|\n" + each("| {disk} | {T} | {F} |", moves)
    ),
    "calls": lambda moves: each("move({disk}, {F}, {T})", moves),
    "wordy": lambda moves: each("Lift the top disk off {F} and put it on {T}", moves),
    "verb": lambda moves: each("Disk {disk} moves from {F} to {T}", moves),
    "spanish": lambda moves: each("Mueve el disco {disk} de {F} a {T}", moves),
    "chinese": lambda moves: each("将{disk}号盘从{F}移到{T}", moves),
    "tags": lambda moves: f"<answer>{sentences(moves)}</answer>\n",
}
sentences = STYLES["sentences"]


def check(hanoi, text, *options, disks=3):
    done = hanoi.spawn(
        "--json", "check", "-n", disks, *options, stdin=subprocess.PIPE, stdout=subprocess.PIPE
    )
    return json.loads(done.communicate(text, 60)[0])


@pytest.mark.parametrize("style", STYLES)
def test_only_the_last_block_counts(hanoi, style):
    for draft in STYLES["list"], sentences, STYLES[style]:
        def reply(first, last):
            return (
                OPENING + PLAN + draft(first) + "\nHmm, I should start over.\n\n"
                + STYLES[style](last) + "\nThis carries all disks from A to C in 7 moves.\n"
            )

        assert check(hanoi, reply(WRONG, RIGHT), "--last")["verdict"] == "optimal"
        wrong = check(hanoi, reply(RIGHT, WRONG), "--last")
        assert (wrong["verdict"], wrong["moves"]) == ("illegal", 3)
        assert check(hanoi, reply(RIGHT, RIGHT[:5]), "--last")["verdict"] == "unfinished"


@pytest.mark.parametrize("ending", [
    "\nFinal answer:\n",
    "\nWait, here is the corrected sequence:\n",
    "\nmoves = [",
    "\nmoves = [[1, 0",
    "\nmoves = []\n",
    "\n<answer>\n",
    "\n<answer>I cannot do it.</answer>\n",
    "\nOnce more, in full.\nMove disk 1 fr",
    "\nOnce more, in full.\nMove disk 1 from A to C\n",
    "\nOnce more, in full.\nMove disk 1 to C\nMove disk 2 to B\n",
    "Move disk 1 from C to",
    "Move disk 1 from C to None\n",
])
def test_a_draft_never_stands_in_for_a_broken_answer(hanoi, ending):
    verdict = check(hanoi, OPENING + sentences(RIGHT) + ending, "--last")["verdict"]
    assert verdict in ("unreadable", "unfinished", "illegal")


@pytest.mark.parametrize("closing", ["", "</think>\n", "</think>\nThat is too hard.\n"])
def test_thoughts_are_no_answer(hanoi, closing):
    report = check(hanoi, "<think>\n" + sentences(RIGHT) + closing, "--last")
    assert report["reason"] == "no-moves"


@pytest.mark.parametrize("closing", [
    "Final state: [[], [], [3, 2, 1]]\n",
    "A: []\nB: []\nC: [3, 2, 1]\n",
    "Each move is [[disk, from, to], ...]. For example, [1, 0, 2] moves disk 1 from 0 to 2.\n",
    "Let me verify the answer:\n" + each("{step}. Disk {disk}: {F} -> {T} (legal)", RIGHT[:3]),
    "To check, the first two are [[1, 0, 2], [2, 0, 1]].\n",
    "The smallest disk goes round: A -> C -> B -> A.\n",
    PLAN,
])
@pytest.mark.parametrize("style", ["list", "sentences", "tags"])
def test_a_closing_remark_does_no_harm(hanoi, style, closing):
    report = check(hanoi, STYLES[style](RIGHT) + "\n" + closing, "--last")
    assert (report["verdict"], report["review"]) == ("optimal", [])


def test_an_answer_may_have_parts_and_boards(hanoi):
    parts = (
        "### Step 1: two disks go to B\n" + sentences(RIGHT[:3]) + "A: [3]  B: [2, 1]  C: []\n\n"
        "### Step 2: the largest disk\n" + sentences(RIGHT[3:4]) + "\n"
        "### Step 3: two disks go to C\n" + sentences(RIGHT[4:])
    )
    assert check(hanoi, OPENING + parts, "--last")["verdict"] == "optimal"
    assert check(hanoi, sentences(RIGHT).replace("\n", "\n\n"), "--last")["verdict"] == "optimal"


def test_lines_are_those_of_the_whole_text(hanoi):
    text = "Let me think about it some more.\n" * 5000 + sentences(WRONG)
    report = check(hanoi, text, "--last", "--explain")
    assert report["at"] == {"move": 4, "line": 5004}
    assert report["ignored"]["lines"] == 5000
    assert report["explanation"][0] == {
        "line": 5001, "text": "Move disk 1 from A to B", "moves": ["1:AB"]
    }


@pytest.mark.parametrize("notation", ["arrows", "json"])
def test_a_long_block_needs_no_temporary_file(hanoi, notation):
    def limit():
        resource.setrlimit(resource.RLIMIT_FSIZE, (0, 0))

    solution = hanoi("solve", "-n", 18, "--notation", notation).stdout
    text = solution[:300000] + "\nWait, that is wrong.\n" + solution + "\nThat is all of it.\n"
    process = hanoi.spawn(
        "check", "-n", 18, "--last", stdin=subprocess.PIPE, stdout=subprocess.PIPE, preexec_fn=limit
    )
    assert process.communicate(text, 120)[0].startswith("optimal")


def test_without_last_a_draft_or_a_plan_is_never_illegal(hanoi):
    for style in "list", "sentences", "tags":
        for before in PLAN, sentences(WRONG) + "\nWait, no.\n", STYLES["list"](WRONG) + "\n":
            report = check(hanoi, OPENING + before + STYLES[style](RIGHT))
            assert report["verdict"] in ("optimal", "unreadable")
            assert "--last" in json.dumps([report["message"], report["review"]])


def test_without_last_comments_are_passed_over_and_hide_nothing(hanoi):
    report = check(hanoi, OPENING + STYLES["comments"](RIGHT))
    assert (report["verdict"], report["review"]) == ("optimal", [])
    hiding = STYLES["comments"](RIGHT).replace("[3, 0, 2],  #", "[1, 0, 2],  # disk 3 from")
    assert check(hanoi, hiding)["at"] == {"move": 4, "line": 6}
    assert check(hanoi, "moves = [[1, 0, 2]]\n", disks=1)["verdict"] == "optimal"


def test_a_session_gets_only_the_last_block(client):
    client("new", "-n", 18)
    text = arrows(3) + "\nWait, that is wrong.\n" + arrows(18)
    report = client.json("move", "--last", "-", stdin=text)
    assert (report["verdict"], report["applied"]) == ("optimal", 2**18 - 1)


def test_a_program_is_judged_by_its_last_block(client, tmp_path):
    (tmp_path / "reply.py").write_text(
        "def solve(n, a, b, c):\n"
        "    return solve(n - 1, a, c, b) + [[n, a, c]] + solve(n - 1, b, a, c) if n else []\n"
        "n = int(input())\n"
        "print('moves =', solve(n, 0, 2, 1))\n"
        "print('Wait, that ends on the wrong peg.')\n"
        "print('moves =', solve(n, 0, 1, 2))\n"
    )
    result = client.json("judge", "-n", "1-4,13", "--last", tmp_path / "reply.py")
    assert result["verdict"] == "optimal"
