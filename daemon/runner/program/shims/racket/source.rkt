#lang racket/base
;; Reads a student's file into its language and its forms, and tells kinds of form apart.

(provide (struct-out source) (struct-out function) read-source head-of form->function test?)

;; `language` is a module path, or #f for plain Scheme.
(struct source (language forms))
(struct function (name parameters body))

;; These are not installed, or need most of a test's time to start, so they run as plain Scheme.
(define plain-header
  #px"^(?:#lang +(?:r[567]rs|sicp|planet +neil/sicp|htdp/[a-z+]+)(?=\\s)|#!r[67]rs)")
(define teaching-header #px"^#reader ?\\(lib \"htdp-[^\n]*")
(define comments #px"^(?:\\s|;[^\n]*|#![ /][^\n]*|#\\|.*?\\|#)*")

(define (head-of form)
  (define parts (syntax-e form))
  (and (pair? parts) (identifier? (car parts)) (syntax-e (car parts))))

(define (test? form)
  (define datum (syntax->datum form))
  (if (memq (head-of form) '(module+ module*))
      (and (pair? (cdr datum)) (eq? (cadr datum) 'test))
      (regexp-match? #rx"^check-" (format "~a" (head-of form)))))

;; The function that a form defines, or #f.
(define (form->function form)
  (define (lambda? value) (memq (head-of value) '(lambda λ)))
  (and (memq (head-of form) '(define define/contract))
       (syntax-case form ()
         [(_ (name . parameters) body ...)
          (identifier? #'name)
          (function #'name #'parameters (syntax->list #'(body ...)))]
         [(_ name _ ... (lambda parameters body ...))
          (and (identifier? #'name) (lambda? #'(lambda)))
          (function #'name #'parameters (syntax->list #'(body ...)))]
         [_ #f])))

(define (module->source form)
  (syntax-case form ()
    [(_ _ language (opening body ...))
     (eq? (syntax-e #'opening) '#%module-begin)
     (source (syntax->datum #'language) (syntax->list #'(body ...)))]
    [(_ _ language body ...)
     (source (syntax->datum #'language) (syntax->list #'(body ...)))]))

;; A module cannot load definitions as it runs, so those of a loaded file take the form's place.
(define (with-loaded form)
  (syntax-case form ()
    [(_ name)
     (and (eq? (head-of form) 'load) (string? (syntax-e #'name)) (file-exists? (syntax-e #'name)))
     (source-forms (read-source (syntax-e #'name)))]
    [_ (list form)]))

(define (read-forms name port)
  (define header (regexp-try-match plain-header port))
  (regexp-try-match teaching-header port)
  (parameterize ([read-accept-reader #t]
                 [read-accept-lang #t]
                 [read-case-sensitive (not (equal? header '(#"#lang r5rs")))])
    (for/list ([form (in-port (λ (port) (read-syntax name port)) port)])
      form)))

(define (read-source name)
  (define port (open-input-file name))
  (port-count-lines! port)
  (regexp-match comments port)
  (when (regexp-try-match #rx"^#reader[^\n]*WXME" port)
    (error "the file was saved with pictures or boxes"))
  (define forms (read-forms name port))
  (if (and (pair? forms) (null? (cdr forms)) (eq? (head-of (car forms)) 'module))
      (module->source (car forms))
      (source #f (apply append (map with-loaded forms)))))
