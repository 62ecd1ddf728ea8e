"""Fills the @NAMES@ of a manual page or a completion script from a program's description."""

import argparse
import re
from pathlib import Path

import completion
import interface
import manual

FORMATS = {
    "bash": completion.bash,
    "fish": completion.fish,
    "scdoc": manual.scdoc,
    "zsh": completion.zsh,
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("format", choices=FORMATS)
    parser.add_argument("description", type=Path, help="the options, as JSON")
    parser.add_argument("template", type=Path)
    parser.add_argument("output", type=Path)
    parser.add_argument("facts", nargs="*", metavar="NAME=TEXT", help="more for a manual page")
    options = parser.parse_args()

    program = interface.load(options.description)
    parts = {"PROGRAM": program.name, **FORMATS[options.format](program)}
    for fact in options.facts:
        name, _, text = fact.partition("=")
        parts[name] = manual.escape(text)
    template = options.template.read_text(encoding="utf-8")
    filled = re.sub(r"@([A-Z]+)@", lambda found: parts[found[1]], template)
    options.output.write_text(filled, encoding="utf-8")


if __name__ == "__main__":
    main()
