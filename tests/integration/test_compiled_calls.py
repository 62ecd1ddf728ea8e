"""Calling functions in C, C++, Go and Rust: a right and a wrong one in each style."""

import re

import pytest
from optional import require
from solvers import assert_all, client_with_recipes, judge_files

# Each style has one «right¦wrong» place.
C = {
    "static, with strings, and a main that is not run": """
#include <stdio.h>
static void hanoi(unsigned n, const char *from, char to[], char spare[10]) {
    if (!n) return;
    hanoi(n - 1, from, spare, to);
    printf("%s -> %s\\n", from, to);
    hanoi(n - 1, «spare, to¦to, spare», (char *)from);
}
int main(void) { puts("A -> B"); }
""",
    "old definition, no includes": """
hanoi(n, from, to, spare)
int n; char from, to, spare;
{
    if (n == «0¦1») return;
    hanoi(n - 1, from, spare, to);
    printf("%c -> %c\\n", from, to);
    hanoi(n - 1, spare, to, from);
}
""",
    "an enum, an alias and a counter": """
typedef enum { LEFT = 'A', MIDDLE, RIGHT } Peg;
typedef unsigned long height;
void hanoi(Peg from, Peg to, Peg spare, height n, int *count) {
    bool done = n == 0;
    if (done) return;
    hanoi(from, spare, to, n - 1, count);
    printf("%d. %c -> %c\\n", ++*count, from, «to¦spare»);
    hanoi(spare, to, from, n - 1, count);
}
""",
    "rows collected": """
void hanoi(int n, int from, int to, int spare, int moves[][2], int *count) {
    if (!n) return;
    hanoi(n - 1, from, spare, to, moves, count);
    moves[*count][0] = from;
    moves[*count][1] = to;
    «++*count;¦»
    hanoi(n - 1, spare, to, from, moves, count);
}
""",
    "records collected": """
typedef struct { char to, from; int disk; } Move;
void hanoi(int n, char from, char to, char spare, Move *moves, int *count) {
    if (!n) return;
    hanoi(n - 1, from, spare, to, moves, count);
    moves[(*count)++] = (Move){«to, from¦from, to», n};
    hanoi(n - 1, spare, to, from, moves, count);
}
""",
    "a string returned": """
char *hanoi(int n, char from, char to, char spare) {
    if (!n) return "";
    char *text = malloc(8 << n);
    sprintf(text, "%s%c -> %c\\n%s", hanoi(n - 1, from, spare, to), from, to,
            hanoi(n - 1, spare, «to, from¦from, to»));
    return text;
}
""",
}

CPP = {
    "strings, a namespace, macros and a default": """
#include <iostream>
#define int long long
#define first second
namespace game { namespace {
void hanoi(int n, const std::string &from, std::string to, std::string spare, bool loud = true) {
    if (!n) return;
    hanoi(n - 1, from, spare, to);
    if (loud) std::cout << from << " -> " << «to¦spare» << std::endl;
    hanoi(n - 1, spare, to, from);
}
} }
signed main() { std::cout << "A -> B\\n"; }
""",
    "Solution returns pairs": """
class Solution {
    vector<pair<int, int>> moves;
    void solve(int n, int a, int b, int c) {
        if (!n) return;
        solve(n - 1, a, c, b);
        moves.push_back({a, c});
        solve(n - 1, b, a, c);
    }
public:
    vector<pair<int, int>> towerOfHanoi(int n) {
        solve(«n¦n - 1», 1, 2, 3);
        return moves;
    }
};
""",
    "records collected, pegs an enum": """
enum class Peg { Left = 1, Middle, Right };
struct Move { Peg to, from; };
using Moves = list<Move>;
void hanoi(int n, Peg from, Peg to, Peg spare, Moves *moves) {
    if (!n) return;
    hanoi(n - 1, from, spare, to, moves);
    moves->push_back({«to, from¦spare, from»});
    hanoi(n - 1, spare, to, from, moves);
}
""",
    "a template returns tuples": """
template <typename T>
vector<tuple<int, T, T>> hanoi(int n, T from, T to, T spare) {
    if (!n) return {};
    auto moves = hanoi(n - 1, from, spare, to);
    moves.emplace_back(n, from, to);
    for (auto move : hanoi(n - 1, spare, «to, from¦from, to»)) moves.push_back(move);
    return moves;
}
""",
    "vectors as stacks": """
class Solution {
public:
    void hanota(vector<int> &A, vector<int> &B, vector<int> &C) { move(A.size(), A, B, C); }
    void move(int n, vector<int> &A, vector<int> &B, vector<int> &C) {
        if (n == 0) return;
        move(n - 1, A, C, B);
        C.push_back(A.back()); A.pop_back();
        «move(n - 1, B, A, C);¦C.insert(C.end(), B.begin(), B.end()); B.clear();»
    }
};
""",
    "stacks, two moves with no call between": """
void hanoi(int n, stack<int> *from, stack<int> *to, stack<int> *spare) {
    if (n == 0) return;
    if (n == 2) {
        spare->push(from->top()); from->pop();
        int disk = from->top(); from->pop(); to->push(disk);
        to->push(spare->top()); «spare->pop();¦»
        return;
    }
    hanoi(n - 1, from, spare, to);
    to->push(from->top()); from->pop();
    hanoi(n - 1, spare, to, from);
}
""",
    "kept in a global": """
typedef long long ll;
int count_of_moves;
vector<pair<ll, ll>> moves;
void hanoi(ll n, ll from, ll to, ll spare) {
    if (!n) return;
    hanoi(n - 1, from, spare, to);
    moves.push_back({from, «to¦spare»});
    hanoi(n - 1, spare, to, from);
}
""",
    "a stack of its own, in an array": """
class Stack {
    int items[64], top = -1;
public:
    void push(int disk) { items[++top] = disk; }
    int pop() { return items[top--]; }
    bool isEmpty() const { return top < 0; }
};
void hanoi(int n, Stack &from, Stack &to, Stack &spare) {
    if (n == «0¦1») return;
    hanoi(n - 1, from, spare, to);
    to.push(from.pop());
    hanoi(n - 1, spare, to, from);
}
""",
    "a Tower class": """
class Tower {
    stack<int> disks;
    int index;
public:
    Tower(int i) : index(i) {}
    void add(int disk) { disks.push(disk); }
    void moveTopTo(Tower &other) { int top = disks.top(); disks.pop(); other.add(top); }
    void moveDisks(int n, Tower &destination, Tower &buffer);
};
void Tower::moveDisks(int n, Tower &destination, Tower &buffer) {
    if (n <= 0) return;
    moveDisks(n - 1, «buffer, destination¦destination, buffer»);
    moveTopTo(destination);
    buffer.moveDisks(n - 1, destination, *this);
}
""",
}

GO = {
    "runes, in a library": """
package puzzle

import "fmt"

func Hanoi(n int, from, to, spare rune) {
    if n == 0 {
        return
    }
    Hanoi(n-1, from, spare, to)
    fmt.Printf("%c -> %c\\n", from, «to¦spare»)
    Hanoi(n-1, spare, to, from)
}
""",
    "a bare method returns records": """
type Peg string
type move struct{ to, from Peg }
type solver struct{}

func (s solver) hanoi(n uint, from, to, spare Peg) []move {
    if n == 0 {
        return nil
    }
    moves := append(s.hanoi(n-1, from, spare, to), move{«to, from¦spare, from»})
    return append(moves, s.hanoi(n-1, spare, to, from)...)
}
""",
    "slices as stacks": """
package main

type tower struct{ disks []int }

func hanoi(from, to, spare *tower, disksToMove int) {
    if disksToMove == 0 {
        return
    }
    hanoi(from, spare, to, disksToMove-1)
    to.disks = append(to.disks, from.disks[«len(from.disks)-1¦0»])
    from.disks = from.disks[«:len(from.disks)-1¦1:»]
    hanoi(spare, to, from, disksToMove-1)
}
""",
    "arrays collected": """
package main

func hanoi(n, from, to, spare int, moves *[][2]int) {
    if n > «0¦1» {
        hanoi(n-1, from, spare, to, moves)
        *moves = append(*moves, [2]int{from, to})
        hanoi(n-1, spare, to, from, moves)
    }
}

func main() {}
""",
}

RUST = {
    "slices of text, and a main that is not run": """
fn hanoi<'a>(n: u32, from: &'a str, to: &'a str, spare: &str) {
    if n == 0 { return; }
    hanoi(n - 1, from, spare, to);
    println!("{} -> {}", from, «to¦spare»);
    hanoi(n - 1, spare, to, from);
}
fn main() { println!("A -> B"); }
""",
    "tuples collected": """
pub fn hanoi(n: i32, from: i32, to: i32, via: i32, moves: &mut Vec<(i32, i32)>) {
    if n > «0¦1» {
        hanoi(n - 1, from, via, to, moves);
        moves.push((from, to));
        hanoi(n - 1, via, to, from, moves);
    }
}
""",
    "Solution returns records, pegs an enum": """
#[derive(Debug, Clone, Copy)]
enum Peg { A, B, C }
#[derive(Debug)]
struct Move { from: Peg, to: Peg }
impl Solution {
    fn hanoi(n: usize, from: Peg, to: Peg, spare: Peg) -> Vec<Move> {
        if n == 0 { return vec![]; }
        let mut moves = Self::hanoi(n - 1, from, spare, to);
        moves.push(Move { from, to });
        moves.extend(Self::hanoi(n - 1, spare, «to, from¦from, to»));
        moves
    }
}
""",
}

STYLES = {"c": (".c", C), "cpp": (".cpp", CPP), "go": (".go", GO), "rust": (".rs", RUST)}


def right(text):
    return re.sub("«(.*?)¦.*?»", r"\1", text)


def wrong(text):
    return re.sub("«.*?¦(.*?)»", r"\1", text)


@pytest.mark.parametrize("language, style",
                         [(name, style) for name in STYLES for style in STYLES[name][1]])
def test_a_right_function_passes_and_a_wrong_one_fails(client, language, style):
    extension, styles = STYLES[language]
    first, *_, last = styles
    require(language, sanitized=style in (first, last))
    files = {"right" + extension: right(styles[style]), "wrong" + extension: wrong(styles[style])}
    results = judge_files(client, files, "--call", "auto")
    success, failure = results["right" + extension], results["wrong" + extension]
    assert success["verdict"] == "optimal", success["message"]
    # A wrong solver may pop an empty stack.
    faults = "illegal", "unfinished", "unreadable", "crashed"
    assert failure["verdict"] in faults, failure["message"]


CARRY = """void carry(int n, char from, char to, char spare) {
    if (!n) return;
    carry(n - 1, from, spare, to);
    printf("%c -> %c\\n", from, to);
    carry(n - 1, spare, to, from);
}
"""


def test_the_function_may_be_in_another_file_or_a_header(client):
    main = '#include <stdio.h>\n#include "carry.h"\nint main() { carry(2, 1, 2, 3); }\n'
    files = {
        "source/main.c": main,
        "source/carry.h": "void carry(int, char, char, char);\n",
        "source/carry.c": "#include <stdio.h>\nstatic " + CARRY.replace("carry", "own") + CARRY,
        "header/main.cpp": main,
        "header/carry.h": "#pragma once\ninline " + CARRY,
    }
    assert_all(judge_files(client, files, "--call", "carry({disks}, {source}, {target}, {spare})"),
               "optimal")


def test_a_compile_error_has_the_students_line(client):
    files = {
        "typo.c": CARRY.replace("from, to);", "form, to);"),
        "private.cpp": "class Peg { int size; };\n\n\nint size_of(Peg peg) { return peg.size; }\n"
        + CARRY,
    }
    results = judge_files(client, files, "--call", "auto")
    assert_all(results, "compile-error")
    assert all(name + ":4:" in result["message"] for name, result in results.items()), results


def test_a_call_that_the_judge_cannot_make_is_not_the_students_fault(client):
    require("go", "rust", sanitized=True)
    files = {
        "overloaded.cpp": CARRY + CARRY.replace("char ", "long "),
        "bare.go": "func hanoi(n int, more ...int) { hanoi(n - 1); hanoi(n - 1) }\n",
        "bare.rs": "struct S;\nimpl S { fn hanoi(&self, n: u8) {"
        " self.hanoi(n - 1); self.hanoi(n - 1) } }\n",
        "board.cpp": "void hanoi(int n, int from, int to, vector<vector<int>> &pegs) {\n"
        "  if (n) { hanoi(n - 1, from, to, pegs); pegs[from].pop_back();"
        " hanoi(n - 1, from, to, pegs); } }\n",
        "pointers.c": "int **hanoi(int n) { if (n) { hanoi(n - 1); hanoi(n - 1); } return 0; }\n",
    }
    assert_all(judge_files(client, files, "--call", "auto"), "unsupported")


def test_a_site_adds_a_language_with_a_recipe_and_a_template(start_daemon, folder):
    template = folder / "caller.awk"
    template.write_text("BEGIN { {function}( \\\n{argument}{comma} \\\n); exit }\n")
    recipe = f"""[awk]
extensions = awk
entry = ^BEGIN
run = awk -f {{main}}
outline = sed -nE "s/^function (\\w+)(\\(.*\\)).*/{{\\x22name\\x22:\\x22\\1\\x22,\
\\x22signature\\x22:\\x22\\2\\x22,\\x22path\\x22:\\x22a.awk\\x22,\\x22line\\x22:1}}/p" {{main}}
caller = {template}
argument = ^$ => substr(ARGV[6 + {{index}}], index(ARGV[6 + {{index}}], ":") + 1) ""
"""
    solver = """function hanoi(n, from, to, spare) {
    if (n + 0 == 0) return
    hanoi(n - 1, from, spare, to); print from, "->", «to¦spare»; hanoi(n - 1, spare, to, from)
}
"""
    client = client_with_recipes(start_daemon, folder, recipe)
    results = judge_files(client, {"right/a.awk": right(solver), "wrong/a.awk": wrong(solver)},
                          "--call", "auto")
    assert (results["right"]["verdict"], results["wrong"]["verdict"]) == ("optimal",
                                                                          "illegal"), results
