"""No command replaces a file of another kind, and a failed write leaves the old file whole."""

import os
import resource
import sqlite3
import struct
import subprocess
from contextlib import closing

import pytest
from harness import Client, arrows, needs_root, python_solver

ASSIGNMENT = "[assignment]\nname = hw\n[test a]\ndisks = 2\npoints = 10\n"
GRADEBOOK = "Username,hw\nann,\n"
WRITERS = {
    "junit": ["judge", "-n", 2, "right.py", "--junit"],
    "judge-html": ["judge", "-n", 2, "right.py", "--html"],
    "check-html": ["check", "moves.txt", "--html"],
    "results-html": ["results", 1, "--html"],
    "grades-html": ["grades", "hw", "--html"],
    "backup": ["backup"],
}
each_writer = pytest.mark.parametrize("writer", WRITERS.values(), ids=WRITERS)


@pytest.fixture
def teacher(client, write):
    write("moves.txt", arrows(2))
    client("assign", write("hw.ini", ASSIGNMENT))
    client("submit", "hw", write("right.py", python_solver()), "--as", "ann")
    return client


def without_room(client, *arguments):
    def limit():
        resource.setrlimit(resource.RLIMIT_FSIZE, (8, 8))

    done = subprocess.run(client.command(*arguments), capture_output=True, text=True,
                          preexec_fn=limit, **client.options())
    assert done.returncode == 1 and "File too large" in done.stderr, done.stderr


def owner_and_mode(path):
    return path.stat().st_uid, path.stat().st_gid, path.stat().st_mode & 0o777


@each_writer
def test_a_file_of_another_kind_is_never_replaced(teacher, write, folder, writer):
    with closing(sqlite3.connect(folder / "other.db")) as other:
        other.execute("CREATE TABLE precious (a)")
    write("onlinetext.html", "<!doctype html>\n<pre>print('A -> C')</pre>")
    write("pom.xml", '<?xml version="1.0" encoding="UTF-8"?>\n<project/>')
    (folder / "link").symlink_to("right.py")
    for name in "right.py", "link", "onlinetext.html", "pom.xml", "other.db":
        before = (folder / name).read_bytes()
        assert f"{name} is not a" in teacher(*writer, name, exits=2).stderr
        assert (folder / name).read_bytes() == before


@each_writer
def test_a_file_is_replaced_whole_or_not_at_all_through_a_link(teacher, write, folder, writer):
    target = folder / write("kept/" + "x" * 255, "")
    (folder / "latest").symlink_to(target)
    teacher(*writer, "latest")
    whole = target.read_bytes()
    without_room(teacher, *writer, "latest")
    assert whole and target.read_bytes() == whole
    target.write_bytes(whole + b"older")
    teacher(*writer, "latest")
    assert (folder / "latest").is_symlink() and not target.read_bytes().endswith(b"older")
    assert list(target.parent.iterdir()) == [target]


def test_a_forgotten_name_is_refused_before_anything_is_judged(hanoi, write):
    refused = hanoi("judge", "--junit", write("a.py", "first"), write("b.py", "second"), exits=2)
    assert "a.py is not a JUnit report" in refused.stderr


@pytest.mark.parametrize("option", ["--junit", "--html"])
def test_an_empty_submission_is_not_replaced_either(hanoi, write, folder, option):
    refused = hanoi("judge", option, write("a.py", ""), write("b.py", "second"), exits=2)
    assert "a.py looks like a submission" in refused.stderr and not (folder / "a.py").read_text()


@needs_root
def test_a_file_that_we_may_not_write_is_not_replaced(programs, write, folder):
    folder.chmod(0o777)
    student = Client(programs, folder, 65534)
    refused = student("check", "--html", write("roots.html", ""), stdin=arrows(2), exits=1)
    assert "Permission denied" in refused.stderr and (folder / "roots.html").stat().st_uid == 0


def test_files_come_back_whole_and_only_into_an_empty_folder(teacher, write, folder):
    long = "".join(f"# line {number}\n" for number in range(40000)) + python_solver()
    files = {"main.py": long, "lib/empty.py": ""}
    for name, text in files.items():
        write(f"work/{name}", text)
    teacher("submit", "hw", "work", "--as", "bob")
    assert sorted(teacher.json("results", 2, "--files", "back")["files"]) == sorted(files)
    assert teacher.error("results", 1, "--files", "back")["code"] == "exists"
    assert {name: (folder / "back" / name).read_text() for name in files} == files


def test_feedback_replaces_only_its_own_pages(teacher, folder):
    for _ in range(2):
        teacher("grades", "hw", "--feedback", "pages")
    [page] = (folder / "pages").glob("*.html")
    page.write_text("precious")
    teacher("grades", "hw", "--feedback", "pages", exits=2)
    assert page.read_text() == "precious"


def test_a_backup_is_private_whatever_it_replaces(client, folder):
    client("backup", "course.db")
    (folder / "course.db").chmod(0o644)
    client("backup", "course.db")
    assert (folder / "course.db").stat().st_mode & 0o777 == 0o600


def test_a_backup_does_not_replace_the_database_in_use(daemon, client):
    daemon.stop()
    daemon.start()
    database = daemon.state / "hanoi.db"
    inode = database.stat().st_ino
    assert client.error("backup", database)["code"] == "in-use"
    assert database.stat().st_ino == inode


@needs_root
def test_a_gradebook_keeps_its_owner_and_mode(teacher, write, folder):
    book = folder / write("book.csv", GRADEBOOK)
    os.chown(book, 1234, 5678)
    book.chmod(0o664)
    without_room(teacher, "grades", "hw", "--into", book)
    assert book.read_text() == GRADEBOOK
    teacher("grades", "hw", "--into", book)
    assert "ann,10" in book.read_text() and owner_and_mode(book) == (1234, 5678, 0o664)


def test_a_gradebook_keeps_its_access_list(teacher, write, folder):
    book = folder / write("book.csv", GRADEBOOK)
    owner, user, group, mask, others, no_id = 1, 2, 4, 16, 32, 0xFFFFFFFF
    entries = [(owner, 6, no_id), (user, 6, 1234), (group, 0, no_id), (mask, 6, no_id),
               (others, 0, no_id)]
    packed = struct.pack("<I", 2) + b"".join(struct.pack("<HHI", *each) for each in entries)
    try:
        os.setxattr(book, "system.posix_acl_access", packed)
    except OSError:
        pytest.skip("this disk has no access lists")
    teacher("grades", "hw", "--into", book)
    assert os.getxattr(book, "system.posix_acl_access") == packed


def test_standard_output_is_written_to_wherever_it_leads(hanoi, write, folder):
    command = "check", write("moves.txt", arrows(2)), "--html", "/dev/stdout"
    piped = hanoi(*command).stdout
    with (folder / write("log", "earlier\n")).open("a") as log:
        assert hanoi.spawn(*command, stdout=log).wait() == 0
    assert "</html>" in piped and (folder / "log").read_text() == "earlier\n" + piped
