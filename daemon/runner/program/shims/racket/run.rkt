#lang racket/base
;; Runs a student's program, and reports its failure with a line: run.rkt FILE ARGUMENT...

(require "lines.rkt")
(provide run-guarded)

(define (fail message marks)
  (flush-output)
  (eprintf "Error: ~a\n  at ~a\n" (regexp-replace* #px";?\n\\s*" message "; ")
           (continuation-mark-set-first marks hanoi:line-key "an unknown place"))
  (exit 1))

(define (report failure)
  (if (exn? failure)
      (fail (exn-message failure) (exn-continuation-marks failure))
      (fail (format "~e was raised" failure) (current-continuation-marks))))

;; Under an inspector of their own, the fields of the student's structs can be shown.
(define (run-guarded work)
  (parameterize ([uncaught-exception-handler report]
                 [current-inspector (make-inspector)])
    (work)))

(define (run-program file arguments)
  (define main `(submod (file ,file) main))
  (current-command-line-arguments (list->vector arguments))
  (dynamic-require `(file ,file) #f)
  (when (module-declared? main #t)
    (dynamic-require main #f)))

(module+ main
  (define words (vector->list (current-command-line-arguments)))
  (run-guarded (λ () (run-program (car words) (cdr words)))))
