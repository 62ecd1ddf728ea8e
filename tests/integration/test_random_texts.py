"""Both sides of the reader's promise, on texts that were written with no thought of its rules."""

import random
import shlex
from dataclasses import replace

import pytest
from notations import solution
from random_texts import right_text, wrong_texts
from solvers import judge, judge_groups

TEXTS = 40


def check(hanoi, text):
    return hanoi.json("check", "-n", text.disks, stdin=text.write(), exits=None)


@pytest.mark.parametrize("seed", range(5))
def test_no_right_text_is_accused_and_most_pass(hanoi, seed):
    chance, passed = random.Random(seed), 0
    for text in (right_text(chance) for _ in range(TEXTS)):
        report = check(hanoi, text)
        assert report["verdict"] in ("optimal", "unreadable"), (report["message"], text.write())
        passed += report["verdict"] == "optimal"
    assert passed >= 0.9 * TEXTS


@pytest.mark.parametrize("seed", range(5))
def test_no_wrong_text_passes_unmarked(hanoi, seed):
    chance = random.Random(seed)
    for right in [right_text(chance) for _ in range(TEXTS)]:
        for fault, text in wrong_texts(right, chance):
            report = check(hanoi, text)
            passed = report["verdict"] in ("optimal", "suboptimal")
            assert report["review"] or not passed, (fault, text.write())


def program_of(text):
    """A script that prints the text as it would be for each size. The unscored run has 5 or 6."""
    texts = {disks: replace(text, disks=disks, moves=solution(disks)) for disks in range(1, 7)}
    cases = "".join(f"{disks}) printf %s {shlex.quote(each.write())};;\n"
                    for disks, each in texts.items())
    return "solver", f"#!/bin/sh\ncase $1 in\n{cases}esac\n"


@pytest.mark.parametrize("seed", range(30))
def test_a_right_program_is_not_accused_and_loses_nothing_in_small_groups(client, seed):
    text = right_text(random.Random(seed))
    result = judge(client, program_of(text), "-n", "1-6")
    assert result["verdict"] in ("optimal", "unreadable"), (result["message"], text)
    if result["verdict"] == "optimal":
        assert judge_groups(client, program_of(text), "disks = 1", "disks = 2")["score"] == 2, text
