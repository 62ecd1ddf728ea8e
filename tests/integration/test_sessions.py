import subprocess

import pytest
from harness import arrows, solution, wait_until


def test_a_first_game(client):
    assert client("new", "-n", "3").stdout == "s1\n"
    client("move", "AC", "AB")
    refusal = client("move", "AC", exits=12).stdout
    assert "refused: That move puts disk 3 on disk 1" in refusal and "===3===" in refusal
    client("status", exits=11)
    client("move", "CB", "AC", "BA", "BC", "AC")
    assert "solved optimally in 7 moves" in client("status").stdout
    report = client.json("status")
    assert (report["position"], report["optimum"], report["rejected"]) == ("CCC", "7", 1)


def test_a_refusal_keeps_what_came_before_and_drops_the_rest(client):
    client("new")
    report = client.json("move", "a->c", "1", "2", "2:CB", "CB", exits=12)
    assert (report["verdict"], report["reason"], report["rule"]) == ("illegal", "not-on-top", 2)
    assert (report["applied"], report["position"], report["at"]["move"]) == (2, "CBA", 3)
    assert client.json("move", "AD", exits=12)["reason"] == "no-such-peg"
    assert client.json("move", "1+2:CB", exits=12)["reason"] == "one-disk"


def test_a_mistyped_batch_changes_nothing(client):
    client("new")
    assert "'ABC' is not a move" in client("move", "AC", "ABC", exits=2).stderr
    assert client.json("status", exits=11)["revision"] == 0


def test_undo_history_and_reset(client):
    client("new")
    assert client.json("move", "AC", "CB", "AC")["first_wasted"] == 2
    report = client.json("undo", "2")
    assert (report["moves"], report["undos"], report["first_wasted"]) == (1, 2, None)
    assert client.error("undo", "2")["code"] == "nothing-to-undo"
    assert client("history").stdout == "1. Move disk 1 from A to C\n"
    assert client.json("history")["moves"] == [{"step": 1, "disk": 1, "from": "A", "to": "C"}]
    after = client.json("reset")
    assert (after["position"], after["undos"]) == ("AAA", 0)
    assert after["revision"] > report["revision"]


def test_sessions_are_independent_and_chosen_in_order(daemon, client):
    for disks, name in enumerate(["one", "two", "three"], 1):
        client("new", name, "-n", disks)
    client("move", "-s", "one", "AC")
    assert client.json("status", exits=11)["session"] == "three"
    by_variable = daemon.client(HANOI_SESSION="two")
    assert by_variable.json("status", exits=11)["moves"] == 0
    assert by_variable.json("-s", "one", "status")["verdict"] == "optimal"
    assert client.error("new", "two")["code"] == "exists"
    client("rm", "three")
    assert [each["session"] for each in client.json("list")["sessions"]] == ["one", "two"]
    assert client.error("status", "-s", "three")["code"] == "no-such-session"


def test_a_list_longer_than_a_page_is_whole(daemon, client):
    rpc = daemon.rpc()
    names = [rpc("session.new")["session"] for _ in range(450)]
    assert [each["session"] for each in client.json("list")["sessions"]] == names


def test_a_long_transcript_streams_in_and_back_out(client):
    client("new", "-n", "19")
    assert client.json("move", "-", stdin=arrows(19))["verdict"] == "optimal"
    history = client("history").stdout
    assert client.json("check", "-n", "19", stdin=history)["verdict"] == "optimal"


def test_a_stream_has_its_disks_checked(client):
    client("new")
    text = "".join(f"Move disk {min(d, 2)} from {a} to {b}\n" for d, a, b in solution(3))
    report = client.json("move", "-", stdin=text, exits=12)
    assert (report["reason"], report["moves"], report["at"]["line"]) == ("not-on-top", 3, 4)
    assert report["rejected"] == 1


def test_a_stream_goes_on_from_where_the_session_is(client):
    client("new")
    client("move", "AC", "AB", "CB", "AC")
    assert client.json("move", "-", stdin="BA\nBC\nAC\n")["verdict"] == "optimal"


def test_a_stream_whose_pegs_are_unknown_is_not_stored(client):
    client("new", "-n", "2")
    text = "red to green\nred to blue\ngreen to blue\n"
    assert client.json("move", "-", stdin=text, exits=13)["moves"] == 0
    assert client.json("move", "-", "--labels", "red,green,blue", stdin=text)["moves"] == 3


def test_a_slow_stream_is_stored_as_it_comes(client):
    client("new")
    mover = client.spawn("move", "-", stdin=subprocess.PIPE)
    for count, move in enumerate(["AC", "AB"], 1):
        print(move, file=mover.stdin, flush=True)
        wait_until(lambda: client.json("status", exits=11)["moves"] == count)
    mover.communicate()
    assert mover.returncode == 0


def test_acknowledged_moves_survive_a_kill(daemon, client):
    client("new", "-n", "10")
    client("move", "-", stdin=arrows(9))
    before = client.json("status", exits=11)
    daemon.kill()
    daemon.start()
    assert client.json("status", exits=11) == before


@pytest.mark.parametrize(
    "arguments, cause",
    [
        ("new -n 0", "from 1 to 64"),
        ("new -n 65", "from 1 to 64"),
        ("new -n three", "'three'"),
        ("new -n", "needs a value"),
        ("new --from ABD", "'ABD' is not a position"),
        ("new -n 4 --from ABC", "places 3 disks"),
        ("new --from AB --to ABC", "places 3 disks"),
        ("new --from A --random 1", "both set the start"),
        ("new --allow AB,BC", "no way from peg B to peg A"),
        ("new a/b", "cannot name a session"),
        ("new " + "x" * 65, "cannot name a session"),
        ("new --disk 3", "did you mean '--disks'"),
        ("stauts", "did you mean 'status'"),
        ("frobnicate", "'hanoi --help' lists them"),
        (".", "write 'hanoi judge FILE'"),
        ("status extra", "unexpected argument 'extra': status takes only options"),
        ("submit hw1", "as in: hanoi submit hw1 solver.py"),
        ("results --user ada", "--user works only with --assignment"),
        ("judge --class --single a.c", "--class or --single, not both"),
        ("cancel ada", "'ada' is not the number of a job"),
        ("undo x", "not 'x'"),
        ("move", "needs MOVE"),
        ("check --strict", "needs -n"),
    ],
)
def test_bad_usage_names_its_cause_without_a_daemon(hanoi, arguments, cause):
    done = hanoi(*arguments.split(), exits=2)
    assert cause in done.stderr and not done.stdout
    assert cause in hanoi.error(*arguments.split(), exits=2)["message"]


def test_what_a_user_typed_cannot_drive_the_terminal(client):
    assert "\x1b" not in client("status", "-s", "\x1b[2J", exits=1).stderr


def test_every_command_has_help_with_examples(hanoi):
    sections = [part.splitlines() for part in hanoi("--help").stdout.split("\n\n")
                if part.startswith("For ")]
    names = [line.split()[0] for section in sections for line in section[1:]]
    assert len(sections) == 5 and {"judge", "move", "assign", "check", "stop"} < set(names)
    for name in names:
        assert f"hanoi {name}" in hanoi("--help", name).stdout.partition("Examples:")[2]


def test_submit_says_that_the_assignment_comes_first(hanoi, write):
    message = hanoi.error("submit", write("solver.py", "print()"), "hw1")["message"]
    assert "name first" in message and "cannot read hw1" in message
