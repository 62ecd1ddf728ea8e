#lang racket/base
;; Compiles a student's modules and those that run them: compile.rkt program|call FILE

(require "source.rkt")

(define aids (let-values ([(folder name _) (split-path (syntax-source #'here))]) folder))
(define (aid name) `(file ,(path->string (build-path aids name))))

(define purpose (vector-ref (current-command-line-arguments) 0))
(define main (vector-ref (current-command-line-arguments) 1))
(define calling? (equal? purpose "call"))

;; In other languages, such as lazy or typed Racket, a call means something else.
(define (ordinary? language)
  (memq language '(#f racket racket/base scheme scheme/base mzscheme eopl plai)))

(define (mentions? datum wanted?)
  (if (pair? datum)
      (or (mentions? (car datum) wanted?) (mentions? (cdr datum) wanted?))
      (and (symbol? datum) (wanted? datum))))

(define (matching pattern)
  (λ (name) (and name (regexp-match? pattern (symbol->string name)))))

(define (declaration? form)
  ((matching #rx"^(define.*|struct|require|provide.*|#%.*|begin-for-syntax|include|module)$")
   (head-of form)))

(define (defined-name form)
  (syntax-case form ()
    [(_ (name . _) . _) (eq? (head-of form) 'define) (syntax-e #'name)]
    [(_ name _) (eq? (head-of form) 'define) (syntax-e #'name)]
    [_ #f]))

;; Scheme lets a file define a name again, and a module does not.
(define (allow-redefining forms)
  (define seen (make-hasheq))
  (for/list ([form forms])
    (define name (defined-name form))
    (cond [(and name (hash-ref seen name #f)) `(set! ,name (let () ,form ,name))]
          [else (hash-set! seen name #t) form])))

;; Pegs are symbols, unless the file works with strings and never makes one from a symbol.
(define (takes-strings? forms)
  (define text (map syntax->datum forms))
  (and (mentions? text (matching #rx"^string(-append|-join|-ref|-length|=?[?])$"))
       (not (mentions? text (matching #rx"^symbol(->string|=?[?])$")))))

(define (function-names forms)
  (for*/list ([form forms] [function (in-value (form->function form))] #:when function)
    (syntax-e (function-name function))))

;; Leaves out trial calls and submodules, and lets what remains fail.
(define (without-program forms)
  (define names (function-names forms))
  (define (trial? form)
    (or (memq (head-of form) '(module+ module*))
        (mentions? (syntax->datum form) (λ (name) (memq name names)))))
  (for/list ([form forms] #:when (or (declaration? form) (not (trial? form))))
    (syntax-case form ()
      [(define name value)
       (and (defined-name form) (identifier? #'name) (not (form->function form)))
       (datum->syntax #f (list #'define #'name (list 'hanoi:quietly #'value)) form)]
      [_ (if (declaration? form) form (datum->syntax #f (list 'hanoi:quietly form)))])))

;; Such a module brings its own way to make a call, which would clash with that of lines.rkt.
(define whole-language #rx"^((racket|(mz)?scheme)(/base)?|r.rs|lazy)$")
(define window #rx"^(racket/gui|2htdp/universe|graphics/)")

(define (requires? source pattern)
  (for/or ([form (source-forms source)] #:when (memq (head-of form) '(require #%require)))
    (mentions? (syntax->datum form) (matching pattern))))

(define (adapt source)
  (define language (source-language source))
  (define all (filter (λ (form) (not (test? form))) (source-forms source)))
  (define kept (if calling? (without-program all) all))
  (define marks? (and language (not (requires? source whole-language))))
  `(,@(if marks? '((require racket/lines)) '())
    ,@(if calling? '((require racket/offer)) '())
    ,@(if language kept (allow-redefining kept))
    ,@(if calling? `((hanoi:offer ,(takes-strings? kept) ,@(function-names kept))) '())))

(define (read-module name)
  (define source (read-source name))
  (define language (source-language source))
  (when (or (mentions? language (matching window)) (requires? source window))
    (error "the program draws in a window"))
  (when (and calling? (not (ordinary? language)))
    (error "the judge cannot call a function in" language))
  (define forms
    (if (and (ordinary? language) (not (regexp-match? #rx"^[.]" name)))
        (adapt source)
        (source-forms source)))
  (datum->syntax #f `(,#'module submission ,(or language (aid "plain.rkt")) ,@forms)))

(define (compile-module path form)
  (define code (parameterize ([current-compile-target-machine (system-type 'target-machine)]
                              [current-module-declare-name #f])
                 (compile form)))
  (define-values (folder file _) (split-path path))
  (define compiled (build-path folder "compiled"))
  (unless (directory-exists? compiled) (make-directory compiled))
  (with-output-to-file (build-path compiled (path-add-extension file #".zo")) #:exists 'truncate
    (λ () (write code)))
  code)

;; Racket asks for x.rkt where a module names x.ss.
(define ((loader usual) path expected)
  (define file (if (file-exists? path) path (path-replace-extension path #".ss")))
  (define inside (regexp-quote (path->string (current-directory))))
  (define name (regexp-match (string-append "^" inside "(.*)") (path->string file)))
  (cond [(not name) (usual path expected)]
        [(or (pair? expected) (not (file-exists? file))) (void)]
        [else
         (parameterize ([current-load-relative-directory (simplify-path (build-path file 'up))])
           (eval (compile-module file (read-module (cadr name)))))]))

;; A file of functions does nothing as a program, so no test need wait for its language to load.
(define (skip-if-idle name)
  (define (idle? form)
    (or (form->function form) (test? form)
        (memq (head-of form) '(provide struct define-struct))))
  (when (andmap idle? (source-forms (read-source name)))
    (void (compile-module (path->complete-path name) #'(module submission '#%kernel)))))

(define (report failure)
  (define places (if (exn:srclocs? failure) ((exn:srclocs-accessor failure) failure) '()))
  (define place (for/first ([each places] #:when (srcloc-line each))
                  (format "~a:~a: " (srcloc-source each) (srcloc-line each))))
  (define message (regexp-replace #rx"^[^\n]*:[0-9]+:[0-9]+: (read-syntax: )?"
                                  (exn-message failure) ""))
  (eprintf "~aerror: ~a\n" (or place "") (regexp-replace #rx";\n " message "; "))
  (exit 1))

(with-handlers ([exn:fail? report])
  (parameterize ([current-namespace (make-base-empty-namespace)]
                 [current-load/use-compiled (loader (current-load/use-compiled))])
    (for ([module (list `(file ,main) (aid (if calling? "caller.rkt" "run.rkt")))])
      (module-declared? module #t))
    (unless calling? (skip-if-idle main))))
