import json
import subprocess

import pytest
from harness import TESTS, arrows

SAMPLES = TESTS / "transcripts"
CASES = [json.loads(line) for line in (SAMPLES / "expected.jsonl").read_text().splitlines()]
EXITS = {"optimal": 0, "suboptimal": 10, "unfinished": 11, "illegal": 12, "unreadable": 13}


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["file"])
def test_each_sample_gets_its_report(hanoi, case):
    expected = case["expect"]
    report = hanoi.json(
        "check", *case["args"].split(), SAMPLES / case["file"], exits=EXITS[expected["verdict"]]
    )
    assert {key: report[key] for key in expected} == expected


def test_a_fault_is_explained_with_its_place_and_board(hanoi):
    said = hanoi("check", "-n", "3", stdin="A -> C\nA -> C\n", exits=12).stdout
    assert said.startswith("illegal: Move 2 puts disk 2 on disk 1, which is smaller. "
                           "(Line 2 of the output.)\n")
    assert "===3===     |       =1=" in said


def test_a_given_size_is_never_second_guessed(hanoi):
    assert hanoi.json("check", stdin=arrows(3))["disks_inferred"]
    assert hanoi.json("check", "-n", "5", stdin=arrows(3), exits=11)["disks"] == 5


def test_an_endless_stream_ends_at_its_first_fault(hanoi):
    with subprocess.Popen(["yes", "A -> C"], stdout=subprocess.PIPE) as endless:
        assert hanoi.spawn("check", "-n", "3", stdin=endless.stdout).wait(60) == 12
        endless.kill()


def test_explain_pairs_lines_with_moves(hanoi):
    report = hanoi.json("check", "-n", "2", "--explain", stdin="Disks?\n" + arrows(2))
    assert report["explanation"][:2] == [
        {"line": 1, "text": "Disks?", "moves": []},
        {"line": 2, "text": "A -> B", "moves": ["AB"]},
    ]


def test_explain_names_the_rules_that_applied(hanoi):
    text = "Disks?\nA -> B (1)\nA -> C (2)\nB -> C (1)\nC A\n"
    rules = hanoi.json("check", "-n", "2", "--explain", stdin=text, exits=13)["reader_rules"]
    assert [(rule["subject"], rule["line"], rule["name"], rule["evidence"]) for rule in rules] == [
        ("moves", None, "lines", None),
        ("direction", None, "arrow", "stated"),
        ("disk", None, "other-number", "guessed"),
        ("pegs", None, "in-order", "stated"),
        ("line", 1, "other-text", None),
        ("line", 5, "bare-move", None),
    ]
    said = hanoi("check", "-n", "2", "--explain", stdin=text, exits=13).stdout
    assert "\ndirection: an arrow points to the target (arrow, stated)\n" in said
    assert "\nline 5: it has two pegs and no words (bare-move)\n" in said


def test_an_unreadable_path_is_named(hanoi, folder):
    assert "nonesuch: No such file" in hanoi.error("check", "nonesuch")["message"]
    assert "Is a directory" in hanoi.error("check", folder)["message"]


def test_output_that_cannot_be_written_is_a_failure(hanoi):
    with open("/dev/full", "w") as full:
        assert hanoi.spawn("check", SAMPLES / "basic/pairs.txt", stdout=full).wait() == 1


@pytest.mark.parametrize(
    "sample, disks, code",
    [
        ("wild/source-and-target-swapped.txt", 3, "printed-pegs"),
        ("wild/base-case-prints-nothing.txt", 4, "base-case"),
        ("basic/ends-on-middle.txt", 3, "wrong-peg"),
    ],
)
def test_one_transcript_can_be_enough_for_a_diagnosis(hanoi, sample, disks, code):
    report = hanoi.json("check", "-n", disks, SAMPLES / sample, exits=None)
    assert report["diagnosis"]["code"] == code
