"""Small programs for the judge, and a way to hand them in."""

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
