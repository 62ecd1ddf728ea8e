"""What is inside a move: only a stated role accuses, and a placeholder never passes."""

import json

import pytest
from harness import check, review_codes
from notations import solution

SENTENCE = "Move disk {d} from {f} to {t}"


def write(wording, disks, names="ABC", header=""):
    """d is the disk, r the disk from the largest, w its width, and h the height of the target."""
    stacks, moves = [list(range(disks, 0, -1)), [], []], solution(disks)
    lines = [header] * bool(header)
    for step, (disk, source, target) in enumerate(moves, 1):
        stacks[target].append(stacks[source].pop())
        lines.append(wording.format(
            f=names[source], t=names[target], s=names[3 - source - target], d=disk, n=disks,
            r=disks + 1 - disk, z=disks - disk, w=2 * disk - 1, k=step, h=len(stacks[target]),
            share=step / len(moves), state=",".join(" ".join(map(str, each)) for each in stacks),
            dotted=f"{step:,}".replace(",", ".")))
    return "\n".join(lines) + "\n"


def outcome(report):
    return report["verdict"], review_codes(report)


def cases(*rows):
    rows = [row if isinstance(row, tuple) else (row,) for row in rows]
    return pytest.mark.parametrize("row", rows)


def assert_passes(hanoi, row, review):
    for disks in 3, 11:
        text = write(row[0], disks, *row[1:])
        report = check(hanoi, text, "-n", disks)
        assert outcome(report) == ("optimal", review), report["message"]
        again = check(hanoi, text, "-n", disks, "--notation=" + report["notation"])
        assert again["verdict"] == "optimal"
    lines = text.splitlines(keepends=True)
    assert check(hanoi, "".join(lines[:20] + lines[22:]), "-n", disks)["verdict"] != "optimal"


@cases(
    "[depth {z}] {f} -> {t}", "Tiefe {r}: {f} nach {t}", "{f} -> {t} ({share:.1%})",
    ("{f} -> {t} {share:.0%}", "123"), "{f} -> {t} ({t} now holds {h})",
    "从{f}移到{t}（{t}现在有{h}个盘子）", "Move {k:,}: disk {d} from {f} to {t}",
    "Zug {dotted}: {f} -> {t}", ("{f},{t},{h}", "123", "from,to,height"),
    '{{"disk": {d}, "end": "{t}", "start": "{f}"}}', '{{"destino": "{t}", "origen": "{f}"}}',
    '{{"aux": "{s}", "disk": {d}, "dst": "{t}", "src": "{f}"}}', ("{t},{f}", "ABC", "end,start"),
    "{t}.push({f}.pop())", ("pop disk {d} from stack {f}\npush disk {d} onto stack {t}", "123"),
    ("Take disk {d}from post {f}to post {t}", "SAD"), ("{f} {t} {d}", "123"),
    ("{k},{f},{t},{state}", "012", "step,from,to,left,middle,right"),
    ("{k},{d},{f},{t},{state}", "ABC", "step,disk,from,to,A,B,C"),
    "Move disk-{d} from {f} to {t}", "Move 1 disk(s) from {f} to {t}", "Przenieś dysk z {f} na {t}",
)
def test_a_right_text_passes_clean(hanoi, row):
    assert_passes(hanoi, row, [])


@cases(
    "Move disk {r} from {f} to {t}", "Move disk {z} from {f} to {t}", ("[{d}00, {f}, {t}]", "012"),
    "Move disk of width {w} from {f} to {t}", "将{r}号盘从{f}移到{t}", ("{r} {f} {t}", "123"),
    "{f} -> {t} ({h})", "第{k}个盘子: {f} -> {t}", "{n}: {f} -> {t}",
)
def test_odd_disks_pass_into_the_review(hanoi, row):
    assert_passes(hanoi, row, ["odd-disks"])


@cases((SENTENCE, ["0", "-1", "2"]), (SENTENCE, "234"), ("{f} -> {t}", ["10", "20", "30"]))
def test_odd_pegs_pass_into_the_review(hanoi, row):
    assert_passes(hanoi, row, ["odd-pegs"])


@cases(
    *[SENTENCE.replace("{d}", disk) for disk in [
        "None", "undefined", "{{n}}", "%d", "${{n}}", "n", "-{d}", "{n}", "of size {n}", "(null)"]],
    "第{n}个盘子: {f} -> {t}", "将n号盘从{f}移到{t}", "Переложить диск None с {f} на {t}",
    '{{"disk": null, "from": "{f}", "to": "{t}"}}', ("[1, {f}, {t}]", "012"),
    "Move {n} from {f} to {t}", "?: {f} -> {t}",
)
def test_a_placeholder_for_the_disk_is_illegal(hanoi, row):
    text = write(row[0], 4, *row[1:])
    report = check(hanoi, text, "-n", 4)
    assert (report["verdict"], report["reason"]) == ("illegal", "not-on-top")
    assert check(hanoi, text, "-n", 4, "--notation=" + report["notation"])["verdict"] == "illegal"


@pytest.mark.parametrize("numbers", [
    [10, 30, 10, 20, 10, 30, 10], [30, 20, 30, 20, 30, 20, 30], [1, 3, 1, 5, 1, 3, 3]])
def test_a_numbering_must_be_one_to_one_and_in_order(hanoi, numbers):
    text = "".join(SENTENCE.format(d=number, f="ABC"[source], t="ABC"[target]) + "\n"
                   for number, (_, source, target) in zip(numbers, solution(3)))
    assert check(hanoi, text, "-n", 3)["reason"] == "not-on-top"


def test_a_missing_smallest_disk_is_not_taken_for_a_numbering(hanoi):
    text = "".join(line + "\n" for line in write(SENTENCE, 4).splitlines() if "disk 1" not in line)
    assert check(hanoi, text, "-n", 4)["verdict"] == "illegal"
    assert check(hanoi, text)["reason"] == "ambiguous"


def test_none_does_not_end_with_disk_one(hanoi):
    text = "None" + write("{d}: {f} -> {t}", 3)[1:]
    assert check(hanoi, text, "-n", 3)["reason"] == "stray-text"


def test_a_name_that_is_always_glued_to_a_word(hanoi):
    text = write("Move disk {d}from {f}to {t}", 2, ["Source", "Helper", "Target"])
    assert outcome(check(hanoi, text, "-n", 2)) == ("optimal", [])


def test_a_peg_called_none_is_no_peg(hanoi):
    text = write(SENTENCE, 3, ["Source", "None", "Destination"])
    assert check(hanoi, text, "-n", 3)["reason"] == "no-such-peg"


@cases("hop {t} {f}", "{t} = {f}", "step({f}, {s}, {t})", (SENTENCE, ["-1", "0", "1"]))
def test_a_fault_that_rests_on_a_guess_is_ambiguous(hanoi, row):
    report = check(hanoi, write(row[0], 4, *row[1:]), "-n", 4)
    assert report["reason"] == "ambiguous" and " --" in report["message"]


def test_a_guessed_disk_that_does_not_fit_is_ambiguous(hanoi):
    text = write("{f} -> {t} ({d})", 4).replace("B -> A (2)", "B -> A (3)")
    report = check(hanoi, text, "-n", 4)
    assert (report["reason"], report["at"]["line"]) == ("ambiguous", 10)
    assert check(hanoi, text, "-n", 4, "--notation", report["notation"])["verdict"] == "illegal"


@pytest.mark.parametrize("wording, verdict", [
    ("Move disk {r} from {f} to {t}", "optimal"), ("hop {t} {f}", "unreadable"),
    ("Move disk None from {f} to {t}", "illegal")])
def test_a_session_reads_in_the_same_way(client, wording, verdict):
    client("new", "-n", 3)
    assert client.json("move", "-", stdin=write(wording, 3), exits=None)["verdict"] == verdict


def assert_judged_by_its_moves(hanoi, text_of, sizes):
    for disks in sizes:
        assert check(hanoi, text_of(disks, solution(disks)), "-n", disks)["verdict"] == "optimal"
    moves = solution(4)
    for wrong in moves[1:], moves[:-1], [(disk, to, source) for disk, source, to in moves]:
        assert check(hanoi, text_of(4, wrong), "-n", 4)["verdict"] in ("illegal", "unfinished")


def with_boards(disks, moves):
    place = dict.fromkeys(range(disks, 0, -1), 0)
    for disk, source, target in moves:
        place[disk] = target
        yield {"from": "ABC"[source], "to": "ABC"[target],
               "pegs": [[each for each in place if place[each] == peg] for peg in range(3)]}


@pytest.mark.parametrize("dump", [
    lambda moves: "\n".join(map(json.dumps, moves)),
    lambda moves: json.dumps(moves, indent=2),
    lambda moves: json.dumps([{"pegs": move["pegs"], **move} for move in moves])])
def test_a_move_in_json_may_hold_a_board(hanoi, dump):
    assert_judged_by_its_moves(hanoi, lambda *text: dump(list(with_boards(*text))), [2, 3, 5])


@pytest.mark.parametrize("smallest, others", [
    ("Move disk {letter} from {f} to {t}", None), ("Disk {letter}: {f} -> {t}", None),
    ("move disk from {f} to \n{t}", None), ("{f}\n-> {t}", None),
    (SENTENCE, "Move disk {d} from {f}\n to {t}")])
def test_disks_may_have_letters_and_a_move_two_lines(hanoi, smallest, others):
    def text_of(_, moves):
        return "".join((smallest if disk == 1 else others or smallest).format(
            d=disk, letter="ABCD"[disk - 1], f="ABC"[source], t="ABC"[target]) + "\n"
            for disk, source, target in moves)

    assert_judged_by_its_moves(hanoi, text_of, [1, 2, 3, 4])


@pytest.mark.parametrize("text", ["1 3 1\n", "Move disk A from 1 to 3\n"])
def test_one_move_that_may_be_right_is_not_called_illegal(hanoi, text):
    assert check(hanoi, text, "-n", 1)["reason"] == "ambiguous"


@pytest.mark.parametrize("wording", ["Disk {d}: move to {t}", "{d}: -1 -> {t}", "to: {t}"])
def test_the_target_of_one_line_is_not_the_source_of_the_next(hanoi, wording):
    assert check(hanoi, write(wording, 3), "-n", 3)["verdict"] == "unreadable"


@cases("{d} -> {t}", "{d} {t}", "{d}{t}", "{t} {d}", "{d} {f}", ("{d} {t}", "123"),
       ("{t} {d}", "123"), ("({d}, {t})", "012"), ("Move disk {d} to peg {t}", "123"))
def test_a_disk_and_one_peg_are_not_taken_for_an_illegal_move(hanoi, row):
    for disks in 4, 7:
        report = check(hanoi, write(row[0], disks, *row[1:]), "-n", disks)
        assert report["reason"] == "ambiguous" and "both of its pegs" in report["message"]


@pytest.mark.parametrize("text", [
    "2 C\n", "1 C\n1 B\nB C\n", "1 3\n2 2\n1 2\n3 3\n1 1\n2 3\n1 3\n1 2\n"])
def test_pegs_that_do_not_look_like_disks_can_still_be_illegal(hanoi, text):
    assert check(hanoi, text, "-n", 4)["verdict"] == "illegal"
