"""MIPS assembly, of which SPIM reports every failure as text, with the exit status 0."""

import pytest
from optional import require
from solvers import PROGRAMS, assert_all, judge_files

FOR_MARS = (PROGRAMS / "right" / "mips" / "for_mars.asm").read_text()
# Its helper comes first, so it must start at `main`, and end by returning.
FOR_SPIM = """        .data
moves:  .asciiz "A C\\nA B\\nC B\\nA C\\nB A\\nB C\\nA C\\n"
        .text
SHOW = 4
show:   li $v0, SHOW; syscall
        jr $ra
        .globl main
main:   move $s0, $ra
        la $a0, moves
        jal show
        {}
        jr $s0
"""


@pytest.fixture(autouse=True)
def mips():
    require("mips")


def test_the_banner_is_no_part_of_the_output(client):
    results = judge_files(client, {"spim.s": FOR_SPIM.format("")},
                          "--notation", "{from} {to}", "--exact")
    assert_all(results, "optimal")


def test_nor_of_what_a_teachers_program_prints(client, write):
    result = client.json("judge", "-n", 3, "--expect-from", write("model.s", FOR_SPIM.format("")),
                         write("answer.py", 'print("A C A B C B A C B A B C A C")\n'))
    assert result["verdict"] == "correct"


def test_failures_are_named_and_placed(client):
    results = judge_files(client, {
        "wrong.asm": FOR_MARS.replace("lw $a2, 12($sp)", "lw $a2, 8($sp)"),
        "syntax.s": FOR_SPIM.format("mvoe $t0, $t1"),
        "register.s": FOR_SPIM.format("move $t0, $t77"),
        "short.s": FOR_SPIM.format("add $t0"),
        "label.s": FOR_SPIM.format("j nowhere"),
        "address.s": FOR_SPIM.format("lw $t0, 0($zero)"),
        "endless.s": "main: addi $sp, $sp, -400\nsw $ra, 0($sp)\njal main\n",
        "input.s": "main: li $v0, 5\nsyscall\nj main\n",
        "dialog.mips": "li $v0, 51\nsyscall\n",
        "x86.s": "main:\n  movl $1, %eax\n  ret\n",
    })
    assert {name: each["verdict"] for name, each in results.items()} == {
        "wrong.asm": "illegal", "syntax.s": "compile-error", "register.s": "compile-error",
        "label.s": "compile-error", "address.s": "crashed", "endless.s": "crashed",
        "input.s": "crashed", "dialog.mips": "unsupported", "x86.s": "unsupported",
        "short.s": "compile-error"}
    for name in "syntax.s", "register.s", "short.s", "label.s", "address.s":
        assert results[name]["diagnosis"]["line"] == 11, results[name]
    assert "too deep" in results["endless.s"]["message"]
    assert results["input.s"]["diagnosis"]["code"] == "wants-more-input"
    assert "only MARS" in results["dialog.mips"]["message"]
    assert "MIPS" in results["x86.s"]["message"]


def test_a_label_may_be_in_another_file(client):
    helper, main = FOR_SPIM.format("").split(".globl main")
    assert_all(judge_files(client, {"two/main.s": main, "two/show.s": helper}), "optimal")


def test_file_system_calls_stay_in_the_sandbox(client):
    """Only a file that opens makes the program fail."""
    secret = client.folder / "secret"
    secret.write_text("x")
    opens = ('.data\npath: .asciiz "{}"\n.text\nla $a0, path\nli $a1, {}\nli $a2, 420\n'
             "li $v0, 13\nsyscall\nbltz $v0, refused\nbreak 0\nrefused:")
    cases = {"read.s": (secret, 0), "write.s": ("/usr/made", 0o101),
             "scratch.s": ("/tmp/made", 0o101)}
    results = judge_files(
        client, {name: FOR_SPIM.format(opens.format(*each)) for name, each in cases.items()})
    assert {name: each["verdict"] for name, each in results.items()} == {
        "read.s": "optimal", "write.s": "optimal", "scratch.s": "crashed"}
