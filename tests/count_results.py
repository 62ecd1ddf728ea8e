"""Adds up what Check and pytest reported in the last `meson test` of each given build directory."""

import json
import re
import sys
import textwrap
from collections import Counter, defaultdict
from pathlib import Path


def count(output: str, succeeded: bool) -> Counter[str]:
    counts: Counter[str] = Counter()
    last_line = output.strip().rpartition("\n")[2]
    if check := re.search(r"Checks: (\d+), Failures: (\d+), Errors: (\d+)", output):
        total, failures, errors = map(int, check.groups())
        counts.update(passed=total - failures - errors, failed=failures + errors)
    else:
        for number, word in re.findall(r"(\d+) (passed|failed|error|skipped)", last_line):
            counts["failed" if word == "error" else word] += int(number)
    if not succeeded and not counts["failed"]:
        counts["failed"] = 1  # it died before it could say
    return counts


def count_skips(output: str, skips: dict[str, Counter[str]]) -> None:
    """For each reason, how many tests of each file."""
    pattern = r"^SKIPPED \[(\d+)\] .*?(\w+\.py)(?::\d+)?: (.*)"
    for number, file, reason in re.findall(pattern, output, re.MULTILINE):
        skips[reason][file] += int(number)


def print_skips(skips: dict[str, Counter[str]]) -> None:
    for reason, files in sorted(skips.items()):
        line = f"{sum(files.values())} skipped ({reason}): {', '.join(sorted(files))}"
        print(textwrap.fill(line, 100, subsequent_indent="    "))
    if any(re.fullmatch(r"needs [-+.a-z0-9]+", reason) for reason in skips):
        print("`./run test --all` installs those packages, and runs their tests.")


def main(builds: list[str]) -> None:
    total: Counter[str] = Counter()
    skips: dict[str, Counter[str]] = defaultdict(Counter)
    for build in builds:
        for line in Path(build, "meson-logs", "testlog.json").read_text().splitlines():
            run = json.loads(line)
            total += count(run["stdout"], run["result"] == "OK")
            count_skips(run["stdout"], skips)
    print_skips(skips)
    skipped = f", {total['skipped']} skipped" if total["skipped"] else ""
    print(f"{total['passed']} passed, {total['failed']} failed{skipped}")


if __name__ == "__main__":
    main(sys.argv[1:])
