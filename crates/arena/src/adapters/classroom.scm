;; Runs the CN- procedure in the file that is its argument, for the referee.
;;
;; `new SEED` loads the file in a new process, and is answered by `ready`. `move COLOUR BOARD` is
;; answered by `answer VALUE`, or either by `error WORDS`. `end` ends that process, and
;; however it ends, that is told by `ended HOW`.

(use-modules (ice-9 pretty-print))

(define path (cadr (command-line)))

;; The protocol moves to ports of its own, so that the entry may print and read at will.
(define requests (dup->inport 0))
(define replies (dup->outport 1))
(for-each (lambda (port) (fcntl port F_SETFD FD_CLOEXEC)) (list requests replies))
(dup2 (open-fdes "/dev/null" O_RDONLY) 0)
(dup2 2 1)
(define prints (current-error-port))
(set-current-output-port prints)
(chdir (dirname path))

(define forms #f)
(define wants-lower-case? #f)

(define (study!)
  (and=> (foreign-kind path) (lambda (words) (throw 'entry words)))
  (let* ((read (read-forms path 0)) (parts (code read)) (folds? (ignores-case? parts)))
    (set! forms read)
    (set! wants-lower-case? (or folds? (quotes-lower-case? parts)))
    (when folds? (read-enable 'case-insensitive))))

(define (takes-two? value)
  (let ((arity (and (procedure? value) (procedure-minimum-arity value))))
    (and arity (<= (car arity) 2) (or (caddr arity) (>= (+ (car arity) (cadr arity)) 2)))))

(define (find-entry module)
  (let* ((found (filter-map
                 identity
                 (module-map (lambda (name variable)
                               (and (string-prefix? "cn-" (lower name))
                                    (variable-bound? variable)
                                    (takes-two? (variable-ref variable))
                                    (cons (lower name) (variable-ref variable))))
                             module)))
         (names (sort (map car found) string<?))
         (plays? (lambda (name)
                   (let ((value (false-if-exception ((assoc-ref found name) (in-its-case 'W) (make-list 7 '())))))
                     (and (list? value) (= (length value) 7) (every list? value)))))
         (name (choose names (string-downcase (car (string-split (basename path) #\.))) forms plays?)))
    (cond ((null? names) (throw 'entry "the file defines no procedure CN-... that takes a colour and a board"))
          ((not name)
           (throw 'entry (string-append "any of these could be the entry, so name the file after it: " (string-join names ", "))))
          ((pair? (cdr names)) (format prints "[the entry is taken to be ~a]~%" name)))
    (assoc-ref found name)))

(define entry #f)

(define (new-game seed)
  (set! *random-state* (seed->random-state seed))
  (let ((module (make-fresh-user-module))
        (own (find (lambda (form) (and (is? form "define-module") (long? form 2))) forms)))
    (set-module-declarative?! module #f)
    (save-module-excursion
     (lambda ()
       (set-current-module module)
       (parameterize ((current-warning-port (%make-void-port "w")))
         (load-in-vicinity (dirname path) path))))
    (set! entry (find-entry (if own (resolve-module (cadr own)) module))))
  "ready")

(define (in-its-case tree)
  (cond ((pair? tree) (map in-its-case tree))
        ((null? tree) tree)
        ((string=? (lower tree) "w") (if wants-lower-case? 'w 'W))
        (else (if wants-lower-case? 'b 'B))))

(define (move colour board)
  (let ((value (entry (in-its-case colour) (in-its-case board))))
    (call-with-output-string
     (lambda (port) (display "answer " port) (truncated-print value port #:width 900)))))

;; The line of the entry's file that is innermost in the stack, if it is known.
(define (line-of-fault)
  (let loop ((frame (stack-ref (make-stack #t) 0)))
    (let ((source (and frame (frame-source frame))))
      (cond ((not frame) #f)
            ((and source (cadr source) (string=? (basename (cadr source)) (basename path))) (+ 1 (caddr source)))
            (else (loop (frame-previous frame)))))))

(define (describe line key arguments)
  (case key
    ((entry) (car arguments))
    ((quit) "it called exit")
    ((out-of-memory) "it ran out of memory")
    ((stack-overflow) "it ran out of memory in a recursion")
    (else (call-with-output-string
           (lambda (port)
             (when line (format port "line ~a: " line))
             (print-exception port #f key arguments))))))

;; What `work` returns, or else the reply that tells its error.
(define (guarded work)
  (let ((line #f))
    (catch #t
      work
      (lambda (key . arguments) (string-append "error " (describe line key arguments)))
      (lambda _ (set! line (false-if-exception (line-of-fault)))))))

(define (reply words)
  (let ((line (string-join (string-tokenize words) " ")))
    (false-if-exception (force-output prints))
    (display (string-take line (min 1000 (string-length line))) replies)
    (newline replies)
    (force-output replies)))

(define (play seed)
  (reply (guarded (lambda () (new-game seed))))
  (while (eq? (read requests) 'move)
    (let* ((colour (read requests)) (board (read requests)))
      (reply (guarded (lambda () (move colour board))))))
  (primitive-_exit 0))

(define (await child)
  (let ((status (cdr (waitpid child))))
    (reply (if (status:exit-val status)
               (format #f "ended with exit code ~a" (status:exit-val status))
               (format #f "ended by signal ~a" (status:term-sig status))))))

(let ((studied (guarded (lambda () (study!) #f))))
  (while (eq? (read requests) 'new)
    (let ((seed (read requests)))
      (if studied
          (reply studied)
          (let ((child (primitive-fork)))
            (if (zero? child) (play seed) (await child)))))))
