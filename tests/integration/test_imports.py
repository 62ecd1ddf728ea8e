"""Whose work is it? Work is never joined, split or filed under someone on a guess."""

import html

import pytest
from harness import python_solver, scores, zipped

RIGHT = python_solver()
PART = 'n = int(input())\nprint("A -> C" if n == 1 else "A -> B")\n'
MOODLE = "_assignsubmission_file/"
TESTS = "[test all]\ndisks = 1-2\npoints = 50\nscoring = each\n"


@pytest.fixture
def assign(client, write):
    def assign(terms=""):
        client("assign", write("hw1.ini", f"[assignment]\nname = hw1\n{terms}\n{TESTS}"))

    return assign


@pytest.fixture
def bring_in(client, write):
    def bring_in(files, *options):
        download = write("class.zip", zipped(files))
        return client.json_lines("submit", "--import", "hw1", download, *options, exits=None)

    return bring_in


@pytest.fixture
def dry_run(hanoi, write):
    """Each submission's owner, with its files or the code of its error."""

    def dry_run(files, command=("submit", "--import", "hw1")):
        download = write("class.zip", zipped(files))
        rows = hanoi.json_lines(*command, "--dry-run", download, exits=None)
        return [(row["user"], row.get("files") or row["error"]["code"]) for row in rows]

    return dry_run


def attempt(login, time="2001-10-01-12-00-00", title="hw1"):
    return f"{title}_{login}_attempt_{time}"


def receipt(login, text="There is no student submission text data for this assignment."):
    return f"Name: A Student ({login})\n\nSubmission Field:\n{text}\n\nComments:\nNone.\n"


def as_paragraphs(code):
    lines = [html.escape(line).replace("  ", "&nbsp; ") for line in code.splitlines()]
    return "\n".join(f"<p><span>{line or '&nbsp;'}</span></p>" for line in lines)


CLASSES = {
    "year and roll": (
        {"one_2024_1001_h.py": PART, "two_2024_1002_h.py": RIGHT, "three_2024_1003_h.py": PART},
        {"one": 25, "two": 50, "three": 25},
    ),
    "an odd name": (
        {"one_1001_50001_h.py": RIGHT, "two_1002_50002_Two_1001_assignsubmission_file_h.py": PART},
        {"one": 50, "two": 25},
    ),
    "a readme": (
        {"hw1/README.txt": "x", "hw1/class/one/h.py": RIGHT, "hw1/class/two/h.py": PART},
        {"one": 50, "two": 25},
    ),
    "blackboard": (
        {
            attempt("one") + ".txt": receipt("one"),
            attempt("one") + "_main.py": "import tower",
            attempt("one") + "_tower.py": RIGHT,
            attempt("two") + ".txt": receipt("two"),
            attempt("two") + "_h.py": PART,
        },
        {"one": 50, "two": 25},
    ),
    "brightspace": (
        {
            "index.html": "<html></html>",
            "1001-777 - Student One - Oct 1, 2001 900 AM/h.py": RIGHT,
            "1002-777 - Student Two - Oct 1, 2001 915 AM - my - h.py": PART,
        },
        {"Student One": 50, "Student Two": 25},
    ),
}


@pytest.mark.parametrize("name", CLASSES)
def test_each_student_gets_their_own_score(assign, bring_in, client, name):
    files, expected = CLASSES[name]
    assign()
    assert not any("error" in row for row in bring_in(files))
    assert scores(client) == expected
    judged = client.json_lines("judge", "--assignment", "hw1", "class.zip", exits=None)
    assert [row["score"] for row in judged] == list(expected.values())


OWNERS = {
    "namesakes with rolls": (
        {"li_2024_1001_a.py": "", "li_2024_1001_b.py": "", "li_2024_1002_a.py": ""},
        [("li (2024_1001)", ["a.py", "b.py"]), ("li (2024_1002)", ["a.py"])],
    ),
    "a lone odd name": (
        {"two_1002_50002_Two_1_assignsubmission_file_h.py": ""},
        [("two", ["Two_1_assignsubmission_file_h.py"])],
    ),
    "a site's name in a plain class": (
        {"one/a.py": "", "two/X_1_assignsubmission_file_a.py": "", "three/a.py": ""},
        [("one", ["a.py"]), ("two", ["X_1_assignsubmission_file_a.py"]), ("three", ["a.py"])],
    ),
    "logins that end alike": (
        {attempt(login, title="hw_1") + "_a.py": "" for login in ("a_li", "b_li")},
        [("a_li", ["a.py"]), ("b_li", ["a.py"])],
    ),
    "logins that start alike": (
        {attempt("s_1") + ".txt": receipt("s_1")}
        | {attempt(login) + "_a.py": "" for login in ("s_1", "s_2")},
        [("s_1", ["a.py"]), ("s_2", ["a.py"])],
    ),
    "another assignment's file": (
        {attempt("one") + ".txt": receipt("one"), attempt("one", title="hw2") + "_a.py": ""},
        [("one", "empty"), (None, "stray")],
    ),
    "sections": (
        {"a/one/x.py": "", "a/two/y.py": "", "b.zip": zipped({"3/x.py": "", "4/x.py": ""})},
        [("a", "several-students"), ("b", "several-students")],
    ),
    "one student's project": (
        {"main.py": "", "src/tower.py": ""},
        [("main", "stray"), ("src", "stray")],
    ),
    "a report in an archive of its own": (
        {"one/a.zip": zipped({"a.py": ""}), "one/b.zip": zipped({"b.pdf": ""}), "two.py": ""},
        [("one", ["a.zip/a.py", "b.zip/b.pdf"]), ("two", ["two.py"])],
    ),
    "projects": (
        {"one/src/a.py": "", "one/tests/a.py": "", "two/src/x/A.java": "", "two/src/y/B.java": ""},
        [("one", ["src/a.py", "tests/a.py"]), ("two", ["src/x/A.java", "src/y/B.java"])],
    ),
}


@pytest.mark.parametrize("name", OWNERS)
def test_owners_are_never_guessed(dry_run, name):
    files, expected = OWNERS[name]
    assert dry_run(files) == expected


def test_a_number_never_joins_two_names(assign, bring_in, client):
    assign()
    bring_in({f"Student Two_102{MOODLE}h.py": PART})
    refused, taken = bring_in({f"Student Three_102{MOODLE}h.py": RIGHT, f"Red_7{MOODLE}h.py": PART})
    assert refused["error"]["code"] == "other-name" and "error" not in taken
    assert all(name in refused["error"]["message"] for name in ("Student Two", "Student Three"))
    assert scores(client) == {"Student Two": 25, "Red": 25}


def test_namesakes_keep_their_work_from_one_download_to_the_next(assign, bring_in, client):
    assign()
    first, second = {f"Li_1{MOODLE}h.py": PART}, {f"Li_2{MOODLE}h.py": RIGHT}
    for files in first, first | second, second:
        assert not any("error" in row for row in bring_in(files))
    assert scores(client) == {"Li": 25, "Li (2)": 50}


def test_two_paths_of_one_name_are_not_one_student(hanoi, write):
    paths = [write(path, "") for path in ("a/li.py", "b/li.py", "b/one.py")]
    *refused, one = hanoi.json_lines("submit", "--import", "--dry-run", "hw1", *paths, exits=1)
    assert one["files"] == ["one.py"]
    for row in refused:
        assert "a/li.py" in row["error"]["message"] and "b/li.py" in row["error"]["message"]


@pytest.mark.parametrize("name", ["blackboard", "brightspace", "an odd name"])
def test_a_download_is_never_one_submission(dry_run, name):
    assert dry_run(CLASSES[name][0], ["submit", "hw1"]) == [(None, "several-students")]


def test_judge_says_when_it_takes_a_folder_for_a_class(dry_run, hanoi):
    files = {"one/h.py": "", "two/h.py": ""}
    assert dry_run(files, ["judge"]) == [("one", ["h.py"]), ("two", ["h.py"])]
    assert "a class (one, two)" in hanoi("judge", "--dry-run", "class.zip").stderr
    assert dry_run(files, ["judge", "--single"]) == [(None, list(files))]
    flat = {"one.py": "", "two.py": ""}
    assert dry_run(flat, ["judge"]) == [(None, list(flat))]
    assert dry_run(flat, ["judge", "--class"]) == [("one", ["one.py"]), ("two", ["two.py"])]
    archives = {f"{name}.zip": zipped({"h.py": ""}) for name in ("one", "two")}
    assert dry_run(archives, ["judge"]) == [("one", ["h.py"]), ("two", ["h.py"])]


def test_judge_asks_whether_many_loose_files_are_a_class(dry_run, hanoi):
    files = {f"student{i}.py": "" for i in range(6)}
    assert dry_run(files, ["judge"]) == [(None, list(files))]
    [note] = hanoi.json("judge", "--dry-run", "class.zip")["file_notes"]
    assert "student4.py and 1 more" in note and "--class" in note
    assert "file_notes" not in hanoi.json("judge", "--dry-run", "--single", "class.zip")
    project = {f"one/Part{i}.java": "" for i in range(6)}
    assert dry_run({**project, "two/a.py": ""})[0] == ("one", [f"Part{i}.java" for i in range(6)])


def test_judge_shows_or_refuses_what_may_be_a_class(dry_run, hanoi):
    files = {f"{name}/h.py": "" for name in ("one", "two", "three")} | {"four.py": ""}
    assert [user for user, _ in dry_run(files, ["judge"])] == ["one", "two", "three", "four"]
    assert dry_run({"inner.zip": zipped(files)}, ["judge"]) == [(None, "several-students")]
    assert len(dry_run({"one/a.py": "", "two/b.py": ""}, ["judge"])) == 1
    assert "one, two" in hanoi.json("judge", "--dry-run", "class.zip")["file_notes"][0]


def test_a_programs_data_is_no_download(dry_run):
    files = {"main.py": "", "in_1000_1_a.txt": "", "out_2000_1_a.txt": ""}
    assert dry_run(files, ["judge"]) == dry_run(files, ["submit", "hw1"]) == [(None, list(files))]


@pytest.mark.parametrize(
    "name",
    [
        lambda day: attempt("one", f"2001-10-{day:02}-09-05-00") + "_h.py",
        lambda day: f"1001-777 - one - Oct {day}, 2001 905 AM/h.py",
    ],
)
def test_attempts_keep_their_dates(assign, bring_in, client, name):
    assign("due = 2001-10-09 UTC\nlate-penalty = 10% per day\ncount = last")
    files = {name(10): RIGHT, name(1): RIGHT, name(2): PART}
    rows = bring_in(files, "--zone", "+02:00")
    first = 1001919900  # 2001-10-01 07:05 UTC
    assert [row["received"] for row in rows] == [first + days * 86400 for days in (0, 1, 9)]
    assert scores(client) == {"one": 45}
    client("redate", rows[-1]["id"], "2001-10-11 12:00 UTC")
    assert all(row["duplicate"] for row in bring_in(files))
    assert scores(client) == {"one": 40}


@pytest.mark.parametrize(
    "written, time",
    [
        ("Oct 1, 2026 1201 AM", "2026-10-01 00:01:00"),
        ("Oct 1, 2026 111 PM", "2026-10-01 13:11:00"),
        ("1 October 2026 2359", "2026-10-01 23:59:00"),
        ("1 okt 2026 2359", None),
    ],
)
def test_a_date_is_read_or_reported(hanoi, write, written, time):
    write("class.zip", zipped({f"1-7 - Team - Red - {written}/h.py": ""}))
    row = hanoi.json("judge", "--dry-run", "class.zip")
    assert (row["user"], row["site_time"]) == ("Team - Red", time)
    assert time or written in row["file_notes"][0]


def test_pasted_code_is_judged(assign, bring_in, client):
    assign()
    text = "_assignsubmission_onlinetext/onlinetext.html"
    escaped = html.escape(RIGHT)
    in_c = '#include <stdio.h>\nint main() {\n  puts("A -> C");\n}\n'
    bring_in(
        {
            f"Block_1{text}": f"<html><body><p>It's here:</p><pre>{escaped}</pre></body></html>",
            f"Breaks_2{text}": escaped.replace("\n", "<br />\r\n"),
            f"Remark_3{text}": "<p>def initely(mine):</p>",
            f"Remark_3{MOODLE}h.py": RIGHT,
            f"In C_4{text}": as_paragraphs(in_c),
        }
    )
    page = "<!DOCTYPE html>\n<html>\n<head>\n  <title>hw1: One</title>\n</head>\n<body>\n"
    page += f'<h1>hw1: One</h1>\n<div style="width: 600px">\n  {as_paragraphs(RIGHT)}\n</div>\n'
    bring_in({"canvas_1001_text.html": page})
    bring_in({attempt("field") + ".txt": receipt("field", as_paragraphs(RIGHT))})
    assert scores(client) == dict.fromkeys(["Block", "Breaks", "Remark", "canvas", "field"], 50) | {
        "In C": 25
    }


def many(folder, extension="py"):
    return {f"{folder}/lib/{i}.{extension}": "x" for i in range(300)}


LARGE = bytes(17 << 20)
PROJECTS = {
    "env/": {"env/pyvenv.cfg": "x"} | many("env"),
    "target/": {"target/CACHEDIR.TAG": "x"} | many("target"),
    "cmake-build-debug": {"cmake-build-debug/large.bin": LARGE},
    "recordings/large.mp4": {"recordings/large.mp4": LARGE},
    "frames/lib/0.png": many("frames", "png"),
}


@pytest.mark.parametrize("left_out", PROJECTS)
def test_what_is_no_source_is_left_out_with_a_note(client, write, assign, bring_in, left_out):
    files = {"hanoi.py": "open('data.txt').close()\n" + RIGHT, "data.txt": "x"} | PROJECTS[left_out]
    assign()
    for name, content in files.items():
        write(f"project/{name}", content)
    shown = client("judge", "-n", "2", "project").stdout
    assert "optimal" in shown and left_out in shown
    [row] = bring_in({f"One_1{MOODLE}project.zip": zipped(files)})
    assert row["score"] == 50 and left_out in row["file_notes"][0]


def test_a_folder_with_sources_is_not_a_tools(dry_run):
    files = {"hw/CMakeCache.txt": "", "hw/h.c": "", "notes.txt": ""}
    assert dry_run(files, ["judge"]) == [(None, list(files))]


@pytest.mark.parametrize("names", [("notes", "notes/a/b.txt"), ("notes/a/b.txt", "notes/a")])
def test_the_daemon_refuses_a_file_that_is_also_a_folder(daemon, names):
    rpc = daemon.rpc()
    upload = rpc("upload.add", name=names[0], data=b"x")["upload"]
    rpc("upload.add", upload=upload, name="notes0", data=b"x")
    assert rpc.refusal("upload.add", upload=upload, name=names[1], data=b"x").code == "file-name"
