"""Scores, times and feedback between a class and the course sites' files."""

import csv
import io
import zipfile

import pytest
from harness import python_solver, zipped

RIGHT = python_solver()
PART = 'print("A -> C" if int(input()) == 1 else "A -> B")\n'
HOMEWORK = "[assignment]\nname = hw1\n{}\n[test all]\ndisks = 1-4\npoints = 50\nscoring = each\n"
FILE = "_assignsubmission_file/"
MOODLE = {f"Student One_101{FILE}h.py": RIGHT, f"Student Two_102{FILE}h.py": PART}
CANVAS = {"onestudent_1001_50001_h.py": RIGHT, "twostudent_1002_50002_h.py": PART}
DUE = "due = 2020-10-01 23:59 UTC\nlate-penalty = 10% per day"

# Each has a {} for Student One's cell, and one for Student Two's.
CANVAS_BOOK = (
    "Student,ID,SIS Login ID,Section,HW1: Recursion (4711),%s\n,,,,Manual Posting,\n"
    '    Points Possible,,,,50.00,%s\n'
    '"One, Student",1001,one,A,{},\n"Two, Student",1002,two,A,{},\n'
)
PEOPLE = "Student,One,one@example.org,{}\nStudent,Two,two@example.org,{}\n"
EXPORT = '"First name","Last name","Email address","Assignment: hw1 (Real)"\n' + PEOPLE
ROWS = "%s101,Student One,1@example.org,x,{},50.00\n%s102,Student Two,2@example.org,x,{},50.00\n"
MOODLE_BOOKS = [
    EXPORT.replace(",", ";"),
    EXPORT.replace(",", ":"),
    'Nome,Cognome,"Indirizzo email","Compito: hw1 (Numerico)"\n' + PEOPLE,
    "标识符,全名,电子邮件地址,状态,成绩,最高分\n" + ROWS % ("参与人", "参与人"),
    "Identificador,Nome completo,E-mail,Estado,Avaliação,Nota máxima\n"
    + ROWS % ("Participante", "Participante"),
    "Name,hw1\nStudent One,{}\nStudent Two,{}\nTotal,\n",
]
ENGLISH = (
    "Identifier,Full name,Status,Group,Grade,Maximum grade,Last modified (submission),"
    "Online text,Last modified (grade),Feedback comments\n"
)
FINNISH = (
    "Tunniste,Koko nimi,Tila,Ryhmä,Arvosana,Enintään,Muokattu (palautus),"
    "Verkkoteksti,Muokattu (arvosana),Palaute\n"
)
ON_TIME, LATE = "Thursday, 1 October 2020, 9:00 AM", "Sunday, 4 October 2020, 10:00 AM"


def row(number, name, status="Submitted", group="", grade="", time=ON_TIME, comment=""):
    who = f"Participant {number},Student {name}"
    return f'{who},"{status}",{group},{grade},50.00,"{time}",,-,{comment}\n'


@pytest.fixture
def course(client, write):
    """Posts the assignment and imports a download."""

    def start(download, terms=""):
        client("assign", write("hw1.ini", HOMEWORK.format(terms)))
        client("submit", "--import", "hw1", write("download.zip", zipped(download)), exits=None)

    return start


@pytest.fixture
def fill(client, write, folder):
    """Gives the filled gradebook and the report."""

    def fill(book, *options):
        grades = client.json("grades", "hw1", "--into", write("book.csv", book), *options)
        return (folder / "book.csv").read_text(), grades["gradebook"]

    return fill


def column(book, index):
    return [cells[index] for cells in csv.reader(io.StringIO(book))][1:]


def scores(client):
    return [grade["score"] for grade in client.json("grades", "hw1")["grades"]]


def test_moodles_files_in_any_language_and_with_any_delimiter(course, fill):
    course(MOODLE)
    for book in MOODLE_BOOKS:
        filled, report = fill(book.format("-", "-"))
        assert filled == book.format(50, 12.5)
        assert report["missing"] == report["changed"] == report["warnings"] == []


def test_canvas_gets_the_assignments_column_or_asks(course, fill, client, write, folder):
    course(CANVAS, "title = Final Score")
    book = CANVAS_BOOK % ("Final Score", "(read only)")
    assert fill(book.format("", ""))[0] == book.format(50, 12.5)
    error = client.error("grades", "hw1", "--into", "book.csv", "--column", "Final Score", exits=2)
    assert "read-only" in error["message"]

    book = CANVAS_BOOK % ("HW1 Reading Quiz (4712)", "50.00")
    error = client.error("grades", "hw1", "--into", write("book.csv", book.format("", "")))
    assert "--column" in error["message"] and "Reading Quiz" in error["message"]
    assert (folder / "book.csv").read_text() == book.format("", "")
    assert fill(book.format("", ""), "--column", "HW1: Recursion")[0] == book.format(50, 12.5)


def test_a_percentage_column_is_not_filled(course, fill):
    course(MOODLE)
    headings = "Vorname,Nachname,E-Mail,Aufgabe: hw1 (Prozentsatz)\n"
    filled, report = fill(headings + PEOPLE.format("-", "-"))
    assert column(filled, 3) == ["-", "-"] and column(filled, 4) == ["50", "12.5"]
    assert "Prozentsatz" in report["warnings"][0]


def test_a_score_that_changes_is_shown(course, fill, client, write):
    course(MOODLE)
    book = EXPORT.format("50.00", "40.00")
    assert fill(book)[1]["changed"] == [
        {"user": "Student Two", "name": "Student Two", "old": "40.00", "new": "12.5"}
    ]
    change = "Student Two: 40.00 -> 12.5"
    assert change in client("grades", "hw1", "--into", write("book.csv", book)).stdout
    assert change in client("grades", "hw1", "--csv", "--into", write("book.csv", book)).stderr


def test_each_member_gets_the_groups_score(course, fill):
    course({f"Red_102{FILE}h.py": RIGHT, f"Blue_101{FILE}h.py": PART})
    rows = row(101, "One", group="Red") + row(102, "Two", group="Blue")
    rows += row(103, "Three", group="Red")
    for headings in (ENGLISH, FINNISH):
        assert column(fill(headings + rows)[0], 4) == ["50", "12.5", "50"]


def test_the_same_letters_are_not_the_same_name(course, fill):
    course({f"学生 甲乙_101{FILE}h.py": RIGHT})
    book = "Name,hw1\n学生甲 乙,\n"
    filled, report = fill(book)
    assert filled == book and report["unmatched"] == ["学生 甲乙"]


def test_work_that_was_not_judged_gets_no_score(course, fill):
    ambiguous = python_solver(pegs='"origin", "goal", "right"')
    course({f"Student One_101{FILE}h.py": ambiguous, f"Student Two_102{FILE}h.pdf": "%PDF-1.4"})
    book = EXPORT.format("-", "7.00")
    filled, report = fill(book)
    assert filled == book and report["filled"] == 0
    listed = [each["name"] for each in report["review"] if each["code"] == "not-judged"]
    assert listed == ["Student One", "Student Two"] and report["missing"] == []
    assert report["warnings"] == ["Student Two has no score here, so the cell still holds 7.00."]


@pytest.mark.parametrize(
    "headings, status",
    [(ENGLISH, "Submitted - 2 days 10 hours late"), (FINNISH, "Lähetetty - 2 päivää myöhässä - ")],
)
def test_lateness_is_shown_and_times_can_be_taken(course, fill, client, write, headings, status):
    course(MOODLE, DUE)
    extended = f"Submitted - Extension granted until {LATE}"
    book = headings + row(101, "One", status, time=LATE) + row(102, "Two", extended)
    grades = client.json("grades", "hw1", "--into", write("book.csv", book))["grades"]
    codes = [[each["code"] for each in grade["review"]] for grade in grades]
    assert codes == [["late-on-site"], []]
    assert "late-on-site" in client("grades", "hw1", "--review").stdout

    times = ("grades", "hw1", "--times", "book.csv", "--zone", "UTC")
    shown = client(*times).stdout
    assert "50/50" in shown and "35/50" in shown and "--apply" in shown
    assert scores(client) == [50, 12.5]
    (change,) = client.json(*times, "--apply")["changes"]
    assert (change["before"]["score"], change["after"]["score"]) == (50, 35)
    assert client.json(*times, "--apply")["dated"] == []
    filled, report = fill(book)
    assert column(filled, 4) == ["35", "12.5"] and report["review"] == []


def test_lateness_goes_when_the_site_takes_it_back(course, fill):
    course(MOODLE)
    report = fill(ENGLISH + row(101, "One", "Submitted - 5 mins late"))[1]
    assert "'5 mins late'" in report["review"][0]["message"]
    assert fill(EXPORT.format("-", "-"))[1]["review"] == report["review"]
    assert fill(ENGLISH + row(101, "One"))[1]["review"] == []


def test_doubtful_times_change_nothing(course, client, write):
    course(MOODLE, DUE)
    book = ENGLISH + row(101, "One", time=LATE) + row(102, "Two", time="04/10/2020 10:00")
    error = client.error("grades", "hw1", "--times", write("book.csv", book), "--apply")
    assert "row 3" in error["message"] and "04/10/2020" in error["message"]

    book = ENGLISH + row(101, "One", time="4 October 2099, 10:00") + row(102, "Two", time="-")
    write("book.csv", book)
    warnings = client.json("grades", "hw1", "--times", "book.csv", "--apply")["warnings"]
    assert "after the import" in warnings[0] and "no time" in warnings[1]
    assert scores(client) == [50, 12.5]


@pytest.mark.parametrize("headings", [ENGLISH, FINNISH])
def test_comments_go_into_the_worksheet(course, fill, client, headings):
    course(MOODLE)
    book = headings + row(101, "One", comment="See me") + row(102, "Two")
    filled, report = fill(book, "--comments")
    assert report["comments"] == {"filled": 1, "kept": ["Student One"]}
    assert column(filled, 9)[0] == "See me" and "Score: 12.5/50" in column(filled, 9)[1]
    assert column(filled, 7) == ["", ""]

    client("comment", "hw1", "Student Two", 'Is n < 1, "really"?')
    assert "Is n &#60; 1, " in column(fill(filled, "--comments")[0], 9)[1]


def test_comments_need_the_worksheet(course, client, write, folder):
    course(MOODLE)
    book = EXPORT.format("-", "-")
    error = client.error("grades", "hw1", "--into", write("book.csv", book), "--comments")
    assert "worksheet" in error["message"] and (folder / "book.csv").read_text() == book


ZIP = ("grades", "hw1", "--download", "download.zip", "--feedback-zip")


def test_a_feedback_zip_for_moodle(course, client, write, folder):
    course({f"Élève Un_101{FILE}src/h.py": RIGHT, f"Student Two_102{FILE}h.py": PART})
    for _ in range(2):
        assert client.json(*ZIP, "out.zip")["feedback_zip"] == {"written": 2, "left_out": []}
    with zipfile.ZipFile(folder / "out.zip") as archive:
        assert len(archive.namelist()) == 2
        page = archive.read(f"Élève Un_101{FILE}hanoi-feedback.html").decode()
    assert "<b>50</b>" in page and "Student Two" not in page

    download = (folder / "download.zip").read_bytes()
    client(*ZIP, "download.zip", exits=2)
    assert (folder / "download.zip").read_bytes() == download

    # Another assignment's download has other numbers.
    write("download.zip", zipped({f"Student Two_101{FILE}h.py": PART}))
    assert "nobody" in client.error(*ZIP, "out.zip", exits=2)["message"]


def test_a_feedback_zip_for_canvas(course, client, folder):
    course(CANVAS | {"threestudent_1003_text.html": "<p>x</p>"})
    assert client.json(*ZIP, "out.zip")["feedback_zip"]["left_out"] == ["threestudent"]
    with zipfile.ZipFile(folder / "out.zip") as archive:
        assert len(archive.namelist()) == 2
        assert b"Score: 12.5/50" in archive.read("twostudent_1002_50002_hanoi-feedback.txt")


def test_feedback_keeps_hidden_tests_hidden(course, client, fill, folder):
    course(MOODLE, "due = 2099-01-01\n[test secret]\ndisks = 7\npoints = 11\nhidden = yes")
    filled, _ = fill(ENGLISH + row(101, "One"), "--comments", *ZIP[2:], "out.zip")
    assert column(filled, 4) == ["61"] and "Score: 50/50" in column(filled, 9)[0]
    with zipfile.ZipFile(folder / "out.zip") as archive:
        assert all(b"secret" not in archive.read(name) for name in archive.namelist())
