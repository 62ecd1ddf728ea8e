#lang racket/base
;; The language of a file with no #lang, and of the teaching languages: Racket with the habits of
;; other Schemes.

(require (prefix-in base: racket/base) racket/bool racket/list racket/local racket/string
         (only-in racket/unsafe/ops unsafe-set-immutable-car! unsafe-set-immutable-cdr!)
         (for-syntax racket/base) (only-in "lines.rkt" [#%app marked-app]))
(provide (except-out (all-from-out racket/base) #%app #%top)
         (all-from-out racket/bool racket/list racket/local racket/string)
         (rename-out [plain-app #%app] [plain-top #%top] [add1 inc] [add1 1+] [sub1 dec] [sub1 1-]
                     [sub1 -1+] [null nil]
                     [flush-output force-output] [flush-output flush-output-port]
                     [flush-output flush] [current-milliseconds runtime] [displayln write-line]
                     [ignore import] [ignore use] [ignore use-modules] [ignore load-option]
                     [ignore declare] [ignore :])
         if set-car! set-cdr! format print member?
         posn? make-posn posn-x posn-y)

(define-syntax-rule (ignore part ...) (void))

(define-syntax if
  (syntax-rules ()
    [(_ test then) (when test then)]
    [(_ test then else) (base:if test then else)]))

(define-syntax (plain-app call)
  (syntax-case call ()
    [(_) #''()]
    [(_ . parts) (syntax/loc call (marked-app . parts))]))

;; All of Racket is slow to load, so it is loaded only for a name that is missing.
(define found (make-hasheq))
(define (find-in-racket name)
  (define (fail) (raise-user-error (base:format "`~a` is not defined" name)))
  (hash-ref! found name (λ () (dynamic-require 'racket name fail))))

(define-syntax-rule (plain-top . name) (find-in-racket 'name))

(define (set-car! pair value)
  (car pair)
  (unsafe-set-immutable-car! pair value))

(define (set-cdr! pair value)
  (cdr pair)
  (unsafe-set-immutable-cdr! pair value))

(define (format where . rest)
  (define (fill template . values)
    (apply base:format (regexp-replace* #rx"~[dD]" template "~a") values))
  (cond [(string? where) (apply fill where rest)]
        [where (display (apply fill rest))]
        [else (apply fill rest)]))

;; With one argument it is Racket's, and otherwise that of Gauche and Chicken.
(define print
  (case-lambda
    [(value) (base:print value)]
    [values (for-each display values) (newline)]))

(define (member? item items) (and (member item items) #t))

(define-struct posn (x y))

;; The value of a top-level expression is shown as at a prompt, unless the expression printed.
(define printed 0)
(current-print
 (λ (value)
   (when (and (not (void? value)) (= printed (file-position (current-output-port))))
     (displayln value))
   (set! printed (file-position (current-output-port)))))
