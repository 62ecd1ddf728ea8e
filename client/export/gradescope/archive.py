#!/usr/bin/env python3
"""Packs the source that `./run` needs to build hanoi, the same bytes each time."""

import argparse
import gzip
import io
import tarfile
from collections.abc import Iterator
from pathlib import Path

# By name, because a checkout may also hold its owner's own files.
PARTS = ["meson.build", "meson_options.txt", "run", "client", "common", "daemon", "systemd",
         "docs/meson.build", "docs/reference", "tests/meson.build"]


def walk(path: Path) -> Iterator[Path]:
    yield path
    for child in sorted(path.iterdir()) if path.is_dir() else []:
        if not child.name.startswith((".", "#", "__")) and not child.name.endswith("~"):
            yield from walk(child)


def pack(top: Path, files: list[Path]) -> bytes:
    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode="w") as archive:
        for path in files:
            data = path.read_bytes()
            entry = tarfile.TarInfo(str(path.relative_to(top)))
            entry.size, entry.mode = len(data), 0o755 if data.startswith(b"#!") else 0o644
            archive.addfile(entry, io.BytesIO(data))
    return gzip.compress(packed.getvalue(), mtime=0)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for name in "top", "output", "depfile":
        parser.add_argument(name, type=Path)
    options = parser.parse_args()

    paths = [path for part in PARTS for path in walk(options.top / part)]
    options.output.write_bytes(pack(options.top, [path for path in paths if path.is_file()]))
    # Folders are listed too, so that a new file is noticed.
    needs = " ".join(str(path).replace(" ", "\\ ") for path in paths)
    options.depfile.write_text(f"{options.output}: {needs}\n")


if __name__ == "__main__":
    main()
