"""`hanoi play`, in a pseudo-terminal."""

import fcntl
import signal
import socket
import struct
import termios

import pytest
from harness import Client, needs_root, solution, wait_until
from terminal import DOWN, ENTER_SCREEN, LEFT, RIGHT, UP

OWNER, PARTNER = 61001, 61002


@pytest.fixture
def game(terminal, client):
    return terminal(client, "play", "-s", "game", "-n", 3).shows_stacks("3 2 1||")


def history(client):
    return " ".join(move["from"] + move["to"] for move in client.json("history")["moves"])


def test_a_game_with_each_way_to_move(game, client):
    game.shows("game: 3 disks, A to C", "Moves 0, optimum 7", "on a shortest route")
    game.type("ac").shows_stacks("3 2||1")
    game.type("12").shows_stacks("3|2|1")
    game.type(RIGHT + " " + LEFT + " ").shows_stacks("3|2 1|")
    game.type(LEFT + UP + LEFT + DOWN).shows_stacks("|2 1|3")
    game.type("BAbcA3").shows_stacks("||3 2 1").shows("solved optimally in 7 moves")
    assert "solved optimally in 7 moves" in game.quit()
    assert history(client) == "AC AB CB AC BA BC AC"


def test_a_disk_slides_between_the_pegs(game):
    """However slow the machine, some move is caught on its way."""
    def is_between_pegs():
        rows = game.screen.display
        feet = "".join(row for row in rows if "┻" in row)
        return any(" 1 " in row and feet[row.index("1"):][:1] == "━" for row in rows[2:15])

    def watch_one_move(keys, stacks):
        seen = []
        game.type(keys).until(lambda: seen.append(is_between_pegs()) or game.stacks() == stacks)
        return any(seen)

    wait_until(lambda: watch_one_move("ac", "3 2||1") | watch_one_move("ca", "3 2 1||"), 60)


@pytest.mark.parametrize("keys, refusal", [
    ("ac", "puts disk 2 on disk 1"),
    ("ba", "peg B, but that peg is empty"),
    (LEFT + " ", "peg B, but that peg is empty"),
    ("ad", "uses peg D, but"),
])
def test_a_refusal_names_its_rule_and_play_goes_on(game, keys, refusal):
    game.type("ac" + keys).shows("Refused: That move", refusal).shows_stacks("3 2||1")
    game.type("ab").shows_stacks("3|2|1")


def test_hint_undo_restart_and_help(game, client):
    game.type("u").shows("There is no move to undo")
    game.type("h").shows("Move disk 1 from A to C", "hints 1")
    game.type("ab").shows("off the shortest route since move 1")
    game.type("u").shows("on a shortest route", "undone 1").shows_stacks("3 2 1||")
    game.type("ac?").shows("No disk goes on a smaller one", "Take back the last move")
    game.type("u").shows_stacks("3 2||1")
    game.type("r").shows("start again?").type("nab").shows_stacks("3|2|1")
    game.type("ry").shows_stacks("3 2 1||").quit()
    assert client.json("status", exits=11)["moves"] == 0


def test_keys_that_make_no_move(game, client):
    game.type("aa" + "a\x1b" + "a\x7f" + "\x1b[15;5~" + "\x1b[1;2F" + "é!" + "ab").quit()
    assert history(client) == "AB" and client.json("status", exits=11)["rejected"] == 0


def test_typing_ahead_loses_nothing(terminal, client):
    game = terminal(client, "play", "-n", 9).shows("Moves 0")
    game.type("".join(source + target for _, source, target in solution(9)))
    assert "solved optimally in 511 moves" in game.quit()


def test_which_session_is_played(terminal, client):
    terminal(client, "play").shows("3 disks").type("ab").quit()
    terminal(client, "play").shows_stacks("3 2|1|").quit()
    first = client.json("list")["sessions"][0]["session"]
    terminal(client, "play", "--pegs", 4).shows_stacks("3 2 1|||").quit()
    terminal(client, "play", HANOI_SESSION=first).shows_stacks("3 2|1|").quit()
    assert "no session 'typo'" in terminal(client, "play", "-s", "typo").ends(1)
    assert "already have" in terminal(client, "play", "-s", first, "-n", 2).ends(1)
    assert len(client.json("list")["sessions"]) == 2


def test_the_largest_puzzle_fits(terminal, client):
    game = terminal(client, "play", "-n", 64, "--pegs", 8)
    game.shows("best known", "i hint", "q quit").type("ahi").shows("Moves 1")
    game.shows_stacks("+50 " + " ".join(map(str, range(14, 1, -1))) + "|||||||1").quit()
    assert history(client) == "AH"
    game = terminal(client, "play", "-n", 64)
    game.shows("optimum 18446744073709551615", "on a shortest route").quit()


def test_a_resize(game):
    game.resize(40, 120)
    game.until(lambda: "q quit" in game.screen.display[39]).shows_stacks("3 2 1||")
    game.resize(8, 50)
    game.shows("too small").type("ac").shows("Moves 1")
    game.resize(1, 1)
    game.type("ab").resize(24, 80)
    game.shows_stacks("3|2|1").quit()


@pytest.mark.parametrize("variables, is_ascii, colours", [
    ({}, False, True),
    ({"LANG": "C"}, True, True),
    ({"LANG": "xx_XX.UTF-8", "TERM": "screen"}, True, True),
    ({"NO_COLOR": "1"}, False, False),
    ({"TERM": "vt100", "LANG": "C"}, True, False),
])
def test_plainer_terminals(terminal, client, variables, is_ascii, colours):
    game = terminal(client, "play", **variables).shows_stacks("3 2 1||")
    assert game.output.isascii() == is_ascii
    assert len(game.colours()) >= 3 if colours else not game.colours() and "=3=" in game.text
    game.quit()


def test_without_a_terminal_no_session_is_started(terminal, client):
    assert client.error("play", "-n", 3)["code"] == "no-terminal"
    for kind in "dumb", "no-such-kind":
        assert f"'{kind}'" in terminal(client, "play", TERM=kind).ends(1)
    assert client.json("list")["sessions"] == []


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGINT, signal.SIGHUP])
def test_a_signal_restores_the_terminal(game, number):
    assert ENTER_SCREEN in game.output and game.screen.cursor.hidden
    game.process.send_signal(number)
    game.ends(-number)


def test_ctrl_c_works_while_the_daemon_hangs(game, daemon):
    daemon.process.send_signal(signal.SIGSTOP)
    try:
        game.type("ac").until(lambda: unread(game) == 0).type("\x03").ends(-signal.SIGINT)
    finally:
        daemon.process.send_signal(signal.SIGCONT)


def unread(game):
    return struct.unpack("i", fcntl.ioctl(game.slave, termios.FIONREAD, bytes(4)))[0]


def test_it_ends_with_its_terminal_even_under_nohup(terminal, client):
    usual = signal.signal(signal.SIGHUP, signal.SIG_IGN)
    game = terminal(client, "play")
    signal.signal(signal.SIGHUP, usual)
    game.shows("Moves 0").hang_up()
    assert game.process.wait(60) in (0, 1)


def test_keys_typed_while_the_daemon_is_away_are_played(game, daemon, client):
    game.type("ac").shows_stacks("3 2||1")
    client("new", "newer")
    daemon.kill()
    game.shows("Waiting for the daemon").type("abcb")
    daemon.start()
    game.shows_stacks("3|2 1|").shows("game: 3 disks")
    daemon.kill()
    game.shows("Waiting for the daemon")
    assert "may not have been made" in game.type("acq").ends(1)


@pytest.mark.parametrize("arrives", [True, False])
def test_an_undo_that_gets_no_answer_happens_once(terminal, daemon, client, folder, arrives):
    client("new")
    client("move", "AC", "AB", "CB")
    with socket.socket(socket.AF_UNIX) as relay:
        relay.bind(str(folder / "relay"))
        relay.listen()
        relay.settimeout(60)
        game = terminal(Client(client.programs, folder, HANOI_SOCKET=folder / "relay"), "play")
        with relay.accept()[0] as player:
            (folder / "relay").unlink()
            behind = daemon.rpc().socket
            for _ in "status", "watch":
                behind.sendall(player.recv(4096))
                player.sendall(behind.recv(4096))
            game.shows("Moves 3").type("u")
            request = player.recv(4096)
            assert b"session.undo" in request
            if arrives:
                behind.sendall(request)
                behind.recv(4096)
    (folder / "relay").symlink_to(daemon.socket)
    game.type("h").shows("hints 1").quit()
    assert history(client) == "AC AB"


def test_a_removed_session_ends_the_game(game, client):
    client("rm", "game")
    assert "removed the session" in game.ends(1)


@needs_root
def test_two_partners(terminal, start_daemon):
    shared = start_daemon("--shared")
    owner = shared.client(OWNER)
    first = terminal(owner, "play", "-n", 3, "-s", "ours").shows("Moves 0")
    owner("share", "--watch", PARTNER)
    second = terminal(shared.client(PARTNER), "play", "-s", f"{OWNER}/ours").shows("Moves 0")
    second.type("ac").shows("you may only watch")
    owner("share", "--play", PARTNER)
    second.type("ac")
    first.shows(f"{PARTNER} played AC").shows_stacks("3 2||1").type("ab")
    second.shows(f"{OWNER} played AB").shows_stacks("3|2|1").type("u")
    first.shows_stacks("3 2||1")
    owner("share", "--revoke", PARTNER)
    assert "stopped sharing" in second.ends(1)
    first.quit()
