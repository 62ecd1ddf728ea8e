"""The reader against notations that it was never told of, and against solutions that are wrong."""

import random
from dataclasses import replace

import pytest
from harness import check
from notations import (BOARD_STYLES, STYLES, Style, art, bars, digit_strings, faults, lists,
                       padded_rows, random_style, solution, tall_lists, true_verdict)

SENTENCE = Style("Move disk {d} from {f} to {t}", before="Disks? ", after="Total: {m}\n")


def outcome(report):
    return report["verdict"], report["moves"]


def assert_reads(hanoi, style, disks):
    text = style.write(disks, solution(disks))
    report = check(hanoi, text, "-n", disks)
    assert outcome(report) == ("optimal", 2 ** disks - 1), (style, report["message"])
    assert check(hanoi, text, "-n", disks, "--notation=" + report["notation"]) == report


def assert_catches_faults(hanoi, style, disks, at):
    """Boards beside impossible moves are nonsense, so there it is enough that nothing passes."""
    for name, moves in faults(solution(disks), at):
        if name == "wrong disk" and style.smallest:
            continue
        expected = true_verdict(disks, moves, style.claims and not style.guessed_disk)
        if name == "wrong disk" and style.guessed_disk:
            expected = "unreadable", len(moves)
        found = outcome(check(hanoi, style.write(disks, moves), "-n", disks))
        if style.board:
            assert (found[0] == "optimal") == (expected[0] == "optimal"), (style, name)
        else:
            assert found == expected, (style, name)


@pytest.mark.parametrize("style", STYLES)
def test_each_style(hanoi, style):
    for disks in 3, 4, 11:
        assert_reads(hanoi, style, disks)
    assert_catches_faults(hanoi, style, 4, 9)


@pytest.mark.parametrize("seed", range(60))
def test_mixed_styles(hanoi, seed):
    chance = random.Random(seed)
    style, disks = random_style(chance), chance.choice([4, 5, 6])
    assert_reads(hanoi, style, disks)
    assert_catches_faults(hanoi, style, disks, chance.choice([0, 5, 2 ** disks - 2]))


@pytest.mark.parametrize("style", BOARD_STYLES)
def test_boards_alone(hanoi, style):
    for disks in 2, 3, 10:
        assert_reads(hanoi, style, disks)
    moves = solution(4)
    for wrong in moves[:-1], moves[:4] + moves[5:], solution(4, 0, 1):
        assert check(hanoi, style.write(4, wrong), "-n", 4)["verdict"] != "optimal"


@pytest.mark.parametrize("board", [
    "A: []\nB: []\nC: [1, 1]\n",
    "A: []\nB: []\nC: [1]\n",
    "A: []\nB: [1]\n",
])
def test_a_broken_board_is_not_skipped(hanoi, board):
    boards = ["A: [2, 1]\nB: []\nC: []\n", "A: [2]\nB: [1]\nC: []\n", "A: []\nB: [1]\nC: [2]\n",
              board, "A: []\nB: []\nC: [2, 1]\n"]
    report = check(hanoi, "".join(boards), "-n", 2)
    assert (report["reason"], report["at"]["line"]) == ("stray-text", 10)


@pytest.mark.parametrize("resave", [
    lambda text: text.replace("\n", "\r\n"),
    lambda text: text.replace("\n", "\r"),
    lambda text: text.replace("\n", "  \n\n"),
    lambda text: text.replace(" ", "\t"),
    lambda text: text.replace(" ", "\u00a0 "),
    lambda text: "\ufeff" + text.rstrip(),
    str.upper,
    str.lower,
])
@pytest.mark.parametrize("style", [SENTENCE, Style("{f} {t}", "123", before="{m}\n")])
def test_a_text_saved_another_way_gives_the_same_report(hanoi, style, resave):
    for moves in solution(4), dict(faults(solution(4), 7))["repeated"]:
        text = style.text(4, moves)
        reports = [check(hanoi, each, "-n", 4) for each in (text, resave(text))]
        for field in "verdict", "reason", "moves", "position", "rule":
            assert reports[0][field] == reports[1][field]
        assert reports[0]["notation"].lower() == reports[1]["notation"].lower()


@pytest.mark.parametrize("names", ["ABCD", "1234", "0123", "WXYZ"])
def test_four_pegs(hanoi, names):
    moves = [(0, 1), (0, 2), (0, 3), (2, 3), (1, 3)]
    text = "".join(f"go {names[source]} to {names[target]}\n" for source, target in moves)
    assert outcome(check(hanoi, text, "-n", 3, "--pegs", 4)) == ("optimal", 5)


def test_the_largest_disk_of_all(hanoi):
    puzzle = ["--from", "B" * 63 + "A", "--to", "B" * 63 + "C"]
    assert outcome(check(hanoi, "Move disk 64 from A to C\n", *puzzle)) == ("optimal", 1)
    assert check(hanoi, "Move disk 65 from A to C\n", *puzzle)["verdict"] == "illegal"


@pytest.mark.parametrize("text, words", [
    (SENTENCE.text(3, solution(3)).replace("Total: 7", "Total: 8"), "Total: 8"),
    (Style("{f}->{t}").text(3, solution(3) * 2), "second starts at line 8"),
    (Style("Move disk {k} from {f} to {t}").text(3, solution(3)), "counts the moves"),
])
def test_notes(hanoi, text, words):
    assert any(words in note for note in check(hanoi, text, "-n", 3)["notes"])


def test_an_encoding_can_be_given(hanoi):
    text = Style("Диск {d}: {f} на {t}", encoding="koi8-r").write(3, solution(3))
    assert check(hanoi, text, "-n", 3, "--encoding", "KOI8-R")["notation"].startswith("Диск")
    assert "klingon" in hanoi.error("check", "--encoding", "klingon", exits=2)["message"]


@pytest.mark.parametrize("filler", ["x", "7", "word ", "\n", "\x1b["])
def test_endless_text_without_moves(hanoi, filler):
    assert check(hanoi, filler * 300_000, "-n", 3)["reason"] == "no-moves"
    text = SENTENCE.text(3, solution(3)) + filler * 300_000
    assert outcome(check(hanoi, text, "-n", 3)) == ("optimal", 7)


@pytest.mark.parametrize("style, extra", [
    (Style("Move from Tower{f} to Tower{t}", "123"), "Move from Tower3 to None"),
    (Style("Move from Tower{f} to Tower{t}", "123"), "Move from \0 to Tower1"),
    (Style("{f} {t}", "123"), "3 None"),
    (Style("{f} {t}", "123"), "? 1"),
    (Style("{k}. {f} => {t}", before="Enter the number of disks: "), "C ~> A"),
    (Style("{d} from {f} to {t}", end="\t", after="All {n} disks moved."), "C ~> A"),
    (Style("{f}->{t}", "123", before="Enter the number of disks: "), "Now disk 1 goes 3 to 1"),
    (Style("把第{d}个盘从{f}柱移动到{t}柱", end="; ", before="Hanoi\n"), "把第1个盘从C柱移动到None柱"),
    (Style("Move from Tower{f} to Tower{t}", "123"), "Move from -1 to Tower3"),
    (Style("{d} {f} {t}", "012"), "1 2 None"),
    (Style("{d} {f} {t}", "123", end="\t"), "1 3 D"),
    (Style("{f} --> {t}", ["src", "tmp", "dst"], end="; ", after="Done!"), "dst --> "),
    (Style("{f} {t}", ["src", "tmp", "dst"], end="; ", after="Done!"), "dst ?"),
    (Style("{f}->{t}", "012", end="\t", after="Done!"), "0->?"),
    (Style("{f} {t}", "123"), "3 -1"),
    (Style("{d},{f},{t}", "123"), "n/a,1,2"),
    (Style("{d},{f},{t}", "123"), "inf,1,2"),
    (Style("Move disk {d} from {f} to {t}"), "Disk 1 hops from A, reaching B"),
    (Style("{f} {t}", board=lists), "C 7"),
    (Style("({f}, {t})", board=lists), "(C, )"),
    (Style("{t} <- {f}", "XYZ", board=lists), " <- Z"),
    (Style("원반 {d}을 {f}에서 {t}로 이동", end="\t", before="Disks: "), "원반 1을 C에서 ?로 이동"),
])
def test_a_malformed_move_at_either_end_does_not_pass(hanoi, style, extra):
    before, after = style.before, style.after.format(n=4)
    moves = replace(style, before="", after="").text(4, solution(4))
    assert check(hanoi, before + moves + after, "-n", 4)["verdict"] == "optimal"
    for body in extra + style.end + moves, moves + extra + style.end:
        assert check(hanoi, before + body + after, "-n", 4)["verdict"] in ("illegal", "unreadable")


@pytest.mark.parametrize("names", ["ABC", "123", ["src", "tmp", "dst"]])
@pytest.mark.parametrize("disks", [3, 8])
def test_a_peg_that_never_changes_is_still_a_peg(hanoi, names, disks):
    moves = [(disk, source, 2) for disk, source, _ in solution(disks) if source != 2]
    report = check(hanoi, Style(SENTENCE.move, names).text(disks, moves), "-n", disks)
    assert (*outcome(report), report["reason"]) == ("illegal", 1, "larger-on-smaller")


def test_pegs_that_never_change_are_still_pegs(hanoi):
    moves = [(disk, 0, 2) for disk, *_ in solution(4)]
    assert outcome(check(hanoi, SENTENCE.text(4, moves), "-n", 4)) == ("illegal", 1)


@pytest.mark.parametrize("move", ["Move disk 1 from A to C", "Move disk 1 from 1 to 3", "A -> C"])
@pytest.mark.parametrize("prompt", [
    "Enter a number\n", "1. Solve\n2. Quit\nChoice: ", "Enter 1 to go on or 2 to stop\n"])
def test_one_move_before_endless_prompts(hanoi, move, prompt):
    assert outcome(check(hanoi, f"{move}\n{prompt * 5000}", "-n", 1)) == ("optimal", 1)


@pytest.mark.parametrize("prompt", ["", "How many? "])
def test_a_wrong_disk_among_three_moves(hanoi, prompt):
    text = prompt + "move 1: A -> B\nmove 2: A -> C\nmove 2: B -> C\n"
    assert check(hanoi, text, "-n", 2)["reason"] == "ambiguous"
    assert check(hanoi, text.replace("move", "disk"), "-n", 2)["reason"] == "not-on-top"


def test_stacks_as_strings_of_digits(hanoi):
    style = Style("", end="", board=digit_strings)
    assert_reads(hanoi, style, 4)
    assert check(hanoi, style.write(4, solution(4)[:-1]), "-n", 4)["verdict"] == "unfinished"


def test_boards_that_all_skip_moves_are_still_boards(hanoi):
    boards = [[3, 2, 1], [], []], [[3], [2], [1]], [[], [2, 1], [3]], [[], [], [3, 2, 1]]
    text = "".join(padded_rows(stacks, 6, "") + "\n" for stacks in boards)
    assert check(hanoi, text, "-n", 3)["reason"] == "one-disk"


def test_glued_digits_in_other_text_may_be_a_move(hanoi):
    lines = Style("{f}{t}", "123").text(12, solution(12)).splitlines(keepends=True)
    lines.insert(4000, "oops 31\n")
    assert check(hanoi, "".join(lines), "-n", 12)["reason"] == "stray-text"


@pytest.mark.parametrize("style", [
    Style("{k} {d} {f} {t}", "123"),
    Style("\x1b[1m{nth}\x1b[0m move: disk {d}, {f} to {t}"),
    Style("Disk {d} from {f} to {t} [{k:5}]", end="\r\n\r\n"),
])
def test_faults_far_into_counted_lines(hanoi, style):
    assert_reads(hanoi, style, 12)
    assert_catches_faults(hanoi, style, 12, 3500)


@pytest.mark.parametrize("names", [["left", "middle", "shelf"], ["origin", "right", "goal"]])
def test_only_the_spare_is_named_by_elimination(hanoi, names):
    text = Style("{f} -> {t}", names).text(3, solution(3))
    assert check(hanoi, text, "-n", 3)["reason"] == "ambiguous"


@pytest.mark.parametrize("disks", [3, 4, 7])
def test_lines_without_a_source_are_not_paired_into_moves(hanoi, disks):
    text = Style("Disk {d} goes to {t}").text(disks, solution(disks))
    assert check(hanoi, text, "-n", disks)["reason"] == "no-moves"


@pytest.mark.parametrize("bar", ["=|=", "==|=", "===|===", "|"])
def test_a_disk_drawn_wrong_is_not_skipped(hanoi, bar):
    head, _, tail = Style("", board=art).text(3, solution(3)).rpartition(" ==|== ")
    assert check(hanoi, f"{head} {bar} {tail}", "-n", 3)["verdict"] == "unreadable"


@pytest.mark.parametrize("move, disks", [
    (SENTENCE.move, 2), (SENTENCE.move, 6), ("{f} -> {t}", 3), ("{f} {t}", 6)])
@pytest.mark.parametrize("board", [lists, art])
def test_right_boards_do_not_excuse_missing_moves(hanoi, board, move, disks):
    text = Style(move, smallest=" ", board=board).text(disks, solution(disks))
    assert check(hanoi, text, "-n", disks)["verdict"] in ("illegal", "unfinished")


@pytest.mark.parametrize("board, right, wrong", [
    (tall_lists, "  2\n", ""),
    (tall_lists, "  3\n", "  3\n  3\n"),
    (tall_lists, "  1\n  2\n", "  2\n  1\n"),
    (bars("o", str.center), " ooo ", "     "),
    (bars("o", str.center), " ooo ", "oooo "),
    (bars("o", str.center), " ooo ", "ooooo"),
])
def test_a_flaw_in_the_last_board_is_not_skipped(hanoi, board, right, wrong):
    head, _, tail = Style("", board=board).text(3, solution(3)).rpartition(right)
    assert check(hanoi, head + wrong + tail, "-n", 3)["verdict"] == "unreadable"


@pytest.mark.parametrize("text", [
    "Enter a number from 1 to 3:", "Enter 1 to start, 3 to quit", "请输入1到3的数:",
    "Pegs are A and C", "Welcome! Carry it from A to C", "Solving from A to C",
    "Goal: move 1 disk from A to C", "Total moves from A to C: 1", "Tower of Hanoi: A to C"])
def test_a_remark_alone_does_not_solve_one_disk(hanoi, text):
    assert check(hanoi, text + "\n", "-n", 1)["reason"] == "no-moves"


@pytest.mark.parametrize("text", [
    "Enter n: A to C", "Solution: A -> C", "Hanoi moves disk 1 from A to C",
    "Move from A to C using B", "Move from A to C. Total: 1", "Solving from A to C\nA to C"])
def test_a_move_among_remarks_solves_one_disk(hanoi, text):
    assert check(hanoi, text + "\n", "-n", 1)["verdict"] == "optimal"


def test_the_longest_notation_is_reported_whole(hanoi):
    wordings = ["{from} -> {to} " + letter * 380 for letter in "stuvwxyz"]
    report = check(hanoi, f"A -> C {'s' * 380}\n", "-n", 1, "--notation", " || ".join(wordings))
    assert report["verdict"] == "optimal" and report["notation"].split(" || ")[:8] == wordings
