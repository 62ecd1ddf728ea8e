"""Judges one submission with hanoi, and writes Gradescope's results.json.

If the judge itself fails, no results are written. Gradescope then reports that the autograder
failed, where any results would be a score that the student did not earn.
"""

import hashlib
import json
import os
import re
import subprocess
import sys
from pathlib import Path
from typing import Any, Optional

Json = dict[str, Any]

SOURCE = Path(__file__).resolve().parent
ROOT = SOURCE.parent
ASSIGNMENT = SOURCE / "assignment.ini"
EXPECTED = SOURCE / "hanoi-expected"
BROKEN_LANGUAGES = SOURCE / "broken-languages.json"
PASSING = ("optimal", "best-known", "correct")
OUR_ERRORS = ("system", "no-libarchive")


def hanoi(*arguments: str) -> list[Json]:
    command = [str(SOURCE / "build" / "hanoi"), "--temp", "--json", *arguments]
    done = subprocess.run(command, cwd=ROOT, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE)
    lines = [json.loads(line) for line in done.stdout.splitlines()]
    if not lines:
        sys.exit(f"hanoi ended with code {done.returncode} and no answer")
    return lines


def find_broken(wanted: list[str]) -> list[Json]:
    findings = hanoi("doctor", "--no-sandbox")[0]
    if "error" in findings or not findings["sandbox"]["ok"]:
        sys.exit(f"hanoi cannot run programs here: {findings}")
    if unknown := set(wanted) - {each["name"] for each in findings["languages"]}:
        sys.exit(f"hanoi has no language called {', '.join(sorted(unknown))}")
    return [each for each in findings["languages"]
            if not each["ok"] and (each["name"] in wanted or not wanted)]


def install(languages: list[Json]) -> None:
    environment = {**os.environ, "DEBIAN_FRONTEND": "noninteractive"}
    packages = [name for each in languages for name in (each["package"] or "").split()]
    for words in ["update"], ["install", "-y", "--no-install-recommends", *packages]:
        subprocess.run(["apt-get", "-qq", *words], env=environment, check=True)


def find_teachers_fault() -> Optional[str]:
    """Why a program of expect-from gives no answers here, if there is one that does not."""
    if not EXPECTED.exists():
        return None
    error = hanoi("assign", "--dry-run", "--no-sandbox", str(ASSIGNMENT))[0].get("error")
    return str(error["message"]) if error else None


def prepare_teachers_programs() -> None:
    """They may be in a language that students are not allowed."""
    if fault := find_teachers_fault():
        broken = find_broken([])
        install([each for each in broken if each["message"] in fault] or broken)
        if fault := find_teachers_fault():
            sys.exit(fault)


def prepare() -> None:
    """A language that the assignment names must work. Any other is noted if it does not."""
    line = re.search(r"^languages = (.*)", ASSIGNMENT.read_text("utf-8"), re.MULTILINE)
    wanted = re.findall(r"[^, ]+", line[1]) if line else []
    if broken := find_broken(wanted):
        install(broken)
        broken = find_broken(wanted)
    for each in broken:
        print(f"{each['name']} does not work here: {each['message']}", file=sys.stderr)
    BROKEN_LANGUAGES.write_text(json.dumps([each["name"] for each in broken]))
    if broken and wanted:
        sys.exit(1)
    prepare_teachers_programs()


def shut_students_out() -> None:
    """Their programs run as nobody, who then cannot reach the tests, the metadata or results."""
    if os.geteuid() != 0:
        sys.exit("the autograder must run as root, so that students' programs can run as another")
    os.chown(ROOT, 0, 0)
    ROOT.chmod(0o700)


def personalise(text: str) -> str:
    """Gives each student starts of their own, which stay the same when they submit again."""
    def seed(match: re.Match[str]) -> str:
        metadata = json.loads((ROOT / "submission_metadata.json").read_bytes())
        users = sorted(str(user["id"]) for user in metadata["users"])
        group = text.count("\n[", 0, match.start())
        key = f"{(SOURCE / 'secret').read_text()} {users} {group}"
        return f"random = {int(hashlib.sha256(key.encode()).hexdigest()[:15], 16)}"

    return re.sub(r"^random = student$", seed, text, flags=re.MULTILINE)


def judge() -> list[Json]:
    own = SOURCE / "this-submission.ini"
    own.write_text(personalise(ASSIGNMENT.read_text("utf-8")), "utf-8")
    arguments = ["judge", "--assignment", str(own), "--hidden", "--student-view", "--single",
                 "submission"]
    lines = hanoi(*arguments)
    if lines[0].get("error", {}).get("code") == "no-sandbox":
        print("This container allows no sandbox, so the program runs as nobody without one.")
        lines = hanoi(*arguments, "--no-sandbox")
    return lines


def check_is_students_doing(result: Json) -> None:
    if error := result.get("error"):
        if "path" not in result or error["code"] in OUR_ERRORS:
            sys.exit(f"the judge failed: {error['message']}")
    elif result["verdict"] == "judge-error":
        sys.exit(f"the judge failed: {result['message']}")
    elif result["verdict"] not in PASSING:
        if result["language"] in json.loads(BROKEN_LANGUAGES.read_bytes()):
            sys.exit(f"the judge failed: {result['language']} does not work in this container")


def name_test(test: Json) -> str:
    """A teacher who writes a test's whole input gives it one disk, which then plays no part."""
    numbers = re.findall("[0-9]+", test["input"] or "")
    if test["disks"] != 1:
        return f"{test['disks']} disks"
    if numbers and "1" not in numbers and not test["optimum"] and not test.get("step"):
        return f"input {' '.join(test['input'].split())[:30]}"
    return "1 disk"


def describe_test(test: Json) -> str:
    move = (test["at"] or {}).get("move")
    verdict = "skipped" if test["skipped"] else test["verdict"]
    place = f" at move {move}" if move else ""
    step = f", step {test['step']}" if test.get("step") else ""
    return f"{name_test(test)}{step}: {verdict}{place}: {test['message']}"


def describe_place(place: Json) -> str:
    cell = f"cell {place['cell']}, " if place.get("cell") else ""
    return f"{cell}line {place['line']} of {place['file']}"


def describe_cause(result: Json, fix: Optional[Json]) -> list[str]:
    """The result has only what the assignment's `reveal` allows."""
    diagnosis, lines = result["diagnosis"] or {}, []
    if diagnosis and diagnosis["message"] != result["message"]:
        lines.append(f"Probable bug: {diagnosis['message']}")
    if diagnosis.get("line"):
        lines.append(f"See {describe_place(diagnosis)}.")
    if fix:
        for edit in fix["edits"]:
            lines += f"Change {describe_place(edit)}:", f"  - {edit['before']}"
            lines += (f"  + {line}" for line in edit["after"].splitlines())
        size = fix.get("fixed_size")
        lines.append(f"With that change, it solves {size} disks, whatever number it is given."
                     if size else "With that change, these tests pass.")
    return lines


def describe_group(result: Json, group: Json) -> str:
    tests = [test for test in result["tests"] if test["group"] == group["name"]]
    failures = [test for test in tests if test["verdict"] not in PASSING]
    lines = [f"{group['verdict']}: {group['passed']} of {group['total']} passed"]
    if group.get("called"):
        lines.append(f"Your function was called like this: {group['called']['example']}")
    lines += map(describe_test, tests)
    output = failures[0].get("output") or {} if failures else {}
    for label, field in ("You printed", "printed"), ("Expected", "expected"):
        if output.get(field):
            lines.append(f"{label}: {output[field]}")
    for label, field in ("Its input", "input"), ("The end of its stderr", "stderr"):
        if failures and failures[0][field]:
            lines.append(f"{label}, where it first failed:\n{failures[0][field].rstrip()}")
    # The diagnosis belongs to the first group that fails, and may be about a hidden test.
    failed = [each for each in result["groups"] if each["verdict"] not in PASSING]
    if failed and group is failed[0]:
        if not failures:
            lines.append(result["message"])
        lines += describe_cause(result, group.get("fix"))
    lines += dict.fromkeys(f"Note: {note}" for test in tests for note in test["notes"] or [])
    lines += (f"For review ({each['code']}): {each['message']}" for each in group["review"])
    return "\n".join(lines)


def report_group(result: Json, group: Json) -> Json:
    return {
        "name": group["name"],
        "name_format": "text",
        "score": group["score"],
        "max_score": group["possible"],
        "status": "passed" if group["verdict"] in PASSING else "failed",
        "output": describe_group(result, group),
        "output_format": "text",
        "visibility": "after_due_date" if group["hidden"] else "visible",
    }


def report_not_judged(why: str) -> Json:
    """In the words of a group's review, so that one search finds all such work."""
    return {"score": 0, "output": f"For review (not-judged): It could not be judged: {why}"}


def report(lines: list[Json]) -> Json:
    """Students always see the top-level output, so it says nothing that came from a test."""
    for result in lines:
        check_is_students_doing(result)
    if len(lines) > 1:
        return report_not_judged("the files are named like several students' work, as "
                                 "downloaded from a course site. Rename them.")
    result = lines[0]
    if "error" in result:
        return report_not_judged(result["error"]["message"])
    output = f"Judged as {result['language']}."
    if not result["tests"]:
        output = f"{result['verdict']}: {result['message']}\n{result['compiler_output'] or ''}"
    return {"output": output, "tests": [report_group(result, each) for each in result["groups"]]}


def grade() -> None:
    results = ROOT / "results" / "results.json"
    results.unlink(missing_ok=True)
    shut_students_out()
    content = {**report(judge()), "output_format": "text", "stdout_visibility": "hidden"}
    results.parent.mkdir(exist_ok=True)
    results.write_text(json.dumps(content, indent=2) + "\n")


if __name__ == "__main__":
    {"prepare": prepare, "grade": grade}[sys.argv[1]]()
