#lang racket/base
;; Calls one function of a submission, and prints its answer. docs/recipes.md has the words.

(require "offer.rkt" "run.rkt")

(define cannot-call 97)
(define inspector (current-inspector))
(define out (current-output-port))
(define nowhere (make-output-port 'nowhere always-evt (λ (_ start end . more) (- end start)) void))

(define (give-up reason)
  (eprintf "cannot call: ~a\n" reason)
  (exit cannot-call))

(define (make-argument word takes-strings?)
  (define-values (kind text) (apply values (cdr (regexp-match #rx"^([^:]*):(.*)" word))))
  (case kind
    [("number") (string->number text)]
    [("text") (if takes-strings? text (string->symbol text))]
    [("literal") (case (string-downcase text) [("true") #t] [("false") #f] [else '()])]
    [else '()]))

;; Pairs, vectors, structs and streams all become lists.
(define (plain value)
  (cond [(list? value) (map plain value)]
        [(pair? value) (plain-pair (car value) (cdr value))]
        [(mpair? value) (plain-pair (mcar value) (mcdr value))]
        [(vector? value) (plain (vector->list value))]
        [(or (string? value) (number? value)) value]
        [(sequence? value) (for/list ([item value]) (plain item))]
        [(struct? value) (plain (cdr (vector->list (struct->vector value))))]
        [else value]))

(define (plain-pair head tail)
  (define rest (plain tail))
  (cons (plain head) (if (list? rest) rest (list rest))))

(define (show-moves results)
  (define answer (findf (λ (result) (or (list? result) (string? result))) results))
  (for ([move (if (string? answer) (list answer) (or answer '()))])
    (displayln move out)))

(define (show-value results)
  (define value (or (findf number? results) (and (pair? results) (car results))))
  (unless (or (void? value) (null? value) (boolean? value))
    (for ([part (if (list? value) value (list value))])
      (fprintf out "~a " part))
    (newline out)))

(define (load-function file name)
  (parameterize ([current-output-port nowhere] [current-input-port (open-input-string "")])
    (dynamic-require `(file ,file) #f))
  (hash-ref hanoi:offered (string->symbol name) (λ () (give-up "its file does not define it"))))

;; As where the function takes the first disk from a peg's name.
(define (misfit? failure arguments)
  (define wants-disks #rx"expected: [^\n]*(pair|list|vector|box)[^\n]*\n *given: ([^\n]*)")
  (define given (and (exn:fail:contract? failure) (> (length arguments) 2)
                     (regexp-match wants-disks (exn-message failure))))
  (and given (for/or ([argument arguments] #:unless (null? argument))
               (equal? (caddr given) (format "~e" argument)))))

(define (call place file _class name _receiver . words)
  (when (or (member place '("stacks" "kept"))
            (ormap (λ (word) (regexp-match? #rx"^(stack|tower):" word)) words))
    (give-up "in Racket, the judge reads only moves that are printed or returned"))
  (define function (load-function file name))
  (define arguments (for/list ([word words] #:unless (equal? word "default:"))
                      (make-argument word (cdr function))))
  (define results
    (with-handlers ([(λ (failure) (misfit? failure arguments))
                     (λ (_) (give-up "it wants its pegs in a form that the judge does not know"))])
      (parameterize ([current-output-port (if (equal? place "printed") out nowhere)])
        (call-with-values (λ () (apply (car function) arguments)) list))))
  (parameterize ([current-inspector inspector] [current-output-port nowhere])
    (case place
      [("returned") (show-moves (plain results))]
      [("value") (show-value (plain results))]
      [else (void)])))

(run-guarded (λ () (apply call (vector->list (current-command-line-arguments)))))
