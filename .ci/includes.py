#!/usr/bin/env python3
"""Usage: includes.py [ROOT]   Fails if an #include runs the wrong way between folders."""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

# Each program's folders, lowest first. A file may include its own folder and those before it.
# The longest name that fits a path counts, so "client" is the files that no subfolder holds.
COMMON = """
    common/base common/text common/system common/puzzle
    common/notation common/notation/scan common/notation/boards common/notation/infer
    common/notation/read common/notation/fast common/notation/reply common/notation/transcript
    common/diagnosis common/submission common/languages common/wire common/exercise
    common/assignment
""".split()
DAEMON = """
    daemon/host daemon/store daemon/sessions daemon/jobs daemon/course daemon/methods daemon/server
    daemon
""".split()
RUNNER = """
    daemon/runner/sandbox daemon/runner/program daemon/runner/fixes daemon/runner/judge
    daemon/runner
""".split()
CLIENT = """
    client/checker client/answers client/gradebook client/submissions
    client/views/text client/views/html client/views/screen
    client/rpc client/cli client/export client/commands client
""".split()
PROGRAMS = {"common": COMMON, "daemon": DAEMON, "daemon/runner": RUNNER, "client": CLIENT}
PLACES = COMMON + DAEMON + RUNNER + CLIENT

# The only places that may know each of these libraries.
LIBRARIES = {
    "uv.h": ["daemon/server", "daemon/main"],
    "sqlite3.h": ["daemon/store"],
    "seccomp.h": ["daemon/runner/sandbox"],
    "curses.h": ["client/views/screen"],
    "iconv.h": ["common/text"],
    "uchardet.h": ["common/text"],
    "archive.h": ["client/submissions"],
}

# These are compiled with students' programs, or on other judges.
NOT_OURS = {"shims", "assets"}


def place_of(path: Path, places: list[str]) -> str | None:
    """The longest of the places that is a folder of the file, or its name without the ending."""
    names = [str(path.with_suffix("")), *map(str, path.parents)]
    return next((name for name in names if name in places), None)


def find_header(root: Path, path: Path, name: str) -> Path | None:
    """None for a header that the build writes."""
    for folder in (*path.parents, *map(Path, PROGRAMS)):
        if (root / folder / name).exists():
            return (root / folder / name).resolve().relative_to(root)
    return None


def faults_of(root: Path, path: Path) -> Iterator[str]:
    program = place_of(path, list(PROGRAMS)) or "common"
    order = COMMON + PROGRAMS[program]
    place = place_of(path, order)
    if place is None or (place == program and path.parent != Path(program)):
        yield f"{path}: its folder is not in the table in .ci/includes.py"
        return
    text = (root / path).read_text()
    for name in re.findall(r"^#\s*include <(.*?)>", text, re.M):
        allowed = LIBRARIES.get(Path(name).name)
        if allowed and not place_of(path, allowed):
            yield f"{path}: only {' and '.join(allowed)} may include <{name}>"
    for name in re.findall(r'^#\s*include "(.*?)"', text, re.M):
        header = find_header(root, path, name)
        if header and place_of(header, PLACES) not in order[: order.index(place) + 1]:
            yield f"{path}: {place} may not include {header}"


def main(root: Path) -> int:
    sources = {path.relative_to(root) for top in PROGRAMS for path in (root / top).rglob("*.[ch]")}
    ours = [path for path in sorted(sources) if not NOT_OURS & set(path.parts)]
    faults = [fault for path in ours for fault in faults_of(root, path)]
    for fault in faults:
        print(fault)
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1] if sys.argv[1:] else Path(__file__).parent.parent).resolve()))
