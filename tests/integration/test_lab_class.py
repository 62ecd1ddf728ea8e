"""A class goes through a lab, by the commands and the screens."""

import csv
import grp
import io
import json
import pwd

from harness import STAFF_GROUP, TOP, needs_root
from terminal import DOWN

FIRST, SECOND, THIRD, LATECOMER, TEACHER = 61001, 61002, 61003, 61004, 61009
LAB = (TOP / "docs/examples/lab1.ini").read_text()
CLASSIC = "AC AB CB AC BA BC AC".split()


def solve_at_once(student):
    report = student.json("new", "--assignment", "lab1")
    puzzle = report["puzzle"]
    moves = student("solve", "--from", puzzle["from"], "--to", puzzle["to"]).stdout
    return student("move", "-", stdin=moves).stdout


def finishes(grade):
    return [each["finish"] and [each["finish"][key] for key in ("moves", "hints", "undos")]
            for each in grade["puzzles"]]


@needs_root
def test_a_class_goes_through_a_lab_and_a_kill(shared, terminal, write, folder):
    teacher = shared.client(TEACHER, [STAFF_GROUP.gr_gid])
    first, second, third = (shared.client(uid) for uid in (FIRST, SECOND, THIRD))
    assert teacher.json("assign", write("lab1.ini", LAB))["lab"]
    assert "hanoi play --assignment lab1" in first("assignments", "lab1").stdout

    game = terminal(first, "play", "--assignment", "lab1").shows("puzzle 1 of 3")
    game.type("habacbc")
    game.shows("Points: 1/10", "Enter for the next").type("\r")
    game.shows("puzzle 2 of 3").type("abuacab")
    game.shows_stacks("3|2|1")
    second("new", "--assignment", "lab1")
    assert "next: hanoi new --assignment lab1" in second("move", "AC CB AC BC").stdout
    second("rm")
    second("new", "--assignment", "lab1")
    second("hint")

    shared.kill()
    game.shows("Waiting for the daemon").type("cbac")
    shared.start()
    game.type("babcac")
    game.shows("Points: 4/10").type("\r")
    game.shows("puzzle 3 of 3", "has no hints").type("q")
    assert "2 of 3 puzzles finished" in game.ends()
    second("reset")
    second("move", "AB BC", *CLASSIC[1:])
    assert "next: hanoi grades lab1" in [solve_at_once(third) for _ in range(3)][-1]
    assert third.error("new", "--assignment", "lab1")["code"] == "lab-finished"
    assert "3 of 3" in terminal(third, "play", "--assignment", "lab1").ends()

    grades = teacher.json("grades", "lab1")["grades"]
    assert [grade["score"] for grade in grades] == [4, 2.5, 10]
    assert finishes(grades[0]) == [[3, 1, 0], [7, 0, 1], None]
    assert finishes(grades[1]) == [[4, 0, 0], [8, 1, 0], None]
    second("new", "--assignment", "lab1", "--puzzle", "classic")
    second("move", *CLASSIC)
    assert [grade["score"] for grade in second.json("grades", "lab1")["grades"]] == [4]

    finish = grades[0]["puzzles"][1]["finish"]["id"]
    replay = terminal(teacher, "replay", "--finish", finish, "--speed", 64)
    replay.shows(f"{FIRST}, lab1, classic", "solved optimally").shows_stacks("||3 2 1").quit()
    assert "finish" in terminal(second, "replay", "--finish", finish).ends(1)

    teacher("override", "lab1", THIRD, "--score", 0, "--why", "piped")
    rows = list(csv.DictReader(io.StringIO(teacher("grades", "lab1", "--csv").stdout)))
    assert [(row["score"], row["puzzle:classic"], row["hints:classic"], row["moves:scrambled"] > "")
            for row in rows] == [("4", "3", "0", False), ("4", "3", "1", False),
                                 ("0", "3", "0", True)]
    table = [line.split() for line in teacher("grades", "lab1").stdout.splitlines()]
    assert [str(FIRST), "classic", "optimal", "7/7", "0", "1"] in [row[:6] for row in table]


def test_pages_and_gradebooks_have_the_finishes(client, write, folder):
    client("assign", write("lab1.ini", LAB))
    solve_at_once(client)
    user = client.json("grades", "lab1")["grades"][0]["user"]
    book = write("book.csv", f"Username,lab1\n{user},\n")
    client("grades", "lab1", "--html", "class.html", "--feedback", "pages", "--into", book)
    assert (folder / book).read_text().splitlines()[1] == f"{user},1"
    assert "warmup: 3 / 3 in " in (folder / "class.html").read_text()
    [page] = (folder / "pages").iterdir()
    assert "<td>classic<td>not started" in page.read_text()


def test_what_makes_no_sense_for_a_lab_is_refused(client, write):
    client("assign", write("lab1.ini", LAB))
    for command in (("export", "icpc", "lab1.ini", "out"), ("submit", "lab1", "lab1.ini"),
                    ("new", "--assignment", "lab1", "-n", 3), ("new", "--puzzle", "warmup"),
                    ("watch", "--all", "--group", "no such group"), ("watch", "--group", "root")):
        assert client.error(*command, exits=2)["code"] == "usage"


@needs_root
def test_the_room_shows_places_absentees_and_boards(shared, terminal, write):
    teacher = shared.client(TEACHER, [STAFF_GROUP.gr_gid])
    first, second, third = (shared.client(uid) for uid in (FIRST, SECOND, THIRD))
    absent = pwd.getpwuid(65534)
    options = "--all", "--assignment", "lab1", "--group", grp.getgrgid(absent.pw_gid).gr_name
    teacher("assign", write("lab1.ini", LAB))
    for _ in range(3):
        solve_at_once(second)
    solve_at_once(third)
    third("rm")
    first("new", "--assignment", "lab1")
    first("new", "elsewhere")
    room = terminal(teacher, "watch", *options, "--stuck-after", 3600)

    def row_of(user):
        return next((row.split()[1:3] for row in room.screen.display
                     if row.split()[:1] == [str(user)]), None)

    room.until(lambda: [row_of(user) for user in (absent.pw_name, FIRST, SECOND, THIRD)] == [
        ["not", "started"], ["playing", "1/3"], ["optimal", "done"], ["away", "2/3"]])
    users = [row.split()[0] for row in room.screen.display[3:-1] if row.strip()]
    room.type(DOWN * users.index(str(FIRST)) + "\r")
    room.shows("puzzle 1 of 3").shows_stacks("2 1||")
    first("move", "-s", "lab1-warmup", "AB AC BC")
    first("new", "--assignment", "lab1")
    room.shows("puzzle 2 of 3").shows_stacks("3 2 1||").type("q")
    room.until(lambda: row_of(FIRST) == ["playing", "2/3"])
    latecomer = shared.client(LATECOMER)
    latecomer("new", "--assignment", "lab1")
    room.until(lambda: row_of(LATECOMER) == ["playing", "1/3"])
    latecomer("rm")
    room.until(lambda: row_of(LATECOMER) == ["away", "1/3"]).quit()

    with teacher.spawn("--json", "watch", *options) as lines:
        events = []
        while ("not-started", absent.pw_name) not in events:
            event = json.loads(lines.stdout.readline())
            assert event["event"] == "not-started" or event["lab"]["assignment"] == "lab1"
            events.append((event["event"], event["owner"]))
        lines.kill()
    assert ("not-started", str(THIRD)) not in events


@needs_root
def test_a_visitor_to_a_finished_puzzle_is_not_led_into_the_lab(shared, terminal, write):
    teacher, student = shared.client(TEACHER, [STAFF_GROUP.gr_gid]), shared.client(FIRST)
    teacher("assign", write("lab1.ini", LAB))
    solve_at_once(student)
    game = terminal(teacher, "play", "-s", f"{FIRST}/lab1-warmup").shows("puzzle 1 of 3")
    assert "puzzles finished" not in game.type("\rq").ends()
    assert "next:" not in teacher("status", "-s", f"{FIRST}/lab1-warmup").stdout
    assert [grade["user"] for grade in teacher.json("grades", "lab1")["grades"]] == [str(FIRST)]


def test_watching_a_lab_takes_its_name_in_capitals_and_shows_nothing_else(client, write):
    client("assign", write("lab1.ini", LAB))
    client("new", "other")
    client("new", "--assignment", "lab1")
    with client.spawn("--json", "watch", "--all", "--assignment", "LAB1") as lines:
        try:
            events = [json.loads(lines.stdout.readline())]
            client("rm", "other")
            client("rm", "lab1-warmup")
            events.append(json.loads(lines.stdout.readline()))
        finally:
            lines.kill()
    assert [(each["event"], each["session"]) for each in events] == [
        ("status", "lab1-warmup"), ("removed", "lab1-warmup")]
