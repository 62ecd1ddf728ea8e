"""What a test needs beyond the packages that a plain `./run test` installs."""

import os
import re
import shutil

import pytest
from harness import SANITIZED, TOP

RECIPES = TOP / "common/languages/languages.ini"
SANDBOX_PATH = "/usr/local/bin:/usr/bin:/bin"
# The packages that `./run test --all` has installed.
PROMISED = os.environ.get("HANOI_TEST_PACKAGES", "").split()
# The sanitized run has every test in these languages.
QUICK_LANGUAGES = {"c", "cpp", "python", "javascript", "executable"}
# Any other program has the name of its package.
PACKAGES = {"/usr/sbin/sshd": "openssh-server", "ssh": "openssh-client", "scp": "openssh-client",
            "man": "man-db", "dh": "debhelper", "systemd-analyze": "systemd",
            "systemd-socket-activate": "systemd", "systemd-sysusers": "systemd"}
NOT_SANITIZED = "left out of the sanitized run"

# For a test that runs none of the sanitized code, or only what other tests run too.
not_sanitized = pytest.mark.skipif(SANITIZED, reason=NOT_SANITIZED)


def recipe_values(language, key):
    """One for each line of the built-in recipes that gives the key."""
    sections = re.split(r"^\[(.*)\]$", RECIPES.read_text(), flags=re.M)
    return [value for names, text in zip(sections[1::2], sections[2::2])
            if language in names.split() for value in re.findall(rf"^{key} = (.*)", text, re.M)]


LANGUAGES = [name for name in re.findall(r"^\[(\S+)\]$", RECIPES.read_text(), re.M)
             if recipe_values(name, "package")]


def is_installed(name):
    if name not in LANGUAGES:
        return bool(shutil.which(name))
    commands = " ".join(recipe_values(name, "needs")).split()
    for key in ["compile", "run"]:
        commands += " ".join(recipe_values(name, key)).split()[:1]
    return all(any(shutil.which(each, path=SANDBOX_PATH) for each in command.split("|"))
               for command in commands if not command.startswith(("{", ".")))


def reason_to_skip(name, sanitized=False):
    """None if there is none. Fails the test instead if the package was promised."""
    if not is_installed(name):
        package = (recipe_values(name, "package") or [PACKAGES.get(name, name)])[0]
        assert not set(package.split()) <= set(PROMISED), f"{package} was to be installed"
        return f"needs {package}"
    is_slow = name in LANGUAGES and name not in QUICK_LANGUAGES
    return NOT_SANITIZED if SANITIZED and is_slow and not sanitized else None


def require(*names, sanitized=False):
    """Skips the test without these languages or programs, or fails it if they were promised.

    The sanitized run leaves out a test in a slow language, unless `sanitized` keeps it.
    """
    __tracebackhide__ = True  # so that pytest names the test's file
    for name in names:
        if reason := reason_to_skip(name, sanitized):
            pytest.skip(reason)
