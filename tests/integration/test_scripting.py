"""Runs each example of docs/scripting.md, and expects the output that the page shows."""

import re
import shutil
import subprocess
import sys

import pytest
from harness import TOP
from optional import require

PAGE = (TOP / "docs/scripting.md").read_text()
EXAMPLES = re.findall(r"```(sh|python)\n(.*?)```\n\n```text\n(.*?)```", PAGE, re.DOTALL)

# Each node is a folder, in which a command finds only what was copied there.
SSH = """#!/bin/sh
export HOME="$NODES/$1" SHELL=/bin/sh
shift
[ "$1" != -- ] || shift
cd "$HOME" && exec sh -c "$*"
"""
SRUN = """#!/bin/sh
while [ "${1#-}" != "$1" ]; do shift; done
exec "$@"
"""


@pytest.fixture
def run(client, programs, folder, write):
    shutil.copytree(TOP / "docs/examples", folder, dirs_exist_ok=True)
    for name, script in {"ssh": SSH, "srun": SRUN}.items():
        (folder / write(f"bin/{name}", script)).chmod(0o755)
    for node in "node1", "node2":
        (folder / "nodes" / node).mkdir(parents=True)
    client.env.update(PATH=f"{folder}/bin:{programs}:{client.env['PATH']}", SLURM_NTASKS="2",
                      NODES=f"{folder}/nodes")

    def run(language, code):
        return subprocess.run([sys.executable if language == "python" else "sh", "-c", code],
                              stdin=subprocess.DEVNULL, capture_output=True, text=True,
                              timeout=600, **client.options())

    return run


def test_no_example_goes_unchecked():
    assert PAGE.count("```") == 4 * len(EXAMPLES) > 0


@pytest.mark.parametrize("language, code, output", EXAMPLES, ids=range(len(EXAMPLES)))
def test_an_example_prints_what_the_page_shows(run, folder, language, code, output):
    if "parallel" in code:
        require("parallel", "rsync")
    done = run(language, code)
    assert (done.returncode, done.stdout) == (0, output), done.stderr
    if "parallel" in code:
        assert (folder / "results.jsonl").read_text().count('"language": "') == 8
        assert not list((folder / "nodes").rglob("*.c")), "students' work was left on a node"


def test_the_python_client_is_short_and_passes_on_a_refusal(run):
    [code] = [code for language, code, _ in EXAMPLES if "msgpack" in code]
    assert len(code.splitlines()) <= 20
    assert "RuntimeError: ['no-such-job'" in run("python", code + "call('job.get', id=99)").stderr
