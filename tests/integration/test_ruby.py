"""Ruby's programs and methods. tests/fixtures/programs/right has more programs."""

import pytest
from optional import require
from solvers import assert_all, judge_files, right_and_wrong


@pytest.fixture(autouse=True)
def ruby():
    require("ruby")


def solver(move, name="hanoi", extra=""):
    """`@` stands for the pegs of the second call, where the mistake goes."""
    call = name.split(".")[-1]
    return (f"def {name}(n, from, to, via{extra})\n  return if n == 0\n"
            f"  {call} n - 1, from, via, to{extra}\n  {move}\n  {call} n - 1, @{extra}\nend\n")


PRINT = 'puts "#{from} -> #{to}"'
PRINTS = solver(PRINT)
RIGHT = PRINTS.replace("@", "via, to, from")
START = 'hanoi(gets.to_i, "A", "C", "B")\n'
METHODS = {
    "prints.rb": 'puts "Disks?"\nn = Integer(gets)\n' + PRINTS + 'hanoi n, "A", "C", "B"\n',
    "static.rb": "module Puzzle\nclass Solver\n" + solver(PRINT, "self.hanoi") + "end\nend\n",
    "private.rb": "class Solver\nprivate\n" + solver(PRINT) + "end\n",
    "collects.rb": solver("moves << [from, to]", extra=", moves"),
    "global.rb": "$moves = []\n" + solver("$moves << {from: from, to: to}"),
    "yields.rb": solver("yield from, to", extra=", &block"),
    "stacks.rb": solver("to << from.pop"),
    "returns.rb": "def hanoi(n, from, to, via)\n  return [] if n == 0\n"
                  "  hanoi(n - 1, from, via, to) + [[from, to]] + hanoi(n - 1, @)\nend\n",
    "towers.rb": """class Tower
  def initialize; self.disks = []; end
  attr_accessor :disks
  def add(disk); self.disks += [disk]; end
  def move_disks(n, to, via)
    return if n == 0
    from = self
    move_disks(n - 1, via, to)
    to.add(disks.pop)
    first, *rest = @
    first.move_disks(n - 1, *rest)
  end
end
""",
}


def outcomes(results):
    return {name: (each["verdict"], (each["diagnosis"] or {}).get("line"))
            for name, each in results.items()}


def test_programs_get_their_size_and_their_files(client):
    results = judge_files(client, {
        "argument.rb": RIGHT + 'hanoi(ARGV[0].to_i, "A", "C", "B")\n',
        "argf.rb": 'require "byebug"\n' + RIGHT + 'hanoi(ARGF.read.to_i, "A", "C", "B")\n',
        "folder/main.rb": 'require_relative "lib/solver"\n' + START,
        "folder/lib/solver.rb": RIGHT,
    })
    assert_all(results, "optimal")
    assert {each["recursive"] for each in results.values()} == {True}


def test_a_loop_is_not_recursive_for_its_blocks_or_its_helper(client):
    text = """def power(n) = n == 0 ? 1 : 2 * power(n - 1)
n = gets.to_i
pegs = n.odd? ? "ABC" : "ACB"
1.times { 1.times { (1...power(n)).each { |m|
  puts "#{pegs[(m & m - 1) % 3]} -> #{pegs[((m | m - 1) + 1) % 3]}" } } }
"""
    result = judge_files(client, {"loop.rb": text})["loop.rb"]
    assert (result["verdict"], result["recursive"]) == ("optimal", False)


def test_failures_are_named_and_placed(client):
    results = judge_files(client, {
        "syntax.rb": "puts 1\nputs(2))\n",
        "name.rb": RIGHT.replace("#{to}", "#{too}") + START,
        "endless.rb": RIGHT.replace("return if n == 0", "") + START,
        "raises.rb": RIGHT + START + 'raise "late"\n',
        "input.rb": "gets\nputs gets.chomp\n",
        "gem.rb": 'require "no_such_gem"\n' + RIGHT + START,
    })
    assert {name: each["verdict"] for name, each in results.items()} == {
        "syntax.rb": "compile-error", "name.rb": "crashed", "endless.rb": "crashed",
        "raises.rb": "crashed", "input.rb": "crashed", "gem.rb": "unsupported"}
    assert outcomes(results)["syntax.rb"][1] == 2
    assert "NameError on line 4: `too` is not defined" in results["name.rb"]["message"]
    assert "too deep" in results["endless.rb"]["message"]
    assert "RuntimeError on line 8: late" in results["raises.rb"]["message"]
    assert results["input.rb"]["diagnosis"]["code"] == "wants-more-input"
    assert "no_such_gem" in results["gem.rb"]["message"]


def test_methods_are_called_and_their_mistakes_are_seen(client):
    right, wrong = right_and_wrong(METHODS)
    results = judge_files(client, right | wrong, "--call", "auto")
    assert {name: each["verdict"] == "optimal" for name, each in results.items()} == {
        name: name in right for name in results}
    assert {results[name]["verdict"] for name in wrong} <= {"illegal", "crashed", "unfinished"}
    assert {results[name]["recursive"] for name in right} == {True}
    assert [results[f"right-{name}.rb"]["called"]["answer"]
            for name in ("prints", "returns", "stacks")] == ["printed", "returned", "stacks"]


def test_a_file_with_only_a_method_gives_a_value(client):
    text = "def count_moves(n)\n  n == 0 ? 0 : 2 * count_moves(n - 1) + {}\nend\n"
    results = judge_files(client, {"right.rb": text.format(1), "wrong.rb": text.format(2)},
                          "--expect", "{optimum}")
    assert (results["right.rb"]["verdict"], results["right.rb"]["recursive"]) == ("correct", True)
    assert results["wrong.rb"]["verdict"] == "wrong-answer"


def test_a_driver_does_not_hear_the_students_own_calls(client):
    driver = client.folder / "driver.rb"
    driver.write_text('require_relative "submission"\n' + START)
    results = judge_files(client, {"answer.rb": RIGHT + 'hanoi(2, "A", "C", "B")\n'},
                          "--with", driver)
    assert_all(results, "optimal")


def test_it_stays_in_the_sandbox(client):
    secret = client.folder / "secret"
    secret.write_text("x")
    text = f"""require "socket"
[-> {{ spawn("/bin/true") }}, -> {{ File.read("{secret}") }}, -> {{ File.write("/made", "") }},
 -> {{ Socket.new(:INET, :STREAM) }}].each do |deed|
  deed.call
  abort "allowed"
rescue SystemCallError
end
"""
    assert_all(judge_files(client, {"guards.rb": text + RIGHT + START}), "optimal")
