import json

import pytest
from harness import solution

PUZZLES = [
    "-n 1",
    "-n 2",
    "-n 4",
    "-n 11",
    "-n 4 --allow cyclic",
    "-n 3 --allow adjacent --to any",
    "--from CCA --to AAC",
    "-n 6 --random 7",
    "-n 5 --pegs 4",
    "-n 4 --pegs 5 --allow adjacent --random 3",
    "-n 12 --pegs 8",
]
FORMATS = [
    [],
    *(["--notation", name] for name in ["pairs", "arrows", "sentences", "json"]),
    ["--notation", "{step}) ring {disk}: {from} => {to}"],
    ["--boards", "grid"],
    ["--boards", "stacks"],
]


@pytest.mark.parametrize("puzzle", PUZZLES)
@pytest.mark.parametrize("format", FORMATS, ids=" ".join)
def test_check_reads_back_what_solve_writes(hanoi, puzzle, format):
    text = hanoi("solve", *puzzle.split(), *format).stdout
    optimum = int(hanoi("optimum", *puzzle.split()).stdout)
    assert hanoi.json("check", *puzzle.split(), stdin=text)["moves"] == optimum
    if "--notation" in format:
        assert hanoi.json("check", *puzzle.split(), *format, stdin=text)["moves"] == optimum


@pytest.mark.parametrize("format", FORMATS, ids=" ".join)
def test_labels_name_the_pegs_both_ways(hanoi, format):
    labels = ["-n", "3", "--labels", "Z,X,Y"]
    text = hanoi("solve", *labels, *format).stdout
    assert "Z" in text and "B" not in text
    assert hanoi.json("check", *labels, stdin=text)["verdict"] == "optimal"


@pytest.mark.parametrize("method", ["recursive", "iterative"])
def test_both_methods_give_the_textbook_moves(hanoi, method):
    lines = hanoi("solve", "--method", method, "--notation", "{from}→{to}").stdout.split()
    assert ",".join(lines) == "A→C,A→B,C→B,A→C,B→A,B→C,A→C"


def test_steps_and_json_forms(hanoi):
    moves = list(solution(10))
    lines = hanoi("solve", "-n", "10", "--notation", "{step}:{disk}{from}{to}/{step}").stdout
    assert lines.split() == [f"{i}:{d}{a}{b}/{i}" for i, (d, a, b) in enumerate(moves, 1)]
    listed = hanoi.json("solve", "-n", "10")["moves"]
    assert [(move["disk"], move["from"], move["to"]) for move in listed] == moves
    assert json.loads(hanoi("solve", "-n", "2", "--notation", "json").stdout) == [
        [1, 0, 1], [2, 0, 2], [1, 1, 2]]


def test_any_step_of_64_disks_comes_at_once(hanoi):
    middle = hanoi.json("solve", "-n", "64", "--step", 2**63)
    assert (middle["disk"], middle["position"]) == (64, "B" * 63 + "C")
    last = hanoi("solve", "-n", "64", "--allow", "adjacent", "--step", 3**64 - 1).stdout
    assert last == "B -> C\nposition: " + "C" * 64 + "\n"
    assert "no move 8" in hanoi("solve", "--step", "8", exits=2).stderr


def test_explain_shows_each_pegs_role(hanoi):
    assert hanoi("solve", "-n", "2", "--explain").stdout.splitlines() == [
        "solve(2 disks: source A, spare B, target C)",
        "  solve(1 disk: source A, spare C, target B)",
        "    Move disk 1 from A to B",
        "  Move disk 2 from A to C",
        "  solve(1 disk: source B, spare A, target C)",
        "    Move disk 1 from B to C",
    ]


def test_board_styles(client):
    client("new", "-n", "10", "--from", "BAAAAAAAAC")
    grid = client("status", "--style", "grid", exits=11).stdout
    assert "\n  8  .  .\n  9  1 10\n  A  B  C\n" in grid
    shown = client("status", "--style", "stacks", exits=11).stdout
    assert "towers[1]: [0]\ntowers[2]: [9]\n" in shown
    assert "use art, grid or stacks" in client("status", "--style", "oil", exits=2).stderr


def test_optimum_says_what_is_only_best_known(hanoi):
    proven = hanoi("optimum", "-n", "64")
    assert (proven.stdout, proven.stderr) == (f"{2**64 - 1}\n", "")
    conjectured = hanoi("optimum", "-n", "15", "--pegs", "6")
    assert conjectured.stdout == "49\n" and "best known" in conjectured.stderr
    for command in "optimum", "solve":
        error = hanoi.error(command, "-n", "40", "--pegs", "4", "--allow", "cyclic")
        assert error["code"] == "beyond-search"


def test_beyond_the_search_a_solution_is_only_solved(client):
    client("new", "--pegs", "4", "--from", "A" + "D" * 19)
    assert client.error("hint")["code"] == "beyond-search"
    client("move", "AD")
    report = client.json("status", exits=10)
    assert (report["verdict"], report["optimum"]) == ("solved", None)


@pytest.mark.parametrize("puzzle", ["--from CCA --to AAC", "-n 3 --pegs 4 --allow cyclic"])
def test_hints_lead_to_an_optimal_solution_and_are_counted(client, puzzle):
    optimum = int(client.json("new", *puzzle.split())["optimum"])
    for _ in range(optimum):
        client("move", client.json("hint")["hint"]["move"])
    assert client.json("status")["hints"] == optimum
    assert client.error("hint")["code"] == "solved"


def test_a_hint_says_why(client):
    client("new")
    assert client("hint", "--labels", "X,Y,Z").stdout == (
        "AC: Move disk 1 from X to Z. Disk 3 is the largest out of place. It must go to Z, "
        "so first get disks 1 and 2 onto Y.\n"
    )


def test_a_searched_session_keeps_its_distances_over_a_restart(daemon, client):
    client("new", "-n", "4", "--pegs", "4", "--allow", "adjacent")
    before = client.json("move", "AB", "BA", "AB")
    assert (before["optimum"], before["remaining"], before["first_wasted"]) == ("34", "33", 2)
    daemon.kill()
    daemon.start()
    assert client.json("status", exits=11).items() <= before.items()
    assert client.json("undo")["remaining"] == client.json("reset")["remaining"] == "34"


def test_a_search_parks_only_its_own_connection(daemon):
    slow, quick = daemon.rpc(), daemon.rpc()
    slow.send("session.new", {"name": "slow", "disks": 12, "pegs": 4})
    slow.send("session.move", {"session": "slow", "moves": "AB"})
    assert quick("session.new", name="quick")["moves"] == 0
    assert slow.result()["optimum"] == "81" and slow.result()["moves"] == 1
    assert [each["session"] for each in quick("session.list")["sessions"]] == ["quick", "slow"]
