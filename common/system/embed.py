#!/usr/bin/env python3
"""Turns files into a C table of struct embedded_file, which embedded.h describes."""

import argparse
import json
import os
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


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("output", type=Path, help="the C file to write")
    parser.add_argument("symbol", help="the name of the table")
    parser.add_argument("root", help="files are named by their paths from this directory")
    parser.add_argument("files", type=Path, nargs="+")
    options = parser.parse_args()

    parts = ['#include "system/embedded.h"\n']
    parts += [array(index, path.read_bytes()) for index, path in enumerate(options.files)]
    parts.append(f"const struct embedded_file {options.symbol}[] = {{\n")
    for index, path in enumerate(options.files):
        parts.append(entry(index, os.path.relpath(path.resolve(), Path(options.root).resolve())))
    parts.append("    {0},\n};\n")
    options.output.write_text("".join(parts))


if __name__ == "__main__":
    main()
