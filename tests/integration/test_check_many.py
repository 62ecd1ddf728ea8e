"""`check` of several files, and of JSON Lines."""

import csv
import io
import json
import subprocess

import pytest
from harness import arrows

ILLEGAL = "A -> C\nA -> C\n"
GOOD = json.dumps({"text": arrows(2), "disks": 2})


def jsonl(*rows):
    return "".join(json.dumps(row) + "\n" for row in rows)


def reports(hanoi, text, *arguments, exits=0):
    return hanoi.json_lines("check", "--jsonl", *arguments, stdin=text, exits=exits)


def test_each_file_gets_the_report_that_it_gets_alone(hanoi, write):
    files = [write("wrong", ILLEGAL), write("right", arrows(3)), write("empty", "")]
    rows = hanoi.json_lines("check", "-n", "3", "--explain", *files, exits=13)
    for path, row in zip(files, rows, strict=True):
        alone = hanoi.json("check", "-n", "3", "--explain", path, exits=None)
        assert row == {"id": None, "path": str(path), "line": None, **alone}


@pytest.mark.parametrize("mode, content", [([], arrows(2)), (["--jsonl"], GOOD)])
def test_an_unreadable_file_is_counted_apart(hanoi, write, mode, content):
    said = hanoi("check", *mode, "missing", ".", write("right", content), exits=1).stdout
    assert "missing: error: cannot read" in said and ".: error: cannot read" in said
    assert "1 of 1 solved (100.0%).\nRows or files not judged: 2." in said


def test_the_table_has_the_share_and_the_typical_fault_of_each_size(hanoi):
    text = jsonl(*({"text": text, "disks": disks} for disks, text in [
        (3, ILLEGAL), (3, "A -> C\nA -> B\nA -> B\n"), (3, arrows(3)[:35]), (3, arrows(3)),
        (3, "I cannot."), (1, "A -> B\nB -> C\n")]), {"text": "No."}, {"text": arrows(1)})
    assert hanoi("check", "--jsonl", "--summary", stdin=text, exits=13).stdout == """\
DISKS  ANSWERS  SOLVED   SHARE  OPTIMAL  FAULT AT MOVE  COMMONEST FAULT
    1        2       2  100.0%        1              -  -
    3        5       1   20.0%        1              3  larger-on-smaller (2)
    ?        1       0    0.0%        0              -  no-moves (1)

3 of 8 solved (37.5%).
Unreadable answers: 2. They count as not solved.
Sizes taken from the text: 1. Without the number of disks, an unfinished solution may pass.
"""
    table = hanoi("check", "--jsonl", "--summary", "--csv", stdin=text, exits=13).stdout
    assert table.splitlines()[2] == "3,5,1,0.2,1,1,3,larger-on-smaller,2"
    [summary] = reports(hanoi, text, "--summary", exits=13)
    assert [size["disks"] for size in summary["sizes"]] == [1, 3, None]


def test_an_id_of_any_type_comes_back(hanoi):
    ids = ["é\0\x1b", 7, -2**63, 1700000000.123456, True, None, [1, "a"], {"run": {"seed": 2}}]
    text = jsonl(*({"id": id, "text": arrows(1)} for id in [*ids, 2**64, -2**64]))
    assert [row["id"] for row in reports(hanoi, text)] == [*ids, str(2**64), str(-2**64)]
    assert "\x1b" not in hanoi("check", "--jsonl", stdin=text).stdout


def test_a_rows_options_replace_the_command_lines(hanoi):
    rows = [{}, {"disks": "2"}, {"disks": 4.0, "pegs": 4, "to": None}, {"to": "any"},
            {"allow": "cyclic"}, {"random": 2**64 - 1}]
    given = ["--from B", "--from B -n 2", "--from B -n 4 --pegs 4", "--from B --to any",
             "--from B --allow cyclic", f"--random {2**64 - 1}"]
    text = jsonl(*({"text": "B -> A", **row} for row in rows))
    for row, options in zip(reports(hanoi, text, "-n", "5", "--from", "B", exits=None), given):
        alone = hanoi.json("check", "-n", "5", *options.split(), stdin="B -> A", exits=None)
        assert {key: row[key] for key in alone} == alone


def test_rows_may_bring_the_pegs_that_an_option_needs(hanoi):
    text = jsonl({"text": "A -> D", "pegs": 5}, {"text": "A -> C"})
    first, second = reports(hanoi, text, "-n", "1", "--to", "D", exits=1)
    assert (first["verdict"], second["error"]["code"]) == ("optimal", "bad-row")


def test_four_pegs_are_judged_by_each_rows_own_goal(hanoi):
    text = jsonl(*({"text": "A B\nA C\nB C\n", "pegs": 4, "to": to, **size}
                   for size in ({"disks": 2}, {}) for to in "CDC"))
    assert [row["remaining"] for row in reports(hanoi, text, exits=11)] == ["0", "3", "0"] * 2


def test_options_name_nested_fields(hanoi):
    reply = {"choices": [{"message": {"content": arrows(2)}}], "key": {"a": "q"}}
    text = jsonl({**reply, "meta": {"n": 2}}, {**reply, "meta.n": 3}, reply)
    for index in 0, -1:
        rows = reports(hanoi, text, "--text-field", f"choices.{index}.message.content",
                       "--disks-field", "meta.n", "--id-field", "key.a", exits=1)
        assert [(row["id"], row.get("disks")) for row in rows] == [("q", 2), ("q", 3), ("q", None)]
        assert rows[2]["error"]["message"] == "the row has no field 'meta.n'"


def test_the_readers_options_apply_to_each_row(hanoi):
    text = jsonl({"text": f"{ILLEGAL}\nNo, that is wrong. Again:\n\n{arrows(2)}", "disks": 2})
    assert reports(hanoi, text, "--last")[0]["moves"] == 3
    assert reports(hanoi, jsonl({"text": "C A"}), "--notation", "{to} {from}")[0]["moves"] == 1
    [unsized] = reports(hanoi, jsonl({"text": ""}), "--strict", exits=1)
    assert "needs -n" in unsized["error"]["message"]


BAD_ROWS = {
    "not JSON": b'{"text": "A',
    "not a JSON object": b'"A C"',
    "no field 'text'": b'{"reply": "A C"}',
    "'text' must be a string, but it is null": b'{"text": null}',
    "from 1 to 64, not '0'": b'{"text": "", "disks": 0}',
    "from 1 to 64, not '2.5'": b'{"text": "", "disks": 2.5}',
    "from 1 to 64, not 'three'": b'{"text": "", "disks": "three"}',
    "whole number, but it is true": b'{"text": "", "disks": true}',
    "whole number, but it is null": b'{"text": "", "disks": null}',
    "is not a position": b'{"text": "", "to": "Z"}',
    "not valid UTF-8": b'{"text": "\xff"}',
    "longer than 16 MiB": b'{"text": "' + b"x" * (16 << 20) + b'"}',
}


def test_a_bad_row_is_reported_with_its_line_and_the_rest_go_on(hanoi):
    text = b"\n".join([*BAD_ROWS.values(), GOOD.encode()])
    *bad, good = reports(hanoi, text, exits=1)
    assert good["verdict"] == "optimal"
    for line, (words, row) in enumerate(zip(BAD_ROWS, bad, strict=True), 1):
        assert (row["line"], row["error"]["code"]) == (line, "bad-row")
        assert words in row["error"]["message"]
    done = hanoi("check", "--jsonl", "--summary", "--json", stdin=text, exits=1)
    assert [json.loads(done.stdout)[key] for key in ("answers", "errors")] == [1, len(bad)]
    assert "line 3: error: the row has no field 'text'" in done.stderr


@pytest.mark.parametrize("encoding, options", [
    ("utf-8-sig", []), ("utf-16", []), ("cp1252", ["--encoding", "cp1252"])])
def test_marks_line_ends_and_blank_lines_do_no_harm(hanoi, encoding, options):
    text = f'{GOOD}\r\n\r\n \t\n{{"id": "é", "text": "A \\u2192 C"}}'.encode(encoding)
    rows = reports(hanoi, text, *options)
    assert [(row["line"], row["id"]) for row in rows] == [(1, None), (4, "é")]


@pytest.mark.parametrize("text, advice", [
    (f"[{GOOD}, {GOOD}]", "jq -c '.[]'"), (f"[\n{GOOD},\n{GOOD}\n]\n", "jq -c '.[]'"),
    ('{\n"text": "A C"\n}\n', "jq -c . "), ("\n", "no rows")])
def test_a_file_of_another_kind_gets_one_message(hanoi, text, advice):
    [row] = reports(hanoi, text, exits=1)
    assert advice in row["error"]["message"]


@pytest.mark.parametrize("options", [
    "--jsonl --csv", "--jsonl -n 99", "--jsonl --notation {x}", "--jsonl --encoding none",
    "--jsonl --to Z", "--text-field a", "--strict a b", "--jsonl --html rows"])
def test_a_mistake_on_the_command_line_is_told_once(hanoi, write, options):
    write("rows", GOOD)
    assert hanoi.error("check", *options.split(), stdin=GOOD, exits=2)["code"] == "usage"


def test_a_long_csv_is_whole_and_safe_in_a_spreadsheet(hanoi):
    ids = ["é", "=1+1", 'a,"b"\nc', *("x" * 4000 + str(number) for number in range(40))]
    text = jsonl(*({"id": id, "text": ILLEGAL, "disks": 3} for id in ids), {"id": 5})
    said = hanoi("check", "--jsonl", "--csv", stdin=text, exits=1).stdout
    assert said[0] == "\ufeff"
    rows = list(csv.DictReader(io.StringIO(said[1:])))
    assert [row["id"] for row in rows] == ["é", "'=1+1", *ids[2:], "5"]
    assert [(row["verdict"], row["solved"], row["fault_move"]) for row in rows[-2:]] == [
        ("illegal", "0", "2"), ("error", "", "")]


def test_a_row_is_answered_before_the_next_comes(hanoi):
    with hanoi.spawn("check", "--jsonl", "--json", stdin=subprocess.PIPE) as process:
        print(GOOD, file=process.stdin, flush=True)
        assert json.loads(process.stdout.readline())["verdict"] == "optimal"


def test_a_page_lists_only_the_first_rows_but_counts_all(hanoi, folder):
    text = jsonl(*[{"text": "A C", "disks": 1}] * 2001, *[{}] * 201)
    hanoi("check", "--jsonl", "--summary", "--html", "page.html", stdin=text, exits=1)
    page = (folder / "page.html").read_text()
    assert page.count("<td class='who'>") == 2200 and "<b>2001</b> of 2001 solved" in page
    assert "the first 2000 of 2001" in page and "the first 200 of 201" in page
