#lang racket/base
;; What compile.rkt adds to a module whose function is to be called.

(provide hanoi:quietly hanoi:offer hanoi:offered)

;; A top-level expression may ask for input that the function never needs.
(define-syntax-rule (hanoi:quietly expression)
  (with-handlers ([(λ (_) #t) void])
    (parameterize ([exit-handler raise])
      expression)))

;; The functions by name, whether or not the module provides them.
(define hanoi:offered (make-hasheq))

(define-syntax-rule (hanoi:offer takes-strings? name ...)
  (begin (hash-set! hanoi:offered 'name (cons name takes-strings?)) ...))
