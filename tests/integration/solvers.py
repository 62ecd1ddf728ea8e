"""Small programs for the judge, and ways to hand them in."""

import os

from harness import TESTS

PROGRAMS = TESTS / "fixtures" / "programs"

C_HEAD = r"""
#define _GNU_SOURCE
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <unistd.h>
void solve(int n, char from, char to, char spare)
{
    if (n == 0) return;
    solve(n - 1, from, spare, to);
    printf("Move disk %d from %c to %c\n", n, from, to);
    solve(n - 1, spare, to, from);
}
#define SOLVE(n) solve(n, 'A', 'C', 'B')
"""

PYTHON_HEAD = """
import os, sys
def solve(n, source="A", target="C", spare="B"):
    if n:
        solve(n - 1, source, spare, target)
        print(source, "->", target)
        solve(n - 1, spare, target, source)
"""


def c_program(body, functions=""):
    """A C program that has read `n`, and can call SOLVE(n)."""
    main = f'int main(void) {{ int n; scanf("%d", &n); {body}; return 0; }}\n'
    return "solver.c", C_HEAD + functions + "\n" + main


def python_program(body):
    """A Python program that has read `n`, and can call solve(n)."""
    return "solver.py", PYTHON_HEAD + "n = int(input())\n" + body + "\n"


def save(client, program):
    name, source = program
    (client.folder / name).write_text(source)
    (client.folder / name).chmod(0o644)
    return name


def judge(client, program, *options):
    return client.json("judge", save(client, program), *options, exits=None)


def judge_groups(client, program, *groups):
    """Each group is the text of its keys."""
    text = "".join(f"[test t{i}]\npoints = 1\n{keys}\n" for i, keys in enumerate(groups))
    assignment = save(client, ("hw.ini", "[assignment]\nname = hw\n" + text))
    return judge(client, program, "--assignment", assignment, "--hidden")


def judge_paths(client, *arguments):
    """Results by the last part of their paths."""
    results = client.json_lines("judge", "-n", "3", *arguments, exits=None)
    assert results and all("path" in result for result in results), results
    return {os.path.basename(result["path"]): result for result in results}


def judge_files(client, files, *options):
    """Writes {path: text or bytes}, and judges each file or folder at the top."""
    for name, content in files.items():
        path = client.folder / "in" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
    results = judge_paths(client, *options, *sorted((client.folder / "in").iterdir()))
    assert set(results) == {name.split("/")[0] for name in files}
    return results


def assert_all(results, verdict):
    assert {name: each for name, each in results.items() if each["verdict"] != verdict} == {}


def code_of(result):
    return (result["diagnosis"] or {}).get("code")


def client_with_recipes(start_daemon, folder, text):
    (folder / "site.ini").write_bytes(text if isinstance(text, bytes) else text.encode())
    return start_daemon("--languages", folder / "site.ini").client()


def right_and_wrong(styles):
    """Two sets of files, from sources in which `@` stands for the pegs of the second call."""
    for pegs, prefix in ("via, to, from", "right"), ("from, to, via", "wrong"):
        yield {f"{prefix}-{name}": text.replace("@", pegs) for name, text in styles.items()}
