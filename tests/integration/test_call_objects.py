"""Functions and classes in Java and JavaScript, each right and with a seeded mistake."""

import pytest
from optional import require
from solvers import assert_all, judge_files, right_and_wrong

SIGNATURE = "hanoi({disks}, {source}, {target}, {spare})"


def steps(move, call="hanoi(n - 1, {})", stop="return"):
    """A solver's body. `@` stands for the pegs of its second call, where the mistake goes."""
    return f"if (n == 0) {stop};\n{call.format('from, via, to')};\n{move};\n{call.format('@')};\n"


def java(peg, move, start="static void", extra="", call="hanoi(n - 1, {})"):
    return (
        f"{start} hanoi(int n, {peg} from, {peg} to, {peg} via{extra}) {{\n{steps(move, call)}}}\n"
    )


PRINT = 'System.out.println(from + " -> " + to)'
COLLECT = "hanoi(n - 1, {}, out)"
JAVA_RETURNS = """class Solution {{
{declaration}
List<{item}> hanoi(int n, char from, char to, char via) {{
    List<{item}> out = new ArrayList<>();
    if (n == 0) return out;
    out.addAll(hanoi(n - 1, from, via, to));
    out.add({move});
    out.addAll(hanoi(n - 1, @));
    return out;
}} }}"""
JAVA_TOWER = """class Tower {{
{storage}
void moveTopTo(Tower other) {{ other.add(take()); }}
void moveDisks(int n, Tower to, Tower via) {{
    Tower from = this;
    if (n == 0) return;
    moveDisks(n - 1, via, to);
    moveTopTo(to);
    Tower[] pegs = {{@}};
    pegs[0].moveDisks(n - 1, pegs[1], pegs[2]);
}} }}"""
JAVA = {
    "bare.java": "import java.io.*;\n" + java("String", PRINT),
    "nested.java": "package a.b;\npublic class Outer { class Inner {\n"
    + java("char", PRINT, "private void")
    + "} }",
    "overloads.java": "class H { static { System.out.println(\"A -> B\"); }\n"
    + 'static void hanoi(String title) { System.out.println(title); }\n'
    + java("int", PRINT)
    + "}",
    "like-its-class.java": "class hanoi {\n" + java("char", PRINT) + "}",
    "enum.java": "class H { enum Peg { A, B, C }\n" + java("Peg", PRINT) + "}",
    "builder.java": java(
        "char", 'out.append(from + " " + to + "\\n")', extra=", StringBuilder out", call=COLLECT
    ),
    "collects.java": java(
        "int", "out.add(new int[] {from, to})", extra=", List<int[]> out", call=COLLECT
    ),
    "field.java": "static StringBuilder out = new StringBuilder();\n"
    + java("int", 'out.append(from + " " + to + "\\n")'),
    "writer.java": "static java.io.PrintWriter out = new java.io.PrintWriter(System.out);\n"
    + java("int", 'out.println(from + " " + to)'),
    "record.java": JAVA_RETURNS.format(
        declaration="class Move { char from, to; Move(char a, char b) { from = a; to = b; } }",
        item="Move",
        move="new Move(from, to)",
    ),
    "stack.java": java("Stack<Integer>", "to.push(from.pop())"),
    "deque.java": java("Deque<Integer>", "to.push(from.pop())"),
    "deque-last.java": java("ArrayDeque<Integer>", "to.addLast(from.pollLast())"),
    "list.java": java(
        "List<Integer>", "to.add(from.get(from.size() - 1)); from.remove(from.size() - 1)"
    ),
    "tower.java": JAVA_TOWER.format(
        storage="private final Deque<Integer> disks = new ArrayDeque<>(); Tower(String name) {}\n"
        "void add(int disk) { disks.push(disk); }\nint take() { return disks.pop(); }"
    ),
    "tower-array.java": JAVA_TOWER.format(
        storage="int[] disks; int top = -1; Tower(int capacity) { disks = new int[capacity]; }\n"
        "void add(int disk) { disks[++top] = disk; }\nint take() { return disks[top--]; }"
    ),
    "tower-nodes.java": JAVA_TOWER.format(
        storage="static class Disk { int size; Disk below; Disk(int n) { size = n; } } Disk top;\n"
        "void add(Disk disk) { disk.below = top; top = disk; }\n"
        "Disk take() { Disk disk = top; top = disk.below; return disk; }"
    ),
}

LOG = "console.log(`${from} -> ${to}`)"
PEGS = "(n, from, to, via)"
JS_TOWER = """class Tower {{
{storage}
moveTopTo(other) {{ other.add(this.take()); }}
moveDisks(n, to, via) {{
    const from = this;
    if (n === 0) return;
    this.moveDisks(n - 1, via, to);
    this.moveTopTo(to);
    const pegs = [@];
    pegs[0].moveDisks(n - 1, pegs[1], pegs[2]);
}} }}"""
JAVASCRIPT = {
    "declared.js": f"function hanoi{PEGS} {{\n{steps(LOG)}}}\nhanoi(90, 'A', 'C', 'B')\n",
    "arrow.js": f"const hanoi = {PEGS} => {{\n{steps(LOG)}}}\nconsole.log('A -> B')\n",
    "undeclared.js": f"hanoi = function {PEGS} {{\n{steps(LOG)}}}\n",
    "defaults.js": f"function hanoi(n, from = 'A', to = 'C', via = 'B') {{\n{steps(LOG)}}}\n",
    "common.js": f"module.exports = function hanoi{PEGS} {{\n{steps(LOG)}}}\n",
    "module.js": f"import fs from 'fs'\nexport function hanoi{PEGS} {{\n{steps(LOG)}}}\n",
    "default.mjs": f"export default function hanoi{PEGS} {{\n{steps(LOG)}}}\n",
    "method.js": f"class Solver {{ hanoi{PEGS} {{\n{steps(LOG, 'this.hanoi(n - 1, {})')}}} }}\n",
    "object.js": f"const game = {{ hanoi{PEGS} {{\n{steps(LOG, 'this.hanoi(n - 1, {})')}}} }}\n",
    "generator.js": f"function* hanoi{PEGS} {{\n"
    + steps("yield {from, to}", "yield* hanoi(n - 1, {})")
    + "}\n",
    "async.js": f"async function hanoi{PEGS} {{\n"
    + steps("await new Promise((go) => setTimeout(go, 9000));" + LOG, "await hanoi(n - 1, {})")
    + "}\n",
    "returns.js": f"const hanoi = {PEGS} =>\n"
    "n ? [...hanoi(n - 1, from, via, to), [from, to], ...hanoi(n - 1, @)] : []\n"
    "const trial = hanoi(40, 1, 3, 2), count = trial.length\n",
    "string.js": f"const hanoi = {PEGS} =>\n"
    "n ? hanoi(n - 1, from, via, to) + `${from} to ${to}\\n` + hanoi(n - 1, @) : ''\n",
    "global.js": f"const moves = []\nfunction hanoi{PEGS} {{\n{steps('moves.push([from, to])')}}}\n"
    "const n = Number(require('fs').readFileSync(0, 'utf8'))\nhanoi(n, 1, 3, 2)\n",
    "inner.js": "function solution(size) {\nconst moves = []\n"
    f"function hanoi{PEGS} {{\n{steps('moves.push([from, to])')}}}\n"
    "hanoi(size, 1, 3, 2)\nreturn {count: moves.length, moves} }\n",
    "boards.js": "function solve(size) {\n"
    "const pegs = [Array.from({length: size}, (_, i) => size - i), [], []], boards = []\n"
    "const note = () => boards.push(pegs.map((peg) => [...peg]))\n"
    f"function hanoi{PEGS} {{\n{steps('pegs[to].push(pegs[from].pop()); note()')}}}\n"
    "note(); hanoi(size, 0, 2, 1)\nreturn boards }\n",
    "arrays.js": f"function hanoi{PEGS} {{\n{steps('to.push(from.pop())')}}}\n",
    "tower.js": JS_TOWER.format(
        storage="constructor(name) { this.name = name; this.disks = []; }\n"
        "add(disk) { this.disks.push(disk); }\ntake() { return this.disks.pop(); }"
    ),
    "tower-nodes.js": JS_TOWER.format(
        storage="add(size) { this.top = {size, below: this.top}; }\n"
        "take() { const {size, below} = this.top; this.top = below; return size; }"
    ),
}
STYLES = [("java", JAVA), ("javascript", JAVASCRIPT)]


@pytest.mark.parametrize(
    "language, name", [(language, name) for language, styles in STYLES for name in styles]
)
def test_each_style_passes_only_when_it_is_right(client, language, name):
    require(language, sanitized=name in ("bare.java", "nested.java", "tower.java"))
    right, wrong = right_and_wrong({name: dict(STYLES)[language][name]})
    results = judge_files(client, {**right, **wrong}, "--call", "auto")
    assert results[f"right-{name}"]["verdict"] == "optimal", results[f"right-{name}"]
    assert results[f"wrong-{name}"]["verdict"] in ("illegal", "unfinished", "crashed")


@pytest.mark.parametrize(
    "language, name, text",
    [
        (
            "java",
            "Tower.java",
            "class Tower { Stack<Integer> disks = new Stack<>();\n"
            "void add(int disk) { disks.push(disk); }\n"
            "void moveDisks(int n, Tower destination, Tower buffer) {\n"
            "destination.disks.addAll(disks); disks.clear(); } }",
        ),
        (
            "javascript",
            "carry.js",
            "function hanoi(n, from, to, via) { to.push(...from.splice(0)); }",
        ),
    ],
    ids=["java", "javascript"],
)
def test_a_tower_that_is_carried_all_at_once_fails(client, language, name, text):
    require(language)
    (result,) = judge_files(client, {name: text}, "--call", "auto").values()
    assert result["called"]["answer"] == "stacks"
    assert result["verdict"] in ("illegal", "unreadable")


@pytest.mark.parametrize(
    "language, name, text",
    [
        ("java", "bare.java", "// Mine\n\n" + java("char", "int[] none = {}; none[n]++")),
        ("javascript", "slip.js", f"hanoi(3,\n1)\nfunction hanoi{PEGS} {{\n{steps('sorce')}}}"),
    ],
    ids=["java", "javascript"],
)
def test_a_crash_shows_its_true_line_and_none_of_ours(client, language, name, text):
    require(language, sanitized=True)
    files = {name: text.replace("@", "via, to, from")}
    (result,) = judge_files(client, files, "--call", SIGNATURE).values()
    assert result["verdict"] == "crashed"
    assert f"{name}:6" in str(result) and "aller." not in str(result)


def test_a_type_that_the_judge_cannot_make_is_not_the_students_fault(client):
    require("java")
    text = java("Runnable", "from.run()").replace("@", "via, to, from")
    assert_all(judge_files(client, {"odd.java": text}, "--call", SIGNATURE), "unsupported")


@pytest.mark.parametrize(
    "language, name", [("java", "field.java"), ("javascript", "global.js")]
)
def test_moves_left_in_a_global_are_not_returned(client, language, name):
    require(language)
    right, _ = right_and_wrong({name: dict(STYLES)[language][name]})
    (result,) = judge_files(client, right, "--call", SIGNATURE, "--answer", "returned").values()
    assert result["verdict"] not in ("optimal", "judge-error")


@pytest.mark.parametrize(
    "driver, loading",
    [
        ("driver.js", 'const {hanoi} = require("./submission")'),
        ("driver.mjs", 'import {hanoi} from "./submission.js"'),
    ],
)
def test_a_javascript_driver_reaches_what_is_not_exported(client, driver, loading):
    require("javascript")
    path = client.folder / driver
    path.write_text(f'{loading}\nhanoi(Number(process.argv[2]), "A", "C", "B")\nconsole.log()\n')
    names = ["declared.js", "arrow.js", "module.js"]
    right, _ = right_and_wrong({name: JAVASCRIPT[name] for name in names})
    assert_all(judge_files(client, right, "--with", path), "optimal")


def test_a_java_program_sees_its_whole_stack(client):
    require("java")
    text = """class Deep {
        static int depth(int n) {
            return n > 0 ? depth(n - 1) : new Error().getStackTrace().length;
        }
        public static void main(String[] words) {
            if (depth(30) > 30) hanoi(3, 'A', 'C', 'B');
        }"""
    right, _ = right_and_wrong({"Deep.java": text + java("char", PRINT) + "}"})
    assert_all(judge_files(client, right, "--call", "no"), "optimal")
