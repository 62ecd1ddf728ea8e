"""`hanoi watch`: on a screen, through a pipe, and over the whole room."""

import json
import signal

import pytest
from harness import needs_root, solution
from terminal import DOWN

OWNER, WATCHER = 61001, 61002


@pytest.fixture
def follow():
    started = []

    def start(client, *arguments):
        started.append(client.spawn("watch", *arguments))
        return started[-1]

    yield start
    for each in started:
        each.kill()
        each.communicate()


def next_event(watch):
    return json.loads(watch.stdout.readline())


def rows(room):
    return [row.split() for row in room.screen.display[3:-1] if row.strip()]


@needs_root
def test_one_user_watches_another_until_revoked(terminal, start_daemon):
    shared = start_daemon("--shared")
    owner, watcher = shared.client(OWNER), shared.client(WATCHER)
    game = terminal(owner, "play", "-n", 3, "-s", "game").shows("Moves 0")
    assert "no session" in terminal(watcher, "watch", "-s", f"{OWNER}/game").ends(1)
    assert "only staff" in terminal(watcher, "watch", "--all").ends(1)
    owner("share", "--watch", WATCHER)
    watch = terminal(watcher, "watch", "-s", f"{OWNER}/game").shows_stacks("3 2 1||")
    game.type("acac")
    watch.shows(f"{OWNER} was refused (That move puts").shows_stacks("3 2||1")
    watch.type("abu?").shows("Stop watching").type(" ").shows("Moves 1")
    owner("share", "--revoke", WATCHER)
    assert "stopped sharing" in watch.ends()


def test_a_line_for_each_event(follow, client):
    client("new", "game", "-n", 2)
    watch = follow(client)
    assert watch.stdout.readline() == "game: 2 disks, A to C; not solved after 0 moves; 3 to go\n"
    user = client.json("hint")["owner"]
    client("move", "AB", "AB", exits=12)
    client("undo")
    client("move", "AB", "AC", "BC")
    client("rm")
    assert watch.stdout.read().splitlines() == [
        f"game: {user} asked for a hint; not solved after 0 moves; 3 to go",
        f"game: {user} played AB, and was then refused "
        "(That move puts disk 2 on disk 1, which is smaller.); "
        "not solved after 1 move; 2 to go",
        f"game: {user} went back; not solved after 0 moves; 3 to go",
        f"game: {user} played AB AC BC; solved optimally in 3 moves",
        f"game: {user} removed the session",
    ]
    assert watch.wait(60) == 0


def test_json_events_go_on_after_a_restart(follow, daemon, client):
    client("new", "game")
    watch = follow(client, "--json")
    first = next_event(watch)
    client("move", "AC")
    move = next_event(watch)
    assert (first["event"], move["event"], move["played"]) == ("status", "move", "AC")
    assert set(first) == set(move)
    daemon.kill()
    daemon.start()
    again = next_event(watch)
    assert (again["event"], again["position"]) == ("status", "CAA")
    watch.send_signal(signal.SIGSTOP)
    daemon.kill()
    daemon.start()
    client("rm")
    watch.send_signal(signal.SIGCONT)
    assert next_event(watch)["error"]["code"] == "no-such-session" and watch.wait(60) == 1


@pytest.mark.parametrize("scope, gap", [([], []), (["--all"], ["lagged"])])
def test_a_watcher_who_falls_behind_is_caught_up(follow, daemon, client, scope, gap):
    client("new", "-n", 12)
    watch, player = follow(client, "--json", *scope), daemon.rpc()
    events = [next_event(watch)]
    for _, source, target in solution(12):
        player("session.move", moves=source + target)
    while events[-1].get("verdict") != "optimal":
        events.append(next_event(watch))
    assert [event["event"] for event in events[-1 - len(gap):]] == [*gap, "status"]
    assert len(events) < 2**11


@needs_root
def test_the_room(terminal, start_daemon):
    shared = start_daemon("--shared")
    first, second = shared.client(OWNER), shared.client(WATCHER)
    first("new", "old")
    first("new", "warmup", "-n", 1)
    room = terminal(shared.client(), "watch", "--all", "--stuck-after", 3600).shows("warmup")
    first("move", "AC")
    second("new", "big", "-n", 4)
    second("move", "AB", "AB", exits=12)
    room.until(lambda: rows(room) == [
        f"{WATCHER} playing 1 14 big 4 disks, A to C 1 0".split(),
        f"{OWNER} optimal 1 0 warmup 1 disk, A to C 0 0".split(),
    ]).shows("0 stuck, 1 playing, 1 solved")
    shared.kill()
    room.shows("Waiting for the daemon")
    shared.start()
    room.shows("1 playing, 1 solved").resize(5, 80)
    room.shows("scroll").type(DOWN * 3)
    room.until(lambda: [row[0] for row in rows(room)] == [str(OWNER)])
    second("rm")
    room.shows("0 playing, 1 solved").quit()


def test_going_round_in_circles_is_stuck(terminal, follow, daemon, client):
    room = terminal(client, "watch", "--all", "--stuck-after", 1).shows("Nobody has played")
    client("new", "game")
    lines, player = follow(client, "--all", "--json", "--stuck-after", 1), daemon.rpc()
    assert next_event(lines)["event"] == "status"
    room.until(lambda: [player("session.move", moves=move) for move in ("AC", "CA")]
               and "1 stuck" in room.text)
    stuck = next(event for event in map(json.loads, lines.stdout) if event["event"] == "stuck")
    assert (stuck["session"], stuck["verdict"]) == ("game", "unfinished")
    client("move", *(source + target for _, source, target in solution(3)))
    room.shows("0 stuck", "suboptimal").quit()


def test_mistakes_in_the_options(client):
    assert client.error("watch")["code"] == "no-such-session"
    for options in ["--all", "-s", "x"], ["--stuck-after", 5], ["--all", "--stuck-after", 0]:
        assert client.error("watch", *options, exits=2)["code"] == "usage"
