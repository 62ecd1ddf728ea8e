"""The text around the moves: titles, footers, traces, totals, boards and further solutions."""

import pytest
from notations import Style, art, bars, grid, lists, lists_in_a_row, nested_lists, solution
from solvers import judge, python_program

ARROW = Style("{f} -> {t}")
SENTENCE = Style("Move disk {d} from {f} to {t}")


def check(hanoi, text, *arguments):
    """Return the verdict and the codes of the review."""
    report = hanoi.json("check", *arguments, stdin=text, exits=None)
    return [report["verdict"], *(entry["code"] for entry in report.get("review", []))]


def right(disks, style=ARROW):
    return style.text(disks, solution(disks))


@pytest.mark.parametrize("title", [
    "Goal: A -> C", "Tower of Hanoi: A -> C", "Enter n: Task: A -> C", "Ziel: A -> C",
    "Objectif : A -> C", "目标：A -> C", "Цель: A -> C", "=== Torre de Hanói (A -> C) ===",
    "하노이 탑: A -> C", "Move the tower A -> C"])
def test_a_title_is_no_move(hanoi, title):
    for disks in 1, 2, 3:
        assert check(hanoi, f"{title}\n{right(disks)}", "-n", disks) == ["optimal"]
    assert check(hanoi, f"{title}\n{right(3, SENTENCE)}", "-n", 3) == ["optimal"]
    assert check(hanoi, f"{title}\n{ARROW.text(3, solution(3)[1:])}", "-n", 3)[0] != "optimal"


@pytest.mark.parametrize("disks", [1, 2, 3, 4])
def test_a_title_in_unknown_words_is_known_by_the_moves_after_it(hanoi, disks):
    assert check(hanoi, f"Lengo: A -> C\n{right(disks)}", "-n", disks) == ["optimal"]


def test_a_prompt_is_no_title(hanoi):
    for prompt in "Disks: ", "n = ", "Enter the height of the tower: ", "Ngapi? ":
        assert check(hanoi, prompt + right(3), "-n", 3) == ["optimal"]
        assert check(hanoi, f"{prompt}A -> C\n{right(3)}", "-n", 3) == ["illegal"]
    assert check(hanoi, "Lengo: " + right(3), "-n", 3) == ["optimal", "stray-move"]


@pytest.mark.parametrize("footer", [
    "Done: A -> C in 7 moves", "Fertig: A -> C", "完成：A -> C", "Готово: A -> C",
    "All 3 disks moved from A to C.", "Tower moved from A to C", "Resuelto (A -> C)",
    "The tower is on C.\nPress a key", "Se movieron 3 discos de A a C"])
def test_a_footer_is_no_move(hanoi, footer):
    for style in ARROW, SENTENCE:
        assert check(hanoi, f"{right(3, style)}{footer}\n", "-n", 3) == ["optimal"]
    assert check(hanoi, f"{ARROW.text(3, solution(3)[:-1])}{footer}\n", "-n", 3)[0] == "unfinished"


@pytest.mark.parametrize("extra", [
    "Move top disk from A to B", "Move top disk from A to C", "Next: A -> C", "1 -> 2",
    "Now go from tower A to tower C", "Moves: [('A', 'B'), ('A', 'C'), ('B', 'C')]",
    "[[1, 2], [1, 3], [2, 3]]", "Log A B\nLog A C\nLog B C\nLog A C"])
def test_moves_in_other_words_after_the_end_are_not_hidden(hanoi, extra):
    for style in ARROW, SENTENCE:
        assert check(hanoi, f"{right(3, style)}{extra}\n", "-n", 3) != ["optimal"]


def traced(disks, enter, leave, move, least, source="A", spare="B", target="C"):
    if not disks:
        return ""
    values = {"n": disks, "f": source, "t": target}
    lines = [enter.format(**values) * (disks >= least),
             traced(disks - 1, enter, leave, move, least, source, target, spare),
             move.format(**values),
             traced(disks - 1, enter, leave, move, least, spare, source, target),
             leave.format(**values) * (disks >= least)]
    return "".join(lines)


@pytest.mark.parametrize("least", [1, 2])
@pytest.mark.parametrize("move", ["{f} -> {t}\n", "Move disk {n} from {f} to {t}\n"])
@pytest.mark.parametrize("enter, leave", [
    ("n={n} src={f} dst={t}\n", ""), ("rec({n}): {f} -> {t}\n", ""),
    ("Aufruf {n} von {f} nach {t}\n", "Zurück {n} von {f} nach {t}\n"),
    ("", "fin {n} : {f} vers {t}\n"), ("进入 {n} {f}到{t}\n", "")])
def test_a_trace_is_no_move(hanoi, enter, leave, move, least):
    for disks in 1, 2, 3, 4:
        text = traced(disks, enter, leave, move, least)
        verdicts = ["optimal", "unreadable"] if disks == least == 2 else ["optimal"]
        assert check(hanoi, text, "-n", disks)[0] in verdicts, text
    lost = "\n" + move.format(n=2, f="A", t="C")
    assert check(hanoi, text.replace(lost, "\n", 1), "-n", 4)[0] != "optimal"


@pytest.mark.parametrize("total", [
    "{}", "Total moves: {}", "Moves for 3 disks: {}", "Solved in {} moves (0.01 s)", "共{}步",
    "Anzahl der Züge: {}", "Всего ходов: {}", "n = 3, steps = {}", "총 {}번", "合計{}手",
    "Moves: 2^3 - 1 = {}", "Total: {}\nTotal time: 5 ms\nTotal calls: 15"])
def test_a_total_is_checked_at_either_end(hanoi, total):
    for moves in right(3), right(3, Style("{f} {t}", "123")):
        for count, review in (7, []), (8, ["wrong-total"]):
            line = total.format(count) + "\n"
            for text in line + moves, moves + line:
                assert check(hanoi, text, "-n", 3) == ["optimal", *review], text


def test_totals_that_look_like_something_else(hanoi):
    assert check(hanoi, right(3) + "Total moves: 3\n", "-n", 3) == ["optimal", "wrong-total"]
    assert check(hanoi, f"8\n{right(3)}7 moves\n", "-n", 3) == ["optimal", "wrong-total"]
    assert check(hanoi, right(10) + "1,023 moves\n", "-n", 10) == ["optimal"]
    assert check(hanoi,
                 right(3, Style("{f} -> {t}\nMoves: {k}", before="Moves: 0\n"))) == ["optimal"]


@pytest.mark.parametrize("disks", range(1, 8))
def test_a_count_alone_is_no_move(hanoi, disks):
    assert check(hanoi, f"{2 ** disks - 1}\n", "-n", disks) == ["unreadable"]


@pytest.mark.parametrize("board", [lists, lists_in_a_row, nested_lists, art, grid("0")])
def test_boards_beside_moves_are_checked(hanoi, board):
    def drawn(*stacks):
        return board(list(stacks), 3, "ABC")

    start, goal = drawn([3, 2, 1], [], []), drawn([], [], [3, 2, 1])
    text = right(3, Style(SENTENCE.move, board=board))
    for fine in text, text.removesuffix(goal), start + right(3, SENTENCE) + goal:
        assert check(hanoi, fine, "-n", 3) == ["optimal"]
    for wrong in (text.replace(drawn([3], [2, 1], []), drawn([1], [], [3, 2])),
                  right(3, SENTENCE).replace("\n", "\n" + start),
                  start + right(3, SENTENCE) + drawn([], [3, 2, 1], [])):
        assert check(hanoi, wrong, "-n", 3) == ["optimal", "boards-disagree"], wrong
    assert check(hanoi, start + "\n" + goal, "-n", 3) == ["unreadable"]


def test_a_board_shown_twice_is_no_move(hanoi):
    text = "[2,1] [] []\n[2,1] [] []\n[2] [1] []\n"
    assert hanoi.json("check", "-n", 2, stdin=text, exits=None)["moves"] == 1


@pytest.mark.parametrize("align", [str.ljust, str.center, str.rjust])
def test_a_drawing_is_read_at_every_size(client, write, align):
    texts = {disks: right(disks, Style("", board=bars("o", align))) for disks in range(1, 6)}
    program = write("bars.py", f"print({texts}[int(input())])")
    assert client.json("judge", "-n", "1-5", program, exits=None)["verdict"] == "optimal"


@pytest.mark.parametrize("style",
                         [ARROW, SENTENCE, Style("{f} {t}", "123"), Style("", board=lists)])
@pytest.mark.parametrize("between", ["", "Once more:\n"])
def test_several_solutions_must_all_be_right(hanoi, style, between):
    for disks in 2, 3:
        good, moves = right(disks, style), solution(disks)
        for size in [], ["-n", disks]:
            assert check(hanoi, between.join([good] * 3), *size) == ["optimal", "several-solutions"]
        detour = [*moves[:-1], (1, moves[-1][1], 1 - moves[-1][1]), (1, 1 - moves[-1][1], 2)]
        for wrong, verdict in (detour, "suboptimal"), (moves[:-1], "illegal"):
            text = good + between + style.text(disks, wrong)
            assert check(hanoi, text, "-n", disks)[0] == verdict
            text = style.text(disks, wrong) + between + good
            assert check(hanoi, text, "-n", disks)[0] != "optimal"


@pytest.mark.parametrize("heading", ["", "k = {n}\n", "Goal: {A} -> {C}\n", "\n{n} Scheiben:\n"])
@pytest.mark.parametrize("names", ["ABC", "123"])
def test_sizes_in_turn(hanoi, names, heading):
    text = "".join(right(disks, Style(ARROW.move, names, before=heading)) for disks in (1, 2, 3, 4))
    assert check(hanoi, text) == check(hanoi, text, "-n", 4) == ["optimal", "several-solutions"]
    assert check(hanoi, text, "-n", 5)[0] == "illegal"


def test_a_solution_without_end_is_refused(hanoi):
    assert check(hanoi, right(3) * 100, "-n", 3)[0] == "illegal"
    assert check(hanoi, right(1) * 100, "-n", 1)[0] == "illegal"


@pytest.mark.parametrize("after, verdict", [(right(3), "optimal"), ("A -> C\nA -> B\n", "illegal")])
def test_a_session_takes_the_first_of_several_solutions(client, after, verdict):
    client.json("new", "-n", 3)
    report = client.json("move", "-", stdin=right(3) + after, exits=None)
    assert (report["verdict"], report["applied"]) == (verdict, 7)


def test_a_worded_trace_does_not_outweigh_bare_moves(hanoi):
    text = traced(4, "n={n} src={f} dst={t}\n", "", "{f} {t}\n", 1)
    assert check(hanoi, text, "-n", 4) == ["optimal"]


def test_a_plan_is_no_solution(hanoi):
    text = "Move n-1 disks from A to B\nMove 1 disk from A to C\nMove n-1 disks from B to C\n"
    assert check(hanoi, text, "-n", 2)[0] != "optimal"


def test_sizes_in_turn_with_numbered_disks(hanoi):
    text = "".join(f"{disks} disks\n{right(disks, SENTENCE)}" for disks in (2, 3, 4))
    assert check(hanoi, text) == check(hanoi, text, "-n", 4) == ["optimal", "several-solutions"]


@pytest.mark.parametrize("heading", ["=== A -> C ===", "# A -> C", "-- A -> C --"])
@pytest.mark.parametrize("disks", [2, 3])
def test_a_heading_without_words_is_no_move(hanoi, heading, disks):
    assert check(hanoi, f"{heading}\n{right(disks)}", "-n", disks)[0] == "optimal"
    assert check(hanoi, f"{right(disks)}{heading}\n", "-n", disks)[0] == "unreadable"
    rest = ARROW.text(disks, solution(disks)[1:])
    assert check(hanoi, f"{heading}\n{rest}", "-n", disks) != ["optimal"]


def test_a_title_in_letters_does_not_outweigh_three_moves_in_numbers(hanoi):
    assert check(hanoi, "Source: A, Target: C\n1 2\n1 3\n2 3\n", "-n", 2)[0] == "optimal"


def test_triples_that_look_like_a_grid_are_not_called_illegal(hanoi):
    assert check(hanoi, "1 2 1\n1 3 2\n2 3 1\n", "-n", 2)[0] == "unreadable"


GLUED = ["1) solve 2) quit", "1) solve 2) quit: ", "Press 1 to solve ", "Tower of Hanoi "]


@pytest.mark.parametrize("prompt", GLUED)
def test_a_prompt_in_the_words_of_a_title_is_not_called_illegal(hanoi, prompt):
    assert check(hanoi, prompt + right(4), "-n", 4) == ["optimal"]
    assert hanoi.json("check", "-n", 3, stdin=prompt + right(3), exits=13)["reason"] == "ambiguous"


@pytest.mark.parametrize("sizes", ["1-3", "1-4"])
def test_a_program_shows_by_its_sizes_whether_it_prints_a_title(client, sizes):
    for prompt in GLUED[0], GLUED[-1]:
        result = judge(client, python_program(f"print({prompt!r}, end='')\nsolve(n)"), "-n", sizes)
        assert (result["verdict"], result["review"]) == ("optimal", [])
    cases = "".join(f"{n}) printf 'Goal: A -> C\n{ARROW.text(n, solution(n)[1:])}';;\n"
                    for n in range(2, 7))
    lacks_a_move = "solver", f"#!/bin/sh\ncase $1 in\n{cases}esac\n"
    assert judge(client, lacks_a_move, "-n", "2" + sizes[1:])["verdict"] == "illegal"


@pytest.mark.parametrize("title", ["[A -> C]", "(A -> C)", '"A -> C"', "* A -> C *", "A -> C:"])
def test_a_title_without_words_is_known_by_its_marks(hanoi, title):
    for disks, style in (2, ARROW), (3, ARROW), (3, SENTENCE):
        assert check(hanoi, f"{title}\n{right(disks, style)}", "-n", disks) == ["optimal"]
    assert check(hanoi, f"{title}\n{ARROW.text(3, solution(3)[1:])}", "-n", 3) != ["optimal"]
    assert check(hanoi, f"{ARROW.text(3, solution(3)[:-1])}{title}\n", "-n", 3) != ["optimal"]
