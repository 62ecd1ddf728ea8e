"""Runs a student's Tower class, and prints each move that it makes.

The exercise: write Tower(), which keeps its disks in the list `disks`, largest first, and has
add(disk), moveTopTo(tower) and moveDisks(n, destination, buffer).

    hanoi judge --with driver.py answer.py
"""

import contextlib
import io
import sys

OUTPUT = sys.stdout
disks = int(input())


def watch(move_top_to):
    """Reports what happened to the towers, which may not be what was asked for."""

    def watched(source, target):
        before = len(target.disks)
        result = move_top_to(source, target)
        if len(target.disks) == before + 1:
            print(f"disk {target.disks[-1]} from {source.peg} to {target.peg}", file=OUTPUT)
        return result

    return watched


# Whatever the student's own code prints is left out.
with contextlib.redirect_stdout(io.StringIO()):
    from submission import Tower

    towers = a, b, c = Tower(), Tower(), Tower()
    for tower, peg in zip(towers, "ABC"):
        tower.peg = peg
    for disk in range(disks, 0, -1):
        a.add(disk)
    Tower.moveTopTo = watch(Tower.moveTopTo)
    a.moveDisks(disks, c, b)
