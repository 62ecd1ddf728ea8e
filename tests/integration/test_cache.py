"""What makes compilers faster. A toy language shows the rules, since it takes no time to build."""

import fcntl
import os
import shutil
import subprocess
from pathlib import Path

import pytest
from harness import SERVICE, Client, needs_root, wait_until
from optional import require

RECIPE = """
[toy]
extensions = toy
compile = sh {{main}}
run = echo A -> C
sample = echo sample
cache-build = sh -c "{build}"
cache-use = sh -c "cat $HANOI_CACHE/made; exec $@" sh
cache-watch = {folder}/toolchain
"""
BUILD = "cat * > $HANOI_CACHE/made"


class Toy:
    """Its compiler runs the program, and first prints the cache's file if there is one."""

    def __init__(self, start_daemon, folder, build=BUILD, **options):
        self.folder, self.cache = folder, folder / "home" / "cache"
        self.cache.parent.mkdir(exist_ok=True)
        if "uid" in options:
            os.chown(self.cache.parent, options["uid"], options["uid"])
        self.set_build(build)
        self.daemon = start_daemon("--languages", folder / "toy.ini", "--workers", 4, **options,
                                   env={**os.environ, "HANOI_CACHE_DIR": str(self.cache)})
        self.client = self.daemon.client(options.get("uid"))

    def set_build(self, build):
        (self.folder / "toy.ini").write_text(RECIPE.format(build=build, folder=self.folder))

    def judge(self, source="true", *options):
        (self.folder / "a.toy").write_text(source + "\n")
        result = self.client.json("judge", "-n", 1, *options, "a.toy")
        assert result["verdict"] == "optimal"
        return result["compiler_output"]

    def warm(self):
        assert [self.judge(), self.judge()] == [None, WARM]
        return self

    def made(self):
        return list(self.cache.glob("*/made"))


WARM = "echo sample\n"


@pytest.fixture
def toy(start_daemon, folder):
    return Toy(start_daemon, folder)


def test_the_second_job_builds_it_from_our_sample_and_later_ones_reuse_it(toy):
    [made] = toy.warm().made()
    before = made.stat().st_ctime_ns
    assert toy.judge() == WARM and made.stat().st_ctime_ns == before


@pytest.mark.parametrize("uid", [None, pytest.param(SERVICE, marks=needs_root)])
def test_a_submission_cannot_change_it(start_daemon, folder, uid):
    toy = Toy(start_daemon, folder, **({"uid": uid} if uid else {})).warm()
    output = toy.judge("cd /hanoi-cache; chmod 666 made; rm -f made; touch new; true")
    assert output.count("Read-only file system") == 3 and toy.judge() == WARM


@pytest.mark.parametrize("uid", [None, pytest.param(SERVICE, marks=needs_root)])
def test_a_submission_cannot_make_others_wait_for_it(start_daemon, folder, uid):
    toy = Toy(start_daemon, folder, **({"uid": uid} if uid else {}))
    lease = "fcntl.fcntl(open('/hanoi-cache/made'), fcntl.F_SETLEASE, fcntl.F_WRLCK); print('held')"
    output = toy.warm().judge(f'python3 -c "import fcntl; {lease}" || true')
    assert "Operation not permitted" in output


def test_a_compile_that_passes_a_limit_with_it_is_done_again_without(toy):
    with (toy.folder / "toy.ini").open("a") as recipe:
        recipe.write("compile-seconds = 1\n")
    source = 'while [ "$HANOI_CACHE" ]; do :; done; echo plain'
    assert toy.warm().judge(source) == "plain\n"


def test_it_follows_a_compiler_that_is_named_by_its_path(toy):
    compiler = toy.folder / "compiler"
    compiler.touch(0o755)
    with (toy.folder / "toy.ini").open("a") as recipe:
        recipe.write(f"compile += {compiler}\n")
    before = toy.warm().made()
    compiler.write_text("newer")
    assert toy.warm().made() != before


def test_it_follows_the_toolchain_and_the_recipe_and_keeps_one_version(toy):
    seen = set(toy.warm().made())
    (toy.folder / "toolchain").write_text("newer")
    seen.update(toy.warm().made())
    toy.set_build(BUILD + "; true")
    seen.update(toy.warm().made())
    assert len(seen) == 3 and len(list(toy.cache.iterdir())) == 1


@pytest.mark.parametrize("damage", [
    lambda made: made.chmod(0o644) or made.write_text("echo simple\n"),
    lambda made: made.unlink(),
    lambda made: (made.parent / "other").touch(),
    lambda made: next(made.parent.glob(".checksum-*")).unlink(),  # as after a kill in writing
])
def test_damage_is_never_used_and_is_mended(toy, damage):
    damage(*toy.warm().made())
    assert toy.judge() == WARM and len(list(toy.cache.glob("*/*"))) == 2


def test_a_recipe_can_have_the_first_job_build_it(toy):
    with (toy.folder / "toy.ini").open("a") as recipe:
        recipe.write("cache-at-once = yes\n")
    assert toy.judge() == WARM


def test_it_can_be_deleted(toy):
    shutil.rmtree(toy.warm().cache)
    toy.warm()


def test_it_can_be_deleted_while_it_is_built(start_daemon, folder):
    toy = Toy(start_daemon, folder, "sleep 1; " + BUILD)
    toy.judge()
    with toy.client.spawn("judge", "-n", 1, "a.toy") as client:
        wait_until(lambda: f":{toy.cache.stat().st_ino} " in open("/proc/locks").read())
        shutil.rmtree(toy.cache)
        assert client.wait() == 0
    toy.warm()


def test_no_job_waits_for_another_that_builds_it(toy):
    toy.judge()
    lock = os.open(toy.cache, os.O_RDONLY)
    fcntl.flock(lock, fcntl.LOCK_EX)
    assert toy.judge() is None
    os.close(lock)
    assert toy.judge() == WARM


def test_racing_jobs_see_all_of_it_or_none(toy, write):
    names = [write(f"{number}.toy", f"true {number}\n") for number in range(8)]
    results = toy.client.json_lines("judge", "-n", 1, *names)
    assert {each["compiler_output"] for each in results} == {None, WARM}


def test_a_kill_while_it_is_built_does_no_harm(start_daemon, folder):
    toy = Toy(start_daemon, folder, "sleep 1; " + BUILD)
    toy.judge()
    with toy.client.spawn("judge", "-n", 1, "a.toy") as client:
        wait_until(lambda: f":{toy.cache.stat().st_ino} " in open("/proc/locks").read())
        client.kill()
    wait_until(lambda: not toy.daemon.runners())
    assert toy.judge() == WARM


@pytest.mark.parametrize("build", [BUILD + "; false", BUILD + "; truncate -s 99M $HANOI_CACHE/a "
                                   "$HANOI_CACHE/b $HANOI_CACHE/c"])
def test_a_build_that_fails_or_is_too_large_leaves_nothing_and_rests(start_daemon, folder, build):
    toy = Toy(start_daemon, folder, build)
    assert [toy.judge(), toy.judge()] == [None, None]
    [mark] = toy.cache.glob("*/*")
    before = mark.stat().st_ctime_ns
    assert toy.judge() is None and mark.stat().st_ctime_ns == before


def test_it_is_not_used_where_others_may_write_or_without_the_sandbox(toy):
    assert toy.warm().judge("true", "--no-sandbox") is None
    toy.cache.chmod(0o777)
    assert toy.judge() is None


@needs_root
def test_one_that_the_sandbox_cannot_reach_does_no_harm(toy):
    toy.warm().cache.parent.chmod(0o700)
    assert toy.judge() is None


@needs_root
@pytest.mark.parametrize("options", ["ro", "size=4k"])
def test_a_read_only_or_full_disk_does_no_harm(hanoi, folder, write, options):
    require("go")
    (folder / "cache").mkdir()
    write("a.go", PROGRAMS["go"][1])
    hanoi.env["HANOI_CACHE_DIR"] = str(folder / "cache")
    del hanoi.env["HANOI_SOCKET"]
    judge = " ".join(hanoi.command("--temp", "judge", "-n", 1, "a.go"))
    script = (f"mount -t tmpfs -o mode=755,{options} none cache || exit 77; "
              f"{judge} && {judge} && ! ls cache/*/*")
    done = subprocess.run(["unshare", "-m", "sh", "-c", script], **hanoi.options())
    if done.returncode == 77 or subprocess.run(["unshare", "-m", "true"]).returncode:
        pytest.skip("cannot mount here")
    assert done.returncode == 0


# A cached file, a right program, and a mistake in it.
PROGRAMS = {
    "cpp": ("prelude.h.gch", '// Mine\n#include <bits/stdc++.h>\n'
            'int main() { std::cout << "A -> C\\n"; }\n', ('"A -> C\\n"', "std::sqrt()")),
    "java": ("classes.tar.gz", 'class A { public static void main(String[] a) { '
             'System.out.println("A -> C"); } }\n', ("println", "printline")),
    "go": ("links.tar", 'package main\nimport "fmt"\nfunc main() { fmt.Println("A -> C") }\n',
           ("Println", "Printline")),
}


def judge_each(programs, folder, cache, *names):
    client = Client(programs, folder, HANOI_CACHE_DIR=cache)
    results = [client.json("--temp", "judge", "-n", 1, name, exits=None) for name in names]
    return [(each["verdict"], each["message"], each["compiler_output"]) for each in results]


@pytest.mark.parametrize("language", PROGRAMS)
def test_real_languages_say_the_same_with_it_and_without(programs, folder, write, language):
    require(language)
    file, source, mistake = PROGRAMS[language]
    right, wrong = write(f"a.{language}", source), write(f"b.{language}", source.replace(*mistake))
    cache = os.environ["HANOI_CACHE_DIR"]
    warm = judge_each(programs, folder, cache, right, right, wrong)[1:]
    assert list(Path(cache).glob(f"{language}-*/{file}"))
    assert [verdict for verdict, *_ in warm] == ["optimal", "compile-error"]
    assert warm == judge_each(programs, folder, "off", right, wrong)


@pytest.mark.parametrize("language", PROGRAMS)
def test_files_that_vanish_during_a_compile_do_no_harm(start_daemon, folder, write, language):
    """A recipe that keeps none of the real files shows the compiler what a deletion would."""
    require(language)
    write("site.ini", f'[{language}]\ncache-build = sh -c "touch $HANOI_CACHE/left"\n')
    client = start_daemon("--languages", folder / "site.ini",
                          env={**os.environ, "HANOI_CACHE_DIR": str(folder / "cache")}).client()
    name = write(f"a.{language}", PROGRAMS[language][1])
    results = [client.json("judge", "-n", 1, name) for _ in range(2)]
    assert list(folder.glob("cache/*/left"))
    assert [each["compiler_output"] for each in results] == [None, None]


def test_the_header_is_only_for_programs_that_start_with_it(programs, folder, write):
    require("cpp")
    start = "#include <bits/stdc++.h>\n"
    rest = 'int main() {\n#ifndef EOF\n__builtin_puts("A -> C");\n#endif\n}\n'
    write("own/bits/stdc++.h", "// Students with a Mac write their own.\n")
    write("own/main.cpp", start + rest)
    write("unused.cpp", f"#if 0\n{start}#endif\n{rest}")
    cache = os.environ["HANOI_CACHE_DIR"]
    results = judge_each(programs, folder, cache, "own", "own", "unused.cpp")
    assert list(Path(cache).glob("cpp-*/prelude.h.gch"))
    assert [verdict for verdict, *_ in results] == ["optimal"] * 3
