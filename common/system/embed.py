#!/usr/bin/env python3
"""Turns files into a C table of struct embedded_file, which embedded.h describes."""

import argparse
import json
import os
import re
from pathlib import Path

BYTES_PER_LINE = 20


def array(index: int, data: bytes) -> str:
    """Numbers, because ISO C promises string literals only up to 4095 bytes."""
    data += b"\0"
    rows = (data[at:at + BYTES_PER_LINE] for at in range(0, len(data), BYTES_PER_LINE))
    body = "".join(f"    {','.join(map(str, row))},\n" for row in rows)
    return f"static const unsigned char file{index}[] = {{\n{body}}};\n"


def entry(index: int, name: str) -> str:
    return f"    {{{json.dumps(name)}, (const char *)file{index}, sizeof file{index} - 1}},\n"


def with_headers(files: list[Path], folders: list[Path]) -> list[Path]:
    """The files, and every header in the folders that they include, directly or not."""
    found = list(files)
    for path in found:
        for name in re.findall(r'^#include "(.+)"', path.read_text("utf-8"), re.MULTILINE):
            headers = (folder / name for folder in folders)
            found += [header for header in headers if header.exists() and header not in found]
    return found


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("output", type=Path, help="the C file to write")
    parser.add_argument("symbol", help="the name of the table")
    parser.add_argument("root", help="files are named by their paths from this directory")
    parser.add_argument("files", type=Path, nargs="+")
    parser.add_argument("--headers", type=Path, action="append", metavar="FOLDER",
                        help="also embed the headers there that the files include")
    parser.add_argument("--depfile", type=Path, help="where to list the files, for Ninja")
    options = parser.parse_args()

    if options.headers:
        options.files = with_headers(options.files, options.headers)
    if options.depfile:
        needs = " ".join(str(path).replace(" ", "\\ ") for path in options.files)
        options.depfile.write_text(f"{options.output}: {needs}\n")

    parts = ['#include "system/embedded.h"\n']
    parts += [array(index, path.read_bytes()) for index, path in enumerate(options.files)]
    parts.append(f"const struct embedded_file {options.symbol}[] = {{\n")
    for index, path in enumerate(options.files):
        parts.append(entry(index, os.path.relpath(path.resolve(), Path(options.root).resolve())))
    parts.append("    {0},\n};\n")
    options.output.write_text("".join(parts))


if __name__ == "__main__":
    main()
