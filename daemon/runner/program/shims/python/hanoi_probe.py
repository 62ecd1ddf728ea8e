"""The recursion probe for Python. docs/recipes.md says what a probe counts."""

from __future__ import annotations

import os
import sys
from types import CodeType, FrameType

REPORT_FD = 3
SIZES = range(2, 65)
PEGS = 3


class Probe:
    def __init__(self) -> None:
        self.cut_after, self.stop_after = map(int, os.environ["HANOI_PROBE"].split())
        self.teachers = os.environ["HANOI_PROBE_SKIP"].split("\n")
        self.root = os.getcwd()
        self.files: dict[str, bool] = {}
        self.recursive: set[CodeType] = set()
        self.numbers: dict[CodeType, dict[str, set[int]]] = {}  # that each parameter has had
        self.recursions = self.calls = self.longest = self.cuts = 0

    def report(self) -> None:
        os.write(REPORT_FD, f"{self.recursions} {self.longest} {self.cuts}\n".encode())

    def is_students(self, file: str) -> bool:
        """Libraries lie outside the directory, and the judge's files in a hidden one."""
        if file not in self.files:
            path = os.path.join(self.root, file)
            name = os.path.relpath(path, self.root)
            self.files[file] = os.path.isfile(path) and name[0] != "." and name not in self.teachers
        return self.files[file]

    def count_call(self, frame: FrameType) -> None:
        callers = []
        caller = frame.f_back
        while caller:
            callers.append(caller.f_code)
            caller = caller.f_back
        inside, again = not self.recursive.isdisjoint(callers), frame.f_code in callers
        if again:
            self.recursive.add(frame.f_code)
        if frame.f_code in self.recursive and not inside:
            self.calls = 0
        if frame.f_code not in self.recursive or not (inside or again):
            return
        self.calls += 1
        self.recursions += self.calls == 1
        self.longest = max(self.longest, self.calls)
        self.note_numbers(frame)
        if self.calls > self.cut_after:
            self.cut_arguments(frame)
        self.report()
        if self.calls > self.stop_after:
            sys.stdout.flush()
            os._exit(0)

    def note_numbers(self, frame: FrameType) -> None:
        code, values = frame.f_code, frame.f_locals
        numbers = self.numbers.setdefault(code, {})
        for name in code.co_varnames[: code.co_argcount + code.co_kwonlyargcount]:
            if type(values[name]) is int:
                numbers.setdefault(name, set()).add(values[name])

    def cut_arguments(self, frame: FrameType) -> None:
        """Programs assert that their pegs differ, so those stay if they can be told apart."""
        numbers, values = self.numbers[frame.f_code], frame.f_locals
        not_pegs = [name for name in numbers if len(numbers[name]) > PEGS]
        for name in not_pegs or numbers:
            if type(values[name]) is int and values[name] in SIZES:
                values[name] = 1
                self.cuts += 1

    def trace(self, frame: FrameType, event: str, _argument: object) -> None:
        """A generator is "called" each time it resumes, so a frame is marked once it is counted."""
        # Only now, since to import threading takes longer than most programs run.
        if frame.f_code.co_name == "start" and frame.f_globals.get("__name__") == "threading":
            frame.f_globals["settrace"](self.trace)
        if event == "call" and frame.f_trace_lines and self.is_students(frame.f_code.co_filename):
            frame.f_trace_lines = False
            self.count_call(frame)


def start() -> None:
    probe = Probe()
    probe.report()
    sys.settrace(probe.trace)
