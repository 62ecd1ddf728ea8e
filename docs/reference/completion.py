"""The tables of the completion scripts.

What may be typed somewhere is a "kind": files, folders, users, groups, commands, a list of words
with commas between, or text of which we know nothing. Each script has a function that offers one.
"""

import re
from shlex import quote

from interface import Command, Option

# By what the help calls a value or an argument.
KINDS = {
    "ARGUMENT": "files",
    "COMMAND": "commands",
    "DIR": "folders",
    "FILE": "files",
    "FILE|NAME": "files",
    "FORMAT": "gradescope,icpc",
    "GROUP": "groups",
    "HOST": "cms,dmoj,hustoj,icpc,testlib",
    "METHOD": "recursive,iterative",
    "PATH": "files",
    "RULE": "all,adjacent,cyclic",
    "STYLE": "art,grid,stacks",
    "USER": "users",
}
NOTATIONS = "arrows,json,pairs,sentences"


def value_kind(option: Option) -> str:
    return NOTATIONS if option.name == "notation" else KINDS.get(option.value, "text")


def argument_kinds(command: Command) -> list[str]:
    """One for each position, and a last for all the positions after those."""
    kinds = []
    for name, repeated in re.findall(r"([\w|]+)(\.\.\.)?", command.arguments):
        kinds.append(KINDS.get(name, "text"))
        if repeated:
            return kinds
    return [*kinds, "text"]


def early_options(program: Command) -> list[Option]:
    """A command's options may stand before its name. They are not offered there, but skipped."""
    found = {option.name: option for command in reversed(program.commands)
             for option in command.options if option not in program.options}
    return list(found.values())


def bash_case(pattern: str, command: Command, unlisted: list[Option]) -> str:
    options = " ".join(f"--{option.name}" for option in command.options)
    values = " ".join(f"[{spelling}]='{value_kind(option)}'"
                      for option in unlisted + command.options
                      for spelling in option.spellings if option.value)
    return (f"    {pattern})\n"
            f"        options='{options}'\n"
            f"        values=({values})\n"
            f"        arguments=({' '.join(argument_kinds(command))})\n"
            f"        ;;")


def bash(program: Command) -> dict[str, str]:
    cases = [bash_case("''", program, early_options(program))]
    cases += [bash_case(command.name, command, []) for command in program.commands]
    return {"NAMES": " ".join(command.name for command in program.commands),
            "CASES": "\n".join(cases)}


def zsh_action(program: Command, kind: str) -> str:
    return f"_{program.name}_offer {kind}"


def zsh_options(program: Command, options: list[Option], prefix: str = "*") -> list[str]:
    """The prefix * lets an option be repeated, and ! hides it."""
    specs = []
    for option in options:
        text = re.sub(r"[\\\[\]]", r"\\\g<0>", option.help)
        value = f":{option.value}:{zsh_action(program, value_kind(option))}" if option.value else ""
        for spelling in option.spellings:
            joint = "" if not option.value else "=" if spelling.startswith("--") else "+"
            specs.append(f"{prefix}{spelling}{joint}[{text}]{value}")
    return specs


def zsh_lines(words: list[str], depth: int) -> str:
    return "\n".join("    " * depth + quote(word) for word in words)


def zsh_specs(program: Command, command: Command) -> list[str]:
    *fixed, rest = (zsh_action(program, kind) for kind in argument_kinds(command))
    specs = zsh_options(program, command.options) + [f": :{action}" for action in fixed]
    return specs + ["*:: :->command" if command.commands else f"*: :{rest}"]


def zsh(program: Command) -> dict[str, str]:
    hidden = zsh_options(program, early_options(program), "!")
    return {
        "NAMES": zsh_lines([f"{each.name}:{each.summary}" for each in program.commands], 3),
        "SPECS": zsh_lines(hidden + zsh_specs(program, program), 2),
        "CASES": "\n".join(
            f"    {each.name})\n        specs=(\n{zsh_lines(zsh_specs(program, each), 3)}\n"
            f"        ) ;;" for each in program.commands),
    }


def fish_quote(text: str) -> str:
    return "'" + re.sub(r"[\\']", r"\\\g<0>", text) + "'"


def fish_offer(program: Command, kind: str) -> str:
    """Only fish's own file completion knows about ~ and quotes."""
    return "-F" if kind == "files" else f"-f -a '(__{program.name}_offer {kind})'"


def fish_rules(program: Command, command: Command) -> list[str]:
    name = "-" if command is program else command.name
    start = f"complete -c {program.name} -n '__{program.name}_at {name}"
    rules = []
    for option in command.options:
        letter = f" -s {option.letter}" if option.letter else ""
        value = f" -r {fish_offer(program, value_kind(option))}" if option.value else ""
        rules.append(f"{start}'{letter} -l {option.name}{value} -d {fish_quote(option.help)}")
    kinds = argument_kinds(command)
    for position, kind in enumerate(kinds):
        if kind != "text":
            test = "-ge" if position == len(kinds) - 1 else "-eq"
            rules.append(f"{start} {test} {position}' {fish_offer(program, kind)}")
    return rules


def fish(program: Command) -> dict[str, str]:
    options = early_options(program) + program.options
    return {
        "NAMES": " ".join(f"\\\n                {each.name} {fish_quote(each.summary)}"
                          for each in program.commands),
        "VALUED": " ".join(each for option in options if option.value for each in option.spellings),
        "RULES": "\n".join(rule for command in [program, *program.commands]
                           for rule in fish_rules(program, command)),
    }
