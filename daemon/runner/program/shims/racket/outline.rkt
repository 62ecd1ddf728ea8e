#lang racket/base
;; Lists the functions of the given files, and respells each file with calls such as f(n - 1, a).

(require json "source.rkt")

(define operators #hasheq((- . "-") (+ . "+") (= . "==") (eq? . "==") (equal? . "==") (< . "<")
                          (> . ">") (<= . "<=") (>= . ">=")))
(define endings #hasheq((sub1 . " - 1") (dec . " - 1") (1- . " - 1") (-1+ . " - 1")
                        (zero? . " == 0") (positive? . " > 0")))

(define (word name)
  (regexp-replace* #px"[^\\w\u80-\U10FFFF]" (format "~a" (syntax->datum name)) "_"))

;; Only a peg's name is of use, and other text could be taken for code.
(define (literal datum)
  (define text (format "~a" datum))
  (cond [(exact-integer? datum) text]
        [(null? datum) "[]"]
        [(boolean? datum) (if datum "true" "false")]
        [else (format "\"~a\"" (if (regexp-match? #px"^\\w$" text) text ""))]))

(define (go-to-line form)
  (define-values (line column position) (port-next-location (current-output-port)))
  (display (make-string (max 0 (- (or (syntax-line form) 0) line)) #\newline)))

(define (spell-all forms between)
  (for ([form forms] [index (in-naturals)])
    (display (if (zero? index) "" between))
    (spell form)))

(define (spell-function function)
  (printf "~a~a { " (word (function-name function)) (signature function))
  (spell-all (function-body function) "; ")
  (display " }"))

(define (spell-list head parts)
  (cond [(eq? head 'quote) (display (literal (syntax->datum (cadr parts))))]
        [(hash-ref operators head #f) => (λ (sign) (spell-all (cdr parts) (format " ~a " sign)))]
        [(hash-ref endings head #f) => (λ (ending) (spell-all (cdr parts) "") (display ending))]
        [else (when head (spell (car parts)))
              (display "(")
              (spell-all (if head (cdr parts) parts) ", ")
              (display ")")]))

(define (spell form)
  (go-to-line form)
  (cond [(form->function form) => spell-function]
        [(identifier? form) (display (word form))]
        [(syntax->list form) => (λ (parts) (spell-list (head-of form) parts))]
        [else (display (literal (syntax->datum form)))]))

(define (signature function)
  (let list-from ([parameters (function-parameters function)] [comma "("])
    (define (add text rest) (string-append comma text (list-from rest ", ")))
    (syntax-case parameters ()
      [(keyword _ . rest) (keyword? (syntax-e #'keyword)) (list-from #'rest comma)]
      [((name preset) . rest)
       (add (format "~a=~a" (word #'name) (with-text (λ () (spell-here #'preset)))) #'rest)]
      [(name . rest) (add (word #'name) #'rest)]
      [_ (if (equal? comma "(") "()" ")")])))

(define (spell-here form)
  (spell (datum->syntax #f (syntax->datum form))))

(define (with-text write-it)
  (define port (open-output-string))
  (port-count-lines! port)
  (parameterize ([current-output-port port]) (write-it))
  (get-output-string port))

(define (last-line form)
  (apply max (or (syntax-line form) 0) (map last-line (or (syntax->list form) '()))))

(define (print-tag . fields)
  (write-json (apply hasheq fields))
  (newline))

(define (outline path)
  (define forms
    (for/list ([form (source-forms (read-source path))]
               #:when (and (equal? (syntax-source form) path) (not (test? form))))
      form))
  (print-tag 'path path 'text (with-text (λ () (spell-all forms "; "))))
  (for* ([form forms] [function (in-value (form->function form))] #:when function)
    (print-tag 'path path 'name (symbol->string (syntax-e (function-name function)))
               'word (word (function-name function)) 'signature (signature function)
               'line (syntax-line form) 'end (last-line form))))

(for ([path (current-command-line-arguments)])
  (with-handlers ([exn:fail? void])
    (outline path)))
