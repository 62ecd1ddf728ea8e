"""./run, on a machine whose apt-get, dpkg-query, meson and ninja only note what they are asked."""

import json
import os
import pty
import re
import subprocess
import sys

import pytest
from harness import TESTS, TOP
from optional import RECIPES, not_sanitized

pytestmark = not_sanitized

TOOLCHAINS = set(" ".join(re.findall(r"^package = (.*)", RECIPES.read_text(), re.M)).split())
SKIPS = """SKIPPED [2] ../tests/integration/test_a.py:10: needs ghc
SKIPPED [1] ../tests/integration/test_b.py:20: needs ghc
SKIPPED [1] ../tests/integration/test_b.py: only root can
5 passed, 4 skipped in 1s"""
MOCKS = {
    "sudo": 'exec "$@"',
    "dpkg-query": 'touch installed; sed "s/.*/ installed:& /" installed',
    "apt-get": """case $* in
        update*) ;;
        *--print-uris) echo "After this operation, 9 MB of additional disk space will be used."
            echo "'file:/a.deb' a.deb 1500000 MD5Sum:0"; echo "'file:/b.deb' b.deb 700000 " ;;
        *) [ -z "$REFUSE" ] || { echo "$REFUSE"; exit 100; }
            shift 3; printf '%s\\n' "$@" >>installed; echo Unpacking ;;
        esac""",
    "meson": """echo "$*" >>meson-calls; echo $HANOI_TEST_PACKAGES >promised
        touch out/build.ninja""",
    "ninja": """[ ! -e built ] || { echo "ninja: no work to do."; exit; }
        for step in $(seq 100); do
            echo "${NINJA_STATUS}Compiling" | sed "s/%f/$step/; s/%t/100/"
        done
        [ -z "$BREAK" ] || { echo "$BREAK"; exit 1; }
        touch built""",
    "../out/hanoi": 'echo "hanoi $*"; cat',
}


@pytest.fixture
def run(folder, write):
    for name, script in MOCKS.items():
        (folder / write(f"bin/{name}", f"#!/bin/sh\n{script}\n")).chmod(0o755)
    write("out/meson-private/cmd_line.txt", "")
    write("out/meson-logs/testlog.json", json.dumps({"stdout": SKIPS, "result": "OK"}))

    def run(*arguments, stderr=subprocess.PIPE, exits=0, **variables):
        env = {"PATH": f"{folder}/bin:/usr/bin:/bin", "HANOI_BUILD_DIR": f"{folder}/out"}
        done = subprocess.run([TOP / "run", *arguments], cwd=folder, env={**env, **variables},
                              input="typed\n", stdout=subprocess.PIPE, stderr=stderr, text=True)
        assert done.returncode == exits, done.stderr
        return done

    return run


def words(path):
    return path.read_text().split()


def test_it_says_what_it_installs_and_builds_and_is_then_quiet(run, folder):
    first = run("--version")
    assert first.stdout == "hanoi --version\ntyped\n"
    missing, size, _, *progress = first.stderr.splitlines()
    assert missing.split(": ")[2].split() == words(folder / "installed")
    assert size.endswith("2.2 MB to download, 9 MB on disk")
    assert progress == [f"run: building, step {step} of 100" for step in (1, 25, 50, 75, 100)]
    assert run("--version").stderr == ""


def test_on_a_terminal_one_line_counts_the_steps_and_goes(run):
    screen, terminal = pty.openpty()
    run("--version", stderr=terminal)
    os.close(terminal)
    shown = b""
    while not shown.endswith(b"\r\033[K"):
        shown += os.read(screen, 1 << 16)
    os.close(screen)
    progress = shown[shown.index(b"\rrun: building, step 1 of"):]
    assert b"step 37 of 100" in progress and b"\n" not in progress


@pytest.mark.parametrize("variable", ["REFUSE", "BREAK"])
def test_a_failure_to_install_or_build_shows_its_cause(run, variable):
    done = run("--version", exits=1, **{variable: "the cause"})
    assert done.stdout == "" and done.stderr.endswith("the cause\n")


def test_each_kind_of_run_installs_only_what_it_needs(run, folder):
    def added(*arguments):
        before = len(words(folder / "installed"))
        run(*arguments)
        return words(folder / "installed")[before:]

    (folder / "installed").touch()
    unit, soak, core = added("test", "--suite", "unit"), added("soak"), added("test")
    assert "check" in unit and not {"g++", "python3-pytest"} & set(unit)
    assert "python3-pytest" in soak and core == words(folder / "promised") == []
    assert TOOLCHAINS & {*unit, *soak} == {"gcc", "g++", "python3"}
    rest = added("test", "--verbose", "--all")
    assert "lintian" in rest and len(rest) == len(set(rest))
    assert TOOLCHAINS | set(rest) <= set(words(folder / "promised")) <= {*unit, *soak, *rest}
    assert (folder / "meson-calls").read_text().endswith("--print-errorlogs --verbose\n")


def test_the_end_says_what_was_skipped_and_how_to_get_it(run):
    assert run("test").stdout.splitlines() == [
        "3 skipped (needs ghc): test_a.py, test_b.py",
        "1 skipped (only root can): test_b.py",
        "`./run test --all` installs those packages, and runs their tests.",
        "5 passed, 0 failed, 4 skipped"]


@pytest.mark.parametrize("promised, outcome", [
    ("", "test_it.py:3: needs absent-tool"), ("jq absent-tool", "1 failed")])
def test_a_test_without_a_promised_package_fails(folder, write, promised, outcome):
    write("test_it.py", "from optional import require\ndef test_it():\n"
                        "    require('python', 'absent-tool')\n")
    done = subprocess.run(
        [sys.executable, "-B", "-m", "pytest", "-qrs", "-p", "no:cacheprovider"], cwd=folder,
        env={**os.environ, "PYTHONPATH": f"{TESTS}/integration", "HANOI_TEST_PACKAGES": promised},
        capture_output=True, text=True)
    assert outcome in done.stdout


@pytest.mark.parametrize("file", ["debian/control", "docs/languages.md"])
def test_each_toolchain_is_listed(file):
    listed = set(re.findall(r"[-+.\w]+", (TOP / file).read_text()))
    assert TOOLCHAINS - listed == {"dash"}, "which every Debian system has"


def test_it_needs_linux(run, folder, write):
    (folder / write("bin/uname", "#!/bin/sh\necho Darwin\n")).chmod(0o755)
    assert "needs Linux, and this is Darwin" in run("--version", exits=1).stderr
    assert not (folder / "installed").exists()
