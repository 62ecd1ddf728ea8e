"""`hanoi replay`, in a pseudo-terminal."""

import pytest
from harness import arrows, python_solver
from terminal import END, HOME, LEFT, RIGHT


def test_a_session_step_by_step(terminal, client):
    client("new", "game")
    client("move", "AC", "AB", "CA", "AB")
    replay = terminal(client, "replay", "--paused").shows("game: 3 disks", "paused", "The start")
    replay.type(LEFT + RIGHT * 2).shows("Disk 2 from A to B", "on a shortest route")
    replay.shows_stacks("3|2|1").type(LEFT).shows_stacks("3 2||1")
    replay.type("m").shows("Disk 1 from C to A: the first wasted move", "since move 3")
    replay.type(END + RIGHT).shows("Moves 4", "not solved after 4 moves").shows_stacks("3|2 1|")
    replay.type(HOME).shows("Moves 0", "on a shortest route").shows_stacks("3 2 1||").quit()


def test_a_solution_plays_by_itself_at_any_speed(terminal, hanoi):
    replay = terminal(hanoi, "replay", "--solution", "-n", 4, "--pegs", 4, "--paused")
    replay.type("-").shows("1 move a second").type("+++++").shows("32 moves a second")
    replay.type(" ").shows("optimal: solved in 9 moves").shows_stacks("|||4 3 2 1")
    replay.type("m").shows("None of these moves is illegal").quit()


def test_the_longest_solution_can_be_wound_to_its_end(terminal, hanoi):
    replay = terminal(hanoi, "replay", "--solution", "-n", 64, "--allow", "adjacent")
    replay.type(END).shows(f"solved in {3**64 - 1} moves")
    replay.type(LEFT).shows(f"Moves {3**64 - 2}", "Disk 1 from A to B").quit()


def test_a_transcript_with_both_kinds_of_mistake(terminal, hanoi, folder):
    (folder / "out.txt").write_text("Hello\nX -> Y\nY -> Z\nX -> Y\nX -> Z\nY -> Z\n")
    replay = terminal(hanoi, "replay", "out.txt", "-n", 3, "--labels", "X,Y,Z", "--paused")
    replay.type("m").shows("out.txt: 3 disks, X to Z", "Disk 1 from X to Y: the first wasted")
    replay.type("m").shows("illegal at move 4 (line 5): Move 4 puts disk 3 on disk 1")
    replay.shows_stacks("|2|1").type(LEFT).shows_stacks("3|2|1").shows("Moves 3").quit()


def test_a_transcript_on_stdin_gives_its_own_size(terminal, hanoi, folder):
    (folder / "out.txt").write_text(arrows(5))
    with open(folder / "out.txt") as text:
        replay = terminal(hanoi, "replay", "-", "--speed", 4096, stdin=text)
    replay.shows("stdin: 5 disks", "solved optimally").shows_stacks("||5 4 3 2 1").quit()


def test_a_file_name_cannot_drive_the_terminal(terminal, hanoi, folder):
    (folder / "é\x1b[2J.txt").write_text(arrows(2))
    terminal(hanoi, "replay", "é\x1b[2J.txt").shows("é\ufffd[2J.txt: 2 disks").quit()
    terminal(hanoi, "replay", "é\x1b[2J.txt", LANG="C").shows("??[2J.txt: 2 disks").quit()


def test_a_judged_test(terminal, client, folder):
    (folder / "bad.py").write_text(python_solver(second="source, target, spare"))
    (folder / "good.py").write_text(python_solver())
    bad = client.json("judge", "-n", "1-3", "bad.py", exits=12)["id"]
    good = client.json("judge", "-n", "11", "good.py")["id"]
    replay = terminal(client, "replay", "--result", bad).shows("bad.py: 2 disks")
    replay.type(END).shows("illegal at move 3", "Probable bug").quit()
    terminal(client, "replay", "--result", bad, "-n", 1).shows("1 disk,", "optimally").quit()
    assert "no test with 9 disks" in terminal(client, "replay", "--result", bad, "-n", 9).ends(1)
    replay = terminal(client, "replay", "--result", good, "--paused")
    replay.shows("The first 1023 moves were not kept").type(RIGHT).shows("Disk 11 from A to C")
    replay.type(END).shows("solved optimally in 2047 moves").quit()


@pytest.mark.parametrize("arguments, status, words", [
    (["missing.txt"], 1, "cannot read missing.txt"),
    (["/dev/null"], 1, "/dev/null: "),
    (["--solution", "a.txt"], 2, "one of FILE"),
    (["-n", 4], 2, "has its own puzzle"),
    (["--solution", "--strict"], 2, "are for a FILE"),
    (["--solution", "--speed", 0], 2, "--speed"),
])
def test_what_cannot_be_replayed(terminal, hanoi, arguments, status, words):
    assert words in terminal(hanoi, "replay", *arguments).ends(status)


def test_it_needs_a_terminal(hanoi):
    assert hanoi.error("replay", "--solution")["code"] == "no-terminal"
