"""Follows the first pages for teachers and students, and every link of the manual."""

import re
import shutil
import subprocess

import pytest
from harness import TOP

TEACHERS = (TOP / "docs/for-teachers.md").read_text()
STUDENTS = (TOP / "docs/for-students.md").read_text()


def block(page, language):
    [text] = re.findall(rf"```{language}\n(.*?)```", page, re.DOTALL)
    return text


def pattern(shown):
    """A line of three dots stands for any lines."""
    return "(?:.*\n)*".join(re.escape(part) for part in shown.split("...\n"))


@pytest.fixture
def follow(client, programs, folder):
    """Runs a page's commands in order. A verdict's exit code is no failure, but 1 and 2 are."""
    client.env["PATH"] = f"{programs}:{client.env['PATH']}"

    def follow(page):
        steps = re.findall(r"```sh\n(.*?)```(?:\n\n```text\n(.*?)```)?", page, re.DOTALL)
        assert sum(bool(shown) for _, shown in steps) == page.count("```text")
        options = client.options()
        for commands, shown in steps:
            printed = ""
            for command in commands.splitlines():
                if command.startswith("cd "):
                    options["cwd"] = folder / command[3:]
                    continue
                done = subprocess.run(["sh", "-c", command], stdin=subprocess.DEVNULL, text=True,
                                      capture_output=True, timeout=600, **options)
                assert done.returncode == 0 or 10 <= done.returncode <= 15, (command, done.stderr)
                printed += done.stdout
            assert not shown or re.fullmatch(pattern(shown), printed), printed

    return follow


def test_a_teacher_gets_from_nothing_to_grades(follow, client, folder, write):
    shutil.copytree(TOP / "docs/examples", folder / "docs/examples")
    write("course/hw1.ini", block(TEACHERS, "ini"))
    client("judge", "-n", 1, "docs/examples/submissions/right.py")  # takes an ID, as `doctor` does
    follow(TEACHERS)
    rows = (folder / "course/grades.csv").read_text().splitlines()[1:]
    assert [row.split(",")[:2] for row in rows] == [
        ["student1", "100"], ["student2", "70"], ["student3", "50"]]


@pytest.fixture
def with_fixes(monkeypatch):
    """It must come before the fixture that starts the daemon."""
    monkeypatch.setenv("HANOI_FIX_TIME", "20")


def test_a_student_checks_a_function_and_hands_it_in(with_fixes, follow, client, write):
    client("assign", write("hw1.ini", block(TEACHERS, "ini")))
    write("answer.py", block(STUDENTS, "python"))
    follow(STUDENTS)
    [grade] = client.json("grades", "hw1")["grades"]
    assert (grade["attempts"], grade["verdict"]) == (1, "crashed")


def anchors(path):
    headings = re.findall(r"^#+ (.*)", path.read_text(), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def test_every_link_leads_to_a_file_and_a_heading():
    broken = []
    for page in [TOP / "README.md", *(TOP / "docs").rglob("*.md")]:
        for file, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text()):
            target = page.parent / file if file else page
            if not target.exists() or anchor and anchor not in anchors(target):
                broken.append((page.name, file, anchor))
    assert broken == []
