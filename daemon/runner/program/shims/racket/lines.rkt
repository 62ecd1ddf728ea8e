#lang racket/base
;; Marks each call with its line, since Racket's own traces have none for the call that failed.

(require (for-syntax racket/base))
(provide (rename-out [marked-app #%app]) hanoi:line-key)

(define hanoi:line-key (make-continuation-mark-key))

;; Racket's stack has no limit, so endless recursion would end as `memory-limit`.
(define deepest 150000)
(define calls 0)

(define (count-call)
  (set! calls (add1 calls))
  (when (= calls deepest)
    (set! calls 0)
    (when (> (length (continuation-mark-set->list (current-continuation-marks) hanoi:line-key))
             deepest)
      (error "the recursion went too deep"))))

(define-syntax (marked-app call)
  (with-syntax ([place (format "~a:~a" (syntax-source call) (syntax-line call))]
                [(_ . parts) call])
    #`(with-continuation-mark hanoi:line-key 'place
        (begin (count-call) #,(syntax/loc call (#%app . parts))))))
