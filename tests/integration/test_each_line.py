"""`hanoi move --each-line`: one reply for each line, whatever is on it."""

import json
import subprocess

import pytest


def replies(client, text, *options, exits=0):
    client("new", "-n", 3)
    return client.json_lines("move", "--each-line", *options, stdin=text, exits=exits)


def test_each_reply_comes_before_the_next_line_is_written(client):
    client("new", "-n", 1)
    with client.spawn("move", "--each-line", stdin=subprocess.PIPE) as bot:
        for line, start in ("BC", "refused: "), ("?", "unreadable: "), ("AC", "optimal: "):
            print(line, file=bot.stdin, flush=True)
            assert bot.stdout.readline().startswith(start)
    assert bot.returncode == 13


def test_no_line_goes_unanswered_or_harms_the_next(client):
    lines = [b"AC\r", b"AC", b"", b"AB \xff", b"A\0B", b"AB " * 30000, b"AB CB BC BA BA", b"AB"]
    got = replies(client, b"\n".join(lines), exits=13)
    assert [(each["verdict"], each["applied"], each["moves"]) for each in got] == [
        ("unfinished", 1, 1), ("illegal", 0, 1), ("unfinished", 0, 1), ("unreadable", 0, 1),
        ("unreadable", 0, 1), ("unreadable", 0, 1), ("illegal", 4, 5), ("unfinished", 1, 6)]
    assert (got[1]["illegal"]["rule"], got[1]["at"]["line"], got[1]["position"]) == (3, 2, "CAA")


@pytest.mark.parametrize("notation", ["json", "[{disk}, {from}, {to}]"])
def test_triples_count_pegs_from_zero_on_every_line(client, notation):
    got = replies(client, "[1, 0, 2]\n[1, 0, 1]\n[2,0,1]\n[1, 2, 1]\n", "--notation", notation,
                  exits=12)
    assert [each["position"] for each in got] == ["CAA", "CAA", "CBA", "BBA"]
    assert [bool(each["illegal"]) for each in got] == [False, True, False, False]


def test_bad_options_are_refused_before_any_line_is_read(client):
    client("new")
    assert client.error("move", "--each-line", "AC", exits=2)["code"] == "usage"
    assert client.error("move", "--each-line", "--notation", "{to}", exits=2)["code"] == "usage"
    assert client.error("move", exits=2)["code"] == "usage"


def test_it_ends_with_an_error_once_the_session_is_gone(client):
    client("new")
    with client.spawn("--json", "move", "--each-line", stdin=subprocess.PIPE) as bot:
        print("AC", file=bot.stdin, flush=True)
        assert json.loads(bot.stdout.readline())["moves"] == 1
        client("rm")
        print("AB", file=bot.stdin, flush=True)
        assert json.loads(bot.stdout.readline())["error"]["code"] == "no-such-session"
    assert bot.returncode == 1
