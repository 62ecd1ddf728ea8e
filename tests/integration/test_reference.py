"""The manual pages and the completions, against --help. Tab is pressed in each real shell."""

import functools
import re
import subprocess

import pytest
from harness import BUILD, Client
from optional import not_sanitized, require

REFERENCE = BUILD / "docs/reference"
PROGRAMS = {"hanoi": 1, "hanoid": 8}

# In each shell the programs become functions that show the completed words.
POSIX_STUBS = "".join(f"""{name}() {{ printf '<%s>' "$@"; echo ' ran'; }}\n""" for name in PROGRAMS)
SHELLS = {
    "bash": (["bash", "--rcfile", ".bashrc"], ".bashrc",
             f". /usr/share/bash-completion/bash_completion\n{POSIX_STUBS}"
             + "".join(f". '{REFERENCE}/{name}'\n" for name in PROGRAMS)),
    "zsh": (["zsh", "--no-global-rcs"], ".zshrc",
            f"fpath=('{REFERENCE}' $fpath); autoload compinit; compinit -uD\n{POSIX_STUBS}"),
    "fish": (["fish", "--no-config", "--init-command", "source start.fish"], "start.fish",
             "".join(f"function {name}; printf '<%s>' $argv; echo ' ran'; end\n"
                     f"source '{REFERENCE}/{name}.fish'\n" for name in PROGRAMS)),
}


@functools.cache
def help_of(program, *command):
    return subprocess.check_output([BUILD / program, *command, "--help"], text=True)


def commands():
    return re.findall(r"^  (\S+) ", help_of("hanoi").partition("Options:")[0], re.MULTILINE)


def options_of(*words):
    """As (name, what follows it on its line)."""
    found = re.findall(r"^[ *] +(?:-\w, )?(--[\w-]+) (.*)", help_of(*words), re.MULTILINE)
    assert found
    return found


class Shell(Client):
    def command(self, *arguments):
        return list(arguments)


@pytest.fixture(params=SHELLS)
def complete(request, terminal, folder, write):
    """Types a line, then Tab and Enter, and returns the words after the program's name."""
    require(request.param)
    command, start_file, start = SHELLS[request.param]
    write(start_file, start + "echo 'is ready'\n")
    write("my solver.c", "")
    write("pages/index.html", "")
    write("pageant.txt", "")
    shell = terminal(Shell(None, folder), *command, size=(50, 200)).shows("is ready")

    def complete(line):
        shell.output = b""
        shell.type(line + "\t\n")
        pattern = re.compile(rb"(?:<[^<>]*>)+ ran")
        shell.until(lambda: pattern.search(shell.output))
        words = re.findall("<(.*?)>", pattern.search(shell.output)[0].decode())
        return [word.rstrip("=/") for word in words]

    return complete


def assert_each_completes(complete, start, names):
    """Leaves out those that one more letter would not settle."""
    for name in names:
        if sum(other.startswith(name[:-1]) for other in names) == 1:
            assert complete(f"{start} {name[:-1]}")[-1] == name, start


@not_sanitized
def test_every_command_and_option_of_the_help_completes(complete):
    assert_each_completes(complete, "hanoi", commands())
    for words in [*(["hanoi", command] for command in commands()), ["hanoid"]]:
        assert_each_completes(complete, " ".join(words), [name for name, _ in options_of(*words)])


@not_sanitized
def test_values_and_arguments_complete_by_their_kind(complete):
    for line, last in {
        "hanoi judge my": "my solver.c",
        "hanoi judge pages -n 3 my": "my solver.c",
        "hanoi judge --with my": "my solver.c",
        "hanoi judge --with=my": "--with=my solver.c",
        "hanoi judge ~/my": "my solver.c",
        "hanoi submit hw1 my": "my solver.c",
        "hanoi grades hw1 --feedback page": "pages",
        "hanoi grades hw1 roo": "root",
        "hanoi solve --boards gr": "grid",
        "hanoi solve --allow=cy": "--allow=cyclic",
        "hanoi check --notation sen": "sentences",
        "hanoi export grades": "gradescope",
        "hanoi checker testl": "testlib",
        "hanoi checker testlib my": "my solver.c",
        "hanoi help rej": "rejudge",
        "hanoi --ver": "--version",
        "hanoi --temp jud": "judge",
        "hanoi --socket my": "my solver.c",
        "hanoi --socket list judge --time-l": "--time-limit",
        "hanoi -n 3 solve --meth": "--method",
        "hanoid --state-dir page": "pages",
        "hanoid --staff-group roo": "root",
    }.items():
        assert complete(line)[-1].endswith(last), line


@not_sanitized
def test_nothing_is_offered_where_it_would_be_refused(complete):
    for line in ["hanoi solve --time-l", "hanoi solve my", "hanoi submit my", "hanoi judge -n my",
                 "hanoi replay pages my", "hanoi list jud", "hanoi --pegs jud", "hanoid my"]:
        assert complete(line) == line.split()[1:]


def test_the_words_that_are_offered_are_accepted(hanoi):
    solve = (REFERENCE / "hanoi").read_text().partition("    solve)")[2].partition(";;")[0]
    lists = re.findall(r"\[(--\w+)\]='(\w+,[\w,]+)'", solve)
    assert len(lists) == 4
    for option, words in lists:
        for word in words.split(","):
            hanoi("solve", option, word)


def squeezed(text):
    return " ".join(text.split())


def manual(program):
    require("man")
    done = subprocess.run(
        ["man", "--warnings", "-l", REFERENCE / f"{program}.{PROGRAMS[program]}"], check=True,
        env={"PATH": "/usr/bin:/bin", "MANWIDTH": "1000", "LC_ALL": "C"}, capture_output=True,
        text=True)
    assert not done.stderr
    return done.stdout


def test_the_manual_says_all_that_the_help_does():
    common, *sections = re.split(r"^   hanoi (?=\w)", manual("hanoi"), flags=re.MULTILINE)
    assert [section.split()[0] for section in sections] == commands()
    for command, section in zip(commands(), sections):
        for line in help_of("hanoi", command).splitlines()[1:]:
            if line not in ("Options:", "Examples:"):
                assert squeezed(line) in squeezed(common + section), command


def test_the_daemons_manual_has_each_option():
    page = squeezed(manual("hanoid"))
    for name, rest in options_of("hanoid"):
        assert squeezed(f"{name} {rest}") in page


def test_the_help_fits_in_80_columns():
    assert max(len(line) for line in help_of("hanoid").splitlines() if "/etc/" not in line) <= 80
    for command in [[], *([name] for name in commands())]:
        assert [line for line in help_of("hanoi", *command).splitlines() if len(line) > 80] == []
