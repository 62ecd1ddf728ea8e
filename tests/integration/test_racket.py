"""Racket, its teaching languages, and plain Scheme."""

from optional import require
from solvers import assert_all, judge_files

PRINTS = """(define (print-move from to)
  (display (string-append from " -> " to)) (newline))
(define (move n from to via)
  (when (> n 0)
    (move (- n 1) from via to)
    (print-move from to)
    (move (- n 1) via to from)))
"""
MAIN = '(move (read) "A" "C" "B")\n'
TEACHING = """;; The first three lines of this file were inserted by DrRacket.
#reader(lib "htdp-beginner-reader.ss" "lang")((modname hanoi) (read-case-sensitive #t))
(define-struct step (from to))
(check-expect (hanoi 64 'a 'b 'c) empty)
(define (hanoi n a b c)
  (cond [(zero? n) empty]
        [else (append (hanoi (sub1 n) a c b) (list (make-step a b)) (hanoi (sub1 n) c b a))]))
"""
SCHEME = """(load-option 'format)
(define (hanoi n) 'later)
(define hanoi
  (lambda (n x y z)
    (if (> n 1) (hanoi (-1+ n) x z y))
    (format #t "~a to ~a~%" x z)
    (if (> n 1) (hanoi (dec n) y x z) ())))
(hanoi (read) 'a 'b 'c)
"""


def test_programs_and_functions(client):
    require("racket")
    results = judge_files(client, {"teaching.rkt": TEACHING, "plain.ss": SCHEME})
    assert_all(results, "optimal")
    assert results["teaching.rkt"]["called"]["call"] == (
        "hanoi({disks}, {source}, {target}, {spare})")
    assert not results["plain.ss"]["called"]


def test_a_call_hears_no_trials(client):
    require("racket")
    text = (f"#lang racket\n(define size (+ 1 (read)))\n{PRINTS}{MAIN}"
            '(displayln "A -> B")\n(module+ test (exit 1))\n')
    result = judge_files(client, {"a.rkt": text}, "--call", "auto")["a.rkt"]
    assert (result["verdict"], result["called"]["function"]) == ("optimal", "move")


def test_a_count_is_returned(client):
    require("racket")
    text = "#lang eopl\n(define (count-moves n) (if (= n 0) 0 (+ 1 (* 2 (count-moves (- n 1))))))"
    options = ["--expect", "{optimum}", "--call", "count-moves({disks})"]
    assert_all(judge_files(client, {"a.rkt": text}, *options), "correct")


def test_faults_are_named(client):
    require("racket")
    program = "#lang racket/base\n" + PRINTS + MAIN
    results = judge_files(client, {
        "swapped.rkt": program.replace("via to from)", "from to via)"),
        "syntax.rkt": program.replace("via to from)", "via to from"),
        "endless.rkt": program.replace("(> n 0)", "n"),
        "writes.rkt": '#lang racket/base\n(open-output-file "/usr/moves")\n',
    }, "--call", "no")
    for name, (verdict, words) in {
        "swapped.rkt": ("illegal", "Move 3"),
        "syntax.rkt": ("compile-error", "syntax.rkt:4: error: expected a `)`"),
        "endless.rkt": ("crashed", "too deep"),
        "writes.rkt": ("crashed", "Error on line 2: open-output-file"),
    }.items():
        assert results[name]["verdict"] == verdict, results[name]
        assert words in results[name]["message"], results[name]
    assert results["swapped.rkt"]["diagnosis"]["line"] == 8
