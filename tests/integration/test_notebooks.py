"""Jupyter notebooks, through the real judge."""

import json

from solvers import assert_all, judge_files

SOLVER = """def hanoi(n, a, b, c):
    if n:
        hanoi(n - 1, a, c, b)
        print(a, "->", c)
        hanoi(n - 1, b, a, c)
"""
RETURNS = """def hanoi(n, a, b, c):
    return hanoi(n - 1, a, c, b) + [(a, c)] + hanoi(n - 1, b, a, c) if n else []
"""
WRONG = SOLVER.replace("b, a, c)", "a, b, c)")
CALL = 'hanoi(int(input()), "A", "B", "C")'
NO_FIX = ("--fix-time", "0")


def notebook(*sources, outputs=(), language="python"):
    """Its first cell is text, so its code starts in cell 2."""
    cells = [{"cell_type": "markdown", "source": "# Towers\nA -> B"}]
    for source in sources:
        cells.append({"cell_type": "code", "source": source.splitlines(True), "outputs": outputs})
    return json.dumps({"cells": cells, "metadata": {"kernelspec": {"language": language}}})


def test_right_notebooks_pass_as_they_stand(client):
    magics = "%matplotlib inline\n!echo it's\nfiles = !ls\nlen?\nif 1:\n    %cd ..\nx = (7\n% 2)"
    picture = [{"data": {"image/png": "A" * (3 << 20)}}]
    shown = SOLVER.replace('print(a, "->", c)', 'display(Markdown(f"{a} -> {c}"))')
    trial = 'hanoi(2, "A", "C", "B")'
    files = {
        "magics.ipynb": notebook(magics, "%%bash\nls -l", SOLVER, "assert x == 1\n%time " + CALL),
        "large.ipynb": notebook(SOLVER, "%%time\n" + CALL, outputs=picture),
        "value.ipynb.txt": notebook(RETURNS, trial + ";", "%%capture\n" + trial, CALL),
        "display.ipynb": notebook("from IPython.display import Markdown", shown, CALL),
        "function.ipynb": notebook("def hanoi(n):\n    hanoi(n)", WRONG, SOLVER),
        "folder/my work.ipynb": notebook("from part import hanoi", CALL),
        "folder/part.py": SOLVER,
        "folder/.ipynb_checkpoints/hanoi-checkpoint.ipynb": notebook(WRONG, CALL),
        "both/hanoi.ipynb": notebook(WRONG, CALL),
        "both/hanoi.py": SOLVER + CALL,
    }
    results = judge_files(client, files, "--recursion", "required")
    assert_all(results, "optimal")
    assert all(each["language"] == "python" and each["recursive"] for each in results.values())


def test_a_notebook_is_called_and_driven(client, write):
    count = "def count_moves(n):\n    return 2 ** n - 1"
    files = {"work.ipynb": notebook("import absent", SOLVER, 'hanoi(2, "A", "B", "C")', count)}
    driver = write("driver.py", "from submission import hanoi\n" + CALL)
    assert_all(judge_files(client, files, "--call", "auto"), "optimal")
    assert_all(judge_files(client, files, "--with", driver), "optimal")
    assert_all(judge_files(client, files, "--call", "auto", "--expect", "{optimum}"), "correct")
    model = write("model.ipynb", notebook("2 ** int(input()) - 1"))
    assert_all(judge_files(client, files, "--call", "auto", "--expect-from", model), "correct")


def test_what_cannot_run_is_named_and_stored_outputs_do_not_count(client):
    stored = [{"output_type": "stream", "name": "stdout", "text": ["A -> C\n"]}]
    files = {
        "stored.ipynb": notebook("n = input()", outputs=stored),
        "julia.ipynb": notebook('println("A -> C")', language="julia"),
        "cut.ipynb": notebook(SOLVER, CALL)[:-40],
        "text.ipynb": notebook("%%html\n<b>A -> C</b>"),
    }
    results = judge_files(client, files, "-n", "1", *NO_FIX)
    assert results.pop("stored.ipynb")["verdict"] == "unreadable"
    assert_all(results, "unsupported")
    assert "is a notebook for julia" in results["julia.ipynb"]["message"]
    assert "is damaged" in results["cut.ipynb"]["message"]
    assert "no Python code" in results["text.ipynb"]["message"]


def test_lines_are_given_by_cell(client):
    files = {
        "crash.ipynb": notebook(SOLVER, "%%time\n1 / 0", CALL),
        "syntax.ipynb": notebook(SOLVER, "x = 1\nif x:\nprint(x)", CALL),
    }
    results = judge_files(client, files, *NO_FIX)
    crash, syntax = results["crash.ipynb"], results["syntax.ipynb"]
    assert crash["message"].startswith("ZeroDivisionError in cell 3, line 2:")
    assert 'crash.ipynb", cell 3, line 2' in crash["tests"][0]["stderr"]
    assert (crash["diagnosis"]["cell"], crash["diagnosis"]["line"]) == (3, 2)
    assert (crash["source"]["first_line"], crash["source"]["lines"]) == (1, ["# %%time", "1 / 0"])
    for text in syntax["message"], syntax["compiler_output"], syntax["diagnosis"]["message"]:
        assert "syntax.ipynb, cell 3, line 3:" in text and "statement in cell 3, line 2" in text


def test_a_fix_is_given_by_cell(client, write):
    path = write("wrong.ipynb", notebook("x = 1", WRONG, CALL))
    command = ("judge", "-n", "1-3", "--fix-time", "20", path)
    (edit,) = client.json(*command, exits=None)["fix"]["edits"]
    assert (edit["cell"], edit["line"], edit["after"]) == (3, 5, SOLVER.splitlines()[4])
    assert "Cell 3, line 5 of wrong.ipynb" in client(*command, exits=None).stdout
