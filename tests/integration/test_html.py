"""The pages of --html and --feedback, as a browser shows them."""

import json

import pytest
from browser import Browser, find_chromium
from harness import arrows, python_solver, solution, wait_until
from optional import require

HOSTILE = "<img src=x onerror=alert(1)>'\"&amp;<script>%s<!--"
SWAPPED = python_solver(second="target, spare, source")


@pytest.fixture(scope="module")
def chromium(tmp_path_factory):
    require("chromium")
    if not find_chromium():
        pytest.skip("chromium is a snap, which cannot see the tests' pages")
    browser = Browser(tmp_path_factory.mktemp("profile"))
    yield browser
    browser.close()


@pytest.fixture
def browser(chromium):
    yield chromium
    assert chromium.complaints == []
    assert len(chromium.requests) == 1, "a page asks for nothing but itself"


@pytest.fixture
def check(hanoi, folder, browser):
    def check(text, *arguments, exits, **options):
        hanoi("check", "--html", "page.html", *arguments, stdin=text, exits=exits)
        browser.open(folder / "page.html", **options)

    return check


def drawn(browser):
    """Each peg's disks from the bottom, by where they are on the screen."""
    middle = "(box => [box.x + box.width / 2, box.y])(node.getBoundingClientRect())"
    pegs = [x for x, _ in browser.each(".peg", middle)]
    disks = sorted(enumerate(browser.each(".disk rect", middle), 1), key=lambda disk: -disk[1][1])
    return [[disk for disk, (x, _) in disks if abs(x - peg) < 2] for peg in pegs]


def current(browser):
    [row] = browser.texts("[aria-current=step]")
    return row


def column(browser, number):
    return browser.texts(f".sortable td:nth-child({number})")


def assert_only_text(browser):
    assert browser.evaluate("document.querySelectorAll('img, main script').length") == 0
    assert browser.texts("footer") != []


def test_the_usual_output_is_kept_even_if_the_page_fails(hanoi, client, folder):
    (folder / "right.py").write_text(python_solver())
    (folder / "moves").write_text(arrows(3))
    client("judge", "-n", "2", "right.py")
    for command in ["check", "moves"], ["check", "--json", "moves"], ["results", "1"]:
        usual = client(*command).stdout
        assert client(*command, "--html", "page.html").stdout == usual
        assert client(*command, "--html", "no/page.html", exits=1).stdout.startswith(usual)
    failed = client("judge", "-n", "2", "--html", "no/page.html", "right.py", exits=1)
    assert "right.py: optimal" in failed.stdout and "cannot write no/page.html" in failed.stderr
    assert client.json("judge", "-n", "2", "--html", "json.html", "right.py")["passed"] == 1
    assert "1 of 1 test passed" in (folder / "json.html").read_text()
    assert "number of a result" in hanoi.error("results", "--html", "x.html", exits=2)["message"]


def test_a_page_replaces_only_a_page(hanoi, folder):
    (folder / "solver.py").write_text("precious")
    refused = hanoi("check", "--html", "solver.py", stdin=arrows(2), exits=2)
    assert "solver.py is not a page" in refused.stderr
    assert (folder / "solver.py").read_text() == "precious"
    for disks in 2, 3:
        hanoi("check", "--html", "page", stdin=arrows(disks))
    assert "3 disks" in (folder / "page").read_text()


def test_stepping_back_from_an_illegal_move(check, browser):
    check("AC\nAB\nCB\nAB\n", "-n", 3, exits=12)
    assert "puts disk 3 on disk 1" in browser.texts(".verdict")[0]
    opening = browser.each(".stepper", "node.innerText") + browser.each(".board", "node.outerHTML")
    assert (drawn(browser), current(browser)) == ([[3], [2, 1], []], "4 disk 3: A → B illegal")
    browser.click("button", "Back")
    assert (drawn(browser), current(browser)) == ([[3], [2], [1]], "3 disk 1: C → B")
    browser.click("button", "Start")
    browser.click("button", "Back")
    assert (drawn(browser), current(browser)) == ([[3, 2, 1], [], []], "1 disk 1: A → C")
    browser.click(".moves li", "2 disk 2: A → B")
    assert drawn(browser) == [[3, 2], [], [1]]
    browser.click("button", "Play")
    wait_until(lambda: current(browser).endswith("illegal"))
    assert (
        browser.each(".stepper", "node.innerText") + browser.each(".board", "node.outerHTML")
        == opening
    )


def test_the_keyboard_steps_through_a_whole_solution(check, browser):
    check(arrows(3), exits=0)
    browser.press("Tab", "Enter")
    pegs = {"A": [3, 2, 1], "B": [], "C": []}
    for number, (disk, source, target) in enumerate(solution(3), 1):
        assert current(browser) == f"{number} disk {disk}: {source} → {target}"
        browser.press("ArrowRight")
        pegs[target].append(pegs[source].pop())
        assert drawn(browser) == list(pegs.values())
    browser.press("Tab", "Tab", "Tab", "Tab", "Home", "ArrowRight")
    assert current(browser) == "2 disk 2: A → B"


def test_a_wasted_move_deep_in_a_long_text_is_marked(check, browser):
    lines = arrows(12).splitlines(keepends=True)
    lines[2048:2048] = ["B -> A\n", "A -> B\n"]
    check("".join(lines), "-n", 12, exits=10)
    halfway = [[], list(range(11, 0, -1)), [12]]
    assert (drawn(browser), current(browser)) == (halfway, "2049 disk 1: B → A first wasted")
    written = browser.texts(".moves li")
    browser.click("button", "End")
    assert current(browser) == "1536 more, not shown"
    browser.click("button", "First wasted")
    assert (drawn(browser), browser.texts(".moves li")) == (halfway, written)


@pytest.mark.parametrize(
    "move, row",
    [("AD", "disk 2: A → D"), ("DA", "D → A"), ("BA", "B → A"), ("CC", "disk 1: C → C")],
)
def test_a_move_that_makes_no_sense_is_still_shown(check, browser, move, row):
    check(f"AC\n{move}\n", "-n", 2, exits=12)
    browser.click("button", "Start")
    browser.click("button", "Illegal move")
    assert (drawn(browser), current(browser)) == ([[2], [], [1]], f"2 {row} illegal")


def test_the_disk_that_a_move_names_is_the_one_marked(check, browser):
    check("Move disk 1 from A to B\nMove disk 1 from A to C\n", "-n", 2, exits=12)
    assert browser.texts(".moving") == ["1"]


def test_the_largest_puzzle_fits_a_small_screen(check, browser):
    check("AH\nAG\nAG\n", "-n", 64, "--pegs", 8, exits=12, width=380)
    assert drawn(browser) == [list(range(64, 2, -1)), [], [], [], [], [], [2], [1]]
    assert browser.evaluate("document.documentElement.scrollWidth") <= 380


def test_a_page_reads_without_scripts_in_the_dark_and_on_paper(check, browser):
    check("AC\nAC\n", "-n", 2, exits=12, scripts=False)
    assert (drawn(browser), current(browser)) == ([[2], [], [1]], "2 disk 2: A → C illegal")
    assert browser.texts("button") == []
    inks = []
    for media, scheme in ("screen", "light"), ("screen", "dark"), ("print", "dark"):
        browser.emulate(media, scheme)
        inks += browser.each("h1", "getComputedStyle(node).color")
    assert inks[0] == inks[2] != inks[1]


def test_the_policy_stops_a_script_that_is_not_ours(hanoi, folder, browser):
    page = folder / "page.html"
    hanoi("check", "--html", page, stdin=arrows(1))
    page.write_text(page.read_text().replace("<main>", "<script>window.ran = 1</script><main>"))
    browser.open(page)
    assert browser.evaluate("window.ran") is None
    assert "Content Security Policy" in wait_until(lambda: browser.complaints).pop()


def test_labels_and_ignored_lines_stay_text(check, browser):
    check(
        f"{HOSTILE}\n" + arrows(2).replace("A", "x").replace("B", "y").replace("C", "z"),
        "-n",
        2,
        "--labels",
        "x,y,z,<img>",
        "--pegs",
        4,
        "--to",
        "C",
        exits=0,
    )
    browser.click("button", "Start")
    assert browser.texts(".name") == ["x", "y", "z", "<img>"]
    assert current(browser) == "1 disk 1: x → y"
    assert browser.texts("pre") == [HOSTILE]
    assert_only_text(browser)


def test_a_program_has_each_test_and_its_words_stay_text(client, folder, browser):
    said = f"</pre></title>{HOSTILE}"
    (folder / f"{HOSTILE}.py").write_text(f"import sys\nsys.stderr.write({said!r})\n{SWAPPED}")
    client("judge", "-n", "1-3", f"{HOSTILE}.py", exits=12)
    client("results", 1, "--html", "page.html", exits=12)
    browser.open(folder / "page.html")
    assert [browser.evaluate("document.title")] == browser.texts("h1") == [f"{HOSTILE}.py"]
    assert "second recursive call" in browser.texts(".diagnosis")[0]
    assert len(browser.texts(".tests tbody tr")) == 3
    assert browser.texts("pre") == ["2", said]
    browser.click("summary", "1 disk, A to C optimal")
    assert browser.texts("pre") == ["2", said, "1", said]
    assert_only_text(browser)


def test_a_batch_sorts_filters_and_leads_to_each_submission(client, folder, browser):
    sources = {
        "s10.py": python_solver(),
        "s9.py": python_solver(disks="min(int(input()), 9)"),
        "s2.py": python_solver(disks="min(int(input()), 2)"),
        "s1.c": f"#error {HOSTILE}",
    }
    for name, source in sources.items():
        (folder / name).write_text(source)
    client("judge", "-n", "1-10", "--html", "page.html", "missing", *sources, exits=1)
    browser.open(folder / "page.html")
    browser.click("th button", "Tests")
    assert column(browser, 1) == ["s1.c", "s2.py", "s9.py", "s10.py", "missing"]
    browser.press("Enter")
    assert column(browser, 3)[:3] == ["10 / 10", "9 / 10", "2 / 10"]
    browser.click("th button", "Submission")
    assert column(browser, 1) == ["missing", "s1.c", "s2.py", "s9.py", "s10.py"]
    browser.click("[type=search]")
    browser.call("Input.insertText", text="COMPILE-")
    assert column(browser, 1) == ["s1.c"]
    browser.click("a", "s1.c")
    wait_until(lambda: browser.texts("h1") == ["s1.c"])
    assert HOSTILE in browser.texts("pre")[0]
    browser.click("nav a")
    wait_until(lambda: browser.texts("h1") == ["Submissions"])
    assert_only_text(browser)


def test_the_pages_of_a_course(client, write, folder, browser):
    client(
        "assign", write("hw.ini", "[assignment]\nname = hw1\n[test a]\ndisks = 3-4\npoints = 9\n")
    )
    for name, source in {HOSTILE: SWAPPED, "Student One": python_solver()}.items():
        client("submit", "hw1", write("a.py", source), "--as", name, exits=None)
    client("override", "hw1", HOSTILE, "--score", 2, "--why", HOSTILE)
    client("grades", "hw1", "--html", "class.html", "--feedback", "pages")

    browser.open(folder / "class.html")
    assert column(browser, 1) == [HOSTILE, "Student One"]
    assert [score[0] for score in column(browser, 2)] == ["2", "9"]
    assert_only_text(browser)

    [page] = [each for each in (folder / "pages").iterdir() if "Student" not in each.name]
    browser.open(page)
    [text] = browser.texts("main")
    assert HOSTILE in text and "second recursive call" in text and "Student One" not in text
    assert_only_text(browser)


def test_many_answers_have_a_plot_of_accuracy_against_size(check, browser):
    rows = [{"id": HOSTILE, "text": arrows(solved), "disks": disks}
            for disks, solved in [(1, 1), (3, 3), (3, 1), (4, 1)]] + [{"id": HOSTILE}]
    check("\n".join(map(json.dumps, rows)), "--jsonl", exits=1)
    dots = browser.each(".solved circle", "[node.cx.baseVal.value, node.cy.baseVal.value]")
    (x1, all_solved), (x3, half), (x4, none) = dots
    assert x3 - x1 == pytest.approx(2 * (x4 - x3)) and x1 < x3
    assert half == pytest.approx((all_solved + none) / 2) and all_solved < none
    assert browser.texts(".sizes td:nth-child(4)") == ["100.0%", "50.0%", "0.0%"]
    assert browser.texts(".who")[:2] == [f"{HOSTILE} (line 5)", f"{HOSTILE} (line 1)"]
    assert_only_text(browser)
