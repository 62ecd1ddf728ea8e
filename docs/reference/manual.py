"""The parts of a manual page that list commands and options, in scdoc's markup."""

import re
from collections.abc import Iterable

from interface import Command, Option


def escape(text: str) -> str:
    """Some characters are markup anywhere, and others only at the start of a line."""
    return re.sub(r"[\\*_+`]|^[-.#;|\[\]]", r"\\\g<0>", text)


def literal(lines: str) -> str:
    return "```\n" + lines.replace("\\", "\\\\").rstrip("\n") + "\n```"


def paragraph(text: str) -> str:
    """The help indents whatever must keep its lines."""
    if re.search(r"^ ", text, re.MULTILINE):
        return literal(text)
    return escape(" ".join(text.split()))


def usage(text: str) -> str:
    return re.sub(r"[A-Z]{2,}|\b[A-Z]\b", r"_\g<0>_", escape(text))


def option_list(options: Iterable[Option]) -> str:
    return "\n\n".join(
        ", ".join(f"*{spelling}*" for spelling in option.spellings)
        + f" {usage(option.value)}".rstrip()
        + f"\n\t{escape(option.help)}"
        for option in options
    )


def section(program: Command, command: Command) -> str:
    parts = [
        f"## {program.name} {command.name} {command.arguments}".rstrip(),
        escape(command.summary) + ".",
        *map(paragraph, command.details.split("\n\n")),
        option_list(option for option in command.options if option not in program.options),
        "For example:\n\n" + literal(command.examples),
    ]
    return "\n\n".join(filter(None, parts))


def scdoc(program: Command) -> dict[str, str]:
    return {
        "OPTIONS": option_list(option for option in program.options if not option.in_file),
        "SETTINGS": option_list(option for option in program.options if option.in_file),
        "COMMANDS": "\n\n".join(section(program, command) for command in program.commands),
    }
