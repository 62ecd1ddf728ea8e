"""Python runs this before the submission: pauses end at once, and shell commands do nothing."""

import os
import time


def _system(command, *_arguments, **_options):
    if "cls" in str(command).lower() or "clear" in str(command):
        print()
    return 0


os.system = _system
time.sleep = lambda _seconds: None
