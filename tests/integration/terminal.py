"""Runs `hanoi` in a pseudo-terminal, and reads the screen as a person would see it."""

import fcntl
import os
import pty
import re
import select
import struct
import subprocess
import termios
import time

import pyte

LEFT, RIGHT, UP, DOWN, HOME, END = "\x1b[D", "\x1b[C", "\x1b[A", "\x1b[B", "\x1b[1~", "\x1b[4~"
ENTER_SCREEN, LEAVE_SCREEN = b"\x1b[?1049h", b"\x1b[?1049l"


def take_terminal():
    fcntl.ioctl(1, termios.TIOCSCTTY, 0)


class Terminal:
    """pyte understands all that curses sends to a `screen`, which is not so for an xterm."""

    def __init__(self, client, *arguments, size=(24, 80), stdin=None, **variables):
        self.master, self.slave = pty.openpty()
        self.screen = pyte.Screen(size[1], size[0])
        self.stream = pyte.ByteStream(self.screen)
        self.output = b""
        self.resize(*size)
        self.modes = termios.tcgetattr(self.slave)
        options = client.options()
        options["env"] = {**options["env"], "TERM": "screen-256color", "LANG": "C.UTF-8",
                          **variables}
        self.process = subprocess.Popen(
            client.command(*arguments), stdin=stdin or self.slave, stdout=self.slave,
            stderr=self.slave, start_new_session=True, preexec_fn=take_terminal, **options)

    def resize(self, rows, columns):
        self.screen.resize(rows, columns)
        fcntl.ioctl(self.master, termios.TIOCSWINSZ, struct.pack("4H", rows, columns, 0, 0))

    def type(self, keys):
        os.write(self.master, keys.encode())
        return self

    def _read(self, seconds):
        if not select.select([self.master], [], [], seconds)[0]:
            return False
        data = os.read(self.master, 1 << 16)
        self.output += data
        self.stream.feed(data)
        return True

    @property
    def text(self):
        return "\n".join(self.screen.display)

    def until(self, condition):
        deadline = time.monotonic() + 60
        while not condition():
            assert time.monotonic() < deadline, "never came true on this screen:\n" + self.text
            self._read(0.05)
        return self

    def shows(self, *texts):
        return self.until(lambda: all(text in self.text for text in texts))

    def stacks(self):
        """What is written on the disks that rest on each peg, from the bottom: "3 2|1|"."""
        rows = self.screen.display
        bases = [i for i, row in enumerate(rows) if re.fullmatch(r" *([━-]+[┻+])+[━-]+ *", row)]
        if not bases:
            return None
        stacks = []
        for foot in re.finditer("[┻+]", rows[bases[0]]):
            stacks.append([])
            for row in reversed(rows[:bases[0]]):
                marks = [mark[0] for mark in re.finditer(r"\+?\d+", row)
                         if mark.start() <= foot.start() < mark.end()]
                if not marks:
                    break
                stacks[-1] += marks
        return "|".join(" ".join(stack) for stack in stacks)

    def shows_stacks(self, stacks):
        return self.until(lambda: self.stacks() == stacks)

    def colours(self):
        cells = [cell for row in self.screen.buffer.values() for cell in row.values()]
        return {colour for cell in cells for colour in (cell.fg, cell.bg)} - {"default"}

    def ends(self, status=0):
        """Waits for the end, checks that the terminal is as it was, and returns the last words."""
        self.until(lambda: self.process.poll() is not None)
        while self._read(0):
            pass
        words = self.output.rpartition(LEAVE_SCREEN)[2].decode()
        assert self.process.returncode == status, words
        assert termios.tcgetattr(self.slave) == self.modes
        assert self.output.count(ENTER_SCREEN) == self.output.count(LEAVE_SCREEN)
        assert not self.screen.cursor.hidden
        return words

    def quit(self):
        return self.type("q").ends()

    def hang_up(self):
        os.close(self.master)
        self.master = None

    def close(self):
        self.process.kill()
        self.process.wait()
        os.close(self.slave)
        if self.master is not None:
            self.hang_up()
