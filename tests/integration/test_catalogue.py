"""Every exercise in docs/examples does what the index page there says."""

import re

import pytest
from harness import EXERCISES

INDEX = (EXERCISES.parent / "README.md").read_text()
ROW = r"^\| \[(\S+)\]\(exercises/\1/assignment\.ini\) .* `(\S+)` \| ([\d.]+) \|$"
STATED = {name: (verdict, float(points))
          for name, verdict, points in re.findall(ROW, INDEX, re.MULTILINE)}
NAMES = sorted(path.name for path in EXERCISES.iterdir())


def test_the_index_lists_every_exercise():
    assert sorted(STATED) == NAMES


@pytest.mark.parametrize("name", NAMES)
def test_an_exercise_is_posted_as_it_stands_and_grades_its_answers(client, write, name):
    own = write("mine.ini", (EXERCISES / name / "assignment.ini").read_text())
    assert client.json("assign", own)["warnings"] == []
    [right], [wrong] = ((EXERCISES / name).glob(f"{stem}.*") for stem in ("right", "wrong"))
    good, bad = client.json_lines("judge", "--assignment", own, "--hidden", right, wrong,
                                  exits=None)
    assert (good["score"], good["possible"]) == (100, 100), good["message"]
    assert {each["code"] for each in good["review"]} == set()
    assert (bad["verdict"], bad["score"]) == STATED[name]
