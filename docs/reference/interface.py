"""A program's commands and options, as command_table_json.c or config_json.c prints them."""

import json
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any


@dataclass(frozen=True)
class Option:
    name: str
    help: str
    letter: str = ""
    value: str = ""
    in_file: bool = False

    @property
    def spellings(self) -> list[str]:
        return [f"-{self.letter}"] * bool(self.letter) + [f"--{self.name}"]


@dataclass
class Command:
    """A program is one too, and may have commands of its own."""

    name: str
    options: list[Option]
    arguments: str = ""
    summary: str = ""
    details: str = ""
    examples: str = ""
    commands: list["Command"] = field(default_factory=list)


def revive(fields: dict[str, Any]) -> Command | Option:
    return Command(**fields) if "options" in fields else Option(**fields)


def load(path: Path) -> Command:
    program: Command = json.loads(path.read_text(encoding="utf-8"), object_hook=revive)
    program.options.append(Option("version", "show the release"))  # answered before any table
    return program
