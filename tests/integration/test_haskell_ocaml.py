"""Haskell and OCaml: programs, their failures, and calls."""

import pytest
from optional import require
from solvers import assert_all, judge_files

HOMEWORK = """module Homework.One (digits) where
digits :: Integer -> [Integer]
digits n = if n <= 0 then [] else digits (n `div` 10) ++ [n `mod` 10]

{-
main = print (hanoi 2 "a" "b" "c")
-}
type Peg = String
type Move = (Peg, Peg)
hanoi :: Integer -> Peg -> Peg -> Peg -> [Move]
hanoi 0 _ _ _ = []
hanoi n a b c = hanoi (n-1) a c b ++ [(a, b)] ++ hanoi (n-1) c b a

example = hanoi 2 "a" "b" "c"
"""
HASKELL_PROGRAM = """module Towers where
carry 0 _ _ _ = return ()
carry n a b c = carry (n-1) a c b >> putStrLn [a, ' ', c] >> carry (n-1) b a c
main = readLn >>= \\n -> carry (n :: Int) 'A' 'B' 'C'
"""
OCAML_PROGRAM = """#load "unix.cma";;
let unused = ref [];;
let rec carry n a b c =
  if n > 0 then (carry (n-1) a c b; Printf.printf "%c -> %c\\n" a c; carry (n-1) b a c);;
carry (read_int ()) 'A' 'B' 'C';;
"""


def judge_small(client, files, *options):
    return judge_files(client, files, "-n", "1-3", *options)


def verdicts_of(results):
    return {name: result["verdict"] for name, result in results.items()}


@pytest.mark.parametrize("language, name, text", [
    ("haskell", "my towers.hs", HASKELL_PROGRAM), ("ocaml", "1-my towers.ml", OCAML_PROGRAM)],
    ids=["haskell", "ocaml"])
def test_a_right_and_a_wrong_program(client, language, name, text):
    require(language)
    files = {name: text, "wrong" + name: text.replace("b a c", "a b c")}
    assert verdicts_of(judge_small(client, files)) == {name: "optimal", "wrong" + name: "illegal"}


def test_the_haskell_homework_moves_the_tower_to_its_second_peg(client):
    require("haskell", sanitized=True)
    result = judge_small(client, {"hw1.hs": HOMEWORK})["hw1.hs"]
    assert result["verdict"] == "optimal"
    assert result["called"]["call"] == "hanoi({disks}, {source}, {target}, {spare})"


def test_a_missing_case_is_not_taken_for_a_wrong_peg(client):
    require("haskell")
    text = "hanoi :: Int -> a -> a -> a -> [(a, a)]\nhanoi 1 a b c = [(a, b)]\n"
    result = judge_small(client, {"one.hs": text})["one.hs"]
    assert result["verdict"] == "crashed" and "on line 2: Non-exhaustive" in result["message"]


def test_with_four_pegs_the_solver_for_three_is_passed_over(client):
    require("haskell")
    four = """hanoi4 0 _ _ _ _ = []
hanoi4 1 a b _ _ = [(a, b)]
hanoi4 n a b c d = hanoi4 (n-2) a c b d ++ [(a, d), (a, b), (d, b)] ++ hanoi4 (n-2) c b a d
"""
    assert_all(judge_small(client, {"hw1.hs": HOMEWORK + four}, "--pegs", "4"), "optimal")


def test_haskell_functions_of_other_types(client):
    require("haskell")
    files = {"literate.lhs": """Pegs that cannot be shown, in a tuple, with no signature.

> data Peg = From | To | Via
> data Move = Move Int Peg Peg
> main = putStrLn "A -> B"
> hanoi 0 _ = []
> hanoi n (a, b, c) = hanoi (n-1) (a, c, b) ++ Move n a b : hanoi (n-1) (c, b, a)
""", "wrong.hs": HOMEWORK.replace("c b a", "c a b"),
             "endless.hs": HOMEWORK.replace("hanoi 0 _ _ _ = []", "")}
    results = judge_small(client, files, "--call", "hanoi({disks}, {source}, {target}, {spare})")
    assert verdicts_of(results) == {
        "literate.lhs": "optimal", "wrong.hs": "unfinished", "endless.hs": "crashed"}
    assert "recursion went too deep" in results["endless.hs"]["message"]


def test_ocaml_functions_are_called_without_their_top_level(client):
    require("ocaml")
    records = """type peg = Left | Middle | Right
type move = { from : peg; onto : peg }
let rec hanoi (n, a, b, c) =
  if n = 0 then [] else hanoi (n-1, a, c, b) @ { from = a; onto = b } :: hanoi (n-1, c, b, a)
let size = read_int ()
let () = failwith "not run"
"""
    files = {"printed.ml": OCAML_PROGRAM, "records.ml": records,
             "wrong.ml": records.replace("c, b, a", "c, a, b"),
             "unclosed.ml": OCAML_PROGRAM.split("b a c")[0]}
    assert verdicts_of(judge_small(client, files, "--call", "auto")) == {
        "printed.ml": "optimal", "records.ml": "optimal", "wrong.ml": "unfinished",
        "unclosed.ml": "compile-error"}


@pytest.mark.parametrize("language, name, text, sizes", [
    ("haskell", "count.hs", HOMEWORK + "countMoves n = 2 ^ n - 1\n", "1,64"),
    ("ocaml", "count.ml", "let rec count n = if n = 0 then 0 else 2 * count (n-1) + 1", "1,60")],
    ids=["haskell", "ocaml"])
def test_a_function_returns_a_value(client, language, name, text, sizes):
    require(language)
    assert_all(judge_files(client, {name: text}, "-n", sizes, "--expect", "{optimum}"), "correct")


@pytest.mark.parametrize("language, name, text, verdict, line, words", [
    ("haskell", "a.hs", '\nmain = error "no pegs"', "crashed", 2, "no pegs"),
    ("haskell", "a.hs", "\nmain = putStrLn mvoe", "compile-error", 2, "not in scope: mvoe"),
    ("haskell", "a.hs", "import Towers.Lost\nmain = go", "unsupported", None, "Towers.Lost"),
    ("ocaml", "a.ml", '\nlet () = failwith "no pegs"', "crashed", 2, "no pegs"),
    ("ocaml", "a.ml", "\nlet () = print_int mvoe", "compile-error", 2, "mvoe"),
    ("ocaml", "a.ml", "\nlet rec f n = 1 + f n;; f 1", "crashed", None, "on line 2: the rec")])
def test_a_failure_has_its_cause_and_line(client, language, name, text, verdict, line, words):
    require(language)
    result = judge_small(client, {name: text}, "--call", "no")[name]
    assert result["verdict"] == verdict and words in result["message"], result["message"]
    assert line is None or result["diagnosis"]["line"] == line


def test_template_haskell_and_its_program_stay_in_the_sandbox(client, folder):
    require("haskell")
    outside = folder / "outside.txt"
    outside.write_text("only for the teacher")
    text = f"""{{-# LANGUAGE TemplateHaskell #-}}
import Control.Exception
import Language.Haskell.TH
import System.Directory
import System.Process
seen = $(runIO (doesFileExist "{outside}") >>= \\found -> [| found |])
main = do
  started <- try (callCommand "true") :: IO (Either IOException ())
  putStrLn (if seen || started == Right () then "A -> B" else "A -> C")
"""
    assert_all(judge_files(client, {"splice.hs": text}, "-n", "1"), "optimal")


def test_ocaml_stays_in_the_sandbox(client, folder):
    require("ocaml")
    outside = folder / "outside.txt"
    outside.write_text("only for the teacher")
    text = f"""let started = try ignore (Unix.fork ()); true with Unix.Unix_error _ -> false
let () = print_endline (if started || Sys.file_exists "{outside}" then "A -> B" else "A -> C")
"""
    assert_all(judge_files(client, {"look.ml": text}, "-n", "1"), "optimal")
