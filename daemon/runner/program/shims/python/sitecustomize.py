"""Python runs this before the submission: pauses end at once, and shell commands do nothing."""

import gc
import itertools
import os
import resource
import sys
import time


def _system(command, *_arguments, **_options):
    if "cls" in str(command).lower() or "clear" in str(command):
        print()
    return 0


def _set_limit(kind, limits, real=resource.setrlimit):
    """The sandbox's limits cannot be raised, but to ask is no mistake."""
    try:
        real(kind, limits)
    except (ValueError, OSError):
        pass


os.system = _system
resource.setrlimit = _set_limit
time.sleep = lambda _seconds: None


def _key_waits(calls=itertools.count(1)):
    """No key interrupts an animation, but a loop that only waits for one ends."""
    return next(calls) % 100_000 == 0


def _provide(name, **members):
    sys.modules[name] = type(sys)(name)
    vars(sys.modules[name]).update(members)


_provide("winsound", Beep=lambda *_: None)
# The standard library takes a module called msvcrt for a sign of Windows, so the recipe renames it.
_provide("hanoi_msvcrt", getch=lambda: b"\r", getwch=lambda: "\r", kbhit=_key_waits)

if _student_files := os.environ.get("HANOI_STUDENT_FILES"):
    import under_driver

    under_driver.install(_student_files.splitlines())

if "HANOI_PROBE" in os.environ:
    import hanoi_probe

    hanoi_probe.start()

# Collecting Python's own objects at the end would take a tenth of a short test. The program gets a
# new module, which is collected, so that a file that it leaves open is still written.
gc.freeze()
_provide("__main__", **vars(sys.modules["__main__"]))
