"""The lint of includes, on small trees that break each of its rules."""

import subprocess
import sys
from pathlib import Path

import pytest

LINT = Path(__file__).parents[2] / ".ci/includes.py"
HEADERS = """
    common/base/error.h common/wire/value.h client/cli/command.h
    daemon/server/server.h daemon/runner/job.h
""".split()


def lint(folder, write, path, include):
    for header in HEADERS:
        write(header, "")
    write(path, f"#include {include}\n")
    done = subprocess.run([sys.executable, LINT, folder], capture_output=True, text=True)
    return done.returncode, done.stdout


@pytest.mark.parametrize(
    "path, include",
    [
        ("common/wire/a.c", '"base/error.h"'),
        ("daemon/main.c", '"server/server.h"'),
        ("daemon/server/a.c", "<uv.h>"),
        ("client/commands/a.c", '"cli/command.h"'),
    ],
)
def test_an_include_of_a_lower_folder_passes(folder, write, path, include):
    assert lint(folder, write, path, include) == (0, "")


@pytest.mark.parametrize(
    "path, include, complaint",
    [
        ("common/base/a.c", '"wire/value.h"', "may not include common/wire/value.h"),
        ("common/base/a.c", '"../wire/value.h"', "may not include common/wire/value.h"),
        ("daemon/methods/a.h", '"server/server.h"', "may not include daemon/server/server.h"),
        ("daemon/server/a.c", '"runner/job.h"', "may not include daemon/runner/job.h"),
        ("daemon/server/a.c", '"cli/command.h"', "may not include client/cli/command.h"),
        ("daemon/methods/a.c", "<uv.h>", "may include <uv.h>"),
        ("client/new/a.c", "<stdio.h>", "its folder is not in the table"),
        ("common/new/a.c", "<stdio.h>", "its folder is not in the table"),
    ],
)
def test_any_other_include_fails(folder, write, path, include, complaint):
    status, printed = lint(folder, write, path, include)
    assert status == 1 and complaint in printed
