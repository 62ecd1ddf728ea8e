"""What a test needs beyond the packages that a plain `./run test` installs."""

import os
import re
import shutil
from pathlib import Path

import pytest

RECIPES = Path(__file__).resolve().parents[2] / "common/languages/languages.ini"
SANDBOX_PATH = "/usr/local/bin:/usr/bin:/bin"
SANITIZED = bool(os.environ.get("HANOI_SANITIZED"))
# The packages that `./run test --all` has installed.
PROMISED = os.environ.get("HANOI_TEST_PACKAGES", "").split()
# The sanitized run has every test in these languages.
QUICK_LANGUAGES = {"c", "cpp", "python", "javascript", "executable"}
# Any other program has the name of its package.
PACKAGES = {"man": "man-db", "dh": "debhelper", "systemd-analyze": "systemd"}


def recipe_values(language, key):
    """One for each line of the built-in recipes that gives the key."""
    sections = re.split(r"^\[(.*)\]$", RECIPES.read_text(), flags=re.M)
    return [value for names, text in zip(sections[1::2], sections[2::2])
            if language in names.split() for value in re.findall(rf"^{key} = (.*)", text, re.M)]


def is_language(name):
    return bool(recipe_values(name, "package"))


def is_installed(name):
    if not is_language(name):
        return bool(shutil.which(name))
    commands = " ".join(recipe_values(name, "needs")).split()
    for key in ["compile", "run"]:
        commands += " ".join(recipe_values(name, key)).split()[:1]
    return all(shutil.which(command, path=SANDBOX_PATH) for command in commands
               if not command.startswith(("{", ".")))


def require(*names, sanitized=False):
    """Skips the test without these languages or programs, or fails it if they were promised.

    The sanitized run leaves out a test in a slow language, unless `sanitized` keeps it.
    """
    for name in names:
        package = (recipe_values(name, "package") or [PACKAGES.get(name, name)])[0]
        if not is_installed(name):
            promised = set(package.split()) <= set(PROMISED)
            (pytest.fail if promised else pytest.skip)(f"needs {package}")
        if SANITIZED and not sanitized and is_language(name) and name not in QUICK_LANGUAGES:
            pytest.skip("left out of the sanitized run")
