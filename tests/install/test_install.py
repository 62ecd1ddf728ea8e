"""Installs from a fresh clone into scratch folders, deletes the clone, and uses what is left."""

import json
import os
import shutil
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path

import pytest
from optional import require

TOP = Path(__file__).resolve().parents[2]
OTHER_USER = {"user": 61001, "group": 61001, "extra_groups": []}


def run(*command, variables=(), **options):
    """Leaves out the variables by which an outer meson, ./run or git would steer this one."""
    env = {name: value for name, value in os.environ.items()
           if not name.startswith(("HANOI_", "MESON_", "GIT_", "XDG_", "MALLOC_", "DESTDIR"))}
    done = subprocess.run(command, env={**env, **dict(variables)}, stdin=subprocess.DEVNULL,
                          capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout[-5000:] + done.stderr
    return done.stdout


def files_in(folder):
    return {path for path in folder.rglob("*") if not path.is_dir()}


@pytest.fixture(scope="module")
def scratch():
    """Unlike pytest's own folders, this one is open to other users."""
    with tempfile.TemporaryDirectory(prefix="hanoi-test-") as name:
        os.chmod(name, 0o755)
        yield Path(name)


@contextmanager
def fresh_clone(scratch):
    """Of the tree as it stands, so that work can be tested before it is committed."""
    require("git")
    with tempfile.TemporaryDirectory(prefix="my work ", dir=scratch) as name:
        origin, clone = Path(name, "origin.git"), Path(name, "clone")
        git = ["git", "--git-dir", origin, "--work-tree", TOP, "-c", "commit.gpgsign=false",
               "-c", "user.name=Test", "-c", "user.email=test@example.invalid"]
        run("git", "init", "--bare", origin)
        run(*git, "add", "--all", cwd=TOP)
        run(*git, "commit", "--no-verify", "--message", "Test")
        run("git", "clone", origin.as_uri(), clone)
        yield clone


@pytest.fixture(scope="module")
def meson_prefix(scratch):
    prefix, stage = scratch / "my prefix", scratch / "stage"
    with fresh_clone(scratch) as clone:
        # To save time, only the package is optimised.
        run("meson", "setup", "build/install", "--prefix", prefix, "-Dtests=disabled",
            "-Doptimization=0", "-Ddebug=false", cwd=clone)
        # Rehearsed first, so that a file which strays never reaches the real system.
        run("meson", "install", "-C", "build/install", "--destdir", stage, cwd=clone)
        assert files_in(stage) == files_in(stage / prefix.relative_to("/"))
        run("meson", "install", "-C", "build/install", cwd=clone, umask=0o077)
    return prefix


@pytest.fixture(scope="module")
def package(scratch):
    """Built from the tarball of `meson dist`, which must therefore be whole."""
    require("dh")
    with fresh_clone(scratch) as clone:
        run("meson", "setup", "build/dist", "-Dtests=disabled", cwd=clone)
        run("meson", "dist", "-C", "build/dist", "--no-tests", cwd=clone)
        [tarball] = clone.glob("build/dist/meson-dist/hanoi-*.tar.xz")
        run("tar", "-xf", tarball, cwd=clone.parent)
        [source] = clone.parent.glob("hanoi-*")
        return Path(shutil.copy(run(source / "run", "package").strip(), scratch))


@pytest.fixture(scope="module")
def package_prefix(scratch, package):
    run("dpkg-deb", "--extract", package, scratch / "root")
    return scratch / "root/usr"


@pytest.fixture(params=["meson_prefix", "package_prefix"])
def prefix(request):
    return request.getfixturevalue(request.param)


def assert_judges(prefix, **options):
    lines = run(prefix / "bin/hanoi", "--temp", "judge", "--json", "right.py", "windows.cpp",
                cwd=prefix / "share/doc/hanoi/examples/submissions", **options).splitlines()
    assert [json.loads(line)["verdict"] for line in lines] == ["optimal", "optimal"]


def test_the_exercises_are_installed(prefix):
    index = prefix / "share/doc/hanoi/examples/README.md"
    assert "exercises/print-moves/assignment.ini" in index.read_text()
    assert (index.parent / "exercises/print-moves/assignment.ini").is_file()


def test_it_judges_without_the_checkout(prefix):
    assert_judges(prefix)


@pytest.mark.skipif(os.geteuid() != 0, reason="only root can act as other users")
def test_it_judges_for_another_user(prefix):
    assert_judges(prefix, **OTHER_USER)


def test_it_judges_when_moved_into_a_private_home(prefix, scratch):
    with tempfile.TemporaryDirectory(dir=scratch) as home:
        assert_judges(shutil.copytree(prefix, Path(home, ".local"), symlinks=True))


def test_man_finds_a_page_for_each_program(prefix):
    require("man")
    for program in (prefix / "bin").iterdir():
        assert program.name in run("man", "--manpath", prefix / "share/man", program.name)


@pytest.mark.parametrize("name", ["hanoi", "hanoid"])
def test_the_shells_find_their_completions(prefix, scratch, name):
    require("fish")
    variables = {"XDG_DATA_DIRS": f"{prefix}/share:/usr/share", "HOME": str(scratch),
                 "PATH": f"{prefix}/bin:{os.environ['PATH']}"}
    assert "--socket" in run("fish", "-c", f"complete -C '{name} --so'", variables=variables)
    load = f". /usr/share/bash-completion/bash_completion; _completion_loader {name}"
    assert f"-F _{name} " in run("bash", "-c", f"{load}; complete -p {name}", variables=variables)
    folder = "vendor-completions" if prefix.name == "usr" else "site-functions"
    assert (prefix / "share/zsh" / folder / f"_{name}").is_file()


def test_systemd_accepts_the_units_that_meson_installs(meson_prefix, scratch):
    require("systemd-analyze")
    variables = {"XDG_DATA_HOME": f"{meson_prefix}/share", "XDG_RUNTIME_DIR": str(scratch),
                 "MANPATH": f"{meson_prefix}/share/man"}
    run("systemd-analyze", "verify", *meson_prefix.glob("lib/systemd/system/*"),
        variables=variables)
    run("systemd-analyze", "--user", "verify", "hanoid.service", variables=variables)


def test_lintian_has_nothing_to_say(package):
    require("lintian")
    run("lintian", "--profile", "debian", "--fail-on", "error,warning", package)


def test_the_package_has_the_programs_version(package, package_prefix):
    version = run("dpkg-deb", "--field", package, "Version")
    assert run(package_prefix / "bin/hanoi", "--version") == f"hanoi {version}"


def test_the_package_builds_with_ubuntu_22_04s_debhelper():
    assert "dh-sequence-installsysusers" not in (TOP / "debian/control").read_text()


def test_the_package_needs_what_the_linker_cannot_see(package):
    depends = run("dpkg-deb", "--field", package, "Depends")
    assert all(name in depends for name in ["bubblewrap", "libarchive13", "tzdata"])


@pytest.mark.skipif(os.geteuid() != 0, reason="only root can make the service's user")
def test_installing_enables_nothing_and_purging_keeps_the_grades(package, tmp_path):
    for folder in "etc", "run/hanoi", "stand-ins", "var/lib/dpkg", "var/lib/hanoi":
        (tmp_path / folder).mkdir(parents=True)
    # Even under --root, debhelper's scripts would speak to this machine's systemd.
    for name in "systemctl", "deb-systemd-invoke":
        (tmp_path / "stand-ins" / name).symlink_to("/bin/true")
    dpkg = ["env", f"PATH={tmp_path}/stand-ins:/usr/sbin:/usr/bin:/sbin:/bin",
            "dpkg", f"--root={tmp_path}", "--log=/dev/null", "--force-script-chrootless"]
    run(*dpkg, "--force-depends", "--install", package)
    assert "hanoi-staff:" in (tmp_path / "etc/group").read_text()
    assert not list((tmp_path / "etc").rglob("hanoid.*"))

    grades, socket = tmp_path / "var/lib/hanoi/hanoi.db", tmp_path / "run/hanoi/hanoi.sock"
    grades.write_text("grades")
    socket.touch()
    assert "keeping the submissions and grades" in run(*dpkg, "--purge", "hanoi")
    assert grades.read_text() == "grades" and not socket.exists()
    assert not (tmp_path / "usr/bin/hanoi").exists()
